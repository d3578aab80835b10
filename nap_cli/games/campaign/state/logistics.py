"""What forts, depots and the weather mean on the map. Without `logistics` they mean nothing."""

from attrs import evolve

from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.common.state_updates import with_fields

LOGISTICS = "logistics"


def _region(game: Campaign, key: str | None) -> Region | None:
    return (game.regions or {}).get(key or "") if game.lists(LOGISTICS) else None


def fort_for(game: Campaign, nation: str, place: str | None) -> int:
    """The level of the fort that this nation's side has in a region; 0 with none."""
    region = _region(game, place)
    if region and region.fortification and are_friends(game, nation, region.owner):
        return region.fortification
    return 0


def fort_against(game: Campaign, nation: str, place: str | None) -> int:
    """The level of the enemy's fort that keeps this nation from occupying a region; 0 with none."""
    region = _region(game, place)
    if region and region.fortification and region.owner and are_enemies(game, nation, region.owner):
        return region.fortification
    return 0


def depots_for(game: Campaign, nation: str) -> list[str]:
    """The regions in which this nation's side has a depot."""
    if not game.lists(LOGISTICS):
        return []
    return [
        key
        for key, region in (game.regions or {}).items()
        if region.depots and are_friends(game, nation, region.depots_of or region.owner)
    ]


def is_supplied_by_sea(game: Campaign, nation: str, place: str | None) -> bool:
    """Whether a region has a port on a sea that holds a fleet of this nation's side."""
    region = _region(game, place)
    if region is None or not region.ports:
        return False
    return any(
        fleet.at in region.ports
        and fleet.squadrons != 0
        and are_friends(game, nation, fleet.nation)
        for fleet in (game.fleets or {}).values()
    )


def weather_forbids_forced_march(game: Campaign) -> bool:
    """Mud and extreme winter forbid forced marches."""
    return game.weather != "clear" and game.lists(LOGISTICS)


def without_lost_depots(before: Campaign, game: Campaign) -> Campaign:
    """The game without the depots whose land has just passed out of their side's hands."""
    for key, old in (before.regions or {}).items() if game.lists(LOGISTICS) else ():
        if old.depots and (nation := old.depots_of or old.owner):
            owner = (game.regions or {})[key].owner
            has_passed = owner != old.owner or are_friends(before, nation, owner)
            if has_passed and not are_friends(game, nation, owner):
                regions = with_fields(game.regions, key, depots=0, depots_of=None)
                game = evolve(game, regions=regions)
    return game
