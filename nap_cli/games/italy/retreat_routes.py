"""The routes by which a beaten force may leave an area."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from nap_cli.games.common.graph import Borders, steps_from
from nap_cli.games.italy.state import ItalyGame, Nation, enemy_of

Route = tuple[str, ...]  # the areas entered: all hold enemy units but the last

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
        area, roads, game.held_by(enemy_of(loser)), steps_from(depots, roads), origins
    )


def legal_routes(ground: RetreatMap, *, attacked: bool) -> list[Route]:
    """A route to each area where the retreat may end, doctrine's first."""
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
    seen = barred | {ground.area}
    ways: list[Route] = [(start,) for start in starts if start not in seen]
    while ways:
        if free := [way for way in ways if way[-1] not in ground.enemy_held]:
            best = max(_towards_supply(ground, way) for way in free)
            return [way for way in free if _towards_supply(ground, way) == best]
        seen |= {way[-1] for way in ways}
        ways.sort(key=lambda way: _towards_supply(ground, way))
        ways = [
            (*way, near)
            for way in {way[-1]: way for way in ways}.values()  # the best way into each
            for near in ground.roads.get(way[-1], ())
            if near not in seen
        ]
    return []


def _towards_supply(ground: RetreatMap, way: Route) -> list[bool]:
    """Whether each step brings the force nearer to its supply."""
    distances = [ground.supply_distance(area) for area in (ground.area, *way)]
    return [after < before for before, after in pairwise(distances)]
