"""A whole production round."""

from attrs import frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import Listing
from nap_cli.errors import Refusal
from nap_cli.games.campaign.economy.procedures import colonial_trade, production, rising
from nap_cli.games.campaign.economy.rounds import trade_is_due, yet_to_produce
from nap_cli.games.campaign.rules import insurrection
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import maps_owners
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.campaign.state.occupation import battles_pending
from nap_cli.games.common.state_updates import name_in


@frozen
class Outcome:
    trade: int | None
    points: dict[str, int]
    partisans: int


def play_round(
    scene: Scene[Campaign, None], facts: NoFacts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """Play whatever is left of the round: the colonial trade, production and the insurrection."""
    game, book = scene.game, referee.rules
    referee.title("Production round of {}", game.date or "this turn")
    referee.refuse(*book[Calendar].why_no_production(game.date))
    if not maps_owners(game):
        raise Refusal(
            "The game does not say who owns which regions. "
            "Run nap production NATION with --capitals and --regions for each nation."
        )
    if not (yet_to_produce(game) or trade_is_due(game, book) or insurrection.is_due(game, book)):
        referee.refuse(f"The production round of {game.date} has already been played.")
    for key in battles_pending(game):
        referee.warn(f"The battle of {name_in(game.regions, key)} had not been fought yet.")

    trade, partisans, points = None, 0, {}
    if trade_is_due(game, book):
        traded, game = perform(referee, colonial_trade.PROCEDURE, game, with_umpires=True)
        trade = traded.total
    for nation in yet_to_produce(game):
        with referee.folded():
            made, game = perform(referee, production.PROCEDURE, game, production.Names(nation))
        points[nation] = made.points
    rows = [(name_in(game.nations, k), n, game.nations[k].treasury) for k, n in points.items()]
    if rows:
        referee.show(Listing("Production", ("Nation", "Points", "Treasury"), rows))
    if insurrection.is_due(game, book):
        risen, game = perform(referee, rising.PROCEDURE, game)
        partisans = risen.partisans
    referee.say("The round is played. Nations may buy until the turn ends.")
    return Outcome(trade, points, partisans), apply_consequences(scene, game)


PROCEDURE = GameProcedure(
    "economy.round",
    change=play_round,
    choices=[colonial_trade.ROUTE],
    headline="trade",
    gather=while_playing,
)
