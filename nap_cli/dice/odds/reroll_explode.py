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
        begun = _split_cases(begun, index, kind, condition, kinds, budget)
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


def exploded_once(pool: Mixture, fresh: Weights, condition: Condition, budget: Budget) -> Mixture:
    """The pool with a fresh die for each that meets the test."""
    kinds = [fresh]
    cases: list[tuple[Numbers, Numbers, Fraction]] = [
        ((0,), numbers, chance) for numbers, chance in pool.cases.items()
    ]
    for index, kind in enumerate(pool.kinds):
        cases = _split_cases(cases, index, kind, condition, kinds, budget)
    return _merged(kinds, ((new, chance) for new, _, chance in cases), budget)


def _split_cases(
    cases: list[tuple[Numbers, Numbers, Fraction]],
    index: int,
    kind: Weights,
    condition: Condition,
    kinds: list[Weights],
    budget: Budget,
) -> list[tuple[Numbers, Numbers, Fraction]]:
    """The cases by how many dice of an old kind meet the test. Its two parts join `kinds`."""
    met, unmet = split(kind, condition, budget)
    kinds += [met, unmet]
    share = Fraction(sum(met.values()), sum(kind.values()))
    return [
        ((runs + hits, *new, hits, old[index] - hits), old, chance * part)
        for (runs, *new), old, chance in cases
        for hits, part in _binomial(old[index], share, len(new), budget)
    ]


def compounded(
    pool: Mixture, fresh: Weights, condition: Condition, rarity: int, budget: Budget
) -> Mixture:
    """The pool once each die that meets the test has its run of explosions added to it."""
    going, stopping = split(fresh, condition, budget)
    most = max(1, *map(sum, pool.cases))
    run, whole = stopping, sum(fresh.values())
    for _ in run_lengths(1, going, stopping, rarity * most, budget)[1:]:
        run = _followed_by(going, run, stopping, whole, budget)
        whole *= sum(fresh.values())
    kinds, followed = [], []
    for kind in pool.kinds:
        met, unmet = split(kind, condition, budget)
        kinds.append(_followed_by(met, run, unmet, whole, budget))
        followed.append(Fraction(sum(kinds[-1].values()), whole * sum(kind.values())))
    cases = (
        (numbers, chance * prod(map(pow, followed, numbers)))
        for numbers, chance in pool.cases.items()
    )
    return _merged(kinds, cases, budget)


def _followed_by(
    going: Weights, run: Weights, stop: Weights, whole: int, budget: Budget
) -> Weights:
    """A die that either stops, or goes on with a run whose weights are out of `whole`."""
    budget.spend(len(going) * len(run) * product_seconds(whole.bit_length()))
    weights = {face: ways * whole for face, ways in stop.items()}
    for face, ways in going.items():
        for rest, other_ways in run.items():
            weights[face + rest] = weights.get(face + rest, 0) + ways * other_ways
    return weights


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
