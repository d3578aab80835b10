"""Decks, and the exact odds of drawing from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import comb, lcm
from operator import add
from typing import NamedTuple

from nap_cli.errors import Refusal, TooCostly

Values = tuple[int, ...]
Cards = tuple[str, ...]

_MOST_HANDS = 1_000_000


class Possible:
    """The decks that a draw may have left, by weight. Equal only to itself, so quick to hash."""

    def __init__(self, decks: Mapping["Deck", int]) -> None:
        self.decks = decks


class Deck(NamedTuple):
    """What is left in a deck, in no order. An empty one is refilled from its discards."""

    name: str
    left: tuple[str, ...]
    discards: tuple[str, ...] = ()
    possible: Possible | None = None  # while odds are worked out, only a draw's total is known


class CardReading(NamedTuple):
    """The numbers that a draw reads off each card and adds up."""

    example: str  # how a player types one
    of_card: Callable[[str], Values]
    of_typed: Callable[[str], Values]  # raises ValueError
    name_of: Callable[[str], str] | None = None  # where cards have names: the one that was typed

    def total(self, values: Iterable[Values]) -> Values:
        nothing = (0,) * len(self.of_typed(self.example))
        return tuple(map(sum, zip(nothing, *values, strict=True)))


class Drawn(NamedTuple):
    total: Values
    cards: tuple[str, ...]  # in odds, known only when one card is drawn
    deck: Deck | None  # after the draw; None if none of nap's cards were drawn


def deal(deck: Deck, count: int, pick: Callable[[str, Sequence[str]], str], keep: bool) -> Drawn:
    """Draws card by card. Unless they are kept, the cards are discarded after the draw."""
    _check_size(deck, count)
    left, discards, cards = sorted(deck.left), list(deck.discards), []
    for _ in range(count):
        if not left:
            left, discards = sorted(discards), []
        cards.append(pick(deck.name, left))
        left.remove(cards[-1])
    discards += [] if keep else cards
    return Drawn((), tuple(cards), Deck(deck.name, tuple(left), tuple(sorted(discards))))


def _check_size(deck: Deck, count: int) -> None:
    if count > (size := len(deck.left) + len(deck.discards)):
        raise Refusal(f"{count} cards are due, but the {deck.name} deck holds only {size}.")


@lru_cache(maxsize=256)
def draws(deck: Deck, count: int, reading: CardReading, keep: bool) -> list[tuple[Drawn, int]]:
    """Every total that the draw can give, with its weight."""
    found: dict[tuple[Values, Cards], dict[Deck, int]] = defaultdict(dict)
    starts = deck.possible.decks if deck.possible else {deck: 1}
    splits = {known: _split(known, count) for known in starts}
    whole = lcm(*(comb(len(pile), count - len(certain)) for certain, pile, _ in splits.values()))
    budget = _MOST_HANDS // len(starts)
    for known, (certain, pile, discarded) in splits.items():
        wanted = count - len(certain)
        share = starts[known] * whole // comb(len(pile), wanted)
        first = _Hand(certain, (), reading.total(map(reading.of_card, certain)), share)
        for hand in _hands(first, _groups(pile, wanted, reading, count > 1, budget), wanted):
            decks = found[hand.total, hand.taken if count == 1 else ()]
            after = Deck(deck.name, hand.rest, discarded if keep else discarded + hand.taken)
            decks[after] = decks.get(after, 0) + hand.ways
    return [
        (Drawn(*answer, next(iter(decks))._replace(possible=Possible(decks))), sum(decks.values()))
        for answer, decks in found.items()
    ]


def _split(deck: Deck, count: int) -> tuple[Cards, Cards, Cards]:
    """The cards that are sure to be drawn, the pile for the rest, and what stays discarded."""
    _check_size(deck, count)
    return (
        (deck.left, deck.discards, ()) if count > len(deck.left) else ((), deck.left, deck.discards)
    )


def _groups(
    pile: Cards, count: int, reading: CardReading, merges: bool, budget: int
) -> list[tuple[Cards, Values]]:
    """Where only a total is wanted, cards that read alike count as one kind."""
    alike: dict[object, list[str]] = defaultdict(list)
    for card in sorted(pile):
        alike[reading.of_card(card) if merges else card].append(card)
    ways = [1] + [0] * count
    for group in alike.values():
        ways = [sum(ways[max(0, n - len(group)) : n + 1]) for n in range(count + 1)]
    if ways[count] > budget:
        raise TooCostly("There are too many hands to count.")
    return [(tuple(group), reading.of_card(group[0])) for group in alike.values()]


class _Hand(NamedTuple):
    taken: Cards
    rest: Cards
    total: Values
    ways: int


def _hands(first: _Hand, groups: list[tuple[Cards, Values]], count: int) -> list[_Hand]:
    """Every way to add `count` cards to the first hand, built up one kind of card at a time."""
    hands, full = [first], len(first.taken) + count
    later = sum(len(group) for group, _ in groups)
    for group, values in groups:
        later -= len(group)
        steps = [
            (group[:n], group[n:], [n * value for value in values], comb(len(group), n))
            for n in range(len(group) + 1)
        ]
        hands = [
            _Hand(taken + more, rest + left, tuple(map(add, total, gain)), ways * picks)
            for taken, rest, total, ways in hands
            for more, left, gain, picks in steps[
                max(0, full - len(taken) - later) : full - len(taken) + 1
            ]
        ]
    return hands
