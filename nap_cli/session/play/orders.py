"""Where a led game stands as a report: whose decision it is, the legal orders, or the result."""

from nap_cli.engine.decision import Option
from nap_cli.engine.play.position import Position
from nap_cli.errors import Refusal
from nap_cli.gamefile.led import can_be_led, position_of, result_report
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides
from nap_cli.text.english import titled
from nap_cli.text.matching import find


def orders_of(game: Game, rules: Rulebook, typed_side: str | None = None) -> Json:
    """The report of `nap orders`. It changes nothing and rolls nothing."""
    if not can_be_led(game):
        due = [{"order": line, "label": line} for line in status_of(game, rules)["due"]]
        return {"side": None, "prompt": "These are due.", "orders": due, "result": None}
    position = position_of(game, rules).settled_without_dice()
    side = side_in(position, typed_side)
    return decision_report(position, side) | ({"as": side} if side else {})


def side_in(position: Position, typed: str | None) -> str | None:
    """The side that is asking: the one named with --as, or the one whose view the file is."""
    owner: str | None = getattr(position.state, "view_of", None)
    if typed is None:
        return owner
    side = find(typed, {side: side for side in position.sides}, "this game's sides")
    if owner not in (None, side):
        raise Refusal(f"This file is {titled(str(owner))}'s view, not {titled(side)}'s.")
    return side


def decision_report(position: Position, asking: str | None) -> Json:
    """The decision or the result. A side is given the orders only when they are its own."""
    with tracking_overrides() as used:
        if position.result:
            over: Json = {"side": None, "prompt": "The game is over.", "orders": []}
            return over | result_report(position) | overrides_report(used)
    side = position.side
    report: Json = {"side": side, "side_name": position.side_name(side), "result": None}
    if asking not in (None, side):
        return report | {"prompt": "You must wait for its decision.", "orders": []}
    with tracking_overrides() as used:
        decision = position.decision
        assert decision
        report |= {"prompt": decision.prompt, "orders": list(map(_listed, decision.options))}
    if decision.advice:
        report["doctrine"] = decision.advice
    if draft := position.state.play.draft:
        report["so_far"] = " ".join(draft)
    return report | overrides_report(used)


def _listed(option: Option) -> Json:
    label = option.description or option.text
    return {"order": option.text, "label": label, "group": option.group, "more": option.is_step}
