"""The moves that a side may order, as options: one location at once, and the rest in steps."""

from collections.abc import Iterator
from functools import partial

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.common.graph import Route
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import movement
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.state import Side, WaterlooGame
from nap_cli.text.english import listed

Stack = tuple[str, ...]


class LegalMoves:
    def __init__(self, game: WaterlooGame, side: Side, rules: MoveRules) -> None:
        self.game, self.side, self.rules = game, side, rules
        self.ways, self.enemies = game.ways(), game.held_by(game.enemy_of(side))
        self.pieces = game.pieces
        self.stacks: dict[str, list[str]] = {}
        for key, piece in self.pieces.items():
            is_free = piece.side == side and not movement.must_stop(game, key)
            if is_free and self.ways.get(piece.at or "") and self.can_go((key,), 1):
                self.stacks.setdefault(piece.at or "", []).append(key)

    def can_go(self, stack: Stack, distance: int) -> bool:
        """Whether every piece of the stack has the moves left for this distance."""
        return not any(
            self.rules.is_too_many(kind, moves) for kind, _, moves in self._moves(stack, distance)
        )

    def options(self) -> Iterator[Option]:
        for at, keys in self.stacks.items():
            group = f"From {name_in(self.game.locations, at)}"
            for key in keys:
                name = name_in(self.pieces, key)
                for to in self.ways[at]:
                    yield self._march(f"{key} to {to}", (key,), (to,), group, f"{name} to {to}")
                step = partial(self._where_to, at, (key,))
                yield Option(key, step, "further, or with others", group, name)
            if keys[1:]:
                step = partial(self._where_to, at, tuple(keys))
                yield Option(
                    f"all at {at}", step, self._names(tuple(keys)), group, f"all from {at}"
                )

    def routes(self, at: str, stack: Stack) -> Iterator[tuple[Route, bool]]:
        """The shortest open route to each location, and then each other way of two locations.

        The flag says which are the shortest. A longer detour is ordered as several moves.
        """
        shortest: dict[str, Route] = {at: ()}
        waiting = [at]
        for here in waiting:
            route = shortest[here]
            if (route and here in self.enemies) or not self.can_go(stack, len(route) + 1):
                continue
            for near in self.ways[here]:
                if near not in shortest:
                    shortest[near] = (*route, near)
                    waiting.append(near)
                    yield shortest[near], True
                elif len(route) == 1 and near != at:
                    yield (*route, near), False

    def _where_to(self, at: str, stack: Stack) -> Decision:
        options = []
        for route, is_shortest in self.routes(at, stack):
            plain, via = f"to {route[-1]}", f"to {route[-1]} via {' '.join(route[:-1])}"
            text, alias = (plain, via if route[1:] else "") if is_shortest else (via, "")
            options.append(self._march(text, stack, route, "Where to", alias))
        for key in self.stacks[at]:
            if key not in stack:
                step = partial(self._where_to, at, (*stack, key))
                options.append(Option(key, step, "", "Take along", name_in(self.pieces, key)))
        return Decision(self.side, f"Move {self._names(stack)} where?", options)

    def _march(self, text: str, stack: Stack, route: Route, group: str, alias: str) -> Option:
        march = Order("waterloo.move", stack, {"to": route[-1], "via": route[:-1]})
        odds = partial(self._combat, stack, route) if route[-1] in self.enemies else None
        return Option(text, march, partial(self._price, stack, route), group, alias, odds=odds)

    def cost(self, stack: Stack, route: Route) -> int:
        """The cohesion that the whole stack pays for this march."""
        extra = sum(movement.extra_moves(*moves) for moves in self._moves(stack, len(route)))
        return extra * self.rules.extra_move

    def _price(self, stack: Stack, route: Route) -> str:
        cost = self.cost(stack, route)
        notes = [f"costs {cost} cohesion"] if cost else []
        if met := self.game.corps_at(route[-1], self.game.enemy_of(self.side)):
            notes.append(f"meets {self._names(tuple(met))}")
        return "; ".join(notes)

    def _combat(self, stack: Stack, route: Route) -> tuple[WaterlooGame, Order]:
        came_from = route[-2] if route[1:] else self.pieces[stack[0]].at
        arrived = with_pieces(self.game, stack, at=route[-1], from_=came_from)
        return arrived, order("waterloo.combat", route[-1])

    def _moves(self, stack: Stack, distance: int) -> Iterator[tuple[movement.Kind, int, int]]:
        """Each piece's kind, and its moves before and after this distance."""
        for key in stack:
            kind, made = movement.kind_of(self.game, key), self.pieces[key].moves
            yield kind, made, self.rules.moves_after(kind, made, distance)

    def _names(self, stack: Stack) -> str:
        return listed(name_in(self.pieces, key) for key in stack)


def march_path(legal: LegalMoves, at: str, stack: Stack, route: Route) -> OrderSteps:
    """The texts of the options that order a march by its shortest route."""
    if not stack[1:] and not route[1:]:
        return (f"{stack[0]} to {route[0]}",)
    is_all = stack[1:] and len(stack) == len(legal.stacks[at])
    return (*([f"all at {at}"] if is_all else stack), f"to {route[-1]}")
