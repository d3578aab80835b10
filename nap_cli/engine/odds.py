"""Exact odds, by running the rule itself down every branch of its questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from time import process_time
from typing import Any, TypeVar, cast

from nap_cli.engine.cards import CardReading, Deck, Drawn, draws
from nap_cli.engine.chance import Chance, no_randomness
from nap_cli.engine.choices import Orders
from nap_cli.engine.die import Die
from nap_cli.engine.referee import Referee
from nap_cli.engine.rulebook import Rulebook
from nap_cli.engine.tally import Number, Tally
from nap_cli.errors import Refusal, TooCostly

A = TypeVar("A", bound=Hashable)
S = TypeVar("S")

# The possible answers to a question, each with its weight.
Answers = Sequence[tuple[Any, int]]

_MOST_SECONDS = 30


class OddsReferee(Referee):
    def __init__(self, rules: Rulebook, orders: Orders) -> None:
        super().__init__(rules, Chance(no_randomness), orders._replace(ask=None, auto=True))
        # For each question on the current branch: its answers, their total weight, the one taken.
        self._path: list[list[Any]] = []
        self._depth = 0
        self._ways = self._of = 1
        self._deadline = process_time() + _MOST_SECONDS

    def odds(self, run: Callable[[], A]) -> dict[A, Fraction]:
        """The chance of each thing that `run` can return."""
        outer = self._path, self._depth, self._ways, self._of, self.choices_taken
        path: list[list[Any]] = []
        found: dict[A, Counter[int]] = defaultdict(Counter)
        self._path = path
        while True:
            self._depth, self._ways, self._of, self.choices_taken = 0, 1, 1, dict(outer[4])
            result = run()
            found[result][self._of] += self._ways
            while path and path[-1][2] + 1 == len(path[-1][0]):
                path.pop()
            if not path:
                break
            path[-1][2] += 1
            if process_time() > self._deadline:
                raise TooCostly("Exact odds would take too long.")
        self._path, self._depth, self._ways, self._of, self.choices_taken = outer
        return {
            result: sum((Fraction(ways, of) for of, ways in parts.items()), Fraction())
            for result, parts in found.items()
        }

    def _branch(self, answers: Callable[[], Answers]) -> Any:
        if self._depth == len(self._path):
            possible = [answer for answer in answers() if answer[1]]
            self._path.append([possible, sum(weight for _, weight in possible), 0])
        possible, whole, taken = self._path[self._depth]
        answer, weight = possible[taken]
        self._depth += 1
        self._ways *= weight
        self._of *= whole
        return answer

    def read(
        self, die: Die, count: int, reading: Callable[[int], A], label: str = "", *words: object
    ) -> A:
        return cast(A, self._branch(lambda: _merged(_sums(die, count), reading)))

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
        return cast(A, self._branch(lambda: _merged(_pools(die, count), reading)))

    def hits(
        self,
        die: Die,
        count: int,
        at_least: int,
        label: str = "",
        *words: object,
        most: int = 10**18,
    ) -> int:
        return cast(int, self._branch(lambda: _hits(die, count, at_least, min(most, count))))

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
        return self.read(die, 1, lambda face: lowest <= face <= highest)

    def pick(self, weights: Mapping[A, int], label: str = "", *words: object) -> A:
        return cast(A, self._branch(lambda: list(weights.items())))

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
        return cast(Drawn, self._branch(lambda: _weights(draws(deck(), count, reading, keep))))

    def rounds(self, state: A, fight: Callable[[A], A], over: Callable[[A], bool]) -> A:
        return cast(A, self._branch(lambda: _weights(self._endings(state, fight, over).items())))

    def _endings(
        self, start: A, fight: Callable[[A], A], over: Callable[[A], bool]
    ) -> dict[A, Fraction]:
        from graphlib import CycleError, TopologicalSorter

        moves: dict[A, dict[A, Fraction]] = {}
        waiting = [start]
        while waiting:
            state = waiting.pop()
            if state not in moves and not over(state):
                moves[state] = self.odds(lambda state=state: fight(state))  # type: ignore[misc]
                # A round in which nothing happens is fought again, so it only rescales the rest.
                moving = 1 - moves[state].pop(state, 0)
                if not moving:
                    raise Refusal("This fight can never end.")
                moves[state] = {after: p / moving for after, p in moves[state].items()}
                waiting += moves[state]
        try:
            order = list(TopologicalSorter(moves).static_order())
        except CycleError:
            raise TooCostly("This fight can go round in circles.") from None
        reached: dict[A, Fraction] = defaultdict(Fraction, {start: Fraction(1)})
        for state in reversed(order):
            if state in moves:
                chance = reached.pop(state)
                for after, p in moves[state].items():
                    reached[after] += chance * p
        return reached

    def play(self, state: S, step: Callable[[S], S], over: Callable[[S], bool]) -> S:
        raise TooCostly("A whole battle has too many branches for exact odds.")


def _merged(rolls: Answers, reading: Callable[[Any], Hashable]) -> Answers:
    weights: Counter[Hashable] = Counter()
    for roll, ways in rolls:
        weights[reading(roll)] += ways
    return list(weights.items())


def _weights(chances: Iterable[tuple[Any, Fraction]]) -> Answers:
    listed = list(chances)
    whole = lcm(*(chance.denominator for _, chance in listed))
    return [(answer, p.numerator * (whole // p.denominator)) for answer, p in listed]


@lru_cache(maxsize=256)
def _sums(die: Die, count: int) -> Answers:
    sums = Counter({0: 1})
    for _ in range(count):
        before, sums = sums, Counter()
        for total, ways in before.items():
            for face in die.faces:
                sums[total + face] += ways
    return sorted(sums.items())


@lru_cache(maxsize=64)
def _pools(die: Die, count: int) -> Answers:
    faces = Counter(die.faces)
    if comb(count + len(faces) - 1, count) > 1_000_000:
        raise TooCostly("There are too many ways for these dice to fall.")
    return [
        (pool, factorial(count) // prod(map(factorial, Counter(pool).values())) * ways)
        for pool in combinations_with_replacement(sorted(faces), count)
        for ways in [prod(faces[face] for face in pool)]
    ]


@lru_cache(maxsize=4096)
def _hits(die: Die, count: int, at_least: int, most: int) -> Answers:
    hit = sum(face >= at_least for face in die.faces)
    miss = len(die.faces) - hit
    ways = [(n, comb(count, n) * hit**n * miss ** (count - n)) for n in range(count + 1)]
    return _merged(ways, lambda n: min(n, most))
