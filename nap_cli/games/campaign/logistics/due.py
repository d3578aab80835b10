"""The orders of logistics that are due now. There are none in a game that does not list it."""

from collections.abc import Collection

from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.economy.rounds import round_is_pending
from nap_cli.games.campaign.logistics import supply
from nap_cli.games.campaign.rules import forts
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.diplomacy import is_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import in_supply
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.rulebook.rulebook import Rulebook


def weather_due(game: Campaign) -> Order | None:
    """The roll for the weather, until this turn has had it."""
    if game.lists(LOGISTICS) and game.date and game.weather_rolled != game.date:
        return order("logistics.weather")
    return None


def attrition_due(game: Campaign, rules: Rulebook) -> list[Order]:
    """Once a production round is over, an order for each force at risk that has yet to roll."""
    if not (game.lists(LOGISTICS) and game.date and rules[Calendar].has_production(game.date)):
        return []
    if round_is_pending(game, rules):
        return []
    return [
        order("logistics.attrition", key)
        for key, force in game.forces.items()
        if force.attrition_rolled != game.date and _is_at_risk(game, rules, force)
    ]


def _is_at_risk(game: Campaign, rules: Rulebook, force: Force) -> bool:
    is_unlisted = force.units is None and is_major(game, force.nation)
    if not (is_unlisted or supply.exposed_entries(game, force)):
        return False
    is_harsh = supply.is_harsh(game, rules, force.nation, force.at)
    return is_harsh or in_supply(game, force, force.at) is False


def sieges_due(game: Campaign, nations: Collection[str] | None = None) -> list[Order]:
    """A roll for each fort that these nations, or any, besiege and may roll for now."""
    if not (game.lists(LOGISTICS) and game.date):
        return []
    return [
        order("logistics.siege", place)
        for place, region in (game.regions or {}).items()
        if region.fortification
        and any(nations is None or one.nation in nations for one in forts.besiegers(game, place))
        and not forts.why_no_siege_roll(game, place)
    ]
