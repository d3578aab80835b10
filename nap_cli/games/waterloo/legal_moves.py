"""The moves that a side may order, as options: one location at once, and the rest in steps."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, cast

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.common.graph import Route
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import movement
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.state import Side, WaterlooGame, places
from nap_cli.text.english import listed, titled

Stack = tuple[str, ...]
_State = tuple[movement.Kind, int]  # a piece's kind, and the moves that it has made


class LegalMoves:
    def __init__(self, game: WaterlooGame, side: Side, rules: MoveRules) -> None:
        self.game, self.side, self.rules = game, side, rules
        self.ways, self.enemies = game.ways(), game.held_by(game.enemy_of(side))
        self.pieces, self._places = game.pieces, places(game)
        self.stacks: dict[str, list[str]] = {}
        self._states: dict[str, _State] = {}
        self._step_costs: dict[_State, int | None] = {}  # None if it can make no step
        for key, piece in self.pieces.items():
            if piece.side == side and (at := piece.at) and self.ways.get(at):
                state = self._states[key] = movement.kind_of(game, key), piece.moves
                if state not in self._step_costs:
                    may_go = rules.may_go(*state, 1)
                    self._step_costs[state] = rules.cost(*state, 1) if may_go else None
                is_stopped = at in self.enemies and movement.must_stop(game, key)
                if not is_stopped and self._step_costs[state] is not None:
                    self.stacks.setdefault(at, []).append(key)

    def can_go(self, stack: Stack, distance: int) -> bool:
        """Whether every piece of the stack has the moves left for this distance."""
        return all(self.rules.may_go(*self._states[key], distance) for key in stack)

    def options(self) -> list[Option]:
        options: list[Option] = []
        for at, keys in self.stacks.items():
            group, near = f"From {self._places[at]}", self.ways[at]
            is_quiet = self.enemies.isdisjoint(near)
            for key in keys:
                piece, cost = self.pieces[key], self._step_costs[self._states[key]]
                name, steps = _steps(key, piece.name, near, group, cost or 0)
                options += steps if is_quiet else self._with_meetings(steps, (key,))
                step = partial(self._where_to, at, (key,))
                options.append(Option(key, step, "further, or with others", group, name))
            if keys[1:]:
                stack = tuple(keys)
                step, names = partial(self._where_to, at, stack), partial(self._names, stack)
                options.append(Option(f"all at {at}", step, names, group, f"all from {at}"))
        return options

    def routes(self, at: str, stack: Stack) -> Iterator[tuple[Route, bool]]:
        """The shortest open route to each location, and then each other way of two locations.

        The flag says which are the shortest. A longer detour is ordered as several moves.
        """
        ways, enemies, is_open = self.ways, self.enemies, [self.can_go(stack, 1)]
        shortest: dict[str, Route] = {at: ()}
        waiting = [at]
        for here in waiting:
            route = shortest[here]
            if len(route) == len(is_open):
                is_open.append(self.can_go(stack, len(route) + 1))
            if (route and here in enemies) or not is_open[len(route)]:
                continue
            for near in ways[here]:
                if near not in shortest:
                    shortest[near] = (*route, near)
                    waiting.append(near)
                    yield shortest[near], True
                elif len(route) == 1 and near != at:
                    yield (*route, near), False

    def _where_to(self, at: str, stack: Stack) -> Decision:
        marches, costs = [], dict[int, int]()
        for route, is_shortest in self.routes(at, stack):
            if len(route) not in costs:
                costs[len(route)] = self.cost(stack, route)
            marches.append(_far_march(stack, route, is_shortest, costs[len(route)]))
        options = self._with_meetings(marches, stack)
        for key in self.stacks[at]:
            if key not in stack:
                step = partial(self._where_to, at, (*stack, key))
                options.append(Option(key, step, "", "Take along", name_in(self.pieces, key)))
        return Decision(self.side, f"Move {self._names(stack)} where?", options)

    def _with_meetings(self, marches: Iterable[Option], stack: Stack) -> list[Option]:
        """The marches, of which those that end on the enemy say so and give their odds."""
        options = []
        for option in marches:
            flags: Any = cast(Order, option.then).flags
            if flags["to"] in self.enemies:
                route = (*flags["via"], flags["to"])
                label = partial(self._meeting, option.description, route[-1])
                odds = partial(self._combat, stack, route)
                option = Option(
                    option.text, option.then, label, option.group, option.alias, odds=odds
                )
            options.append(option)
        return options

    def cost(self, stack: Stack, route: Route) -> int:
        """The cohesion that the whole stack pays for this march."""
        return sum([self.rules.cost(*self._states[key], len(route)) for key in stack])

    def _meeting(self, price: str, place: str) -> str:
        met = self.game.corps_at(place, self.game.enemy_of(self.side))
        return "; ".join(filter(None, [price, f"meets {self._names(tuple(met))}"]))

    def _combat(self, stack: Stack, route: Route) -> tuple[WaterlooGame, Order]:
        came_from = route[-2] if route[1:] else self.pieces[stack[0]].at
        arrived = with_pieces(self.game, stack, at=route[-1], from_=came_from)
        return arrived, order("waterloo.combat", route[-1])

    def _names(self, stack: Stack) -> str:
        return listed(name_in(self.pieces, key) for key in stack)


def _march(text: str, stack: Stack, route: Route, cost: int, group: str, alias: str) -> Option:
    march = Order("waterloo.move", stack, {"to": route[-1], "via": route[:-1]})
    return Option(text, march, f"costs {cost} cohesion" if cost else "", group, alias)


# Most options are the same from one decision to the next, so these two keep them.
@lru_cache(maxsize=4096)
def _steps(
    key: str, own_name: str | None, near: Route, group: str, cost: int
) -> tuple[str, tuple[Option, ...]]:
    """A piece's name, and its marches of one location."""
    name = own_name or titled(key)
    steps = (_march(f"{key} to {to}", (key,), (to,), cost, group, f"{name} to {to}") for to in near)
    return name, tuple(steps)


@lru_cache(maxsize=16384)
def _far_march(stack: Stack, route: Route, is_shortest: bool, cost: int) -> Option:
    plain, via = f"to {route[-1]}", f"to {route[-1]} via {' '.join(route[:-1])}"
    text, alias = (plain, via if route[1:] else "") if is_shortest else (via, "")
    return _march(text, stack, route, cost, "Where to", alias)


def march_path(legal: LegalMoves, at: str, stack: Stack, route: Route) -> OrderSteps:
    """The texts of the options that order a march by its shortest route."""
    if not stack[1:] and not route[1:]:
        return (f"{stack[0]} to {route[0]}",)
    is_all = stack[1:] and len(stack) == len(legal.stacks[at])
    return (*([f"all at {at}"] if is_all else stack), f"to {route[-1]}")
