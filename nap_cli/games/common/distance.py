"""Distances and places on a table, as players type them and kept exact."""

import re
from fractions import Fraction
from typing import NamedTuple, Self

from nap_cli.records.dump import number
from nap_cli.text.english import quoted

CENTIMETRES = {
    "cm": Fraction(1),
    "mm": Fraction(1, 10),
    "m": Fraction(100),
    "in": Fraction(254, 100),
    "ft": Fraction(3048, 100),
}
_SPELLINGS = {
    "cm": r"cms?|centimet(?:re|er)s?|см",
    "mm": r"mm|millimet(?:re|er)s?|мм",
    "m": r"m|met(?:re|er)s?",
    "in": r"""in|ins|inch|inches|"|''|″|”|“""",
    "ft": r"ft|foot|feet",
    "bw": r"bws?",
}
_PARTS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "−": "-"})
_AMOUNT = (
    r"(?:(?P<whole>\d{1,9})\s+)?(?P<part>\d{1,40}/0*[1-9]\d{0,39})"
    r"|(?P<decimal>\d{1,9}(?:[.,]\d{0,30})?|[.,]\d{1,30})"
)
_FARTHEST = 100_000


def figure(amount: Fraction | int) -> str:
    """A number for a sentence: exact if six places do it, or else to three and marked."""
    places = 6 if 10**6 % amount.denominator == 0 else 3
    text = f"{float(amount):.{places}f}".rstrip("0").rstrip(".")
    return text if Fraction(text) == amount else f"about {text}"


def _signed(value: object) -> tuple[Fraction, str] | None:
    if type(value) is int or isinstance(value, Fraction):
        return Fraction(value), ""
    if type(value) is float:
        return (Fraction(repr(value)), "") if abs(value) <= _FARTHEST else None
    text = value.translate(_PARTS).strip().lower() if isinstance(value, str) else ""
    match = re.fullmatch(rf"(?P<sign>[+-]?)\s*(?:{_AMOUNT})\s*(?P<unit>\D*)", text)
    if not match:
        return None
    typed = match["unit"].removesuffix(".")
    unit = next((key for key, words in _SPELLINGS.items() if re.fullmatch(words, typed)), "")
    amount = Fraction(match["part"] or match["decimal"].replace(",", ".")) + int(
        match["whole"] or 0
    )
    return None if typed and not unit else (-amount if match["sign"] == "-" else amount, unit)


class Distance(NamedTuple):
    amount: Fraction
    unit: str = ""  # none typed, which means centimetres

    @classmethod
    def parse(cls, value: object) -> Self:
        found = _signed(value)
        if found is None:
            raise ValueError(
                f'must be a distance such as 23cm, 12,5cm, 9in, 9" or 5bw, not {quoted(value)}.'
            )
        if not 0 <= found[0] <= _FARTHEST:
            raise ValueError(f"must be from 0 to {_FARTHEST}, not {quoted(value)}.")
        return cls(*found)

    def plain(self) -> int | float | str:
        amount = number(self.amount)
        exact = Fraction(repr(amount)) == self.amount
        if exact and not self.unit:
            return amount
        return f"{amount if exact and 'e' not in repr(amount) else self.amount}{self.unit}"

    def __str__(self) -> str:
        return f"{figure(self.amount)} {'BW' if self.unit == 'bw' else self.unit or 'cm'}"


class Width(Distance):
    """What one base width measures."""

    __slots__ = ()

    @classmethod
    def parse(cls, value: object) -> Self:
        width = super().parse(value)
        if width.unit == "bw" or width.amount < Fraction(1, 100):
            raise ValueError(f"must be a real width such as 4cm or 1in, not {quoted(value)}.")
        return width


class Point(NamedTuple):
    """So far east and so far north of any corner that the players agree on."""

    east: Distance
    north: Distance

    @classmethod
    def parse(cls, value: object) -> Self:
        parts = value
        if isinstance(value, str):
            text = value.strip(" []()")
            splits = (re.split(gap, text) for gap in (";", r",\s+", r"\s+", ","))
            parts = next((split for split in splits if len(split) == 2), None)
        found = [_signed(part) for part in parts] if isinstance(parts, list | tuple) else []
        sound = [Distance(*part) for part in found if part and abs(part[0]) <= _FARTHEST]
        if len(found) != 2 or len(sound) != 2:
            raise ValueError(
                f"must be two distances, east and north, such as 60, 25, not {quoted(value)}."
            )
        return cls(*sound)

    def plain(self) -> list[int | float | str]:
        return [self.east.plain(), self.north.plain()]
