"""Each side's deck, and how its cards are read in combat."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from attrs import evolve, frozen

from nap_cli.engine.cards import CardReading, Deck, Values
from nap_cli.engine.shapes import Count
from nap_cli.game.corps import Nation, Pile


def losses_and_fatigue(card: str) -> Values:
    if not (match := re.fullmatch(r"(\d\d?)/(\d\d?)", card.strip())):
        raise ValueError(f"a card is written like 1/2, not {card}.")
    return int(match[1]), int(match[2])


COMBAT = CardReading("1/2", losses_and_fatigue, losses_and_fatigue)


@frozen
class Cards:
    RULE: ClassVar[str] = "corps.cards"
    decks: Mapping[Nation, Mapping[str, Count]]

    def __attrs_post_init__(self) -> None:
        for deck in self.decks.values():
            for card in deck:
                losses_and_fatigue(card)

    def deck(self, nation: Nation, pile: Pile) -> Deck:
        left = Counter(dict(self.decks[nation])) - Counter(pile.hand + pile.discards)
        return Deck(nation, tuple(left.elements()), pile.discards)


def pile_after(pile: Pile, deck: Deck | None) -> Pile:
    return pile if deck is None else evolve(pile, discards=deck.discards)
