"""The odds of one pool of dice, through its modifiers from left to right."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction

from nap_cli.dice.odds.cost import Budget, Plan, Weights, product_seconds, shape_of
from nap_cli.dice.odds.keep import plain_keep, weighted_keep, window
from nap_cli.dice.odds.reroll_explode import (
    Mixture,
    Numbers,
    compounded,
    exploded,
    exploded_once,
    rerolled,
    run_lengths,
    split,
)
from nap_cli.dice.odds.sums import added, certain, mixed, plain_sum, repeated
from nap_cli.dice.syntax import Clamp, Condition, Dice, Explode, Keep, Reroll


def planned_pool(term: Dice, rarity: int, budget: Budget) -> tuple[Plan, int]:
    """The plan for a pool and its denominator. Less than one in `rarity` is left out."""
    if plain := _plain(term, budget):
        return plain, len(term.die.faces) ** term.number
    budget.spend(len(term.die.faces) * product_seconds(0))
    fresh = dict(Counter(term.die.faces))
    score = _scorer(term.success)
    pool = Mixture([fresh], {(term.number,): Fraction(1)})
    keeps: list[Keep] = []
    depth = 0
    for modifier in term.modifiers:
        if isinstance(modifier, Keep):
            keeps.append(modifier)
            continue
        if keeps:
            pool, keeps = _kept_faces(pool, keeps, budget), []
        if isinstance(modifier, Reroll):
            pool = rerolled(pool, fresh, modifier, budget)
        elif isinstance(modifier, Clamp):
            pool = Mixture([_scored(k, modifier.applied, budget) for k in pool.kinds], pool.cases)
        elif modifier.once:
            pool = exploded_once(pool, fresh, modifier.condition, budget)
        elif modifier.compounds and (term.success or term.modifiers[1:]):  # else just a sum
            pool = compounded(pool, fresh, modifier.condition, rarity, budget)
        else:
            depth = _depth_for_whole_chances(term, modifier, fresh, rarity, budget)
            pool = exploded(pool, fresh, modifier.condition, rarity, budget, depth)
    cases, denominator = pool.over_one_denominator(budget)
    if keeps:
        bits = denominator.bit_length()
        return weighted_keep(pool.kinds, cases, bits, keeps, score, budget), denominator
    plan = _summed([_scored(kind, score, budget) for kind in pool.kinds], cases, budget)
    return (_without_rare_totals(plan, denominator, rarity) if depth else plan), denominator


def _plain(term: Dice, budget: Budget) -> Plan | None:
    """The fast ways, for summing all of some ordinary dice or those at one end."""
    keeps = [modifier for modifier in term.modifiers if isinstance(modifier, Keep)]
    if term.success or len(keeps) < len(term.modifiers) or not isinstance(term.die.faces, range):
        return None
    sides = len(term.die.faces)
    start, stop = window(keeps, term.number)
    if start == stop:
        return certain(0, sides**term.number)
    if stop - start == term.number:
        return plain_sum(term.number, sides, budget)
    if start == 0 or stop == term.number:
        return plain_keep(term.number, sides, stop - start, start == 0, budget)
    return None


def _scorer(success: Condition | None) -> Callable[[int], int]:
    return (lambda face: int(success.met_by(face))) if success else int


def _scored(kind: Weights, score: Callable[[int], int], budget: Budget) -> Weights:
    budget.spend(3 * len(kind) * product_seconds(0))
    weights: Weights = defaultdict(int)
    for face, weight in kind.items():
        weights[score(face)] += weight
    return weights


def _summed(kinds: list[Weights], cases: dict[Numbers, int], budget: Budget) -> Plan:
    shapes = [shape_of(kind) for kind in kinds]
    # Cases that agree on all their other kinds share one multiplication, so the kind whose
    # number varies most is folded in first.
    order = sorted(range(len(kinds)), key=lambda kind: len({numbers[kind] for numbers in cases}))
    plans = {
        tuple([numbers[kind] for kind in order]): certain(0, weight)
        for numbers, weight in cases.items()
    }
    for kind in reversed(order):
        alternatives = defaultdict(list)
        for numbers, plan in plans.items():
            dice = repeated(kinds[kind], shapes[kind], numbers[-1], budget)
            alternatives[numbers[:-1]].append(added(plan, dice, budget) if numbers[-1] else plan)
        plans = {numbers: mixed(group, budget) for numbers, group in alternatives.items()}
    return plans[()]


def _kept_faces(pool: Mixture, keeps: Sequence[Keep], budget: Budget) -> Mixture:
    """The pool after keeping, face by face, since kept dice are no longer independent."""
    cases, denominator = pool.over_one_denominator(budget)
    faces = sorted({face for kind in pool.kinds for face in kind})
    budget.spend(len(faces) ** 2 * product_seconds(0))
    # With a digit for each face, a total spells out how many dice show each one.
    base = max(stop - start for start, stop in (window(keeps, sum(case)) for case in cases)) + 2
    digit = {face: base**index for index, face in enumerate(faces)}
    before = budget.seconds
    plan = weighted_keep(
        pool.kinds, cases, denominator.bit_length(), keeps, digit.__getitem__, budget
    )
    budget.spend(budget.seconds - before + plan.shape.size * (len(faces) + 10) * product_seconds(0))
    hands = {
        tuple([total // unit % base for unit in digit.values()]): Fraction(weight, denominator)
        for total, weight in plan.run().items()
    }
    return Mixture([{face: 1} for face in faces], hands)


def _depth_for_whole_chances(
    term: Dice, explode: Explode, fresh: Weights, rarity: int, budget: Budget
) -> int:
    """How many explosions to follow so that no listed total lacks part of its chance.

    It is 0 where that cannot be had, or only at many times the cost.
    """
    if len(term.modifiers) > 1:
        return 0
    going, stopping = split(fresh, explode.condition, budget)
    go, stop = (_scored(kind, _scorer(term.success), budget) for kind in (going, stopping))
    if min(go) <= 0:
        return 0
    needed = len(run_lengths(term.number, going, stopping, rarity, budget)) - 1
    depth = (term.number * (max(stop) - min(stop)) + needed * max(go)) // min(go)
    return depth if depth <= 3 * needed + 20 else 0


def _without_rare_totals(plan: Plan, denominator: int, rarity: int) -> Plan:
    def run() -> Weights:
        weights = {}
        left_out = denominator
        for total, weight in sorted(plan.run().items()):
            weights[total] = weight
            left_out -= weight
            if left_out * rarity < denominator:
                break
        return weights

    return Plan(plan.shape, run)
