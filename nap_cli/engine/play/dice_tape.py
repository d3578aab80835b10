"""The dice and cards of one order, kept so that it can stop at a choice and run again."""

from collections.abc import Sequence

from nap_cli.dice.cards import CardReading
from nap_cli.dice.die import Die, Reading
from nap_cli.engine.dice_source import DiceSource, Fallen


class DiceTape(DiceSource):
    """Gives what has already fallen, in order, and then goes on with another source."""

    def __init__(self, source: DiceSource, fallen: Sequence[str] = ()) -> None:
        self.source = source
        self._old = list(fallen)
        self._new: list[tuple[str, Sequence[object]]] = []
        self._at = 0

    def lines(self) -> tuple[str, ...]:
        """Everything that has fallen, as the game file holds it: `d6 3 4`, `card 1/2`."""
        new = [" ".join([kind, *map(str, values)]) for kind, values in self._new]
        return (*self._old, *new)

    def used_and_spare(self) -> Fallen:
        return self.source.used_and_spare()

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        faces = self._faces(die, count) if self._old else None
        if faces is None:
            faces = self.source.throw(die, count, purpose, needs)
            self._new.append((die.name, faces))
        return faces

    def throw_own(self, die: Die, count: int) -> list[int]:
        faces = self._faces(die, count)
        if faces is None:
            faces = self.source.throw_own(die, count)
            self._new.append((die.name, faces))
        return faces

    def pick(self, deck: str, left: Sequence[str]) -> str:
        card = self._next("card") if self._old else None
        if card is not None:
            if card in left:
                return card
            self._drop_rest()
        card = self.source.pick(deck, left)
        self._new.append(("card", [card]))
        return card

    def typed_cards(self, count: int, reading: CardReading, purpose: str) -> list[str] | None:
        old = self._next("draw") if self._old else None
        if old is not None:
            if len(cards := old.split()) in (0, count):
                return cards or None
            self._drop_rest()
        typed = self.source.typed_cards(count, reading, purpose)
        self._new.append(("draw", typed or ()))
        return typed

    def _faces(self, die: Die, count: int) -> list[int] | None:
        if (old := self._next(die.name)) is None:
            return None
        faces = [int(face) for face in old.split() if face.removeprefix("-").isdecimal()]
        if len(faces) == count and all(map(die.faces.__contains__, faces)):
            return faces
        self._drop_rest()
        return None

    def _next(self, kind: str) -> str | None:
        if self._at == len(self._old):
            return None
        old_kind, _, values = self._old[self._at].partition(" ")
        self._at += 1
        if old_kind == kind:
            return values
        self._drop_rest()
        return None

    def _drop_rest(self) -> None:
        """The line just read does not fit: a hand edit can change what the order rolls."""
        self._at -= 1
        del self._old[self._at :]
