"""What the map says of seas and ports, and of the fleets in them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from shlex import quote
from typing import Any

from nap_cli.errors import UsageError
from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends
from nap_cli.games.campaign.state.fleets import Fleet, SeaBattle
from nap_cli.games.campaign.state.game import Campaign, Region, Sea
from nap_cli.games.campaign.state.geography import land_borders, region_of
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.common.graph import Borders, per_map, shortest_routes, steady_borders, steps_from
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.records.evolve import evolve
from nap_cli.text.matching import find, slug

_Named = tuple[tuple[str, tuple[str, ...] | None], ...]  # each port's or sea's neighbours


def fleet_of(game: Campaign, key: str) -> Fleet:
    return (game.fleets or {})[key]


def with_fleet(game: Campaign, key: str, fleet: Fleet | None) -> Campaign:
    """The game with that fleet changed or added; or with None, dropped."""
    return evolve(game, fleets=with_entry(game.fleets, key, fleet))


def is_port(game: Campaign, place: str) -> bool:
    return place in (game.regions or {}) and place not in (game.seas or {})


def is_channel(place: str) -> bool:
    return slug(place) in ("channel", "the-channel", "english-channel")


def name_of(game: Campaign, place: str) -> str:
    return name_in(game.regions if is_port(game, place) else game.seas, place)


def why_unplaced(game: Campaign, key: str) -> str:
    name, path = name_in(game.fleets, key), quote(f"fleets.{key}.at")
    return f"The game does not say where {name} is: nap set {path} PLACE"


def why_battle_first(game: Campaign, sea: str) -> str:
    return f"The battle in {name_of(game, sea)} comes first: nap naval battle {quote(sea)}"


def sea_lanes(game: Campaign) -> Borders:
    """Each sea's neighbouring seas and ports, and each port's seas."""
    return _waters(game).lanes


class _Waters:
    """A chart, with the ways that have been found on it. No course runs through a port."""

    def __init__(self, named: _Named, land: frozenset[str]) -> None:
        self.lanes, self.land = steady_borders(named), land
        self.moves_from = lru_cache(maxsize=256)(self._moves_from)
        self.within = lru_cache(maxsize=256)(self._within)

    def _moves_from(self, start: str) -> Mapping[str, int]:
        """How many moves away each sea is."""
        return steps_from([start], self.lanes, lambda place: place not in self.land)

    def _within(self, start: str, most: int) -> Sequence[str]:
        return list(shortest_routes(start, self.lanes, most, self.land.__contains__))


# One for each chart, however often its ports change hands.
_steady_waters = lru_cache(maxsize=16)(_Waters)


def _waters(game: Campaign) -> _Waters:
    return _waters_by_regions(game.seas)(game.regions)


@per_map
def _waters_by_regions(seas: Mapping[str, Sea] | None) -> Callable[[Any], _Waters]:
    @per_map
    def with_ports(regions: Mapping[str, Region] | None) -> _Waters:
        ports = ((key, one.ports) for key, one in (regions or {}).items() if one.ports)
        named = *ports, *((key, one.adjacent) for key, one in (seas or {}).items())
        return _steady_waters(named, frozenset(regions or ()).difference(seas or ()))

    return with_ports


def is_charted(game: Campaign, place: str) -> bool:
    """A sea that adjoins nothing is unmapped, as is any coast on a map that marks no ports."""
    if game.is_led:  # which keeps nothing on the players' board
        return True
    if is_port(game, place):
        return any(region.ports for region in (game.regions or {}).values())
    sea = (game.seas or {}).get(place)
    near = (other for other in sea_lanes(game).get(place, ()) if not is_port(game, other))
    return sea is not None and (sea.adjacent is not None or any(near))


def places(game: Campaign) -> dict[str, str]:
    """Every sea and region that the game mentions, with its name."""
    used = [place for f in (game.fleets or {}).values() for place in (f.at, f.from_) if place]
    keys = [*sea_lanes(game), *used, *(game.regions or {})]
    return {key: name_of(game, key) for key in keys}


def place_named(game: Campaign, typed: str) -> str:
    """The id of a sea or a port as a player typed it. A game with no seas takes any name."""
    known = places(game)
    if game.seas is not None:
        lanes = sea_lanes(game)
        begun = [key for key in lanes if slug(key).startswith(slug(typed))]
        is_exact = any(slug(typed) in (slug(key), slug(name)) for key, name in known.items())
        # An inland region never spoils the prefix of a sea or a port.
        among = {key: known[key] for key in lanes} if begun and not is_exact else known
        return find(typed, among, "the seas and ports")
    if not slug(typed):
        raise UsageError("The name of a sea or a port cannot be empty.")
    same = (key for key, name in known.items() if slug(typed) in (slug(key), slug(name)))
    return next(same, slug(typed))


def fleets_at(game: Campaign, place: str) -> dict[str, Fleet]:
    return dict(_by_place(game.fleets).get(place, ()))


@per_map
def _by_place(fleets: Mapping[str, Fleet] | None) -> dict[str | None, list[tuple[str, Fleet]]]:
    found: dict[str | None, list[tuple[str, Fleet]]] = {}
    for key, fleet in (fleets or {}).items():
        found.setdefault(fleet.at, []).append((key, fleet))
    return found


def enemy_fleets(game: Campaign, nation: str, sea: str) -> dict[str, Fleet]:
    """Those with squadrons, the largest first."""
    if not (there := _by_place(game.fleets).get(sea)):
        return {}
    there = sorted(there, key=lambda item: -(item[1].squadrons or 0))
    return {key: f for key, f in there if f.squadrons != 0 and are_enemies(game, nation, f.nation)}


def enemy_squadrons(game: Campaign, nation: str, sea: str) -> int | None:
    """None if the game does not count them."""
    counts = [fleet.squadrons for fleet in enemy_fleets(game, nation, sea).values()]
    return None if game.fleets is None or None in counts else sum(filter(None, counts))


def is_open_to(game: Campaign, nation: str, place: str) -> bool:
    """Any sea is; a port is, unless it is known to be held by someone who is not a friend."""
    region = region_of(game, place) if is_port(game, place) else None
    return region is None or region.owner is None or _is_friendly_port(game, nation, place)


def _is_friendly_port(game: Campaign, nation: str, port: str) -> bool:
    """Whether a friend owns it, and no enemy occupies it."""
    keepers = (game.regions or {})[port].owner, holder(game, port)
    return all(are_friends(game, nation, one) for one in keepers)


def course(game: Campaign, nation: str, start: str, goal: str) -> list[str] | None:
    """The places after `start` on the shortest way, and of those the one with fewest enemies."""
    lanes, to_goal = sea_lanes(game), _waters(game).moves_from(goal)
    furthest = min([to_goal[near] for near in lanes.get(start, ()) if near in to_goal], default=0)
    ways: dict[str, tuple[int, list[str]]] = {goal: (0, [goal])}

    def best_from(place: str) -> tuple[int, list[str]] | None:
        onward = [ways[near] for near in lanes.get(place, ()) if near in ways]
        return min(onward, key=lambda way: (len(way[1]), way[0]), default=None)

    for sea in list(to_goal)[1:]:  # nearest the goal first, so its way on is always known
        if to_goal[sea] > furthest:
            break
        if way := best_from(sea):
            ways[sea] = way[0] + (enemy_squadrons(game, nation, sea) or 0), [sea, *way[1]]
    way = best_from(start)
    return way[1] if way else None


def nearest_ports(game: Campaign, nation: str, start: str, within: int | None = None) -> list[str]:
    """The friendly ports that are equally near, the nation's own first. Entering is a move."""
    seas = _waters(game).moves_from(start)
    moves = {
        key: 1 + min(seas[sea] for sea in region.ports if sea in seas)
        for key, region in (game.regions or {}).items()
        if any(sea in seas for sea in region.ports) and _is_friendly_port(game, nation, key)
    }
    least = min(moves.values(), default=0)
    nearest = [key for key in moves if moves[key] == least and (within is None or least <= within)]
    return sorted(nearest, key=lambda key: (game.regions or {})[key].owner != nation)


def safest_first(game: Campaign, nation: str, seas: Sequence[str]) -> list[str]:
    return sorted(seas, key=lambda sea: (enemy_squadrons(game, nation, sea) or 0, is_channel(sea)))


def brought_to_battle(
    game: Campaign,
    key: str,
    warn: Callable[[str], None],
    convoy: str | None = None,
    route: Sequence[str] = (),
) -> Campaign:
    """The game once this fleet is intercepted where it is."""
    fleet = fleet_of(game, key)
    sea = str(fleet.at)
    game = evolve(game, fleets=with_fields(game.fleets, key, halted=True))
    holder = next(iter(enemy_fleets(game, fleet.nation, sea)), None)
    if holder is None:
        warn(f"The game has no enemy fleet in {name_of(game, sea)}, so it records no battle.")
    if holder is None or sea in game.sea_battles:
        return game
    battle = SeaBattle(key, holder, convoy, tuple(route))
    return evolve(game, sea_battles=with_entry(game.sea_battles, sea, battle))


def with_battle_restarted(game: Campaign, key: str) -> Campaign:
    """The game once the umpire changes this fleet in mid-battle, which must then begin again."""
    sea = fleet_of(game, key).at
    if sea not in game.sea_battles:
        return game
    return evolve(game, sea_battles=with_fields(game.sea_battles, str(sea), fight=None))


def out_of_battle(game: Campaign, key: str) -> Campaign:
    """The game with this fleet in no battle. One that it led is over."""
    battles = with_battle_restarted(game, key).sea_battles.items()
    left = {sea: battle for sea, battle in battles if key not in (battle.attacker, battle.defender)}
    return evolve(game, sea_battles=left)


def within(game: Campaign, start: str, most: int) -> list[str]:
    """The seas and ports that are so many moves away, or fewer."""
    return list(_waters(game).within(start, most))


def land_and_sea(game: Campaign) -> Borders:
    """Each region's and each sea's neighbours, a sea counting as a step."""
    land, sea = land_borders(game), sea_lanes(game)
    return steady_borders(tuple((at, land.get(at, ()) + sea.get(at, ())) for at in {**land, **sea}))
