"""95% intervals for what a simulation counts."""

from collections.abc import Sequence
from math import sqrt

Z = 1.959964


def share_interval(count: int, runs: int) -> tuple[float, float]:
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
    """Student's. One run gives none."""
    runs = sum(count for _, count in counts)
    if runs < 2:
        return None, None
    variance = sum(count * (value - mean) ** 2 for value, count in counts) / (runs - 1)
    reach = _student(runs - 1) * sqrt(variance / runs)
    return mean - reach, mean + reach


def _student(freedom: int) -> float:
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
