"""The moves that a side may order, as options: one location at once, and the rest in steps."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.common.graph import Route, per_map
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import movement
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.state import Side, WaterlooGame, places
from nap_cli.rulebook.usage_tracking import remembered
from nap_cli.text.english import listed, titled

Stack = tuple[str, ...]
_State = tuple[movement.Kind, int]  # a piece's kind, and the moves that it has made


@per_map
def _prices(rules: MoveRules) -> Callable[[movement.Kind, int, int], int | None]:
    return remembered(rules.cost)


class LegalMoves:
    def __init__(self, game: WaterlooGame, side: Side, rules: MoveRules) -> None:
        self.game, self.side, self.rules = game, side, rules
        self.ways, self.enemies = game.ways(), game.held_by(game.enemy_of(side))
        self.pieces, self._places = game.pieces, places(game)
        self.stacks: dict[str, list[str]] = {}
        self._states: dict[str, _State] = {}
        self._price = _prices(rules)
        self._step_costs: dict[_State, int | None] = {}  # None if it can make no step
        for key, piece in self.pieces.items():
            if piece.side == side and (at := piece.at) and self.ways.get(at):
                state = self._states[key] = movement.kind_of(game, key), piece.moves
                if state not in self._step_costs:
                    self._step_costs[state] = self._price(*state, 1)
                is_stopped = at in self.enemies and movement.must_stop(game, key)
                if not is_stopped and self._step_costs[state] is not None:
                    self.stacks.setdefault(at, []).append(key)

    def can_go(self, stack: Stack, distance: int) -> bool:
        """Whether every piece of the stack has the moves left for this distance."""
        return self._cost(stack, distance) is not None

    def options(self) -> list[Option]:
        options: list[Option] = []
        for at, keys in self.stacks.items():
            group, near = f"From {self._places[at]}", self.ways[at]
            is_quiet = self.enemies.isdisjoint(near)
            for key in keys:
                piece, cost = self.pieces[key], self._step_costs[self._states[key]]
                name, steps = _steps(key, piece.name, near, group, cost or 0)
                options += (
                    steps.values() if is_quiet else self._with_meetings(steps.items(), (key,))
                )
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
        marches = []
        costs: dict[int, int] = {}
        for route, is_shortest in self.routes(at, stack):
            if len(route) not in costs:
                costs[len(route)] = self.cost(stack, route)
            marches.append((route, _far_march(stack, route, is_shortest, costs[len(route)])))
        options = self._with_meetings(marches, stack)
        for key in self.stacks[at]:
            if key not in stack:
                step = partial(self._where_to, at, (*stack, key))
                options.append(Option(key, step, "", "Take along", name_in(self.pieces, key)))
        return Decision(self.side, f"Move {self._names(stack)} where?", options)

    def _with_meetings(self, marches: Iterable[tuple[Route, Option]], stack: Stack) -> list[Option]:
        """The marches, of which those that end on the enemy say so and give their odds."""
        enemies = self.enemies
        return [
            self._on_the_enemy(option, stack, route) if route[-1] in enemies else option
            for route, option in marches
        ]

    def _on_the_enemy(self, march: Option, stack: Stack, route: Route) -> Option:
        text, then, _, group, alias, optional, _ = march
        label, odds = partial(self._meeting, march, route[-1]), partial(self._combat, stack, route)
        return Option(text, then, label, group, alias, optional, odds)

    def cost(self, stack: Stack, route: Route) -> int:
        """The cohesion that the whole stack pays for this march."""
        return self._cost(stack, len(route)) or 0

    def _cost(self, stack: Stack, distance: int) -> int | None:
        total = 0
        for key in stack:
            if (cost := self._price(*self._states[key], distance)) is None:
                return None
            total += cost
        return total

    def _meeting(self, march: Option, place: str) -> str:
        met = self.game.corps_at(place, self.game.enemy_of(self.side))
        return "; ".join(filter(None, [march.description, f"meets {self._names(tuple(met))}"]))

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
) -> tuple[str, Mapping[Route, Option]]:
    """A piece's name, and its marches of one location."""
    name = own_name or titled(key)
    return name, {
        (to,): _march(f"{key} to {to}", (key,), (to,), cost, group, f"{name} to {to}")
        for to in near
    }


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
