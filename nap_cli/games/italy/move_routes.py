"""Every route by which a force may move, leaving out those that come to the same thing."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from nap_cli.games.common.graph import Route, cheapest_ways, per_map
from nap_cli.games.italy import movement
from nap_cli.games.italy.movement import FREE, Cost, MoveRules
from nap_cli.games.italy.state import ItalyGame, Nation
from nap_cli.rulebook.rulebook import Rulebook

_MOST_CACHED = 20_000


class March(NamedTuple):
    """A route, with what it costs."""

    areas: Route
    cost: int
    is_cheapest: bool  # of the routes to its last area

    @property
    def text(self) -> str:
        """The route as the last words of an order."""
        return f"to {self.areas[-1]}" if self.is_cheapest else self.full_text

    @property
    def full_text(self) -> str:
        *via, to = self.areas
        return f"to {to} via {' '.join(via)}" if via else f"to {to} directly"


@per_map
def _cache(areas: object) -> dict[object, list[March]]:
    return {}


class RouteFinder:
    """The routes open to one side in one position.

    Two routes to an area differ if they enter the enemy's area from different sides, or pass
    through different `prizes`: areas where units gain something on their way.
    """

    def __init__(
        self, game: ItalyGame, side: Nation, rules: Rulebook, prizes: Iterable[str] = ()
    ) -> None:
        self.game, self.rules = game, rules[MoveRules]
        self.enemy = frozenset(game.held_by(game.enemy_of(side)))
        self.blocked = frozenset(movement.blocked_areas(game, side, rules))
        self.closed_to_leaders = movement.closed_to_leaders(game, side)
        self.prizes = frozenset(prizes) - self.enemy
        self._costs = self.rules.road, self.rules.destroyed_bridge
        self._known = _cache(game.areas)

    def routes(self, start: str, points: int, *, has_units: bool = True) -> list[March]:
        """The routes that cost no more than these movement points, the cheapest first."""
        key = start, points, self.enemy, self.blocked, self.prizes, self._costs
        if (found := self._known.get(key)) is None:
            if len(self._known) > _MOST_CACHED:
                self._known.clear()
            found = self._known[key] = self._search(start, points)
        if has_units:
            return found
        closed = self.closed_to_leaders | {start}
        return [route for route in found if route.is_cheapest and route.areas[-1] not in closed]

    def _search(self, start: str, points: int) -> list[March]:
        def cost_with(so_far: Cost, way: Route) -> Cost | None:
            leg = None if way[2:] and way[-2] in self.blocked else self._leg_cost(*way[-2:])
            return None if leg is None or so_far[0] + leg > points else (so_far[0] + leg, way)

        def kind(way: Route) -> Hashable:
            came_from = way[-2] if way[-1] in self.enemy and way[-1] != start else None
            return way[-1], came_from, self.prizes.intersection(way[1:])

        found, ends = [], {start}
        for (cost, _), way in cheapest_ways(start, self.game.roads(), cost_with, FREE, kind):
            if way[1:]:
                found.append(March(way[1:], cost, way[-1] not in ends))
                ends.add(way[-1])
        return found

    def _leg_cost(self, here: str, near: str) -> int | None:
        """None where a move would go round a destroyed bridge instead."""
        game, (road, bridge) = self.game, self._costs
        if not movement.bridges_down(game, (here, near)):
            return road
        is_direct = not movement.cheapest_route(game, here, near, self.blocked, self.rules)[2:]
        return road + bridge if is_direct else None
