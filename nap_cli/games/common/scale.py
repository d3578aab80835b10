"""The base width, and any distance in any unit. All the miniatures rules convert here."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.common.distance import CENTIMETRES, Distance, Width
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Scale:
    RULE: ClassVar[str] = "battalion.measure"
    base_width: Width
    near: Annotated[int, Between(0, 99)]


def centimetres(distance: Distance, rules: Rulebook) -> Fraction:
    if distance.unit == "bw":
        return distance.amount * centimetres(rules[Scale].base_width, rules)
    return distance.amount * CENTIMETRES[distance.unit or "cm"]


def converted(distance: Distance, unit: str, rules: Rulebook) -> Distance:
    if distance.unit == unit:
        return distance
    one = centimetres(Distance(Fraction(1), unit), rules)
    return Distance(centimetres(distance, rules) / one, unit)


def whole_widths(distance: Distance, rules: Rulebook) -> int:
    return ceil(converted(distance, "bw", rules).amount)


def with_conversion(distance: Distance, rules: Rulebook, unit: str = "cm") -> str:
    """`9 in (22.86 cm)`, or with nothing to convert, `23 cm`."""
    if (distance.unit or "cm") == (unit or "cm"):
        return str(distance)
    return f"{distance} ({converted(distance, unit, rules)})"
