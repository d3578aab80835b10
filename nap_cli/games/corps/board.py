"""The pieces, cards and markers as a procedure changes them, and who is told of each change."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal

from attrs import evolve

from nap_cli.dice.cards import Deck, Drawn, Possible
from nap_cli.engine.hidden import Hidden
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.engine.procedure import Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.arrivals import with_arrivals
from nap_cli.games.common.sides import side_in
from nap_cli.games.common.state_updates import with_entry, with_fields, with_pieces
from nap_cli.games.corps.blocks import renumbered
from nap_cli.games.corps.combat.hit_allocation import Fighter, Limits
from nap_cli.games.corps.decks import Use, deck_of, pile_after, reading
from nap_cli.games.corps.state import PARTS, CorpsGame, Nation, Pile, standing
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled

Met = Literal["nobody", "friends", "enemy", "eliminated"]


def privately(referee: Referee, nation: Nation, fog: bool) -> AbstractContextManager[None]:
    return referee.secret(nation) if fog else nullcontext()


def side_with(deck: Nation, rules: Rulebook) -> Nation:
    """A flag's default names a printed side, for which the game may have a name of its own."""
    return deck if deck in blank(rules).sides else side_in(deck, PARTS, rules)


def blank(rules: Rulebook) -> CorpsGame:
    """An empty board, for a ruling from flags."""
    return CorpsGame(rules.lists.get("sides", PARTS))


def require_own(game: CorpsGame, nation: Nation) -> None:
    if game.view_of == PUBLIC:
        raise Refusal(f"Only {titled(nation)} can give this order: add --as {nation}.")
    if game.view_of not in (None, nation):
        raise Refusal(f"{titled(game.enemy_of(nation))} cannot give orders for {titled(nation)}.")


def refuse_out_of_turn(scene: Scene[CorpsGame, Any], *allowed: str) -> None:
    """Whatever is under way must be finished first, unless it is among these."""
    game = scene.game
    if game.deploying:
        scene.refuse(f"The setup is not over: {listed(map(titled, game.deploying))} must deploy.")
    if game.combat and "combat" not in allowed:
        scene.refuse(f"The combat at {game.place(game.combat.area)} must be fought out first.")
    if game.rested and "recovery" not in allowed:
        scene.refuse("The recovery has begun, and must be finished first.")


def adopt_board(scene: Scene[CorpsGame, Any], _: object, outcome: Any) -> CorpsGame:
    """The `apply` of every procedure whose outcome carries the game that its board ended with."""
    return renumbered(scene.game, outcome.game)


class Board:
    def __init__(self, game: CorpsGame, referee: Referee) -> None:
        self.game, self.referee, self.fog = game, referee, game.fog_of_war
        self._decks: dict[Nation, Deck] = {}  # in odds these know more than the discards do

    def private(self, nation: Nation) -> AbstractContextManager[None]:
        return privately(self.referee, nation, self.fog)

    def set(self, **parts: Any) -> None:
        self.game = evolve(self.game, **parts)

    # Pieces

    def alive(self, keys: Iterable[str]) -> list[str]:
        pieces = self.game.pieces
        return [key for key in keys if key in pieces]

    def corps_among(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key in self.game.corps]

    def fighter(self, key: str) -> Fighter:
        corps = self.game.corps[key]
        return Fighter(corps.infantry or 0, corps.cavalry or 0, corps.fatigue, corps.bonus)

    def change(self, keys: Iterable[str], **fields: Any) -> None:
        self.game = with_pieces(self.game, keys, **fields)

    def call_off_combat(self) -> None:
        """For an order that was forced through while a combat stood unfinished."""
        if combat := self.game.combat:
            self.referee.say("The combat at {} is called off.", self.game.place(combat.area))
            self.set(combat=None)

    def update(self, key: str, after: Fighter) -> None:
        self.game = with_corps(self.game, key, after, self.referee.rules[Limits])

    def tire(self, key: str, points: int) -> None:
        corps = self.game.corps[key]
        if corps.fatigue + points > self.referee.rules[Limits].most_fatigue:
            self.remove(key, "exhausted")
        elif points:
            self.change([key], fatigue=corps.fatigue + points)

    def remove(self, key: str, why: str) -> None:
        game, corps = self.game, self.game.corps[key]
        with self.private(corps.nation):
            self.referee.say("{} is {} and removed.", game.name(key), why)
        if self.fog and corps.at:
            self.referee.say("{} loses a block at {}.", titled(corps.nation), game.place(corps.at))
        self.set(corps=with_entry(game.corps, key, None))

    # The map

    def enter(self, stack: list[str], nation: Nation, area: str) -> Met:
        """Puts the stack there, and settles what becomes of vedettes and of the area."""
        game, enemy = self.game, self.game.enemy_of(nation)
        if standing(game.blocks, area, enemy):
            raise Hidden(f"What stands at {game.place(area)} is hidden from {titled(nation)}.")
        self.change(stack, at=area)
        corps, vedettes = standing(game.corps, area, enemy), standing(game.vedettes, area, enemy)
        if not self.corps_among(stack) and (corps or vedettes):
            found = listed(
                kind for kind, any_ in (("corps", corps), ("vedettes", vedettes)) if any_
            )
            self.referee.say("{} scouts {} and finds {}.", titled(nation), game.place(area), found)
            self._eliminate_vedettes(area, *game.sides)
            return "eliminated"
        self._eliminate_vedettes(area, *(game.sides if corps else [enemy]))
        if corps:
            return "enemy"
        self._go_on(taken(self.game, area, nation), area)
        return "friends" if set(standing(game.corps, area, nation)) - set(stack) else "nobody"

    def bring_on(self) -> None:
        """Puts on the map the pieces that are due in this turn."""
        before, self.game = self.game, with_arrivals(self.game)
        came = [
            one for key, one in self.game.pieces.items() if one.at and before.pieces[key].arrives
        ]
        for area, nation in sorted({(one.at or "", one.nation) for one in came}):
            self.referee.say("{} is reinforced at {}.", titled(nation), before.place(area))
            self.meet(area)
            self.settle(area)

    def meet(self, area: str) -> None:
        """Vedettes that find themselves beside the enemy go at once."""
        blocks = {**self.game.corps, **self.game.vedettes}
        if all(standing(blocks, area, nation) for nation in self.game.sides):
            self._eliminate_vedettes(area, *self.game.sides)

    def _eliminate_vedettes(self, area: str, *nations: Nation) -> None:
        for nation in nations:
            if lost := standing(self.game.vedettes, area, nation):
                self.set(vedettes={k: v for k, v in self.game.vedettes.items() if k not in lost})
                count, place = counted(len(lost), "vedette"), self.game.place(area)
                self.referee.say("{} loses {} at {}.", titled(nation), count, place)

    def _go_on(self, game: CorpsGame, key: str) -> None:
        """Adopts the game, and tells if that area has changed hands."""
        if game.areas and game.areas is not self.game.areas:
            holder = titled(game.areas[key].control or "")
            self.referee.say("{} takes control of {}.", holder, game.place(key))
        self.game = game

    def axis(self, area: str, nation: Nation) -> str | None:
        return self.game.retreat_axes.get(area, {}).get(nation)

    def set_axis(self, area: str, nation: Nation, towards: str | None) -> None:
        axes = self.game.retreat_axes
        here = {side: to for side, to in axes.get(area, {}).items() if side != nation}
        here |= {nation: towards} if towards else {}
        self.set(retreat_axes=with_entry(axes, area, here or None))

    def settle(self, area: str) -> None:
        self._go_on(settled(self.game, area), area)

    # Cards

    def pile(self, nation: Nation) -> Pile:
        return self.game.cards.get(nation) or Pile()

    def draw(self, nation: Nation, count: int, use: Use, label: str, keep: bool = False) -> Drawn:
        rules = self.referee.rules

        def deck() -> Deck:
            return self._decks.get(nation) or deck_of(nation, self.pile(nation), rules)

        read = reading(rules, nation, use)
        drawn = self.referee.draw(deck, count, read, label, titled(nation), keep=keep)
        self.leave(nation, drawn.deck)
        if keep and drawn.deck:
            pile = self.pile(nation)
            self._put(nation, evolve(pile, hand=tuple(sorted(pile.hand + drawn.cards))))
        return drawn

    def leave(self, nation: Nation, deck: Deck | None) -> None:
        """Takes note of what a draw has left of a deck."""
        if deck:
            self._decks[nation] = deck
            self._put(nation, pile_after(self.pile(nation), deck))

    def discard(self, nation: Nation, card: str) -> None:
        pile = self.pile(nation)
        hand = list(pile.hand)
        hand.remove(card)
        discards = tuple(sorted([*pile.discards, card]))
        self._put(nation, evolve(pile, hand=tuple(hand), discards=discards))
        if (deck := self._decks.pop(nation, None)) and deck.possible:
            decks = deck.possible.decks.items()
            grown = {one._replace(discards=(*one.discards, card)): ways for one, ways in decks}
            self._decks[nation] = deck._replace(possible=Possible(grown))

    def _put(self, nation: Nation, pile: Pile) -> None:
        self.set(cards={**self.game.cards, nation: pile})


def taken(game: CorpsGame, key: str, nation: Nation) -> CorpsGame:
    """Control is written down only where it matters or is already kept."""
    area = (game.areas or {}).get(key)
    if area is None or area.control == nation:
        return game
    if area.control or area.citadel or area.victory or (game.victory and game.victory.counts(key)):
        return evolve(game, areas=with_fields(game.areas, key, control=nation))
    return game


def settled(game: CorpsGame, area: str) -> CorpsGame:
    """Once an area is no longer contested its axes go, and whoever remains controls it."""
    holders = [n for n in game.sides if standing(game.corps, area, n)]
    if len(holders) == len(game.sides) or any(b.at == area for b in game.blocks.values()):
        return game
    if area in game.retreat_axes:
        game = evolve(game, retreat_axes=with_entry(game.retreat_axes, area, None))
    return taken(game, area, holders[0]) if holders else game


def with_corps(game: CorpsGame, key: str, after: Fighter, limits: Limits) -> CorpsGame:
    """An arm that the file leaves out stays out while it is 0."""
    if after.is_gone(limits):
        return evolve(game, corps=with_entry(game.corps, key, None))
    before = game.corps[key]
    arms = {
        arm: getattr(after, arm)
        for arm in ("infantry", "cavalry")
        if getattr(after, arm) != (getattr(before, arm) or 0)
    }
    if not arms and after.fatigue == before.fatigue:
        return game
    return evolve(game, corps=with_fields(game.corps, key, fatigue=after.fatigue, **arms))
