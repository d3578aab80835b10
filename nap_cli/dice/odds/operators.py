"""The odds of two independent totals joined by an operator."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from math import gcd

from nap_cli.dice.bounds import extremes
from nap_cli.dice.odds.cost import Budget, Plan, Shape, Weights, product_seconds, shape_within
from nap_cli.dice.odds.sums import added
from nap_cli.dice.syntax import COMPARISONS, OPERATORS


def combined(operator: str, left: Plan, right: Plan, budget: Budget) -> Plan:
    if operator == "+":
        return added(left, right, budget)
    if operator == "-":
        return added(left, _negated(right, budget), budget)
    first, second = left.shape, right.shape
    each = product_seconds(first.bits, second.bits)
    if operator in COMPARISONS:
        work, seconds = _compared, 8 * (first.size + second.size) * each
    elif operator in ("min", "max"):
        work, seconds = _extreme, 8 * (first.size + second.size) * each
    else:
        # Totals can themselves be hundreds of digits long.
        lengths = [max(side.high, -side.low).bit_length() for side in (first, second)]
        work, seconds = _by_pairs, first.size * second.size * (each + product_seconds(*lengths))
    shape = _shape(operator, first, second)
    return budget.plan(shape, seconds, lambda: work(operator, left.run(), right.run()))


def _negated(plan: Plan, budget: Budget) -> Plan:
    shape = plan.shape._replace(low=-plan.shape.high, high=-plan.shape.low)
    seconds = shape.size * product_seconds(0)
    return budget.plan(shape, seconds, lambda: {-total: ways for total, ways in plan.run().items()})


def _shape(operator: str, left: Shape, right: Shape) -> Shape:
    bits = left.bits + right.bits
    if operator in COMPARISONS:
        return Shape(0, 1, 1, 2, bits)
    size, stride = left.size * right.size, 1
    if operator in ("min", "max"):
        size = left.size + right.size
    elif operator == "*":
        stride = gcd(left.stride * right.low, right.stride * left.low, left.stride * right.stride)
    low, high = extremes(operator, (left.low, left.high), (right.low, right.high))
    return shape_within(low, high, stride, size, bits)


def _by_pairs(operator: str, left: Weights, right: Weights) -> Weights:
    apply = OPERATORS[operator]
    weights: Weights = defaultdict(int)
    for right_total, right_weight in right.items():
        for left_total, left_weight in left.items():
            weights[apply(left_total, right_total)] += left_weight * right_weight
    return weights


def _compared(operator: str, left: Weights, right: Weights) -> Weights:
    totals = sorted(right)
    running = [0, *accumulate(right[total] for total in totals)]
    over, level, under = (int(COMPARISONS[operator](sign, 0)) for sign in (1, 0, -1))
    ways = [0, 0]
    for total, weight in left.items():
        below, up_to = running[bisect_left(totals, total)], running[bisect_right(totals, total)]
        ways[over] += weight * below
        ways[level] += weight * (up_to - below)
        ways[under] += weight * (running[-1] - up_to)
    return {answer: weight for answer, weight in enumerate(ways) if weight}


def _extreme(operator: str, left: Weights, right: Weights) -> Weights:
    # The larger of two is at most a total exactly when both are; the smaller, the other way up.
    weights = {}
    left_within = right_within = both_before = 0
    for total in sorted(left.keys() | right.keys(), reverse=operator == "min"):
        left_within += left.get(total, 0)
        right_within += right.get(total, 0)
        both = left_within * right_within
        if both > both_before:
            weights[total] = both - both_before
        both_before = both
    return weights
