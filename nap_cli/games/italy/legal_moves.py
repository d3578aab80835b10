"""The moves that a side may order, in steps: the pieces that go together, and then where to."""

from collections.abc import Iterable, Iterator
from functools import partial

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.order import Order, Value, order
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy import movement, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.move_routes import March, RouteFinder
from nap_cli.games.italy.movement import MoveRules
from nap_cli.games.italy.state import ItalyGame, Nation
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed

Stack = tuple[str, ...]

WITH_UNITS = "with units"


class LegalMoves:
    """One side's moves in one position. `objectives` are those that it does not hold."""

    def __init__(
        self, game: ItalyGame, side: Nation, rules: Rulebook, objectives: Iterable[str]
    ) -> None:
        self.game, self.side, self.pieces = game, side, game.pieces
        self.objectives = set(objectives)
        self.enemy_leaders = {k: one for k, one in game.leaders.items() if one.nation != side}
        prizes = self.objectives | {one.at for one in self.enemy_leaders.values() if one.at}
        self.finder = RouteFinder(game, side, rules, prizes)
        self.pace: dict[str, int] = {}
        self.forced_pace: dict[str, int] = {}
        self.stacks: dict[str, list[str]] = {}  # the pieces that are still to move, by area
        numbers, limits = rules[MoveRules], rules[Limits]
        for key, piece in self.pieces.items():
            if piece.nation == side and piece.at and not movement.why_immobile(game, key):
                mover = movement.mover(game, key, numbers)
                self.pace[key] = movement.pace(mover, numbers)
                self.forced_pace[key] = movement.forced_pace(mover, numbers, limits)
                self.stacks.setdefault(piece.at, []).append(key)

    def routes(self, at: str, stack: Stack) -> list[March]:
        """The routes that every piece of the stack can take, if need be by a forced march."""
        points = min([self.forced_pace[key] for key in stack])
        return self.finder.routes(at, points, has_units=self._has_units(stack))

    def is_forced(self, stack: Stack, route: March) -> bool:
        return route.cost > min([self.pace[key] for key in stack])

    def path(self, at: str, stack: Stack, route: March) -> tuple[str, ...]:
        """The texts of the options that order this move."""
        is_all = stack[1:] and len(stack) == len(self.stacks[at])
        last = _with_forced_march(route.text, self.is_forced(stack, route))
        return (f"all at {at}", last) if is_all else (*stack, last)

    def options(self) -> Iterator[Option]:
        """The first step of each move: a whole stack, or one of its pieces."""
        for at, keys in self.stacks.items():
            group, stack = f"From {name_in(self.game.areas, at)}", tuple(keys)
            if keys[1:] and self.routes(at, stack):
                step, label = partial(self._where_to, at, stack), partial(self._names, stack)
                yield Option(f"all at {at}", step, label, group, f"all from {at}")
            yield from self._additions(at, (), group)

    def _additions(self, at: str, stack: Stack, group: str) -> Iterator[Option]:
        for key in self.stacks[at]:
            if key not in stack and self._can_move(at, (*stack, key)):
                step = partial(self._where_to, at, (*stack, key))
                label = partial(queries.describe, self.game, key)
                yield Option(key, step, label, group, self.pieces[key].name or "")

    def _can_move(self, at: str, stack: Stack) -> bool:
        """Whether the stack has a route. Leaders may have one only with a unit added."""
        if self.routes(at, stack):
            return True
        units = () if self._has_units(stack) else self.game.units.keys() & self.stacks[at]
        return any(self.routes(at, (*stack, unit)) for unit in units)

    def _where_to(self, at: str, stack: Stack) -> Decision:
        groups: dict[str, list[Option]] = {"Where to": [], "By forced march": [], "Other ways": []}
        pace = min([self.pace[key] for key in stack])
        for route in self.routes(at, stack):
            forced = route.cost > pace
            group = "By forced march" if forced else "Where to"
            group = group if route.is_cheapest else "Other ways"
            groups[group].append(self._move(stack, route, forced, group))
        options = [option for group in groups.values() for option in group]
        leaders = [key for key in stack if key in self.game.leaders]
        led = [unit for key in leaders for unit in movement.followers(self.game, key)]
        whole = tuple(dict.fromkeys([*stack, *led]))
        if whole != stack and self.routes(at, whole):
            step, label = partial(self._where_to, at, whole), whole[len(stack) :]
            options.append(Option(WITH_UNITS, step, partial(self._names, label), "Take along"))
        options += self._additions(at, stack, "Take along")
        return Decision(self.side, f"Move {self._names(stack)} where?", options)

    def _move(self, stack: Stack, route: March, forced: bool, group: str) -> Option:
        flags: dict[str, Value] = {"to": route.areas[-1], "via": route.areas[:-1]}
        if forced:
            flags["forced_march"] = True
        is_attack = route.areas[-1] in self.finder.enemy and self._has_units(stack)
        return Option(
            _with_forced_march(route.text, forced),
            Order("italy.move", stack, flags),
            partial(self._consequences, stack, route),
            group,
            _with_forced_march(route.full_text, forced) if route.is_cheapest else "",
            odds=partial(self._combat, stack, route) if is_attack else None,
        )

    def _consequences(self, stack: Stack, route: March) -> str:
        game, notes = self.game, []
        if route.is_cheapest and route.areas[1:]:
            notes.append(f"via {listed(name_in(game.areas, at) for at in route.areas[:-1])}")
        if self._has_units(stack):
            free = [at for at in dict.fromkeys(route.areas) if at not in self.finder.enemy]
            if taken := [name_in(game.areas, at) for at in free if at in self.objectives]:
                notes.append(f"takes {listed(taken)}")
            if caught := [key for key, one in self.enemy_leaders.items() if one.at in free]:
                notes.append(f"overruns {self._names(caught)}")
        if met := game.units_at(route.areas[-1], game.enemy_of(self.side)):
            notes.append(f"meets {self._names(met)}")
        if tired := [key for key in stack if self.pace[key] < route.cost]:
            notes.append(f"risks {counted(len(tired), 'hit')}")
        return "; ".join(notes)

    def _combat(self, stack: Stack, route: March) -> tuple[ItalyGame, Order]:
        came_from = route.areas[-2] if route.areas[1:] else self.pieces[stack[0]].at
        arrived = with_pieces(self.game, stack, at=route.areas[-1], from_=came_from)
        return arrived, order("italy.combat", route.areas[-1])

    def _has_units(self, stack: Stack) -> bool:
        return not self.game.units.keys().isdisjoint(stack)

    def _names(self, keys: Iterable[str]) -> str:
        return listed([name_in(self.pieces, key) for key in keys])


def _with_forced_march(text: str, forced: bool) -> str:
    return f"{text} by forced march" if forced else text
