"""95% intervals for what a simulation counts."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt

Z = 1.959964


def share_interval(count: float, runs: int) -> tuple[float, float]:
    """Wilson's, which stays true for rare results."""
    middle = (count + Z**2 / 2) / (runs + Z**2)
    reach = Z * sqrt(count * (runs - count) / runs + Z**2 / 4) / (runs + Z**2)
    return middle - reach if count else 0.0, middle + reach if count < runs else 1.0


def change_interval(gained: int, lost: int, runs: int) -> tuple[float, float]:
    """Agresti and Min's, for a change in a share between paired runs."""
    change = (gained - lost) / (runs + 2)
    reach = Z * sqrt(gained + lost + 1 - change**2 * (runs + 2)) / (runs + 2)
    return max(change - reach, -1.0), min(change + reach, 1.0)


def mean_interval(
    counts: Sequence[tuple[float, int]], mean: float
) -> tuple[float, float] | tuple[None, None]:
    """Student's. Runs that all gave one value give none, since any other may yet come up."""
    by_value: Counter[float] = Counter()
    for value, count in counts:
        by_value[value] += count
    if len(by_value) < 2:
        return None, None
    runs = by_value.total()
    reach = _student(runs - 1) * sqrt(_squares(by_value, mean) / (runs - 1) / runs)
    low, high = mean - reach, mean + reach
    if 2 * max(by_value.values()) > runs:
        # The mean rests on a few rare runs, for which Student's is too narrow. So add two runs at
        # each extreme, as Agresti and Coull do for a share.
        by_value.update({min(by_value): 2, max(by_value): 2})
        middle = fsum(value * count for value, count in by_value.items()) / (runs + 4)
        reach = Z * sqrt(_squares(by_value, middle)) / (runs + 4)
        low, high = min(low, middle - reach), max(high, middle + reach)
    return low, high


def _squares(counts: Counter[float], mean: float) -> float:
    return fsum(count * (value - mean) ** 2 for value, count in counts.items())


def falling_fit(values: Sequence[float], weights: Sequence[int]) -> list[float]:
    """The nearest figures that never rise: any that would are pooled with those before them."""
    pools: list[tuple[float, int, int]] = []  # a mean, its weight, and how many share it
    for mean, weight in zip(values, weights, strict=True):
        size = 1
        while pools and pools[-1][0] < mean:
            other, others_weight, others_size = pools.pop()
            mean = (mean * weight + other * others_weight) / (weight + others_weight)
            weight, size = weight + others_weight, size + others_size
        pools.append((mean, weight, size))
    return [mean for mean, _, size in pools for _ in range(size)]


def _student(freedom: int) -> float:
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
