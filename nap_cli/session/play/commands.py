"""A procedure's own command in a led game, where it must amount to a legal order."""

from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.typed_orders import whose_decision
from nap_cli.errors import Refusal
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.order_of import is_what_if, order_of, rulebook_for, state_for
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on, viewpoint_of
from nap_cli.session.play.run import play_on


def rule_in_led_game(request: Request, context: Context, game: Game) -> CommandResult:
    """Give the command as an order, or rule on it freely if it changes nothing or is forced."""
    changes_game = request.procedure.apply or request.procedure.change
    if request.dry_run or not changes_game or state_for(request, game) is None:
        return rule_on(request, context)
    viewpoint = viewpoint_of(request, game)
    viewer = viewpoint.viewer
    contradicts = bool(request.facts) and is_what_if(request, viewpoint.seen)
    if contradicts and not request.write:
        return rule_on(request, context, viewpoint=viewpoint)
    position = position_of(game, rulebook_for(request, game), whole=True)
    order = order_of(request, position.view(viewer))
    reasons = ["A flag contradicts the game, which is led."] if contradicts else []
    if request.force and (reasons := reasons or _out_of_turn(position, order, viewer)):
        return rule_on(request, context, reasons, viewpoint)
    if reasons:
        raise Refusal("\n".join([*reasons, whose_decision(position)]))
    result = play_on(request._replace(order=order), context)
    own: Json = next((ruling for ruling in result.report["rulings"] if ruling["order"]), {})
    # The next decision has fields of these names too, and the command reports its own ruling.
    kept = {key: own[key] for key in ("stand_ins", "house_rules", "seat", "turn") if key in own}
    return result._replace(report=own | result.report | kept)


def _out_of_turn(position: Position, order: Order, viewer: str) -> list[str]:
    if position.result:
        return ["The game is over."]
    if position.automatic or position.state.play.pending or viewer not in (UMPIRE, position.seat):
        return ["It is out of turn."]
    return list(position.play.refusals(position.deciders_view, position.rules.book, order))
