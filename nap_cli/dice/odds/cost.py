"""What exact odds will cost, reckoned before they are worked out.

Times come from counting operations, never from a clock, so an expression is accepted or
refused alike on every machine.
"""

from collections.abc import Callable, Collection
from math import gcd
from typing import NamedTuple, TypeAlias

from nap_cli.errors import TooCostly

MAX_SECONDS = 30.0
MAX_PLANNING_SECONDS = 3.0
MAX_BYTES = 1_000_000_000

_LOOP_SECONDS = 1.5e-7
_DIGIT_SECONDS = 1.5e-9
_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_ENTRY_BYTES = 150
_BEYOND_REACH = 10**12

Weights: TypeAlias = dict[int, int]


class Shape(NamedTuple):
    """Bounds on a table of weights that may not exist yet."""

    low: int
    high: int
    stride: int
    """Any two totals differ by a multiple of this; 0 when there is one total."""
    size: int
    bits: int

    @property
    def slots(self) -> int:
        """The totals from lowest to highest, a stride apart, whether possible or not."""
        return min((self.high - self.low) // (self.stride or 1) + 1, _BEYOND_REACH)


class Plan(NamedTuple):
    """Work that has been paid for but not yet done."""

    shape: Shape
    run: Callable[[], Weights]


def shape_within(low: int, high: int, stride: int, size: int, bits: int) -> Shape:
    slots = (high - low) // (stride or 1) + 1
    return Shape(low, high, stride, min(size, slots, _BEYOND_REACH), bits)


def shape_over(totals: Collection[int], bits: int) -> Shape:
    low = min(totals)
    return Shape(low, max(totals), gcd(*[total - low for total in totals]), len(totals), bits)


def shape_of(weights: Weights) -> Shape:
    return shape_over(weights, sum(weights.values()).bit_length())


def multiset_count(kinds: int, number: int) -> int:
    """The ways to pick `number` things of so many kinds, capped where it stops mattering."""
    ways = 1
    for chosen in range(1, min(number, kinds - 1) + 1):
        ways = ways * (number + kinds - chosen) // chosen
        if ways > _BEYOND_REACH:
            return _BEYOND_REACH
    return ways


def product_seconds(bits: int, other_bits: int = 0) -> float:
    """One turn of a loop that multiplies two integers and adds the result to a third."""
    short, long = sorted((bits // _DIGIT_BITS + 1, other_bits // _DIGIT_BITS + 1))
    passes: float = short
    if short > _KARATSUBA_DIGITS:
        passes = _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585
    return _LOOP_SECONDS + _DIGIT_SECONDS * long * (passes + 2)


class Budget:
    """Adds up the estimates for one expression, and refuses it once they pass a limit."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.planning_seconds = 0.0

    def reserve(self, seconds: float, entries: int = 0, bits: int = 0) -> None:
        """Allow for later work, which holds so many numbers of so many bits at once."""
        self.seconds += seconds
        if self.seconds > MAX_SECONDS:
            raise TooCostly("Exact odds for this would take more than about half a minute.")
        if entries * (_ENTRY_BYTES + bits // 7) > MAX_BYTES:
            raise TooCostly("Exact odds for this would take more than about a gigabyte.")

    def spend(self, seconds: float) -> None:
        """Allow for work done while planning. Its limit is low, to keep a refusal quick."""
        self.planning_seconds += seconds
        if self.planning_seconds > MAX_PLANNING_SECONDS:
            raise TooCostly("Exact odds for this have too many cases to work through.")
        self.reserve(seconds)

    def plan(self, shape: Shape, seconds: float, run: Callable[[], Weights]) -> Plan:
        self.spend(60 * _LOOP_SECONDS)
        # Inputs, working copies and the result are alive together.
        self.reserve(seconds, 3 * shape.size, shape.bits + max(shape.high, -shape.low).bit_length())
        return Plan(shape, run)
