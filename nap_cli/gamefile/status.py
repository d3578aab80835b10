"""Where a game stands, from the `status` module of each of its rulesets."""

from nap_cli.engine.status import Status
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides


def status_of(game: Game, rules: Rulebook) -> Json:
    parts: list[Status] = []
    with tracking_overrides() as used:
        for ruleset in dict.fromkeys([*game.states, *game.rulesets]):
            if status := manifest(ruleset).status:
                parts.append(status.value(game.states[base_of(ruleset)], rules))
    report: Json = {"title": game.header.title, "rules": list(game.rulesets)}
    for part in parts:
        report |= plain(part.fields)
    report |= {
        "lines": [line for part in parts for line in part.lines],
        "tables": [table.as_json() for part in parts for table in part.listings if table.rows],
        "due": list(dict.fromkeys(str(order) for part in parts for order in part.due)),
        **overrides_report(used),
    }
    return report
