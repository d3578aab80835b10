"""Which parts of a production round are still to come."""

from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.economy.procedures import colonial_trade
from nap_cli.games.campaign.rules import insurrection
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.rulebook.rulebook import Rulebook


def yet_to_produce(game: Campaign) -> list[str]:
    """The nations still to produce: the majors in their order, then others that own a region."""
    owners = {region.owner for region in (game.regions or {}).values()}
    if not any(owners):
        return []
    majors = [key for key in MAJOR_NATIONS if key in game.nations]
    others = [key for key in game.nations if key not in majors and key in owners]
    return [k for k in majors + others if not game.date or game.nations[k].produced != game.date]


def trade_is_due(game: Campaign, rules: Rulebook) -> bool:
    """Whether Spain is in the game, and its colonial trade is still to be rolled this turn."""
    return "spain" in game.nations and colonial_trade.is_due(
        game, rules[Calendar], rules[colonial_trade.Rules]
    )


def round_is_pending(game: Campaign, rules: Rulebook) -> bool:
    """Whether the turn waits for its production round. It never does in a game with no map."""
    if not game.date or not game.regions or not rules[Calendar].has_production(game.date):
        return False
    waiting = any(k in MAJOR_NATIONS or game.nations[k].controlled for k in yet_to_produce(game))
    return waiting or trade_is_due(game, rules) or insurrection.is_due(game, rules)


def order_due(game: Campaign, rules: Rulebook) -> Order | None:
    """What a led game does next in the production round, before the nations buy."""
    if not round_is_pending(game, rules):
        return None
    return order("economy.colonial-trade" if trade_is_due(game, rules) else "economy.round")
