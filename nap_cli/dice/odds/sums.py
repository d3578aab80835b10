"""Sums of independent dice, as products of polynomials whose coefficients count the ways."""

from collections import defaultdict
from math import gcd, log2

from nap_cli.dice.odds.cost import (
    Budget,
    Plan,
    Shape,
    Weights,
    multiset_count,
    product_seconds,
    shape_of,
    shape_within,
)


def certain(total: int, weight: int = 1) -> Plan:
    return Plan(Shape(total, total, 0, 1, weight.bit_length()), lambda: {total: weight})


def plain_sum(number: int, sides: int, budget: Budget) -> Plan:
    """The sum of dice numbered from 1 to `sides`."""
    size = number * (sides - 1) + 1
    shape = Shape(number, number * sides, 1, size, (sides**number).bit_length())
    seconds = 4 * size * product_seconds(shape.bits)
    return budget.plan(shape, seconds, lambda: dict(enumerate(_plain_ways(number, sides), number)))


def _plain_ways(number: int, sides: int) -> list[int]:
    # Differentiating ((1 - x^sides) / (1 - x))^number gives each coefficient from three
    # earlier ones. The upper half mirrors the lower.
    span = number * (sides - 1)
    ways = [1]
    for pips in range(1, span // 2 + 1):
        scaled = (pips - 1 + number) * ways[-1]
        if pips >= sides:
            scaled += (pips - sides - number * sides) * ways[-sides]
        if pips > sides:
            scaled += (span + sides + 1 - pips) * ways[-sides - 1]
        ways.append(scaled // pips)
    return ways + ways[: span + 1 - len(ways)][::-1]


def added(left: Plan, right: Plan, budget: Budget) -> Plan:
    shape = _sum_shape(left.shape, right.shape)
    seconds = min(_convolution_seconds(left.shape, right.shape))
    return budget.plan(shape, seconds, lambda: _convolve(left.run(), right.run()))


def mixed(alternatives: list[Plan], budget: Budget) -> Plan:
    """Cases that exclude each other, already weighted over one denominator."""
    if len(alternatives) == 1:
        return alternatives[0]
    shapes = [plan.shape for plan in alternatives]
    low = min(shape.low for shape in shapes)
    stride = gcd(*[gcd(shape.stride, shape.low - low) for shape in shapes])
    entries = sum(shape.size for shape in shapes)
    bits = max(shape.bits for shape in shapes) + len(shapes).bit_length()

    def run() -> Weights:
        weights: Weights = defaultdict(int)
        for plan in alternatives:
            for total, weight in plan.run().items():
                weights[total] += weight
        return weights

    whole = shape_within(low, max(shape.high for shape in shapes), stride, entries, bits)
    return budget.plan(whole, entries * product_seconds(bits), run)


def repeated(die: Weights, one: Shape, number: int, budget: Budget) -> Plan:
    """The sum of so many dice with these weighted faces, whose shape is `one`."""
    if number == 0:
        return certain(0)
    if number == 1:
        return Plan(one, lambda: die)
    budget.spend(one.size * product_seconds(0) / 10)
    shape = _repeated_shape(die, one, number)
    by_recurrence = shape.slots * (one.size + 3) * product_seconds(shape.bits, one.bits + 20)
    by_squaring, remaining = 0.0, number
    while remaining > 1:
        half = _repeated_shape(die, one, remaining // 2)
        by_squaring += min(_convolution_seconds(half, half))
        if remaining % 2:
            by_squaring += min(_convolution_seconds(_sum_shape(half, half), one))
        remaining //= 2
    if by_recurrence < by_squaring:
        return budget.plan(shape, by_recurrence, lambda: _power_by_recurrence(die, one, number))
    return budget.plan(shape, by_squaring, lambda: _power_by_squaring(die, number))


def _repeated_shape(die: Weights, one: Shape, number: int) -> Shape:
    bits = int(number * log2(sum(die.values()))) + 1
    size = multiset_count(one.size, number)
    return shape_within(number * one.low, number * one.high, one.stride, size, bits)


def _power_by_recurrence(die: Weights, one: Shape, number: int) -> Weights:
    # J. C. P. Miller's recurrence for the power of a polynomial.
    stride = one.stride or 1
    (_, lowest), *higher = sorted(((face - one.low) // stride, ways) for face, ways in die.items())
    ways = [lowest**number]
    for slot in range(1, number * (one.slots - 1) + 1):
        scaled = sum(
            ((number + 1) * rise - slot) * weight * ways[-rise]
            for rise, weight in higher
            if rise <= slot
        )
        ways.append(scaled // (slot * lowest))
    return _weights_from(ways, number * one.low, stride)


def _power_by_squaring(die: Weights, number: int) -> Weights:
    if number == 1:
        return die
    half = _power_by_squaring(die, number // 2)
    square = _convolve(half, half)
    return _convolve(square, die) if number % 2 else square


def _sum_shape(left: Shape, right: Shape) -> Shape:
    return shape_within(
        left.low + right.low,
        left.high + right.high,
        gcd(left.stride, right.stride),
        left.size * right.size,
        left.bits + right.bits,
    )


def _convolution_seconds(left: Shape, right: Shape) -> tuple[float, float]:
    """The cost of taking every pair of totals, and of one multiplication of packed integers."""
    stride = gcd(left.stride, right.stride)
    slots = [side._replace(stride=stride).slots for side in (left, right)]
    bits = left.bits + right.bits + 8
    packed = product_seconds(slots[0] * bits, slots[1] * bits)
    packed += 6 * sum(slots) * product_seconds(bits)
    return left.size * right.size * product_seconds(left.bits, right.bits), packed


def _convolve(left: Weights, right: Weights) -> Weights:
    left_shape, right_shape = shape_of(left), shape_of(right)
    by_pairs, by_packing = _convolution_seconds(left_shape, right_shape)
    if by_pairs <= by_packing:
        weights: Weights = defaultdict(int)
        for left_total, left_weight in left.items():
            for right_total, right_weight in right.items():
                weights[left_total + right_total] += left_weight * right_weight
        return weights
    # Kronecker substitution: with each weight in a field too wide to overflow, the product of
    # two integers is the product of the polynomials.
    shape = _sum_shape(left_shape, right_shape)
    width, stride = shape.bits // 8 + 1, shape.stride or 1
    product = _packed(left, left_shape, stride, width) * _packed(right, right_shape, stride, width)
    fields = product.to_bytes(shape.slots * width, "little")
    ways = [
        int.from_bytes(fields[start : start + width], "little")
        for start in range(0, len(fields), width)
    ]
    return _weights_from(ways, shape.low, stride)


def _packed(weights: Weights, shape: Shape, stride: int, width: int) -> int:
    totals = range(shape.low, shape.high + 1, stride)
    fields = [weights.get(total, 0).to_bytes(width, "little") for total in totals]
    return int.from_bytes(b"".join(fields), "little")


def _weights_from(ways: list[int], low: int, stride: int) -> Weights:
    return {low + slot * stride: weight for slot, weight in enumerate(ways) if weight}
