"""Where a ruling's dice and cards come from: nap's own, the players', or an undone ruling's."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random, SystemRandom

from nap_cli.dice.cards import CardReading
from nap_cli.dice.die import Die, RandomThrower, Reading
from nap_cli.engine.questions import Ask, Question
from nap_cli.engine.typed_dice import answered_faces, split_typed, take_faces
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
    return _SYSTEM if seed is None else seeded(seed).random


def seeded(seed: int) -> Random:
    return Random(signed(seed))


def signed(seed: int) -> int | str:
    """Python would drop a seed's sign."""
    return seed if seed >= 0 else str(seed)


def no_randomness() -> float:
    raise NothingRolled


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
        self.typed = False  # some dice or cards were the players' own
        self._untaken, self._draws_used = list(dice or ()), 0

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        if self.dice is None:
            return self.throw_own(die, count)
        faces = take_faces(self._untaken, die, count, needs)
        if not faces and count:
            faces = self._ask_dice(die, count, purpose, needs)
        elif len(faces) < count:
            faces += self._ask_dice(die, count - len(faces), purpose, None)
        self.typed = self.typed or bool(count)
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
            card, self.rolled = _any_of(left, self.random), True
        else:
            spare.remove(card)
            self.reused = True
        self.fallen.setdefault(f"deck {deck}", []).append(card)
        return card

    def typed_cards(self, count: int, reading: CardReading, purpose: str) -> list[str] | None:
        """The players' own cards for this draw; None if nap is to draw."""
        if self.cards is None:
            return None
        self._draws_used, self.typed = self._draws_used + 1, True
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
        if self.dice is not None and not self._untaken:
            self.dice = None
        if self.cards is not None and self._draws_used >= len(self.cards):
            self.cards = None

    def finish(self) -> None:
        """Dice or cards left over were meant for something else, so they are an error."""
        if self.dice and self._untaken:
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

    def _ask_dice(self, die: Die, count: int, purpose: str, needs: Reading | None) -> list[int]:
        wanted = f"{count if count > 1 else ''}{die.name}"
        wanted += f" ({purpose})" if purpose and purpose != wanted else ""
        if self.ask is None:
            raise DiceError(f"Too few dice: {len(self.dice or ())} given, and next comes {wanted}.")

        check = partial(answered_faces, die=die, count=count, needs=needs)
        return check(self.ask(Question(wanted, check)))


class UntrackedDice(DiceSource):
    """nap's own dice with no record of them, as a simulation needs. The stream is the same."""

    throw = RandomThrower.throw

    def throw_own(self, die: Die, count: int) -> list[int]:
        return self.throw(die, count)

    def pick(self, deck: str, left: Sequence[str]) -> str:
        return _any_of(left, self.random)


def _any_of(left: Sequence[str], random: Callable[[], float]) -> str:
    return left[int(random() * len(left))]


def _cards(typed: Sequence[str], count: int, reading: CardReading, purpose: str) -> list[str]:
    if count == 1 and reading.name_of:  # a name may have spaces in it
        return [reading.name_of(" ".join(typed))]
    if len(typed) != count:
        raise DiceError(f"{purpose}: the draw is {counted(count, 'card')}, not {len(typed)}.")
    for card in typed:
        try:
            reading.of_typed(card)
        except ValueError:
            raise DiceError(f"Write a card like {reading.example}, not {quoted(card)}.") from None
    return list(typed)
