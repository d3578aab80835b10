"""A parsed dice expression, and what its operators mean to both rolls and odds."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from nap_cli.dice.die import Die
from nap_cli.errors import DiceError

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/^": lambda dividend, divisor: -(-dividend // divisor),
    "%": operator.mod,
    "abs": lambda value, _: abs(value),
    "min": min,
    "max": max,
    **COMPARISONS,
}
DIVISIONS = ("/", "/^", "%")

D66 = Die("d66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))
D666 = Die("d666", tuple(10 * tens + units for tens in D66.faces for units in range(1, 7)))
DIGITS = {D66.name: 2, D666.name: 3}  # the d6 that are thrown for each
FUDGE_DIE = Die("dF", (-1, 0, 1))
AVERAGE_DIE = Die("dAv", (2, 3, 3, 4, 4, 5))

_EXCERPT_WIDTH = 70


class Condition(NamedTuple):
    """The test that a modifier puts to each die."""

    comparison: str
    target: int
    or_else: "Condition | None" = None  # for tests in a row, any of which will do

    def met_by(self, face: int) -> bool:
        if COMPARISONS[self.comparison](face, self.target):
            return True
        return self.or_else is not None and self.or_else.met_by(face)

    @property
    def targets(self) -> list[int]:
        return [self.target, *(self.or_else.targets if self.or_else else ())]


class Keep(NamedTuple):
    """Keep, or drop, so many of the highest or lowest dice."""

    number: int
    highest: bool
    drop: bool

    def window(self, size: int) -> tuple[int, int]:
        """The slice that stays of a pool of `size` dice, sorted from highest to lowest."""
        named = min(self.number, size)
        staying = size - named if self.drop else named
        return (0, staying) if self.highest != self.drop else (size - staying, size)


class Reroll(NamedTuple):
    condition: Condition
    once: bool


class Explode(NamedTuple):
    condition: Condition
    once: bool = False
    compounds: bool = False  # the added dice count as part of the die that exploded


class Clamp(NamedTuple):
    """A die counts as at least, or at most, so much."""

    limit: int
    is_floor: bool

    def applied(self, value: int) -> int:
        return max(value, self.limit) if self.is_floor else min(value, self.limit)


Modifier: TypeAlias = Keep | Reroll | Explode | Clamp


class Dice(NamedTuple):
    """One pool of dice. It is summed, or its successes are counted."""

    number: int
    die: Die
    modifiers: tuple[Modifier, ...]
    success: Condition | None
    text: str
    place: int
    rolled_number: "Node | None" = None  # `number` is then the most that it can come to


class Step(NamedTuple):
    operator: str
    operand: "Node"
    place: int


class Chain(NamedTuple):
    """Operators applied left to right. It is flat, so that a long sum needs no deep recursion."""

    first: "Node"
    steps: tuple[Step, ...]


Node: TypeAlias = int | Dice | Chain


class Expression(NamedTuple):
    text: str
    root: Node
    terms: tuple[Dice, ...]
    readings: tuple[str, ...] = ()  # how nap took spellings that other rollers differ on
    warnings: tuple[str, ...] = ()


def error_at(text: str, place: int, message: str) -> DiceError:
    """An error of three lines: the message, the expression, and a caret under `place`."""
    start = max(0, min(place - _EXCERPT_WIDTH // 2, len(text) - _EXCERPT_WIDTH))
    end = start + _EXCERPT_WIDTH
    excerpt = "".join(
        letter if letter.isprintable() else " " if letter.isspace() else "?"
        for letter in text[start:end]
    )
    before = "  …" if start else "  "
    after = "…" if end < len(text) else ""
    caret = " " * (len(before) + place - start) + "^"
    return DiceError(f"{message}\n{before}{excerpt}{after}\n{caret}")
