"""What the map says: who stands where, supply lines and ways of retreat."""

from collections.abc import Collection, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from nap_cli.games.campaign.state.diplomacy import (
    are_enemies,
    are_friends,
    enemies_of,
    friends_of,
    is_major,
    is_neutral_major,
    is_seated_neutral,
)
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.logistics import depots_for, is_supplied_by_sea
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.graph import Borders, per_map, steady_borders, steps_from
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.evolve import evolve
from nap_cli.text.matching import find, slug


def region_of(game: Campaign, region: str | None) -> Region | None:
    return (game.regions or {}).get(region or "")


def with_region(game: Campaign, key: str, **fields: Any) -> Campaign:
    """The game with these fields of a region changed."""
    return evolve(game, regions=with_fields(game.regions, key, **fields))


def maps_owners(game: Campaign) -> bool:
    """Whether the game says who owns which regions."""
    return bool(_index(game.regions).owned)


def land_borders(game: Campaign) -> Borders:
    """Each region's neighbours."""
    return _index(game.regions).borders


class _MapIndex(NamedTuple):
    borders: Borders
    homes: Mapping[str | None, list[str]]  # by nation
    capitals: list[str]
    captured: list[str]
    in_revolt: list[str]
    owned: Mapping[str, list[str]]  # by nation
    seats: Mapping[str | None, list[str]]  # the capitals of each nation


@per_map
def _index(regions: Mapping[str, Region] | None) -> _MapIndex:
    known = regions or {}
    homes: dict[str | None, list[str]] = {}
    seats: dict[str | None, list[str]] = {}
    owned: dict[str, list[str]] = {}
    for key, region in known.items():
        if region.owner:
            owned.setdefault(region.owner, []).append(key)
        homes.setdefault(region.homeland, []).append(key)
        if region.capital and not region.ceded:
            seats.setdefault(region.homeland, []).append(key)
    return _MapIndex(
        steady_borders(tuple((key, region.adjacent) for key, region in known.items())),
        homes,
        [key for key, region in known.items() if region.capital],
        [key for key, region in known.items() if region.captured_by],
        [key for key, region in known.items() if region.revolt],
        owned,
        seats,
    )


def home_regions(game: Campaign, nation: str) -> list[str]:
    """The regions of the nation's homeland, whoever owns them now."""
    return list(_index(game.regions).homes.get(nation, ()))


def capital_regions(game: Campaign) -> Sequence[str]:
    """Every capital on the map."""
    return _index(game.regions).capitals


def marked_as_captured(game: Campaign) -> Sequence[str]:
    """The regions that have a `captured_by`."""
    return _index(game.regions).captured


def in_revolt(game: Campaign) -> Sequence[str]:
    return _index(game.regions).in_revolt


def forces_by_region(game: Campaign) -> Mapping[str | None, Mapping[str, Force]]:
    """The forces in each region that has any."""
    return _by_region(game.forces)


@per_map
def _by_region(forces: Mapping[str, Force]) -> dict[str | None, dict[str, Force]]:
    found: dict[str | None, dict[str, Force]] = {}
    for key, force in forces.items():
        found.setdefault(force.at, {})[key] = force
    return found


def has_known_borders(game: Campaign, region: str | None) -> bool:
    """Whether the map gives the region's borders. One with none named is unmapped, unless led."""
    place = region_of(game, region)
    return place is not None and (
        game.is_led or place.adjacent is not None or bool(land_borders(game)[str(region)])
    )


def enemy_held(game: Campaign, nation: str, *, by_units: bool = False) -> set[str]:
    """Regions with a force of this nation's enemies; `by_units` leaves out generals alone."""
    enemies = enemies_of(game, nation)
    return {
        force.at
        for force in game.forces.values()
        if force.nation in enemies and force.at and not (by_units and force.size == 0)
    }


def holds_enemy(game: Campaign, nation: str, region: str, *, by_units: bool = False) -> bool:
    """As `enemy_held`, for one region."""
    if there := _by_region(game.forces).get(region):
        enemies = enemies_of(game, nation)
        for force in there.values():
            if force.nation in enemies and not (by_units and force.size == 0):
                return True
    return False


def is_captured(game: Campaign, nation: str, region: str) -> bool:
    """Whether this nation's enemy took the region, and has not been driven out since."""
    captor = (game.regions or {})[region].captured_by
    if captor is None or not are_enemies(game, nation, captor):
        return False
    return not holds_enemy(game, captor, region, by_units=True)


def captured_capitals(game: Campaign, nation: str) -> set[str]:
    """The regions that this nation's enemies took, though they may have marched on since."""
    return {key for key in marked_as_captured(game) if is_captured(game, nation, key)}


def is_friendly(game: Campaign, nation: str, region: str | None) -> bool | None:
    """Whether the nation's side controls the region. None if the game does not say."""
    place = region_of(game, region)
    if place is None or not maps_owners(game):
        return None
    return are_friends(game, nation, place.owner) and not place.captured_by


def capitals_of(game: Campaign, nation: str) -> list[str]:
    """The nation's own capitals, but for any that it has ceded."""
    return list(_index(game.regions).seats.get(nation, ()))


def traces_supply(game: Campaign, nation: str, start: str) -> bool | None:
    """Whether friendly regions free of enemies lead to a capital or a depot.

    None if the map cannot say.
    """
    known = _supply_by_nation(game)
    if nation not in known:
        known[nation] = _supply_of(game, nation)
    sources, reached = known[nation]
    if start in sources:
        return True
    if not sources and game.is_led:
        return False
    if not sources or not has_known_borders(game, start):
        return None
    return any(near in reached for near in land_borders(game)[start])


@per_map
def _supply_by_nation(game: Campaign) -> dict[str, tuple[Collection[str], Collection[str]]]:
    return {}


def _supply_of(game: Campaign, nation: str) -> tuple[Collection[str], Collection[str]]:
    """The nation's sources of supply, and the regions that supply reaches from them."""
    depots, owned = depots_for(game, nation), _index(game.regions).owned
    sources = {*capitals_of(game, nation), *depots}
    own = set(depots).union(*[owned.get(friend, ()) for friend in friends_of(game, nation)])
    is_open = (own - enemy_held(game, nation) - captured_capitals(game, nation)).__contains__
    return sources, steps_from(filter(is_open, sources), land_borders(game), is_open)


def in_supply(game: Campaign, force: Force, place: str | None) -> bool | None:
    """Whether the force is in supply there: as it states, or else as the map shows."""
    if force.in_supply is not None:
        return force.in_supply
    if not is_major(game, force.nation) or is_supplied_by_sea(game, force.nation, place):
        return True
    return traces_supply(game, force.nation, place) if place else None


def why_no_entry(game: Campaign, nation: str, region: str, start: str | None = None) -> str | None:
    """Why a led game keeps this nation's troops out of a neutral's region, if it does.

    A force that stands in the neutral's land already may march on through it from `start`.
    """
    place = region_of(game, region)
    if place is None or place.owner == nation:
        return None
    if is_seated_neutral(game, nation):
        return f"{name_in(game.nations, nation)} is neutral, and keeps to its own land"
    if not (game.is_led and is_neutral_major(game, place.owner, nation)):
        return None
    origin = region_of(game, start)
    if holds_enemy(game, nation, region) or (origin and origin.owner == place.owner):
        return None
    name, owner = name_in(game.regions, region), name_in(game.nations, str(place.owner))
    return f"{name} belongs to neutral {owner}"


def why_no_retreat(game: Campaign, nation: str, region: str, origins: Sequence[str]) -> str | None:
    """Why a defender of this nation may not fall back into the region, if it may not."""
    name, place = name_in(game.regions, region), region_of(game, region)
    if region in origins:
        return f"{name} is where the attacker came from"
    if holds_enemy(game, nation, region):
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
    capitals = [key for key in capital_regions(game) if is_friendly(game, nation, key)]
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
    if typed in game.regions:
        return typed
    return find(typed, {key: name_in(game.regions, key) for key in game.regions}, "the regions")
