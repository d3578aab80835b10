"""Runs `nap play`, or a procedure's command in a led game. It touches no file."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any

from nap_cli.agents.seats import read_seats, seats_random
from nap_cli.engine.decision import OrderSteps
from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import BEGIN, Position
from nap_cli.engine.play.progress import with_progress
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.refusals import refusals_of
from nap_cli.engine.play.seating import default_viewer, seated
from nap_cli.engine.play.sheets.text import written
from nap_cli.engine.play.typed_orders import (
    GAME_IS_OVER,
    named_order,
    read_order,
    several_answers,
    several_orders,
    whose_decision,
)
from nap_cli.errors import NapError, Refusal, UsageError
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import owner_of, viewer_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.rulings.context import CommandResult, Context, begin_ruling, circumstances
from nap_cli.rulings.redact import as_seen
from nap_cli.rulings.report import with_why
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import unexplained
from nap_cli.session.play.entries import games_around, orders_entry, seats_entry
from nap_cli.session.play.orders import decision_report
from nap_cli.session.play.sheets import change_standing, hand_in
from nap_cli.session.play.turn import LedCommand
from nap_cli.session.session import no_game
from nap_cli.text.english import quoted, titled

# All orders share one stack of undone dice, so no other order or spelling rolls afresh.
_DICE_KEY = "play"


def play_on(request: Request, context: Context) -> CommandResult:
    """Begin to lead the game if need be, give the order, and let the machine's seats play."""
    if (game := context.game) is None:
        raise no_game()
    if owner := owner_of(game):
        raise Refusal(f"This file is only {titled(owner)}'s view. Play on the game itself.")
    base, opened = base_and_position(game, game.rules.overlaid(request.house_rules), whole=True)
    position = seated(opened, read_seats(request.seats, opened))
    in_progress = begin_ruling(request, context, [_DICE_KEY], request.cards)
    if request.side:
        viewer = viewer_of(
            game._replace(states={**game.states, base: position.state}), request.side
        )
    else:
        viewer = default_viewer(position, deciding=True)
    in_progress.viewer = position.play.side_of_seat(position.state, viewer)
    speaker = _speaker(request, position, viewer)
    turn, told = LedCommand(base, position, in_progress, why=request.why), Json()
    if request.sheet is not None:
        if request.order is not None or request.auto:
            raise UsageError("Hand in a sheet or give an order, and not both in one command.")
        told = hand_in(turn, request.sheet, viewer if request.side else None)
    if speaker != UMPIRE and position.play.hides(position.state) and not in_progress.kept:
        return CommandResult(_tried_on_view(request, position, speaker) | told)

    with tracking_overrides():
        try:
            told |= _play(request, turn, speaker, _machines_random(request, context))
        except NothingRolled:  # a dry run tells what it can of the ruling that it stopped in
            turn.stop()
    report = _report(request, turn, game, viewer) | circumstances(request, in_progress) | told
    if request.dry_run and not position.automatic:
        report |= _odds(request, position)
    if not in_progress.kept or turn.state == game.states[base]:
        return CommandResult(report)

    # A change of seats is an entry of its own, so that undoing the order leaves it standing.
    entries: list[tuple[Json, Game]] = []
    author = {"command": request.command} | ({} if speaker == UMPIRE else {"as": speaker})
    if position is not opened:
        entry = seats_entry(opened, position, began=not game.is_led(base))
        game = game.with_state(base, position.state, context.ascii_only)
        entries.append((entry | author, game))
    if turn.state != game.states[base]:
        entry = orders_entry(request, turn, game) | circumstances(request, in_progress)
        entry |= {"step": True} if _is_secret_step(turn, game.states[base]) else {}
        entries.append((entry | author, game.with_state(base, turn.state, context.ascii_only)))
    entry, after = entries.pop()
    result = CommandResult(report | {"saved": True}, after, entry, in_progress, earlier=entries)
    return result._replace(replaces_step=bool(turn.orders) and request.sheet is None)


def _is_secret_step(turn: LedCommand, before: Any) -> bool:
    """How many steps an order has may follow from a secret, so together they are one entry."""
    if not (before.play and turn.position.play.hides(before)) or turn.runner.rulings:
        return False
    return bool(with_progress(turn.state, draft=before.play.draft) == before)


def _speaker(request: Request, position: Position, viewer: str) -> str:
    """Who is taken to be typing. While nothing is hidden, a plain command is for any side."""
    has_secrets = position.state.play.sheets or position.play.hides(position.state)
    return viewer if request.side or has_secrets else UMPIRE


def _play(request: Request, turn: LedCommand, speaker: str, random: Callable[[], Random]) -> Json:
    """Gives what the report must add, such as why a line of several orders has stopped."""
    began_with_dice = bool(turn.position.automatic)
    turn.settle()
    if began_with_dice and request.order in (BEGIN, (BEGIN,), "1"):
        request = request._replace(order=None)
    told, typing = Json(), speaker
    orders = _orders_in(request)
    for number, order in enumerate(orders):
        one = request._replace(order=order, auto=request.auto and not orders[number + 1 :])
        if number:
            turn.play_on(random, typing)
        try:
            if isinstance(order, str) and (standing := written(order)).keyword:
                told |= change_standing(turn, standing, speaker)
                continue
            steps = _checked(one, turn.position, speaker)
        except NapError as error:
            if not number:
                raise
            told["error"] = _stopped(error, orders[number:], number)
            break
        typing = turn.position.seat
        _give(one, steps, turn, speaker)
    turn.play_on(random, typing if "error" in told else None)
    turn.runner.in_progress.dice.finish()
    return told


def _orders_in(request: Request) -> Sequence[str | OrderSteps | Order | None]:
    """None stands for the order that `--auto` leaves to doctrine."""
    if isinstance(request.order, str):
        return several_orders(request.order)
    return [request.order] if request.order is not None or request.auto else []


def _stopped(error: NapError, rest: Sequence[object], given: int) -> Json:
    stand = "The order before it stands" if given == 1 else f"The {given} orders before it stand"
    message = f"Stopped at {quoted(rest[0])}. {stand}.\n{error}"
    return {"kind": error.kind, "message": message, "not_given": list(rest)}


def _give(request: Request, steps: OrderSteps | None, turn: LedCommand, speaker: str) -> None:
    position, order, deciding = turn.position, request.order, turn.position.seat
    turn.pass_over_failed_line(" ".join(steps) if steps else str(order or "doctrine's order"))
    if isinstance(order, str):
        order = named_order(position, order) or order
    try:
        if isinstance(order, Order):
            turn.command(order, request.modifiers, request.force)
        elif isinstance(order, str) and (answers := several_answers(position, order)):
            turn.answer(answers)
        elif steps is not None:
            turn.give(steps)
        if request.auto:
            turn.leave_to_doctrine(deciding, just_choices=order is not None)
    except NapError:
        if speaker != UMPIRE and position.play.hides(position.state):
            is_typed = request.dice is not None or request.cards is not None
            raise unexplained(speaker, is_typed=is_typed) from None
        raise


def _checked(request: Request, position: Position, speaker: str) -> OrderSteps | None:
    """The texts of the order's steps. Raises whatever the speaker can see to be wrong."""
    if position.result:
        raise Refusal(GAME_IS_OVER)
    if speaker not in (UMPIRE, position.seat):
        raise Refusal(whose_decision(position))
    if isinstance(order := request.order, Order):
        if position.state.play.pending:
            raise Refusal(f"An order is waiting for an answer.\n{whose_decision(position)}")
        view = position.without_draft().deciders_view
        if not request.force and (reasons := refusals_of(position.rules, view, order)):
            raise Refusal("\n".join([*reasons, whose_decision(position)]))
        return None
    if isinstance(order, str):
        start, options = read_order(position, order)
        return (*start.state.play.draft, *(option.text for option in options))
    return order


def _checked_first(request: Request, position: Position, speaker: str) -> OrderSteps | None:
    """`_checked` for the first order on the line, unless that is a standing one."""
    first = _orders_in(request)[0] if request.order else None
    if first is None or (isinstance(first, str) and written(first).keyword):
        return None
    return _checked(request._replace(order=first), position, speaker)


def _machines_random(request: Request, context: Context) -> Callable[[], Random]:
    """The machine chooses by a stream of its own, so that its thinking does not move the dice."""

    @cache
    def random() -> Random:
        if request.seed is not None:
            return seats_random(request.seed)
        if request.dry_run:
            raise NothingRolled
        return Random(context.random())

    return random


def _odds(request: Request, position: Position) -> Json:
    """The odds of the combat that the request's order leads to, if it does."""
    from nap_cli.analysis.combat_odds import combat_odds

    steps = _checked_first(request, position, UMPIRE)
    combat = position.first_step.follow(steps)[-1].odds if steps else None
    odds = combat_odds(position.rules, *combat()) if combat else None
    return {"combat_odds": odds} if odds else {}


def _tried_on_view(request: Request, position: Position, speaker: str) -> Json:
    """An order that will not be saved must not scout, so it is only checked against the view."""
    position = position.settled_without_dice()
    _checked_first(request, position, speaker)
    warning = "Under fog an order that is not saved is checked, but not tried."
    report = decision_report(position, speaker) | _odds(request, position)
    return report | {"rulings": [], "warnings": [warning], "saved": False, "dry_run": True}


def _report(request: Request, turn: LedCommand, game: Game, viewer: str) -> Json:
    seen = (
        as_seen(one.report, viewer, *games_around(one, turn, game)) for one in turn.runner.rulings
    )
    told = [ruling for ruling in seen if ruling]
    if request.why:
        told = [with_why(ruling, ruling.get("not_applied", [])) for ruling in told]
    speaker = _speaker(request, turn.position, viewer)
    report = decision_report(turn.position, speaker, chances=request.chances)
    return report | {"rulings": told, "seats": turn.seats, "warnings": [], "saved": False}
