"""Where a game stands, from the `status` module of each of its rulesets."""

from nap_cli.engine.listing import Status
from nap_cli.engine.marks import marks_report, noting_marks
from nap_cli.engine.plain import Json, plain
from nap_cli.engine.rulebook import Rulebook
from nap_cli.rules import optional_module, world_of
from nap_cli.umpire.games import Game


def status_of(game: Game, rules: Rulebook) -> Json:
    parts: list[Status] = []
    with noting_marks() as used:
        for ruleset in dict.fromkeys([*game.states, *game.rulesets]):
            if module := optional_module(ruleset, "status"):
                parts.append(module.status(game.states[world_of(ruleset)], rules))
    report: Json = {"title": game.header.title, "rules": list(game.rulesets)}
    for part in parts:
        report |= plain(part.fields)
    report |= {
        "lines": [line for part in parts for line in part.lines],
        "tables": [table.as_json() for part in parts for table in part.listings if table.rows],
        "due": list(dict.fromkeys(command for part in parts for command in part.due)),
        **marks_report(used),
    }
    return report
