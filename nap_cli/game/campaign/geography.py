"""What the map says: who stands where, supply lines and ways of retreat."""

from math import inf

from nap_cli.engine.words import find, slug
from nap_cli.game.campaign.diplomacy import are_enemies, are_friends, is_neutral_major
from nap_cli.game.campaign.state import Campaign, Region
from nap_cli.game.entries import name_in
from nap_cli.game.maps import Borders, borders, steps_from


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
    blocked = enemy_held(game, nation)

    def is_open(region: str) -> bool:
        return region not in blocked and are_friends(game, nation, regions[region].owner)

    reached = steps_from([start], land_borders(game), is_open)
    return any(capital in reached for capital in capitals)


def bar_to_retreat(
    game: Campaign, nation: str, region: str, attacked_from: str | None
) -> str | None:
    """Why a defender of this nation may not fall back into the region, if it may not."""
    name, place = name_in(game.regions, region), region_of(game, region)
    if region == attacked_from:
        return f"{name} is where the attacker came from"
    if region in enemy_held(game, nation):
        return f"{name} holds enemy units"
    if place and is_neutral_major(game, place.owner, nation):
        return f"{name} belongs to neutral {name_in(game.nations, str(place.owner))}"
    return None


def retreats(
    game: Campaign, nation: str, start: str, attacked_from: str | None
) -> dict[str, tuple[float, float]]:
    """Legal retreats, ranked: farthest from the attack first, then nearest a friendly capital."""
    neighbours = land_borders(game)
    from_attack = steps_from(filter(None, [attacked_from]), neighbours, lambda r: r != start)
    capitals = [
        key
        for key, region in (game.regions or {}).items()
        if region.capital and are_friends(game, nation, region.owner)
    ]
    from_capital = steps_from(capitals, neighbours)
    ranks = {
        region: (-from_attack.get(region, inf), from_capital.get(region, inf))
        for region in neighbours[start]
        if not bar_to_retreat(game, nation, region, attacked_from)
    }
    return dict(sorted(ranks.items(), key=lambda entry: entry[1]))


def bar_to_step(game: Campaign, start: str | None, region: str) -> str | None:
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
