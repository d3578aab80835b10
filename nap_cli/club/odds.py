"""The exact odds of a club's steps, carried forward as weighted states with equal ones merged.

A state holds only the values that a later step reads. The steps themselves are the ones that
rule: each is run down every branch by the referee, once for each set of values that it reads.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import gcd, lcm
from operator import itemgetter
from time import process_time
from typing import Any, NamedTuple

from nap_cli.club.steps import STOPPED, Action, Block, Keys, Loop, Run, Step, When
from nap_cli.engine.referee.exact_odds import OddsReferee, Unfollowed
from nap_cli.errors import TooCostly
from nap_cli.formulas.formula import Formula
from nap_cli.formulas.kinds import FLAG
from nap_cli.formulas.values import Values

# The values of some keys, in the keys' order. None is the remainder of exploding dice.
State = tuple[Any, ...] | None
Weights = dict[State, int]

_MOST_STATES = 300_000
_STATES_BETWEEN_CHECKS = 256
_TRUE, _FALSE = object(), object()  # as keys, True and 1 would be one state


class _Spread(NamedTuple):
    keys: Keys
    weights: Weights

    @property
    def whole(self) -> int:
        return sum(self.weights.values())


def branch_at_end(step: Step, run: Run, referee: OddsReferee, wanted: Keys) -> None:
    """Leave the run with the `wanted` values of one way to end, as the referee tries each."""
    state = referee.read_weighted(lambda: _Odds(run, referee).endings(step, wanted), lambda s: s)
    if state is None:
        raise Unfollowed
    run.values.update(_thawed(wanted, state))


def _frozen(keys: Sequence[str], values: Values) -> State:
    found = [values[key] for key in keys]
    return tuple([_TRUE if one is True else _FALSE if one is False else one for one in found])


def _thawed(keys: Keys, state: tuple[Any, ...]) -> Values:
    pairs = zip(sorted(keys), state, strict=True)
    return {key: True if one is _TRUE else False if one is _FALSE else one for key, one in pairs}


def _picker(keys: Sequence[str], wanted: Keys) -> Callable[[Any], Any]:
    """From a state of `keys` to one of `wanted`. Of a key that comes twice it takes the later."""
    places = {key: at for at, key in enumerate(keys)}
    found = [places[key] for key in sorted(wanted)]
    if len(found) > 1:
        return itemgetter(*found)
    return itemgetter(slice(found[0], found[0] + 1) if found else slice(0))


def _only(spread: _Spread, wanted: Keys) -> _Spread:
    if spread.keys == wanted:
        return spread
    pick, weights = _picker(sorted(spread.keys), wanted), defaultdict[State, int](int)
    for state, weight in spread.weights.items():
        weights[state and pick(state)] += weight
    return _Spread(wanted, weights)


def _mixed(waiting: _Spread, before: int, after: _Spread) -> _Spread:
    """States that stood still, beside others whose weight has grown from `before`."""
    scale, weights = after.whole // before if before else 1, dict(after.weights)
    for state, weight in _only(waiting, after.keys).weights.items():
        weights[state] = weights.get(state, 0) + weight * scale
    return _Spread(after.keys, weights)


_GOING = Formula(lambda values: not values[STOPPED], FLAG, frozenset([STOPPED]))


class _Odds:
    def __init__(self, run: Run, referee: OddsReferee) -> None:
        self.start, self.procedure, self.referee = run.values, run.procedure, referee
        self.rows: dict[tuple[Step, Keys], dict[State, tuple[Weights, int]]] = defaultdict(dict)
        self.plans: dict[tuple[Block, Keys], list[tuple[Step, Keys, bool]]] = {}

    def endings(self, step: Step, wanted: Keys) -> list[tuple[State, int]]:
        keys = step.needs(wanted)
        start = _Spread(keys, {_frozen(sorted(keys), self.start): 1})
        return list(self.through(step, start, wanted).weights.items())

    def through(self, step: Step, spread: _Spread, wanted: Keys) -> _Spread:
        """The states after a step. Their weights are a whole multiple of those before it."""
        if not spread.weights:
            return _Spread(wanted, {})
        if step.chance and isinstance(step, Block):
            return self.block(step, spread, wanted)
        if step.chance and isinstance(step, When):
            going, waiting = self.split(step, step.test, spread)
            return _mixed(waiting, going.whole, self.through(step.step, going, wanted))
        if step.chance and isinstance(step, Loop):
            return self.loop(step, spread, wanted)
        return self.by_rows(step, spread, wanted)

    def split(self, step: Step, test: Formula, spread: _Spread) -> tuple[_Spread, _Spread]:
        """The states in which the test holds, and the rest."""
        going, waiting = _Spread(spread.keys, {}), _Spread(spread.keys, {})
        pick, known = _picker(sorted(spread.keys), test.reads), dict[State, bool]({None: False})
        for state, weight in spread.weights.items():
            if (read := state and pick(state)) not in known:
                known[read] = step.holds(test, _thawed(test.reads, read or ()))
            (going if known[read] else waiting).weights[state] = weight
        return going, waiting

    def block(self, block: Block, spread: _Spread, wanted: Keys) -> _Spread:
        if (block, wanted) not in self.plans:
            self.plans[block, wanted] = _plan(block, wanted)
        may_have_stopped = False
        for step, after, is_one_throw in self.plans[block, wanted]:
            take = self.by_rows if is_one_throw else self.through
            if may_have_stopped:
                going, waiting = self.split(step, _GOING, spread)
                waiting = self.filled(waiting, after)
                spread = _mixed(waiting, going.whole, take(step, going, after))
            else:
                spread = take(step, self.filled(spread, step.needs(after)), after)
            may_have_stopped |= step.stops
        return _only(spread, wanted)

    def filled(self, spread: _Spread, keys: Keys) -> _Spread:
        """With a value for each of these keys. Those that are added will never be read."""
        if not (lacking := sorted(keys - spread.keys)):
            return spread
        more, every = _frozen(lacking, self.start) or (), spread.keys | keys
        pick = _picker([*sorted(spread.keys), *lacking], every)
        weights = {None if s is None else pick(s + more): w for s, w in spread.weights.items()}
        return _Spread(every, weights)

    def loop(self, loop: Loop, spread: _Spread, wanted: Keys) -> _Spread:
        keys = loop.needs(wanted) | ({STOPPED} if loop.stops else set())
        spread, done = _only(self.filled(spread, keys), keys), _Spread(wanted, {})
        # A round is worked out once for each position, however often that comes up again.
        take = self.through if loop.body.loops else self.by_rows
        started, rounds, is_sure, last = process_time(), 0, loop.is_sure, set[State]()
        while spread.weights:
            going, ended = self.split(loop, _GOING, spread) if loop.stops else (spread, None)
            going, over = self.split(loop, loop.goes_on, going)
            for part in filter(None, (ended, over)):
                done = _mixed(part, 0, done)
            before, inside = going.whole, loop.body.needs(keys)
            spread = take(loop.body, self.by_rows(loop.advance, going, inside), keys)
            if before and (scale := spread.whole // before) > 1:
                done = _Spread(wanted, {state: w * scale for state, w in done.weights.items()})
            rounds += 1
            if loop.most and not is_sure:
                # Once a round leaves the same positions open, so will every other.
                positions = set(
                    map(_picker(sorted(keys), keys - loop.advance.gives), going.weights)
                )
                is_sure, last = positions == last, positions
            self.referee.check_time(started, rounds / loop.most if is_sure and loop.most else 1)
        return done

    def by_rows(self, step: Step, spread: _Spread, wanted: Keys) -> _Spread:
        """Takes the step as one throw, whose results depend only on what it reads."""
        written = step.writes & wanted
        read, keys = step.needs(written), sorted(spread.keys)
        rows, cause = self.rows[step, written], _picker(keys, read)
        causes = {cause(state) for state in spread.weights if state is not None}
        unknown, started = [one for one in causes if one not in rows], process_time()
        for done, one in enumerate(unknown, 1):
            rows[one] = self.row(step, read, one, written)
            if step.chance or not done % _STATES_BETWEEN_CHECKS:
                self.referee.check_time(started, done / len(unknown))
        whole, result = (
            lcm(*{rows[one][1] for one in causes}),
            _picker([*keys, *sorted(written)], wanted),
        )
        weights: Weights = defaultdict(int)
        started = process_time()
        for done, (state, weight) in enumerate(spread.weights.items(), 1):
            if state is None:
                weights[None] += weight * whole
                continue
            row, of = rows[cause(state)]
            share = weight * (whole // of)
            for change, ways in row.items():
                weights[None if change is None else result(state + change)] += share * ways
            if len(weights) > _MOST_STATES:
                raise TooCostly("This procedure can fall out in too many ways for exact odds.")
            if not done % _STATES_BETWEEN_CHECKS:
                self.referee.check_time(started, done / len(spread.weights))
        return _Spread(wanted, weights)

    def row(self, step: Step, read: Keys, state: Any, written: Keys) -> tuple[Weights, int]:
        """What the step writes, given what it reads: each result's weight, and their sum."""
        values, keys = self.start | _thawed(read, state), sorted(written)

        def result() -> State:
            run = Run(self.referee, dict(values), self.procedure)
            try:
                step.run(run)
            except Unfollowed:
                return None
            return _frozen(keys, run.values)

        if not step.chance:
            return {result(): 1}, 1
        if isinstance(step, Action):
            weights = self.referee.ways(result)
        else:
            weights = self.through(step, _Spread(read, {state: 1}), written).weights
        common = gcd(*weights.values())
        return {key: w // common for key, w in weights.items()}, sum(weights.values()) // common


def _plan(block: Block, wanted: Keys) -> list[tuple[Step, Keys, bool]]:
    """Each part of a block, the values wanted after it, and whether to take it as one throw.

    A roll and the steps that use up its dice make one throw, and so does a run with no chance.
    """
    steps, after = block.steps, list[Keys]()
    first_stop = next((at for at, step in enumerate(steps) if step.stops), len(steps))
    needed = wanted
    for at in reversed(range(len(steps))):
        needed |= wanted | {STOPPED} if at >= first_stop else set()
        after.insert(0, needed)
        needed = steps[at].needs(needed)
    plan, at = [], 0
    while at < len(steps):
        end = _end_of_throw(steps, after, at)
        is_part = at < end and end - at + 1 < len(steps)
        end = end if is_part else at
        plan.append(
            (Block(block.spot, steps[at : end + 1]) if is_part else steps[at], after[end], is_part)
        )
        at = end + 1
    return plan


def _end_of_throw(steps: Sequence[Step], after: Sequence[Keys], start: int) -> int:
    if not steps[start].chance:
        ends = (at - 1 for at in range(start, len(steps)) if steps[at].chance)
        return next(ends, len(steps) - 1)
    rolled = set[str]()
    for at in range(start, len(steps)):
        if steps[at].loops or not isinstance(getattr(steps[at], "step", steps[at]), Action):
            break
        rolled |= steps[at].writes if steps[at].chance else set()
        if rolled.isdisjoint(after[at]):
            return at
    return start
