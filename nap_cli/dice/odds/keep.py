"""The odds of the dice that stay when the highest or lowest are dropped."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from math import comb, prod
from typing import NamedTuple

from nap_cli.dice.odds.cost import (
    Budget,
    Plan,
    Shape,
    Weights,
    multiset_count,
    product_seconds,
    shape_over,
    shape_within,
)
from nap_cli.dice.odds.reroll_explode import Numbers
from nap_cli.dice.syntax import Keep


def window(keeps: Sequence[Keep], size: int) -> tuple[int, int]:
    """The slice of a pool, sorted from highest to lowest, that survives all of `keeps`."""
    start, stop = 0, size
    for keep in keeps:
        first, last = keep.window(stop - start)
        start, stop = start + first, start + last
    return start, stop


def plain_keep(number: int, sides: int, kept: int, highest: bool, budget: Budget) -> Plan:
    """The sum of the highest or lowest of dice numbered from 1 to `sides`."""
    bits = (sides**number).bit_length()
    shape = Shape(kept, kept * sides, 1, kept * (sides - 1) + 1, bits)
    seconds = sides * kept * (kept / 2 + 8) * product_seconds(bits, kept // 2)
    seconds += sides * product_seconds(bits, bits)

    def run() -> Weights:
        ways = _highest_ways(number, sides, kept)
        return dict(enumerate(ways if highest else reversed(ways), kept))

    return budget.plan(shape, seconds, run)


def _highest_ways(number: int, sides: int, kept: int) -> list[int]:
    # Count by the lowest face kept, and by how many dice beat it. Each of those is one of the
    # `higher` faces, x(1 - x^higher)/(1 - x). The numerators expand binomially, and Horner's
    # rule shares the divisions by 1 - x, which are running sums, among all the faces.
    dropped = number - kept
    size = kept * (sides - 1) + 1
    ways = [0] * size
    # For each lowest face: the ways that the dice which do not beat it leave it the lowest kept.
    level = [(lower + 1) ** dropped for lower in range(sides)]
    too_low = [lower ** (dropped + 1) for lower in range(sides)]
    for beating in reversed(range(kept)):
        ways = list(accumulate(ways))
        orders, excess = comb(number, beating), comb(number - beating - 1, dropped)
        binomials = [1]
        for term in range(beating):
            binomials.append(-binomials[-1] * (beating - term) // (term + 1))
        for lower in range(sides):
            level[lower] = level[lower] * (lower + 1) - excess * too_low[lower]
            higher = sides - 1 - lower
            if higher or not beating:
                weight = orders * level[lower]
                slots = range(kept * lower + beating, size, higher or 1)
                for slot, binomial in zip(slots, binomials, strict=False):
                    ways[slot] += weight * binomial
    return ways


class _State(NamedTuple):
    """Dice are dealt out in order of face: first some are skipped, then some are taken."""

    undealt: Numbers
    skip: int
    take: int

    def after(self, kind: int, dealt: int) -> "_State":
        undealt, skip, take = self
        undealt = (*undealt[:kind], undealt[kind] - dealt, *undealt[kind + 1 :])
        return _State(undealt, max(0, skip - dealt), take - max(0, dealt - skip))


class _Deal(NamedTuple):
    """The moment to ask how many dice of one kind show the faces that have one score."""

    kind: int
    score: int
    weight: int
    later: Numbers
    """For each kind, the weight of the faces still to come."""

    def choices(self, state: _State) -> range:
        """The answers that leave dice still to be taken."""
        undealt = state.undealt[self.kind]
        fewest = 0 if self.later[self.kind] else undealt
        return range(fewest, min(undealt + 1, state.skip + state.take))


def weighted_keep(
    kinds: list[Weights],
    cases: dict[Numbers, int],
    bits: int,
    keeps: Sequence[Keep],
    score: Callable[[int], int],
    budget: Budget,
) -> Plan:
    """The sum of the scores of the dice kept from any pool, whose weights have so many bits."""
    windows = {numbers: window(keeps, sum(numbers)) for numbers in cases}
    # Dealing stops at the far end of the window, so begin from whichever side is nearer.
    downward = sum(start + stop - sum(numbers) for numbers, (start, stop) in windows.items()) <= 0
    opening = {
        _State(numbers, start if downward else sum(numbers) - stop, stop - start): cases[numbers]
        for numbers, (start, stop) in windows.items()
    }
    deals = list(_deals(kinds, score, downward, budget))
    one = shape_over({deal.score for deal in deals}, bits)
    takes = {state.take for state in opening}
    ends = [take * face for take in takes for face in (one.low, one.high)]
    stride = one.stride if len(takes) == 1 else 1
    size = sum(multiset_count(one.size, take) for take in takes)
    shape = shape_within(min(ends), max(ends), stride, size, bits)
    _reserve_cost(opening, deals, stride or 1, bits, budget)
    return budget.plan(shape, 0, lambda: _deal_out(opening, deals, kinds))


def _deals(
    kinds: list[Weights], score: Callable[[int], int], downward: bool, budget: Budget
) -> Iterator[_Deal]:
    budget.spend(sum(map(len, kinds)) * 5 * product_seconds(0))
    later = [sum(kind.values()) for kind in kinds]
    faces = [(face, index) for index, kind in enumerate(kinds) for face in kind]
    # Neighbouring faces with one score need not be told apart.
    for points, alike in groupby(sorted(faces, reverse=downward), lambda pair: score(pair[0])):
        weights: Weights = defaultdict(int)
        for face, index in alike:
            weights[index] += kinds[index][face]
        for index, weight in weights.items():
            budget.spend((20 + len(kinds) / 10) * product_seconds(0))
            later[index] -= weight
            yield _Deal(index, points, weight, tuple(later))


def _reserve_cost(
    opening: dict[_State, int], deals: list[_Deal], stride: int, bits: int, budget: Budget
) -> None:
    """Reserve the cost of `_deal_out` by visiting its states without their weights."""
    taken_by = {state: 0 for state in opening if state.take}
    seen: set[int] = set()
    low = high = deals[0].score
    each, move = product_seconds(bits // 2, bits // 8), product_seconds(bits // 2, bits // 2)
    for deal in deals:
        following: dict[_State, int] = {}
        entries = 0
        for state, taken in taken_by.items():
            size = min(taken * (high - low) // stride + 1, multiset_count(len(seen), taken))
            choices = deal.choices(state)
            entries += size
            budget.reserve((len(choices) + 1) * (size * each + 2 * move + 3e-6), 2 * entries, bits)
            budget.spend((len(choices) + 3) * (1.2e-6 + 1e-8 * len(deal.later)))
            for dealt in choices:
                after = state.after(deal.kind, dealt)
                following[after] = max(following.get(after, 0), taken + state.take - after.take)
        taken_by = following
        seen.add(deal.score)
        low, high = min(low, deal.score), max(high, deal.score)


def _deal_out(opening: dict[_State, int], deals: list[_Deal], kinds: list[Weights]) -> Weights:
    finished: Weights = defaultdict(int)
    states: dict[_State, Weights] = {}
    every_face = [sum(kind.values()) for kind in kinds]
    for state, weight in opening.items():
        if state.take:
            states[state] = {0: weight}
        else:
            finished[0] += weight * prod(map(pow, every_face, state.undealt))
    for deal in deals:
        following: dict[_State, Weights] = defaultdict(lambda: defaultdict(int))
        later = deal.later[deal.kind]
        for state, totals in states.items():
            undealt = state.undealt[deal.kind]
            filling = (deal.weight + later) ** undealt
            for dealt in deal.choices(state):
                ways = comb(undealt, dealt) * deal.weight**dealt
                filling -= ways * later ** (undealt - dealt)
                after = state.after(deal.kind, dealt)
                _add(following[after], totals, (state.take - after.take) * deal.score, ways)
            # Every other answer fills the window, and the remaining dice may show anything later.
            if filling:
                others = state.after(deal.kind, undealt).undealt
                filling *= prod(map(pow, deal.later, others))
                _add(finished, totals, state.take * deal.score, filling)
        states = following
    return finished


def _add(target: Weights, totals: Weights, points: int, ways: int) -> None:
    for total, weight in totals.items():
        target[total + points] += weight * ways
