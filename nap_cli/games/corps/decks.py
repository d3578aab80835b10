"""Each side's deck, and the values that are read off its cards."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.cards import CardReading, Deck, Values
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.sides import part_of
from nap_cli.games.corps.state import PARTS, Bonus, Nation, Part, Pile, Points
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

Use = Literal["combat", "move", "recovery"]

NO_CARD = "none"


def losses_and_fatigue(card: str) -> Values:
    if not (match := re.fullmatch(r"(\d\d?)/(\d\d?)", card.strip())):
        raise ValueError(f"a card is written like 1/2, not {card}.")
    return int(match[1]), int(match[2])


def _one_number(card: str) -> Values:
    if not re.fullmatch(r"\d\d?", card.strip()):
        raise ValueError(f"{card} is no number.")
    return (int(card),)


@frozen
class Card:
    combat: str
    move: Points
    recovery: Points
    id: str | None = None
    count: Annotated[int, Between(0, 99)] = 1
    # Its event, if it has one:
    own_cards: Bonus = 0
    enemy_cards: Bonus = 0
    retreat: Bonus = 0
    pursuit: Bonus = 0
    reinforce: Annotated[int, Between(0, 9)] = 0

    def __attrs_post_init__(self) -> None:
        losses_and_fatigue(self.combat)
        if self.id == NO_CARD:
            raise ValueError(f"no card can be called {NO_CARD}, which means playing no card.")

    @property
    def values(self) -> tuple[str, int, int]:
        return self.combat, self.move, self.recovery

    @property
    def event(self) -> str:
        effects = {
            "own cards": self.own_cards,
            "enemy cards": self.enemy_cards,
            "retreat": self.retreat,
            "pursuit": self.pursuit,
            "infantry": self.reinforce,
        }
        return ", ".join(f"{value:+} {what}" for what, value in effects.items() if value)

    @property
    def printed(self) -> str:
        """All that is on it."""
        event = f", event {self.event}" if self.event else ""
        return f"combat {self.combat}, move {self.move}, recovery {self.recovery}{event}"


def _by_id(cards: tuple[Card, ...]) -> dict[str, Card]:
    """A card with no id goes by its combat value, or if that is shared, by all its values."""
    sharing = Counter(card.combat for card in cards)
    found: dict[str, Card] = {}
    for card in cards:
        values = f"{card.combat}-m{card.move}-r{card.recovery}"
        key = card.id or (values if sharing[card.combat] > 1 else card.combat)
        if twin := found.get(key):
            if evolve(twin, count=card.count) != card:
                raise ValueError(f"two different cards are called {key}. Give each its own id.")
            found[key] = evolve(card, count=card.count + twin.count)
        else:
            found[key] = card
    return found


@frozen
class Cards:
    RULE: ClassVar[str] = "corps.cards"
    decks: Mapping[Part, Annotated[tuple[Card, ...], Between(1, 200)]]

    def __attrs_post_init__(self) -> None:
        for nation in PARTS:
            if nation not in self.decks:
                raise ValueError(f"decks needs one for {nation}.")
            _by_id(self.decks[nation])


_indexed = per_map(_by_id)


def cards_of(nation: Nation, rules: Rulebook) -> dict[str, Card]:
    """The cards of a side's deck, by id."""
    return _indexed(rules[Cards].decks[part_of(nation, PARTS, rules)])


def deck_of(nation: Nation, pile: Pile, rules: Rulebook) -> Deck:
    """After a change of decks, the file may have more of a card than the deck has.

    Each extra one stands for a card with the same three values, and is passed over if none is left.
    """
    cards = cards_of(nation, rules)
    left, discards = {key: card.count for key, card in cards.items()}, Counter[str]()
    extra = []
    for is_discard, keys in enumerate((pile.hand, pile.discards)):
        for key in keys:
            if left.get(key):
                left[key] -= 1
                discards[key] += is_discard
            elif key in cards:
                extra.append((cards[key].values, is_discard))
    for values, is_discard in extra:
        if twin := next((key for key in cards if left[key] and cards[key].values == values), None):
            left[twin] -= 1
            discards[twin] += is_discard
    thrown = tuple(key for key in cards for _ in range(discards[key]))
    return Deck(nation, tuple(key for key in cards for _ in range(left[key])), thrown)


@frozen
class _Printed:
    """Reads one value off a card. Equal for the same deck, so that odds can be remembered."""

    rules: Rulebook
    nation: Nation
    use: Use

    def __call__(self, key: str) -> Values:
        card = _known(self.nation, self.rules)[key]
        return (
            losses_and_fatigue(card.combat) if self.use == "combat" else (getattr(card, self.use),)
        )


_known = lru_cache(maxsize=8)(cards_of)


def reading(rules: Rulebook, nation: Nation, use: Use) -> CardReading:
    if use == "combat":
        return CardReading("1/2", _Printed(rules, nation, use), losses_and_fatigue)
    return CardReading("3", _Printed(rules, nation, use), _one_number)


def pile_after(pile: Pile, deck: Deck | None) -> Pile:
    return pile if deck is None else evolve(pile, discards=deck.discards)
