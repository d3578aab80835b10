"""The operations that a side may order, in steps: a stack, and then what it does."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, Value, order
from nap_cli.games.common.graph import Route, shortest_routes
from nap_cli.games.common.state_updates import with_pieces
from nap_cli.games.corps.combat.stacks import everyone_at
from nap_cli.games.corps.decks import cards_of
from nap_cli.games.corps.procedures import move
from nap_cli.games.corps.state import Combat, CorpsGame, Nation
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed

Stack = tuple[str, ...]

HERE = "attack here"
_STEPWISE = "draw first", "draw first to attack"


class LegalOperations:
    """One side's operations on its own view."""

    def __init__(self, game: CorpsGame, side: Nation, rules: Rulebook) -> None:
        self.game, self.side, self.pieces = game, side, game.pieces
        self.rules, self.deck = rules[move.Rules], cards_of(side, rules).values()
        self.ways = game.connections
        self.enemy: dict[str, int] = {}  # what may be corps, by area
        for piece in (*game.corps.values(), *game.blocks.values()):
            if piece.at and piece.nation != side:
                self.enemy[piece.at] = self.enemy.get(piece.at, 0) + 1
        self.stacks: dict[str, list[str]] = {}  # the ready corps and commanders, by area
        self.scouts: dict[str, list[str]] = {}
        for key, piece in self.pieces.items():
            if piece.nation == side and piece.at and not piece.spent:
                can_act = self.ways.get(piece.at) or (piece.at in self.enemy and key in game.corps)
                if can_act:
                    among = self.scouts if key in game.vedettes else self.stacks
                    among.setdefault(piece.at, []).append(key)
        self.stacks = {at: keys for at, keys in self.stacks.items() if self._has_corps(keys)}

    def options(self) -> Iterator[Option]:
        for at in dict.fromkeys([*self.stacks, *self.scouts]):
            group = f"From {self.game.place(at)}"
            for word, among in ("all", self.stacks), ("vedettes", self.scouts):
                keys = tuple(among.get(at, ()))
                if keys[1:]:
                    step = partial(self._what_next, at, keys)
                    yield Option(f"{word} at {at}", step, partial(self._names, keys), group)
                yield from self._additions(at, keys, (), group)
        for at in self.stacks:
            if at in self.enemy:
                yield self._combat(f"attack {at}", at, (), "Combat")

    def routes(self, at: str, stack: Stack) -> dict[str, Route]:
        """The shortest way to each area that the best card could reach, around the enemy."""
        bonus = move.points_beyond_card(self.game, stack, self.rules)
        longest = max(1, max(card.move for card in self.deck if card.count) + bonus)
        stops = set(self.enemy)
        if self.rules.friends_stop_a_move:
            stops.update(c.at or "" for c in self.game.corps.values() if c.nation == self.side)
        return shortest_routes(at, self.ways, longest, stops.__contains__)

    def chances(self, stack: Stack) -> list[float]:
        """By distance, the share of the whole deck that takes the stack so far."""
        bonus = move.points_beyond_card(self.game, stack, self.rules)
        size, best = sum(card.count for card in self.deck), max(card.move for card in self.deck)
        return [
            sum(card.count for card in self.deck if card.move + bonus >= distance) / size
            for distance in range(max(1, best + bonus) + 1)
        ]

    def path(self, at: str, stack: Stack, last: str) -> OrderSteps:
        """The texts of the options that give this stack an order."""
        for word, among in ("all", self.stacks), ("vedettes", self.scouts):
            if stack[1:] and list(stack) == among.get(at):
                return f"{word} at {at}", last
        return (*stack, last)

    def _additions(self, at: str, keys: Stack, stack: Stack, group: str) -> Iterator[Option]:
        for key in keys:
            if key not in stack:
                step, label = partial(self._what_next, at, (*stack, key)), partial(self._state, key)
                yield Option(key, step, label, group, self.pieces[key].name or "")

    def _what_next(self, at: str, stack: Stack) -> Decision:
        scouts, fights = stack[0] in self.game.vedettes, self._has_corps(stack)
        options: list[Option] = []
        if fights and at in self.enemy:
            options.append(self._combat(HERE, at, stack, "Combat"))
        if (scouts or fights) and self.ways[at]:
            routes = self.routes(at, stack)
            targets = [to for to in routes if fights and to in self.enemy]
            options += [self._move(stack, routes[to], attack=True) for to in targets]
            options += [self._move(stack, route, attack=False) for route in routes.values()]
            for text in _STEPWISE[: 1 + fights]:
                march = order("corps.move", *stack, attack=text != _STEPWISE[0])
                options.append(Option(text, march, "Choose each area after the card", "Any route"))
        keys = tuple((self.scouts if scouts else self.stacks)[at])
        options += self._additions(at, keys, stack, "Take along")
        return Decision(self.side, f"Give {self._names(stack)} an order.", options)

    def _move(self, stack: Stack, route: Route, *, attack: bool) -> Option:
        flags: dict[str, Value] = {"to": route, "attack": True} if attack else {"to": route}
        march, label = Order("corps.move", stack, flags), partial(self._way, stack, route)
        if attack:
            odds = partial(self._moving_attack, stack, route[-1])
            return Option(f"attack {route[-1]}", march, label, "Moving attack", odds=odds)
        return Option(f"to {route[-1]}", march, label, "Where to")

    def _combat(self, text: str, at: str, stack: Stack, group: str) -> Option:
        combat = order("corps.combat", at, *stack, attacker=self.side)
        return Option(text, combat, self._foes(at), group, odds=lambda: (self.game, combat))

    def _moving_attack(self, stack: Stack, area: str) -> tuple[CorpsGame, Order]:
        game = with_pieces(self.game, stack, at=area)
        blocks = [key for key, block in game.blocks.items() if block.at == area]
        fighting = (*stack, *everyone_at(game, area, game.enemy_of(self.side)), *blocks)
        declared = Combat(area, self.side, fighting, moving=True)
        return evolve(game, combat=declared), order("corps.combat", area)

    def _way(self, stack: Stack, route: Route) -> str:
        notes = [f"via {', '.join(map(self.game.place, route[:-1]))}"] if route[1:] else []
        if (chance := self.chances(stack)[len(route)]) < 1:
            notes.append(f"{chance:.0%} to arrive")
        if route[-1] in self.enemy:
            notes.append(self._foes(route[-1]))
        return "; ".join(notes)

    def _foes(self, at: str) -> str:
        if self.game.view_of:
            return f"meets {counted(self.enemy[at], 'block')}"
        return (
            f"meets {self._names(tuple(everyone_at(self.game, at, self.game.enemy_of(self.side))))}"
        )

    def _state(self, key: str) -> str:
        if (corps := self.game.corps.get(key)) is None:
            return ""
        strength = f"strength {corps.strength}"
        return f"{strength}, fatigue {corps.fatigue}" if corps.fatigue else strength

    def _has_corps(self, keys: Stack | list[str]) -> bool:
        return not self.game.corps.keys().isdisjoint(keys)

    def _names(self, stack: Stack) -> str:
        return listed(map(self.game.name, stack))
