"""The combat deck, which both sides draw from."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from attrs import frozen

from nap_cli.dice.cards import CardReading, Deck, Values
from nap_cli.engine.referee.base import Referee
from nap_cli.games.waterloo.state import Points
from nap_cli.records.annotations import Count


@lru_cache(maxsize=256)
def losses_on(card: str) -> Values:
    if not re.fullmatch(r"\d\d?", card.strip()):
        raise ValueError(f"a card is written as its losses, such as 1, not {card}.")
    return (int(card),)


LOSSES = CardReading("1", losses_on, losses_on)


@frozen
class Cards:
    RULE: ClassVar[str] = "waterloo.cards"
    deck: Mapping[Points, Count]


class Dealer:
    """Deals one combat from a full deck. No card comes up twice."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.rest: Deck | None = None

    def draw(self, count: int, label: str, *words: object) -> int:
        """The losses on so many cards."""
        drawn = self.referee.draw(self._deck, count, LOSSES, label, *words, keep=True)
        self.rest = drawn.deck or self.rest
        return drawn.total[0]

    def _deck(self) -> Deck:
        return self.rest or _whole(tuple(self.referee.rules[Cards].deck.items()))


@lru_cache(maxsize=16)
def _whole(kinds: tuple[tuple[int, int], ...]) -> Deck:
    return Deck("combat", tuple(str(losses) for losses, count in kinds for _ in range(count)))
