"""Decks, and the exact odds of drawing from them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from nap_cli.errors import Refusal, TooCostly

Values = tuple[int, ...]

_MOST_HANDS = 2_000_000


class Deck(NamedTuple):
    """What is left in a deck, in no order. An empty one is refilled from its discards."""

    name: str
    left: tuple[str, ...]
    discards: tuple[str, ...] = ()
    # While odds are worked out only a draw's total is known: the decks that it may have left.
    possible: tuple[tuple[Fraction, "Deck"], ...] = ()


class CardReading(NamedTuple):
    """The numbers that a draw reads off each card and adds up."""

    example: str  # how a player types one
    of_card: Callable[[str], Values]
    of_typed: Callable[[str], Values]  # raises ValueError

    def total(self, values: Iterable[Values]) -> Values:
        nothing = tuple(0 for _ in self.of_typed(self.example))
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
def draws(deck: Deck, count: int, reading: CardReading, keep: bool) -> list[tuple[Drawn, Fraction]]:
    """Every total that the draw can give, with its chance."""
    found: dict[tuple[Values, tuple[str, ...]], Counter[Deck]] = defaultdict(Counter)
    for chance, known in deck.possible or ((Fraction(1), deck),):
        _check_size(known, count)
        refills = count > len(known.left)
        certain, pile = (known.left, known.discards) if refills else ((), known.left)
        wanted = count - len(certain)
        for taken, rest, ways in _hands(pile, wanted, reading if count > 1 else None):
            cards = certain + taken
            discards = (() if refills else known.discards) + (() if keep else cards)
            answer = reading.total(map(reading.of_card, cards)), cards if count == 1 else ()
            share = chance * Fraction(ways, comb(len(pile), wanted))
            found[answer][Deck(deck.name, rest, discards)] += share  # type: ignore[assignment]
    results = []
    for (total, cards), decks in found.items():
        whole = Fraction(sum(decks.values()))
        possible = tuple((share / whole, after) for after, share in decks.items())
        results.append((Drawn(total, cards, possible[0][1]._replace(possible=possible)), whole))
    return results


def _hands(
    pile: tuple[str, ...], count: int, reading: CardReading | None
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], int]]:
    """The cards taken, the rest, and the ways to take them. Cards that read alike count as one."""
    alike: dict[object, list[str]] = defaultdict(list)
    for card in pile:
        alike[reading.of_card(card) if reading else card].append(card)
    groups = [tuple(group) for group in alike.values()]
    if min(prod(len(g) + 1 for g in groups), comb(count + len(groups), count)) > _MOST_HANDS:
        raise TooCostly("There are too many hands to count.")

    def take(at: int, wanted: int) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], int]]:
        if at == len(groups):
            yield (), (), 1
            return
        group, later = groups[at], sum(map(len, groups[at + 1 :]))
        for here in range(max(0, wanted - later), min(wanted, len(group)) + 1):
            for taken, rest, ways in take(at + 1, wanted - here):
                yield group[:here] + taken, group[here:] + rest, comb(len(group), here) * ways

    return take(0, count)
