"""A procedure's own command in a led game, where it must amount to a legal order."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nap_cli.engine.hidden import Hidden
from nap_cli.engine.names import by_flag, by_position
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.play.typed_orders import whose_decision
from nap_cli.errors import Refusal
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import hides, seen_game
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.dump import Json, plain
from nap_cli.rulings.collect_facts import collect_facts, rulebook_for, uses_game
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.resolve_names import resolve_names
from nap_cli.rulings.run_as_side import rule_on
from nap_cli.session.play.orders import side_in
from nap_cli.session.play.run import PlayRequest, play_on


def rule_in_led_game(request: Request, context: Context, game: Game) -> CommandResult:
    """Give the command as an order, or rule on it freely if it changes nothing or is forced."""
    procedure = request.procedure
    if request.dry_run or not (procedure.apply or procedure.change) or not uses_game(request, game):
        return rule_on(request, context)
    contradicts = _contradicts(request, game)
    if contradicts and not request.write:
        return rule_on(request, context)
    _, position = base_and_position(game, rulebook_for(request, game), whole=True)
    side = side_in(position, request.side)
    order = _order_of(request, position.view(side) if side else position.state)
    reasons = ["A flag contradicts the game, which is led."] if contradicts else []
    if request.force and (reasons := reasons or _out_of_turn(position, order, side)):
        forced = context._replace(overruled=reasons, keep_score=_score_keeper(position, order))
        return rule_on(request, forced)
    if reasons:
        raise Refusal("\n".join([*reasons, whose_decision(position)]))
    shared = {key: getattr(request, key) for key in PlayRequest._fields if key in Request._fields}
    result = play_on(PlayRequest(order, **shared), context)
    own: Json = next((ruling for ruling in result.report["rulings"] if ruling["order"]), {})
    marks = {key: own[key] for key in ("stand_ins", "house_rules") if key in own}
    return result._replace(report=own | result.report | marks)


def score_keeper(request: Request, game: Game) -> Callable[[Any, Any, Any], Any]:
    """What keeps the score true after a ruling that the umpire has forced out of turn."""
    _, position = base_and_position(game, rulebook_for(request, game), whole=True)
    return _score_keeper(position, _order_of(request, position.state))


def _score_keeper(position: Position, order: Order) -> Callable[[Any, Any, Any], Any]:
    def counted(state: Any, facts: object, outcome: object) -> Any:
        applied = Applied(order, None, position.state, facts, outcome)
        return position.play.after(state, position.rules.book, applied)

    return counted


def _out_of_turn(position: Position, order: Order, side: str | None) -> list[str]:
    if position.result:
        return ["The game is over."]
    if position.automatic or position.state.play.pending or side not in (None, position.side):
        return ["It is out of turn."]
    return list(position.play.refusals(position.deciders_view, position.rules.book, order))


def _contradicts(request: Request, game: Game) -> bool:
    """Whether a flag differs from the game, as far as the asking side can see."""
    if request.facts:
        seen = seen_game(game, request.side if hides(game) else None)
        with suppress(Hidden):
            asked = request._replace(side=None, force=True)
            return bool(collect_facts(asked, seen, rulebook_for(request, seen)).contradictions)
    return False


def _order_of(request: Request, view: Any) -> Order:
    procedure, names = request.procedure, resolve_names(request, view)
    words: list[str] = []
    for field in by_position(procedure):
        if (value := plain(getattr(names, field.attribute))) is not None:
            words += map(str, value if isinstance(value, list) else [value])
    flags: dict[str, Any] = {name: tuple(answers) for name, answers in request.choices.items()}
    for field in by_flag(procedure):
        if field.key in flags:
            value = plain(getattr(names, field.attribute))
            flags[field.key] = tuple(value) if isinstance(value, list) else value
    return Order(procedure.id, tuple(words), flags | flattened(procedure.facts, request.facts))
