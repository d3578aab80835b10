"""The routes by which a beaten force may leave an area."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from nap_cli.games.common.graph import Borders, Route, cheapest_ways, steps_from
from nap_cli.games.italy.state import ItalyGame, Nation

# A retreat's length, and then whether each step fails to bring it nearer to its supply.
_Cost = tuple[int, tuple[bool, ...]]

_FREE: _Cost = (0, ())
_NO_SUPPLY = 10**6


class RetreatMap(NamedTuple):
    """The map as the loser of one combat sees it."""

    area: str
    roads: Borders
    enemy_held: set[str]
    to_supply: dict[str, int]
    attacked_from: tuple[str, ...]

    def supply_distance(self, area: str) -> int:
        return self.to_supply.get(area, _NO_SUPPLY)


def retreat_map(game: ItalyGame, area: str, loser: Nation, attacker: Nation) -> RetreatMap:
    """The map for the loser of the combat in this area."""
    roads = game.roads()
    depots = [key for key, place in (game.areas or {}).items() if place.supply == loser]
    came = (unit.from_ for unit in game.units_at(area, attacker).values() if unit.from_)
    origins = tuple(origin for origin in dict.fromkeys(came) if origin != area)
    return RetreatMap(
        area, roads, game.held_by(game.enemy_of(loser)), steps_from(depots, roads), origins
    )


def legal_routes(ground: RetreatMap, *, attacked: bool) -> list[Route]:
    """A route to each area where the retreat may end, doctrine's first. Only the last is free."""
    if attacked and ground.attacked_from:
        routes = [
            way
            for start in ground.attacked_from
            for way in _routes_to_free_area(ground, [start], set())
        ]
    else:
        barred = set() if attacked else set(ground.attacked_from)
        routes = _routes_to_free_area(ground, ground.roads.get(ground.area, ()), barred)
    routes.sort(key=lambda route: (len(route), ground.supply_distance(route[-1])))
    by_end: dict[str, Route] = {}
    for route in routes:
        by_end.setdefault(route[-1], route)
    return list(by_end.values())


def _routes_to_free_area(
    ground: RetreatMap, starts: Iterable[str], barred: set[str]
) -> list[Route]:
    """The routes through the fewest enemy-held areas, and of those the ones towards supply."""
    first = tuple(start for start in starts if start not in barred)

    def cost_with(so_far: _Cost, way: Route) -> _Cost | None:
        if way[-1] in barred:
            return None
        is_no_nearer = ground.supply_distance(way[-1]) >= ground.supply_distance(way[-2])
        return len(way), (*so_far[1], is_no_nearer)

    ways = cheapest_ways(ground.area, {**ground.roads, ground.area: first}, cost_with, _FREE)
    free = ((cost, way[1:]) for cost, way in ways if way[1:] and way[-1] not in ground.enemy_held)
    return next(([way for _, way in best] for _, best in groupby(free, itemgetter(0))), [])
