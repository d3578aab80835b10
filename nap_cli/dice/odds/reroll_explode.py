"""A pool part-way through its modifiers, and what rerolls and explosions do to it.

Dice of one kind are alike and independent, so a pool is described by how many it has of each
kind, without listing their faces. Rerolls change the kinds; explosions change the numbers.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import comb, gcd, lcm, prod
from typing import NamedTuple, TypeAlias

from nap_cli.dice.odds.cost import Budget, Weights, product_seconds
from nap_cli.dice.syntax import Condition, Reroll

Numbers: TypeAlias = tuple[int, ...]

_FACE_SECONDS = 4e-7


class Mixture(NamedTuple):
    kinds: list[Weights]
    """The weighted faces of each kind of die."""
    cases: dict[Numbers, Fraction]
    """The chance of having so many dice of each kind."""

    def over_one_denominator(self, budget: Budget) -> tuple[dict[Numbers, int], int]:
        """What one way for the dice to fall weighs in each case, and the weight of certainty."""
        totals = [sum(kind.values()) for kind in self.kinds]
        shares = {}
        for numbers, chance in self.cases.items():
            ways = prod(map(pow, totals, numbers))
            budget.spend(_case_seconds(numbers, ways * chance.denominator))
            shares[numbers] = chance / ways
        denominator = 1
        for share in shares.values():
            denominator = lcm(denominator, share.denominator)
        weights = {
            numbers: share.numerator * (denominator // share.denominator)
            for numbers, share in shares.items()
        }
        return weights, denominator


def rerolled(pool: Mixture, fresh: Weights, reroll: Reroll, budget: Budget) -> Mixture:
    replacement = fresh if reroll.once else split(fresh, reroll.condition, budget)[1]
    scale = sum(replacement.values())
    kinds = []
    for kind in pool.kinds:
        spent, standing = split(kind, reroll.condition, budget)
        weights = {face: weight * scale for face, weight in standing.items()}
        if spent_weight := sum(spent.values()):
            budget.spend(len(replacement) * _FACE_SECONDS)
            for face, weight in replacement.items():
                weights[face] = weights.get(face, 0) + weight * spent_weight
        kinds.append(weights)
    return _merged(kinds, pool.cases.items(), budget)


def exploded(
    pool: Mixture, fresh: Weights, condition: Condition, rarity: int, budget: Budget, least: int = 0
) -> Mixture:
    """The pool after explosions, but for cases that come less than once in `rarity` together.

    Each run of explosions is some dice that go on and then one that stops. At least `least`
    dice that go on are allowed for.
    """
    going, stopping = split(fresh, condition, budget)
    kinds = [going, stopping]
    # For each case: the runs begun and then the numbers of each new kind; the old numbers.
    begun: list[tuple[Numbers, Numbers, Fraction]] = [
        ((0,), numbers, chance) for numbers, chance in pool.cases.items()
    ]
    for index, kind in enumerate(pool.kinds):
        if kind == fresh:
            # An untouched die is itself the start of a run.
            begun = [
                ((runs + old[index], *new), old, chance) for (runs, *new), old, chance in begun
            ]
            continue
        met, unmet = split(kind, condition, budget)
        kinds += [met, unmet]
        share = Fraction(sum(met.values()), sum(kind.values()))
        begun = [
            ((runs + hits, *new, hits, old[index] - hits), old, chance * part)
            for (runs, *new), old, chance in begun
            for hits, part in _binomial(old[index], share, len(new), budget)
        ]
    lengths = {
        runs: run_lengths(runs, going, stopping, rarity, budget, least)
        for runs in {new[0] for new, _, _ in begun}
    }
    ended = (
        ((went_on, *new), chance * part)
        for new, _, chance in begun
        for went_on, part in enumerate(lengths[new[0]])
    )
    return _merged(kinds, ended, budget)


def run_lengths(
    runs: int, going: Weights, stopping: Weights, rarity: int, budget: Budget, least: int = 0
) -> list[Fraction]:
    """The chance that 0, 1, 2… dice explode before so many have stopped (negative binomial)."""
    go, stop = sum(going.values()), sum(stopping.values())
    ways, every = stop**runs, (go + stop) ** runs
    left_out = every - ways
    chances = [Fraction(ways, every)]
    while left_out and (left_out * rarity >= every or len(chances) <= least):
        budget.spend(_case_seconds((), every))
        ways = ways * go * (runs + len(chances) - 1) // len(chances)
        every *= go + stop
        left_out = left_out * (go + stop) - ways
        chances.append(Fraction(ways, every))
    return chances


def split(kind: Weights, condition: Condition, budget: Budget) -> tuple[Weights, Weights]:
    """The faces that meet a test, and those that do not."""
    budget.spend(len(kind) * _FACE_SECONDS)
    met: Weights = {}
    unmet: Weights = {}
    for face, weight in kind.items():
        (met if condition.met_by(face) else unmet)[face] = weight
    return met, unmet


def _binomial(
    number: int, share: Fraction, kinds: int, budget: Budget
) -> list[tuple[int, Fraction]]:
    if share.denominator == 1 or number == 0:
        budget.spend((10 + kinds / 4) * product_seconds(0))
        return [(number * share.numerator, Fraction(1))]
    budget.spend((number + 1) * 2 * _case_seconds((), share.denominator**number))
    return [
        (hits, comb(number, hits) * share**hits * (1 - share) ** (number - hits))
        for hits in range(number + 1)
    ]


def _merged(
    kinds: list[Weights], cases: Iterable[tuple[Numbers, Fraction]], budget: Budget
) -> Mixture:
    """The same pool with equal kinds counted as one, and kinds with no faces left out."""
    alike: dict[tuple[tuple[int, int], ...], list[int]] = defaultdict(list)
    for index, kind in enumerate(kinds):
        budget.spend(len(kind) * _FACE_SECONDS)
        if common := gcd(*kind.values()):
            alike[tuple((face, kind[face] // common) for face in sorted(kind))].append(index)
    merged: dict[Numbers, Fraction] = {}
    for numbers, chance in cases:
        budget.spend(_case_seconds(numbers, chance.denominator))
        key = tuple([sum([numbers[index] for index in group]) for group in alike.values()])
        merged[key] = merged[key] + chance if key in merged else chance
    return Mixture([dict(faces) for faces in alike], merged)


def _case_seconds(numbers: Numbers, denominator: int) -> float:
    bits = denominator.bit_length()
    return 5e-6 + 4e-7 * len(numbers) + 2 * product_seconds(bits, bits)
