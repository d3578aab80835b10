"""A club's deck: its cards, and which of them are left."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from nap_cli.dice.cards import CardReading, Deck
from nap_cli.engine.typed_dice import split_typed
from nap_cli.errors import DiceError
from nap_cli.formulas.formula import constant
from nap_cli.formulas.kinds import Kind, either
from nap_cli.formulas.values import Card, name_key
from nap_cli.records.scalars import exact_number, text, whole_number
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import quoted
from nap_cli.text.matching import find, key_like, slug

Left = tuple[int, ...]  # how many of each card

_MOST_CARDS = 1000
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_EXAMPLE = "{name: Rain, count: 3}"


class ClubDeck:
    def __init__(self, name: str, cards: Mapping[Card, int]) -> None:
        self.name, self.cards, self.whole = name, tuple(cards), tuple(cards.values())
        self.key = f"deck {name_key(name)}"
        self.names = [card.name for card in cards]
        self.reading = CardReading(next(iter(self.names), ""), _no_values, _no_values, self.named)
        keys = dict.fromkeys(key for card in cards for key in card.fields)
        fields = {
            key: either(constant(card.fields.get(key, 0)).kind for card in cards) for key in keys
        }
        self.kind = Kind(card=True, fields=fields, words=tuple(self.names), unknown=not cards)

    def named(self, typed: str) -> str:
        """The card that a player means. Its name comes without any commas that it has."""
        if typed in self.names:
            return typed
        spellings = {name: " ".join(split_typed(name)) for name in self.names}
        return find(typed, spellings, f"the cards of {self.name}", DiceError)

    def pile(self, left: Left) -> Deck:
        cards = (name for name, count in zip(self.names, left, strict=True) for _ in range(count))
        return Deck(self.name, tuple(cards))

    def without(self, left: Left, at: int) -> Left:
        """When the last card is drawn, all come back."""
        after = (*left[:at], max(0, left[at] - 1), *left[at + 1 :])
        return after if any(after) else self.whole

    def left_in(self, kept: Mapping[str, Mapping[str, int]]) -> Left:
        """From what a game keeps. Cards that the club has since taken out are gone."""
        held = kept.get(key_like(self.name, kept) or "", {})
        counts = {slug(name): count for name, count in held.items()}
        pairs = zip(self.names, self.whole, strict=True)
        left = tuple(min(most, counts.get(slug(name), 0)) for name, most in pairs)
        return left if any(left) else self.whole

    def kept(self, left: Left) -> dict[str, int]:
        return {name: count for name, count in zip(self.names, left, strict=True) if count}


def _no_values(card: str) -> tuple[int, ...]:
    return ()


def read_deck(name: str, spot: Spot) -> ClubDeck:
    cards: dict[Card, int] = {}
    named: dict[str, Card] = {}
    if spot.rule.is_faulty:
        return ClubDeck(name, cards)
    if not isinstance(spot.value, list) or not spot.value:
        spot.fault(f"Write a deck as a list of cards, such as [{_EXAMPLE}], or name its sheet.")
        return ClubDeck(name, cards)
    read = [(item, card) for item in spot.items() if (card := _card(item))]
    for key in {key for _, card in read for key in card.fields} - {"name"}:
        having = [card.fields for _, card in read if key in card.fields]
        for fields, value in zip(having, dashes_as_zero([one[key] for one in having]), strict=True):
            fields[key] = value
    for item, card in read:
        first, count = (
            named.setdefault(slug(card.name), card),
            item.at("count").read(whole_number, 1),
        )
        if count < 0:
            item.at("count").fault(f"A count cannot be {count}.")
        elif first.fields != card.fields:
            item.fault(f"Another card is called {quoted(card.name)}. Give each its own name.")
        else:
            cards[first] = cards.get(first, 0) + count
    if cards and not 0 < (size := sum(cards.values())) <= _MOST_CARDS:
        spot.key.fault(f"A deck has from 1 to {_MOST_CARDS:,} cards, not {size:,}.")
    return ClubDeck(name, cards)


def _card(spot: Spot) -> Card | None:
    if not isinstance(spot.value, Mapping):
        name, fields = spot.text(), {}
        if not spot.given:
            spot.fault(f"A card is missing here. Write one as {_EXAMPLE}.")
    elif spot.is_split():
        return None
    else:
        name = spot.needs("name", _EXAMPLE).text()
        fields = {
            name_key(field.key.name()): field.read(_value, 0)
            for key, field in spot.entries(_EXAMPLE)
            if name_key(key) not in ("name", "count") and field.given
        }
    return Card(name.strip(), fields) if name.strip() else None


def _value(written: Any) -> Any:
    if isinstance(written, bool):
        return written
    return _FLAGS.get(text(written).lower(), number_or_text(text(written)))


def number_or_text(cell: str) -> int | Fraction | str:
    if not re.fullmatch(r"[-+−]?\d{1,18}(\.\d{1,12})?", cell.strip()):
        return cell
    found = exact_number(cell)
    return found.numerator if found.denominator == 1 else found


def dashes_as_zero(values: Sequence[Any]) -> list[Any]:
    """Among numbers, a dash or a blank is how a chart or a card prints 0."""
    words = [one for one in values if isinstance(one, str)]
    if len(words) == len(values) or any(word.strip(" -–—−.·") for word in words):
        return list(values)
    return [0 if isinstance(one, str) else one for one in values]
