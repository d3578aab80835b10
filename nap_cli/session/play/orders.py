"""Where a led game stands as a report: whose decision it is, the legal orders, or the result."""

from nap_cli.engine.decision import Option
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.engine.play.sheets.progress import sheet_report
from nap_cli.engine.play.typed_orders import is_repeated_choice
from nap_cli.gamefile.contest import contest_report
from nap_cli.gamefile.led import can_be_led, position_of, result_report
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import owner_of, viewer_of
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides


def orders_of(
    game: Game, rules: Rulebook, typed_side: str | None = None, *, chances: bool = False
) -> Json:
    """The report of `nap orders`. It changes nothing and rolls nothing."""
    if not can_be_led(game):
        due = [{"order": line, "label": line} for line in status_of(game, rules)["due"]]
        prompt = "These are due." if due else "Nothing is due."
        return {"side": None, "seat": None, "prompt": prompt, "orders": due, "result": None}
    position = position_of(game, rules).settled_without_dice()
    viewer = asker(game, typed_side)
    report = decision_report(position, viewer, chances=chances)
    return report | ({} if viewer == UMPIRE else {"as": viewer})


def asker(game: Game, typed: str | None) -> str:
    """Whom a question about the next decision speaks to."""
    viewer = viewer_of(game, typed, deciding=True)
    return owner_of(game) or viewer


def decision_report(position: Position, viewer: str, *, chances: bool = False) -> Json:
    """The decision or the result. A seat is given the orders only when they are its own.

    With `chances`, each attack has its chance of winning, where that is quick to find.
    """
    with tracking_overrides() as used:
        if position.result:
            over: Json = {"side": None, "seat": None, "prompt": "The game is over.", "orders": []}
            return over | result_report(position) | overrides_report(used)
    seat = position.seat
    report: Json = {
        "side": position.side,
        "seat": seat,
        "side_name": position.side_name(seat),
        "result": None,
    }
    if sheet := sheet_report(position, seat if viewer == UMPIRE else viewer):
        report["sheet"] = sheet
    play, is_seat = position.play, viewer not in (UMPIRE, PUBLIC)
    side = play.side_of_seat(position.state, viewer) if is_seat else position.side
    with tracking_overrides():
        report |= contest_report(play, position.view(viewer), position.rules.book, side)
    if viewer not in (UMPIRE, seat):
        return report | {"prompt": "You must wait for its decision.", "orders": []}
    with tracking_overrides() as used:
        decision = position.decision
        assert decision
        report |= {"prompt": decision.prompt, "orders": list(map(_listed, decision.options))}
    if chances and any(option.odds for option in decision.options):
        from nap_cli.analysis.combat_odds import chances_of, rough_chances_of

        for index, chance in chances_of(position.rules, decision.options).items():
            report["orders"][index]["chance"] = chance
        for index, chance in rough_chances_of(position.rules, decision.options).items():
            report["orders"][index]["rough_chance"] = round(chance, 2)
    if is_repeated_choice(position):
        report["repeats"] = True
    if decision.advice:
        report["doctrine"] = decision.advice
    if draft := position.state.play.draft:
        report["so_far"] = " ".join(draft)
    return report | overrides_report(used)


def _listed(option: Option) -> Json:
    label = option.description or option.text
    return {"order": option.text, "label": label, "group": option.group, "more": option.is_step}
