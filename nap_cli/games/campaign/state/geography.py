"""What the map says: who stands where, supply lines and ways of retreat."""

from collections.abc import Sequence
from math import inf

from nap_cli.games.campaign.state.diplomacy import (
    are_enemies,
    are_friends,
    is_major,
    is_neutral_major,
)
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.graph import Borders, borders, steps_from
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.matching import find, slug


def region_of(game: Campaign, region: str | None) -> Region | None:
    return (game.regions or {}).get(region or "")


def land_borders(game: Campaign) -> Borders:
    return borders({key: region.adjacent for key, region in (game.regions or {}).items()})


def has_known_borders(game: Campaign, region: str | None) -> bool:
    """A region that nothing is said to adjoin is unmapped, not surrounded."""
    place = region_of(game, region)
    return place is not None and (
        place.adjacent is not None or bool(land_borders(game)[str(region)])
    )


def enemy_held(game: Campaign, nation: str, *, by_units: bool = False) -> set[str]:
    """Regions with a force of this nation's enemies; `by_units` leaves out generals alone."""
    return {
        force.at
        for force in game.forces.values()
        if force.at
        and not (by_units and force.size == 0)
        and are_enemies(game, nation, force.nation)
    }


def captured_capitals(game: Campaign, nation: str) -> set[str]:
    """Those that this nation's enemies took, though they may have marched on since."""
    return {
        key
        for key, region in (game.regions or {}).items()
        if region.captured_by
        and are_enemies(game, nation, region.captured_by)
        and key not in enemy_held(game, region.captured_by, by_units=True)
    }


def is_friendly(game: Campaign, nation: str, region: str | None) -> bool | None:
    """Whether the nation's side controls the region. None if the game does not say."""
    place = region_of(game, region)
    if place is None or not any(other.owner for other in (game.regions or {}).values()):
        return None
    return are_friends(game, nation, place.owner) and not place.captured_by


def capitals_of(game: Campaign, nation: str) -> list[str]:
    regions = (game.regions or {}).items()
    return [key for key, region in regions if region.capital and region.homeland == nation]


def traces_supply(game: Campaign, nation: str, start: str) -> bool | None:
    """Whether friendly regions free of enemies lead to a capital. None if the map cannot say."""
    regions, capitals = game.regions or {}, capitals_of(game, nation)
    if start in capitals:
        return True
    if not capitals or not has_known_borders(game, start):
        return None
    blocked = enemy_held(game, nation) | captured_capitals(game, nation)

    def is_open(region: str) -> bool:
        return region not in blocked and are_friends(game, nation, regions[region].owner)

    reached = steps_from([start], land_borders(game), is_open)
    return any(capital in reached for capital in capitals)


def in_supply(game: Campaign, force: Force, place: str | None) -> bool | None:
    """As the force states, or else as the map shows. A minor nation's force always is."""
    if force.in_supply is not None:
        return force.in_supply
    if not is_major(game, force.nation):
        return True
    return traces_supply(game, force.nation, place) if place else None


def why_no_retreat(game: Campaign, nation: str, region: str, origins: Sequence[str]) -> str | None:
    """Why a defender of this nation may not fall back into the region, if it may not."""
    name, place = name_in(game.regions, region), region_of(game, region)
    if region in origins:
        return f"{name} is where the attacker came from"
    if region in enemy_held(game, nation):
        return f"{name} holds enemy units"
    if place and is_neutral_major(game, place.owner, nation):
        return f"{name} belongs to neutral {name_in(game.nations, str(place.owner))}"
    return None


def retreats(
    game: Campaign, nation: str, start: str, origins: Sequence[str]
) -> dict[str, tuple[float, float]]:
    """Legal retreats, ranked: farthest from the attack first, then nearest a friendly capital.

    `origins` are the regions that the attack came from, the main body's first.
    """
    neighbours = land_borders(game)
    from_attack = steps_from(origins[:1], neighbours, lambda region: region != start)
    capitals = [
        key
        for key, region in (game.regions or {}).items()
        if region.capital and is_friendly(game, nation, key)
    ]
    from_capital = steps_from(capitals, neighbours)
    ranks = {
        region: (-from_attack.get(region, inf), from_capital.get(region, inf))
        for region in neighbours[start]
        if not why_no_retreat(game, nation, region, origins)
    }
    return dict(sorted(ranks.items(), key=lambda entry: entry[1]))


def why_no_step(game: Campaign, start: str | None, region: str) -> str | None:
    """Why one region is not a step from the other, if the map shows that it is not."""
    if start == region:
        return f"it is in {name_in(game.regions, region)} already"
    if start and has_known_borders(game, start) and region not in land_borders(game)[start]:
        return f"{name_in(game.regions, region)} does not adjoin {name_in(game.regions, start)}"
    return None


def region_named(game: Campaign, typed: str) -> str:
    """The id of a region as a player typed it. A game with no map takes any name."""
    if game.regions is None:
        used = [
            place for force in game.forces.values() for place in (force.at, force.from_) if place
        ]
        return next((place for place in used if slug(place) == slug(typed)), slug(typed))
    return find(typed, {key: name_in(game.regions, key) for key in game.regions}, "the regions")
