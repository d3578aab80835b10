"""A total and its explanation, from one list of modifiers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from nap_cli.errors import UsageError
from nap_cli.rulebook.usage_tracking import UsedOverride, note_used
from nap_cli.text.english import between_commas, quoted

Number = int | Fraction

# Making a Fraction is slow, and the same few come up again and again.
share = lru_cache(maxsize=1024)(Fraction)


# `--apply fog` travels among the umpire's modifiers, as this and the name.
APPLY = "apply "


def with_applied(modifiers: Sequence[str] | None, names: Sequence[str] | None) -> Sequence[str]:
    """The values of --modifier and --apply, as a request holds them."""
    applied = [APPLY + name for name in between_commas(*names)] if names else []
    return [*(modifiers or ()), *applied] if applied else modifiers or ()


class Modifier(NamedTuple):
    """The umpire's own, or a club's."""

    value: int
    reason: str
    mark: UsedOverride | None = None  # the house rule that gives it
    side: str | None = None
    is_request: bool = False  # it only asks for the club's modifier of this name

    @classmethod
    def typed(cls, text: str) -> "Modifier":
        if text.startswith(APPLY):
            return cls(0, text.removeprefix(APPLY), is_request=True)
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

    def add_umpires(self, *, lower_is_better: bool = False, side: str | None = None) -> None:
        """Adds `--modifier` and a club's own, whose plus always favours the one who acts.

        Where each side has a total, `side` says whose this is. Where there is only one, a club's
        modifier for the defender counts against the attacker.
        """
        for one in self._umpires:
            if one.is_request or side not in (None, one.side or "attacker"):
                continue
            is_against = lower_is_better != (side is None and one.side == "defender")
            label = "Umpire: {}" if one.reason else "Umpire's modifier"
            note_used([one.mark] if one.mark else [])
            value = -one.value if is_against else one.value
            self.add(value, "House rule: {}" if one.mark else label, one.reason)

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
