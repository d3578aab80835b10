"""A total and its explanation, from one list of modifiers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from nap_cli.errors import UsageError
from nap_cli.text.english import quoted

Number = int | Fraction

# Making a Fraction is slow, and the same few come up again and again.
share = lru_cache(maxsize=1024)(Fraction)


class Modifier(NamedTuple):
    """The umpire's own."""

    value: int
    reason: str

    @classmethod
    def typed(cls, text: str) -> "Modifier":
        match = re.fullmatch(r"\s*([+-]?\d{1,4})(?:[\s:]+(.*))?", text.replace("−", "-"), re.S)
        if not match:
            raise UsageError(f'Write a modifier like "+1 fog", not {quoted(text)}.')
        return cls(int(match[1]), (match[2] or "").strip())


class Tally:
    """Labels are templates for `str.format`, filled in only when a report is wanted."""

    __slots__ = ("_denominator", "_numerator", "_umpires", "_whole")

    def __init__(self, umpires: Sequence[Modifier]) -> None:
        self._whole: Number = 0
        # Adding Fractions is slow, so shares are summed apart, as two integers.
        self._numerator, self._denominator = 0, 1
        self._umpires = umpires

    @property
    def total(self) -> Number:
        if not self._numerator:
            return self._whole
        return share(self._whole * self._denominator + self._numerator, self._denominator)

    def add(self, value: Number, label: str, *words: object, when: bool = True) -> None:
        if when:
            self._whole += value

    def add_share(self, value: int, divisor: int, label: str, *words: object) -> None:
        """Adds value ÷ divisor, exactly."""
        self._numerator = self._numerator * divisor + value * self._denominator
        self._denominator *= divisor

    def add_umpires(self, *, lower_is_better: bool = False) -> None:
        """Adds `--modifier`, whose plus always favours the one who acts."""
        for value, reason in self._umpires:
            label = "Umpire: {}" if reason else "Umpire's modifier"
            self.add(-value if lower_is_better else value, label, reason)

    def at_least(self, least: Number, label: str, *words: object) -> None:
        """Raises the total to a floor, with a line of its own so that the list still adds up."""
        if self.total < least:
            self.add(least - self.total, label, *words)

    def at_most(self, most: Number, label: str, *words: object) -> None:
        if self.total > most:
            self.add(most - self.total, label, *words)

    def close(self, label: str, *words: object) -> int:
        """States the total, for a tally of whole numbers that is not given to a test."""
        return int(self.total)
