"""Where a ruling's dice and cards come from: nap's own, the players', or an undone ruling's."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random, SystemRandom

from nap_cli.dice.cards import CardReading
from nap_cli.dice.die import Die, RandomThrower
from nap_cli.engine.questions import Ask, Question
from nap_cli.errors import DiceError
from nap_cli.text.english import counted, listed, quoted

Typed = int | str
# The faces of each kind of die and the cards of each deck, in order.
Fallen = dict[str, list[Typed]]

ASK = "ask"
_SYSTEM = SystemRandom().random


class NothingRolled(Exception):
    """A dry run reached its first die or card."""


def randomness(seed: int | None) -> Callable[[], float]:
    return _SYSTEM if seed is None else Random(seed).random


def no_randomness() -> float:
    raise NothingRolled


def split_typed(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


class DiceSource(RandomThrower):
    """Typed dice and cards come first, then those to reuse, then `random`."""

    def __init__(
        self,
        random: Callable[[], float],
        dice: Sequence[Typed] | None = None,
        cards: Sequence[Sequence[str]] | None = None,
        reuse: Mapping[str, Sequence[Typed]] | None = None,
        ask: Ask | None = None,
    ) -> None:
        self.random, self.dice, self.cards, self.ask = random, dice, cards, ask
        self.spare: Fallen = {kind: list(faces) for kind, faces in reuse.items()} if reuse else {}
        self.fallen: Fallen = {}
        self.reused = self.rolled = False
        self._dice_used = self._draws_used = 0

    def throw(self, die: Die, count: int, purpose: str = "") -> list[int]:
        if self.dice is None:
            return self.throw_own(die, count)
        start, self._dice_used = self._dice_used, self._dice_used + count
        faces = [_face(die, typed) for typed in self.dice[start : self._dice_used]]
        if len(faces) < count:
            faces += self._ask_dice(die, count - len(faces), purpose)
        self.fallen.setdefault(die.name, []).extend(faces)
        return faces

    def throw_own(self, die: Die, count: int) -> list[int]:
        faces: list[int] = []
        spare = self.spare.get(die.name)
        while spare and len(faces) < count:
            faces.append(int(spare.pop(0)))
            self.reused = True
        if len(faces) < count:
            faces += super().throw(die, count - len(faces))
            self.rolled = True
        self.fallen.setdefault(die.name, []).extend(faces)
        return faces

    def pick(self, deck: str, left: Sequence[str]) -> str:
        spare = self.spare.get(f"deck {deck}", [])
        card = next((str(card) for card in spare if card in left), None)
        if card is None:
            card, self.rolled = left[int(self.random() * len(left))], True
        else:
            spare.remove(card)
            self.reused = True
        self.fallen.setdefault(f"deck {deck}", []).append(card)
        return card

    def typed_cards(self, count: int, reading: CardReading, purpose: str) -> list[str] | None:
        """The players' own cards for this draw; None if nap is to draw."""
        if self.cards is None:
            return None
        self._draws_used += 1
        if self._draws_used <= len(self.cards):
            return _cards(self.cards[self._draws_used - 1], count, reading, purpose)
        wanted = f"{counted(count, 'card')}, typed like {reading.example}"
        if self.ask is None:
            raise DiceError(f"Too few draws: {purpose} needs another --cards, with {wanted}.")

        def check(answer: str) -> list[str]:
            return _cards(split_typed(answer), count, reading, purpose)

        return check(self.ask(Question(f"{purpose}: {wanted}", check)))

    def stop_typing_if_done(self) -> None:
        """Once the players' dice or cards are used up, let nap's own follow them."""
        if self.dice is not None and self._dice_used >= len(self.dice):
            self.dice = None
        if self.cards is not None and self._draws_used >= len(self.cards):
            self.cards = None

    def finish(self) -> None:
        """Dice or cards left over were meant for something else, so they are an error."""
        if self.dice and len(self.dice) > self._dice_used:
            raise DiceError(f"Too many dice: {len(self.dice)} given, but {self._expected()}.")
        if self.cards and len(self.cards) > self._draws_used:
            made = counted(self._draws_used, "draw")
            raise DiceError(f"Too many draws of cards: {len(self.cards)} given, for {made}.")

    def used_and_spare(self) -> Fallen:
        """What an undo of this ruling must hold for the next try."""
        kinds = {**self.fallen, **self.spare}
        return {kind: self.fallen.get(kind, []) + self.spare.get(kind, []) for kind in kinds}

    def _expected(self) -> str:
        dice = [(name, faces) for name, faces in self.fallen.items() if " " not in name]
        names = [f"{len(faces)}{name}" for name, faces in dice if faces]
        return f"the rule rolls only {listed(names)}" if names else "none is rolled here"

    def _ask_dice(self, die: Die, count: int, purpose: str) -> list[int]:
        wanted = f"{count if count > 1 else ''}{die.name}"
        wanted += f" ({purpose})" if purpose and purpose != wanted else ""
        if self.ask is None:
            raise DiceError(f"Too few dice: {len(self.dice or ())} given, and next comes {wanted}.")

        def check(answer: str) -> list[int]:
            faces = [_face(die, typed) for typed in split_typed(answer)]
            if len(faces) != count:
                raise DiceError(f"Type {counted(count, 'face')}, not {len(faces)}.")
            return faces

        return check(self.ask(Question(wanted, check)))


class UntrackedDice(DiceSource):
    """nap's own dice with no record of them, as a simulation needs. The stream is the same."""

    throw = RandomThrower.throw

    def throw_own(self, die: Die, count: int) -> list[int]:
        return self.throw(die, count)


def _face(die: Die, typed: object) -> int:
    if type(typed) is int and typed in die.faces:
        return typed
    text = str(typed).strip().replace("−", "-").removesuffix(".0")
    face = int(text) if re.fullmatch(r"[+-]?\d{1,9}", text) else None
    face = {("d100", "00"): 100, ("d10", "0"): 10}.get((die.name, text), face)
    if face is not None and face in die.faces:
        return face
    plain = isinstance(die.faces, range)
    faces = f"1 to {len(die.faces)}" if plain else listed(sorted(set(die.faces)), "or")
    raise DiceError(f"A {die.name} shows {faces}, not {quoted(typed if face is None else face)}.")


def _cards(typed: Sequence[str], count: int, reading: CardReading, purpose: str) -> list[str]:
    if len(typed) != count:
        raise DiceError(f"{purpose}: the draw is {counted(count, 'card')}, not {len(typed)}.")
    for card in typed:
        try:
            reading.of_typed(card)
        except ValueError:
            raise DiceError(f"Write a card like {reading.example}, not {quoted(card)}.") from None
    return list(typed)
