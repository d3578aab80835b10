"""What follows for forts and depots once forces have moved."""

from nap_cli.games.campaign.rules.forts import besiegers
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import with_region
from nap_cli.games.campaign.state.occupation import occupier
from nap_cli.games.common.state_updates import name_in


def update(game: Campaign, news: list[str]) -> Campaign:
    """Begin and lift sieges, and destroy the depots that the enemy has reached."""
    for place, region in (game.regions or {}).items():
        if region.fortification or region.besieged_since:
            game = _with_siege(game, place, news)
        if region.depots:
            game = _with_depots(game, place, news)
    return game


def _with_siege(game: Campaign, place: str, news: list[str]) -> Campaign:
    region, is_besieged = (game.regions or {})[place], bool(besiegers(game, place))
    if is_besieged == bool(region.besieged_since):
        return game
    name = name_in(game.regions, place)
    if is_besieged and game.date:
        news.append(f"The fort of {name} holds the region until a siege takes it.")
        return with_region(game, place, besieged_since=game.date)
    if not is_besieged:
        news.append(f"The siege of {name} is lifted.")
        return with_region(game, place, besieged_since=None)
    return game


def _with_depots(game: Campaign, place: str, news: list[str]) -> Campaign:
    region = (game.regions or {})[place]
    nation = region.depots_of or region.owner
    if not (nation and occupier(game, nation, place)):
        return game
    news.append(f"The enemy destroys the depot in {name_in(game.regions, place)}.")
    return with_region(game, place, depots=0, depots_of=None)
