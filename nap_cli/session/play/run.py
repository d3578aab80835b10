"""Runs `nap play`, or a procedure's command in a led game. It touches no file."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from nap_cli.agents.seats import read_seats
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Option, OrderSteps
from nap_cli.engine.dice_source import DiceSource, NothingRolled, Typed
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import BEGIN, Position
from nap_cli.engine.play.typed_orders import GAME_IS_OVER, read_order, refusals_of, whose_decision
from nap_cli.errors import NapError, Refusal
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.rulings.context import CommandResult, Context, begin_ruling, circumstances
from nap_cli.rulings.run import why
from nap_cli.rulings.run_as_side import unexplained
from nap_cli.session.play.orders import decision_report, side_in
from nap_cli.session.play.secrets import seen_ruling, told_each_side, what_was_revealed
from nap_cli.session.play.turn import LedCommand
from nap_cli.session.session import no_game
from nap_cli.text.english import counted, titled

# All orders share one stack of undone dice, so no other order or spelling rolls afresh.
_DICE_KEY = "play"


class PlayRequest(NamedTuple):
    """What a command, a batch line or a prompt can say to a led game."""

    order: str | OrderSteps | Order | None = None  # typed words, options' texts, or a command
    seats: Sequence[str] = ()
    dice: Sequence[Typed] | None = None
    cards: Sequence[Sequence[str]] | None = None
    seed: int | None = None
    modifiers: Sequence[str] = ()
    house_rules: Sequence[HouseRule] = ()
    side: str | None = None  # --as
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    auto: bool = False
    force: bool = False
    reroll: bool = False
    command: str = ""


def play_on(request: PlayRequest, context: Context) -> CommandResult:
    """Begin to lead the game if need be, give the order, and let the machine's seats play."""
    if (game := context.game) is None:
        raise no_game()
    rules = game.rules.overlaid(request.house_rules)
    base, position = base_and_position(game, rules, whole=True)
    if owner := getattr(position.state, "view_of", None):
        raise Refusal(f"This file is only {titled(owner)}'s view. Play on the game itself.")
    side = side_in(position, request.side)
    in_progress = begin_ruling(request, context, [_DICE_KEY], rules, PlayerInputs(), request.cards)
    dice = in_progress.referee.dice_source
    in_progress.referee.headline = "An order"
    seats = dict(read_seats(request.seats, {one: one for one in position.sides}))
    if side and position.play.hides(position.state) and not in_progress.kept:
        return CommandResult(_tried_on_view(request, position, side))

    turn, extra = LedCommand(position, seats, dice, request.why), dict[str, Any]()
    if watch := context.watch:  # a prompt for dice shows the ruling that they are for
        turn.runner.watch = lambda referee: watch(in_progress._replace(referee=referee))
    with tracking_overrides():
        try:
            _play(request, turn, side, dice, _machines_random(request, context))
        except NothingRolled:
            extra = _unrolled(turn)
    if request.dry_run and request.order and not position.automatic:
        extra |= _odds(position, _last_option(request, position))
    report = _report(request, turn, game, base, side, extra) | circumstances(request, in_progress)
    if not in_progress.kept or turn.state == game.states[base]:
        return CommandResult(report)
    after = game.with_state(base, turn.state, context.ascii_only)
    entry = _entry(request, turn, game, base, seats)
    entry |= circumstances(request, in_progress) | ({"as": side} if side else {})
    return CommandResult(report | {"saved": True}, after, entry, in_progress)


def _play(
    request: PlayRequest,
    turn: LedCommand,
    side: str | None,
    dice: DiceSource,
    random: Callable[[], Random],
) -> None:
    def machines_play() -> None:
        turn.let_machines_play(random, dice.stop_typing_if_done)

    began_with_dice = bool(turn.position.automatic)
    turn.settle()
    order = None if began_with_dice and request.order in (BEGIN, (BEGIN,), "1") else request.order
    if order is None and not request.auto:
        machines_play()
    else:
        _give(request, order, turn, side)
        machines_play()
    dice.finish()


def _give(
    request: PlayRequest, order: str | OrderSteps | Order | None, turn: LedCommand, side: str | None
) -> None:
    position = turn.position
    path = _checked(order, position, side, request.force)
    deciding = position.side
    try:
        if isinstance(order, Order):
            turn.command(order, request.modifiers, request.force)
        elif path is not None:
            turn.give(path)
        if request.auto:
            turn.leave_to_doctrine(deciding, just_choices=order is not None)
    except NapError:
        if side and position.play.hides(position.state):
            is_typed = request.dice is not None or request.cards is not None
            raise unexplained(side, is_typed=is_typed) from None
        raise


def _checked(
    order: str | OrderSteps | Order | None, position: Position, side: str | None, force: bool
) -> OrderSteps | None:
    """The texts of the order's steps. Raises whatever the side can see to be wrong."""
    if position.result:
        raise Refusal(GAME_IS_OVER)
    if side not in (None, position.side):
        raise Refusal(whose_decision(position))
    if isinstance(order, Order):
        if position.state.play.pending:
            raise Refusal(f"An order is waiting for an answer.\n{whose_decision(position)}")
        view = position.without_draft().deciders_view
        if not force and (reasons := refusals_of(position.rules, view, order)):
            raise Refusal("\n".join([*reasons, whose_decision(position)]))
        return None
    if isinstance(order, str):
        start, options = read_order(position, order)
        return (*start.state.play.draft, *(option.text for option in options))
    return order


def _machines_random(request: PlayRequest, context: Context) -> Callable[[], Random]:
    """The machine chooses by a stream of its own, so that its thinking does not move the dice."""

    @cache
    def random() -> Random:
        if request.seed is not None:
            return Random(f"seats {request.seed}")
        if request.dry_run:
            raise NothingRolled
        return Random(context.random())

    return random


def _last_option(request: PlayRequest, position: Position) -> Option | None:
    path = _checked(request.order, position, None, request.force) if request.order else None
    return position.first_step.follow(path)[-1] if path else None


def _odds(position: Position, option: Option | None) -> Json:
    from nap_cli.analysis.combat_odds import combat_odds

    odds = combat_odds(position.rules, *option.odds()) if option and option.odds else None
    return {"combat_odds": odds} if odds else {}


def _unrolled(turn: LedCommand) -> Json:
    """What a dry run can tell of the ruling at whose first die it stopped."""
    return {"unfinished": turn.runner.unfinished()} if turn.runner.latest else {}


def _tried_on_view(request: PlayRequest, position: Position, side: str) -> Json:
    """An order that will not be saved must not scout, so it is only checked against the view."""
    position = position.settled_without_dice()
    if request.order:
        _checked(request.order, position, side, request.force)
    warning = "Under fog an order that is not saved is checked, but not tried."
    report = decision_report(position, side) | _odds(position, _last_option(request, position))
    return report | {"rulings": [], "warnings": [warning], "saved": False, "dry_run": True}


def _report(
    request: PlayRequest, turn: LedCommand, game: Game, base: str, side: str | None, extra: Json
) -> Json:
    rulings = [seen_ruling(ruled, side, turn.position, game, base) for ruled in turn.runner.ruled]
    told = [ruling for ruling in rulings if ruling]
    if request.why:
        told = [ruling | why(ruling, ruling.get("not_applied", [])) for ruling in told]
    if unfinished := extra.pop("unfinished", None):
        told.append(unfinished)
    report = decision_report(turn.position, side)
    return report | extra | {"rulings": told, "seats": turn.seats, "warnings": [], "saved": False}


def _entry(request: PlayRequest, turn: LedCommand, game: Game, base: str, seats: Json) -> Json:
    began = game.states[base].play is None
    rulings = [ruled.report | told_each_side(ruled, game, base) for ruled in turn.runner.ruled]
    if len(turn.seats) == len(turn.position.sides):  # a whole game's detail would fill the disk
        rulings = [r | {"steps": [s for s in r["steps"] if "detail" not in s]} for r in rulings]
    asked = {"seats": seats, "typed_dice": request.dice is not None}
    asked |= {"typed_cards": request.cards is not None, "modifiers": list(request.modifiers)}
    asked |= {"house_rules": {own.full_path: own.value for own in request.house_rules}}
    return {
        "kind": "play",
        "command": request.command,
        "summary": _summary(turn, began),
        "began": began,
        "request": {key: value for key, value in asked.items() if value},
        "orders": turn.orders,
        "fallen": list(turn.dice.lines()),
        "rulings": rulings,
        "reveals": what_was_revealed(turn.runner.ruled, turn.position.play),
        "result": decision_report(turn.position, "")["result"],
    }


def _summary(turn: LedCommand, began: bool) -> str:
    parts = ["Play begins"] if began else []
    if turn.orders:
        first = turn.orders[0]
        words = first["path"] if "path" in first else [first["procedure"], *first["names"]]
        parts.append(f"{turn.position.side_name(first['side'])}: {' '.join(words) or 'back'}")
    if more := len(turn.orders[1:]):
        parts.append(counted(more, "more order"))
    if turn.position.result:
        parts.append("the game ends")
    return "; ".join(parts) or "Play goes on"
