"""Which parts of a production round are still to come."""

from nap_cli.games.campaign.calendar import Calendar
from nap_cli.games.campaign.economy.procedures import colonial_trade
from nap_cli.games.campaign.procedures import insurrection
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.rulebook.rulebook import Rulebook


def yet_to_produce(game: Campaign) -> list[str]:
    """The major nations in their order, then the others that own a region."""
    owners = {region.owner for region in (game.regions or {}).values()}
    if not any(owners):
        return []
    majors = [key for key in MAJOR_NATIONS if key in game.nations]
    others = [key for key in game.nations if key not in majors and key in owners]
    return [k for k in majors + others if not game.date or game.nations[k].produced != game.date]


def trade_is_due(game: Campaign, rules: Rulebook) -> bool:
    return "spain" in game.nations and colonial_trade.is_due(
        game, rules[Calendar], rules[colonial_trade.Rules]
    )


def round_is_pending(game: Campaign, rules: Rulebook) -> bool:
    """A game that keeps its map on the board keeps its rounds there too."""
    if not game.date or not game.regions or not rules[Calendar].has_production(game.date):
        return False
    waiting = any(k in MAJOR_NATIONS or game.nations[k].controlled for k in yet_to_produce(game))
    return waiting or trade_is_due(game, rules) or insurrection.is_due(game, rules)
