"""Where a game stands, by each of its rulesets and by its score."""

from nap_cli.engine.status import Status
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides
from nap_cli.text.english import listed


def status_of(game: Game, rules: Rulebook) -> Json:
    parts: list[Status] = []
    with tracking_overrides() as used:
        for ruleset in dict.fromkeys([*game.states, *game.rulesets]):
            if status := manifest(ruleset).status:
                parts.append(status.value(game.states[base_of(ruleset)], rules))
        contest = _contest(game, rules)
    report: Json = {"title": game.header.title, "rules": list(game.rulesets)}
    for part in parts:
        report |= plain(part.fields)
    report |= {
        "lines": [line for part in parts for line in part.lines],
        "tables": [table.as_json() for part in parts for table in part.listings if table.rows],
        "due": list(dict.fromkeys(str(order) for part in parts for order in part.due)),
        **overrides_report(used),
    }
    return report | contest


def _contest(game: Game, rules: Rulebook) -> Json:
    """The score of a game that has `victory`, and who must decide if it is led."""
    if not any(getattr(state, "victory", None) for state in game.states.values()):
        return {}
    from nap_cli.engine.play.sheets.progress import sheets_in
    from nap_cli.gamefile import led

    if (found := led.whole_game(game)) is None:
        return {}
    base, play = found
    report: Json = led.standings(play, game.states[base], rules)
    report["terms"] = list(play.terms(game.states[base], rules))
    if not game.states[base].play:
        return report
    position = led.position_of(game, rules, whole=True)
    if position.result:
        return report | led.result_report(position) | {"due": []}
    verdict = f"{position.side_name(position.seat)} must decide."
    if sheets := sheets_in(position):
        by_turn: dict[str, list[str]] = {}
        for seat, turn in sheets.items():
            by_turn.setdefault(turn, []).append(position.side_name(seat))
        told = "; ".join(f"for {turn}: {listed(names)}" for turn, names in by_turn.items())
        report |= {"sheets": sheets, "sheets_in": f"Sheets are in {told}."}
    deciding = {
        "deciding": position.side,
        "seat": position.seat,
        "verdict": verdict,
        "result": None,
    }
    return report | deciding | {"due": ["nap orders", "nap play"]}
