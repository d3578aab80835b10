"""Exact odds, by running the rule itself down every branch of its questions.

Chances are whole numbers of ways over one denominator; fractions are made last.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations_with_replacement
from math import comb, factorial, gcd, lcm, prod
from operator import length_hint
from time import process_time
from typing import Any, NamedTuple, TypeVar, cast

from nap_cli.dice.cards import CardReading, Deck, Drawn, draws
from nap_cli.dice.die import Die
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.modifiers import Number, Tally
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.markov import endings
from nap_cli.errors import TooCostly
from nap_cli.rulebook.rulebook import Rulebook

A = TypeVar("A", bound=Hashable)
S = TypeVar("S")

# Results, each with its weight.
Answers = Sequence[tuple[Any, int]]
# A question on the current branch: the answers still to try, how many it has in all, the weight
# of the branch before it, and the denominator after it.
_Open = tuple[Iterator[tuple[Any, int]], int, int, int]

_MOST_SECONDS = 30
_TRIAL_SECONDS = 1.5  # after this long, the work done so far foretells the rest
_MOST_QUESTIONS = 2000
_RAREST_BRANCH, _MOST_LEFT = 10**8, 15_000
_BRANCHES_BETWEEN_CHECKS = 256


class Unfollowed(TooCostly):
    """This branch is the remainder of exploding dice. Whoever can report one catches it."""

    def __init__(self) -> None:
        super().__init__("Exploding dice have no last outcome, so these odds cannot be exact.")


class _Question(NamedTuple):
    answers: Answers  # those that are possible
    whole: int


class OddsReferee(Referee):
    def __init__(self, rules: Rulebook, inputs: PlayerInputs) -> None:
        super().__init__(rules, DiceSource(no_randomness), inputs._replace(ask=None, auto=True))
        self._open: list[_Open] = []
        self._taken: list[Any] = []  # the answer to each open question
        self._replay: Iterator[Any] = iter(())  # those that this run has yet to be given
        self._ways = self._of = 1
        self._left = 0  # the branches that were too rare to follow
        self._deadline = process_time() + _MOST_SECONDS

    def odds(self, run: Callable[[], A]) -> dict[A, Fraction]:
        """The chance of each thing that `run` can return."""
        ways = self.ways(run)
        whole = sum(ways.values())
        return {result: Fraction(weight, whole) for result, weight in ways.items()}

    def ways(self, run: Callable[..., A], *arguments: object) -> dict[A, int]:
        """The same chances, as shares of their sum."""
        outer = self._open, self._taken, self._replay, self._ways, self._of, self.choices_taken
        self._open, self._taken, self._replay, self._ways, self._of = [], [], iter(()), 1, 1
        try:
            by_denominator = self._explore(run, arguments)
        finally:
            self._open, self._taken, self._replay, self._ways, self._of, self.choices_taken = outer
        if len(by_denominator) == 1:
            return by_denominator.popitem()[1]
        whole = lcm(*by_denominator)
        found: dict[A, int] = {}
        for of, part in by_denominator.items():
            scale = whole // of
            for result, weight in part.items():
                found[result] = found.get(result, 0) + weight * scale
        return found

    def _explore(
        self, run: Callable[..., A], arguments: tuple[Any, ...]
    ) -> dict[int, dict[A, int]]:
        """Runs once for each branch, depth first. This loop is the whole cost of most odds."""
        questions, taken, chosen = self._open, self._taken, self.choices_taken
        found: dict[int, dict[A, int]] = {}
        part: dict[A, int] = {}
        of, branches, started = 0, 0, None
        while True:
            if self.inputs.choices:
                self.choices_taken = dict(chosen)
            result = run(*arguments)
            if of != self._of:
                of = self._of
                part = found.setdefault(of, {})
            part[result] = part.get(result, 0) + self._ways
            while questions:
                untried, _, before, self._of = questions[-1]
                if following := next(untried, None):
                    break
                del questions[-1], taken[-1]
            else:
                return found
            taken[-1], weight = following
            self._ways, self._replay = before * weight, iter(taken)
            branches += 1
            if not branches % _BRANCHES_BETWEEN_CHECKS:
                started = started or process_time()
                self.check_time(started, self._share_done())

    def leave_if_rare(self) -> None:
        """Dice that can go on for ever are followed only while this branch is likely enough."""
        if self._ways * _RAREST_BRANCH < self._of:
            self._left += 1
            if self._left > _MOST_LEFT:
                raise TooCostly("These dice can fall in too many ways for exact odds.")
            raise Unfollowed

    def _share_done(self) -> float:
        done, share = 0.0, 1.0
        for untried, size, _, _ in self._open:
            share /= size
            done += share * (size - 1 - length_hint(untried))
        return done

    def check_time(self, started: float, share_done: float) -> None:
        """Gives up on work that began at this processor time, if it will take too long."""
        now = process_time()
        # Branches differ in size, so only a forecast far over the limit is believed.
        hopeless = now - started > max(_TRIAL_SECONDS, 2 * _MOST_SECONDS * share_done)
        if hopeless or now > self._deadline:
            raise TooCostly("Exact odds would take more than about half a minute.")

    def _branch(self, question: Callable[..., _Question], *arguments: object) -> Any:
        for answer in self._replay:
            return answer
        return self._first_answer(question(*arguments))

    def _first_answer(self, question: _Question) -> Any:
        if len(self._open) == _MOST_QUESTIONS:
            raise TooCostly("These dice can be rolled too many times over for exact odds.")
        untried = iter(question.answers)
        answer, weight = next(untried)
        self._of *= question.whole
        self._open.append((untried, len(question.answers), self._ways, self._of))
        self._taken.append(answer)
        self._ways *= weight
        return answer

    def read(
        self, die: Die, count: int, reading: Callable[[int], A], label: str = "", *words: object
    ) -> A:
        answer: A = self._branch(_read_sums, die, count, reading)
        return answer

    def read_weighted(self, rolls: Callable[[], Answers], reading: Callable[[Any], A]) -> A:
        """What a roll means, given the ways to make each of its results."""
        return cast(A, self._branch(lambda: _merged(rolls(), reading)))

    def read_pool(
        self,
        die: Die,
        count: int,
        reading: Callable[[tuple[int, ...]], A],
        label: str = "",
        *words: object,
    ) -> A:
        return self.read_weighted(lambda: _pools(die, count), reading)

    def hits(
        self,
        die: Die,
        count: int,
        at_least: int,
        label: str = "",
        *words: object,
        most: int = 10**18,
    ) -> int:
        # `_branch` written out, since a fight asks this on every one of its branches.
        hits: int | None = next(self._replay, None)
        if hits is None:
            return int(self._first_answer(_hits(die, count, at_least, min(most, count))))
        return hits

    def _test(
        self,
        die: Die,
        lowest: int,
        highest: int,
        by_natural: bool,
        tally: Tally | Number,
        goal: str,
        words: tuple[object, ...],
    ) -> bool:
        return bool(self._branch(_within, die, lowest, highest))

    def pick(self, weights: Mapping[A, int], label: str = "", *words: object) -> A:
        return cast(A, self._branch(_question, weights))

    def draw(
        self,
        deck: Callable[[], Deck],
        count: int,
        reading: CardReading,
        label: str,
        *words: object,
        keep: bool = False,
    ) -> Drawn:
        if count == 0:
            return super().draw(deck, count, reading, label)
        return cast(Drawn, self._branch(lambda: _listed(draws(deck(), count, reading, keep))))

    def rounds(
        self, state: A, fight: Callable[[A], A], over: Callable[[A], bool], *, numbered: bool = True
    ) -> A:
        if not self.inputs.choices:
            return cast(A, self._branch(self._endings, state, fight, over))

        # Given choices are used up in order, so how many are gone is part of the state.
        def fight_choosing(both: tuple[A, frozenset[Any]]) -> tuple[A, frozenset[Any]]:
            self.choices_taken = dict(both[1])
            return fight(both[0]), self._choices_gone()

        start = state, self._choices_gone()
        state, gone = self._branch(self._endings, start, fight_choosing, lambda both: over(both[0]))
        self.choices_taken = dict(gone)
        return state

    def _choices_gone(self) -> frozenset[tuple[str, int]]:
        return frozenset(self.choices_taken.items())

    def _endings(self, start: A, fight: Callable[[A], A], over: Callable[[A], bool]) -> _Question:
        started = process_time()

        def check_time(share_done: float) -> None:
            self.check_time(started, share_done)

        try:
            return _question(endings(start, partial(self.ways, fight), over, check_time))
        except Unfollowed as unfollowed:  # one round's remainder is not the whole fight's
            raise TooCostly(str(unfollowed)) from None

    def play(self, state: S, step: Callable[[S], S], over: Callable[[S], bool]) -> S:
        raise TooCostly("A whole battle has too many branches for exact odds.")


def _question(weights: Mapping[Any, int]) -> _Question:
    return _listed([answer for answer in weights.items() if answer[1]])


def _listed(answers: Answers) -> _Question:
    common = gcd(*[weight for _, weight in answers])
    if common > 1:
        answers = [(answer, weight // common) for answer, weight in answers]
    return _Question(answers, sum([weight for _, weight in answers]))


def _merged(rolls: Answers, reading: Callable[[Any], Hashable]) -> _Question:
    weights: dict[Hashable, int] = defaultdict(int)
    for roll, ways in rolls:
        weights[reading(roll)] += ways
    return _question(weights)


def _read_sums(die: Die, count: int, reading: Callable[[int], Hashable]) -> _Question:
    if count == 1:
        return _question(Counter(map(reading, sorted(die.faces))))
    return _merged(_sums(die, count), reading)


@lru_cache(maxsize=256)
def _sums(die: Die, count: int) -> Answers:
    if count <= 1:
        return sorted(Counter(die.faces if count else [0]).items())
    from nap_cli.dice.odds.distribution import distribution
    from nap_cli.dice.syntax import Dice, Expression

    dice = Dice(count, die, (), None, die.name, 0)
    return list(distribution(Expression(die.name, dice, (dice,))).weights.items())


@lru_cache(maxsize=1024)
def _within(die: Die, lowest: int, highest: int) -> _Question:
    return _merged(_sums(die, 1), lambda face: lowest <= face <= highest)


@lru_cache(maxsize=64)
def _pools(die: Die, count: int) -> Answers:
    faces = Counter(die.faces)
    if comb(count + len(faces) - 1, count) > 200_000:
        raise TooCostly("There are too many ways for these dice to fall.")
    return [
        (pool, factorial(count) // prod(map(factorial, Counter(pool).values())) * ways)
        for pool in combinations_with_replacement(sorted(faces), count)
        for ways in [prod(faces[face] for face in pool)]
    ]


@lru_cache(maxsize=4096)
def _hits(die: Die, count: int, at_least: int, most: int) -> _Question:
    hit = sum([face >= at_least for face in die.faces])
    miss = len(die.faces) - hit
    ways = {n: comb(count, n) * hit**n * miss ** (count - n) for n in range(most)}
    return _question(ways | {most: len(die.faces) ** count - sum(ways.values())})
