"""Monte Carlo tree search, which knows a game only through its `Play`.

The root halves its candidates round by round, and tries each with the same dice and the same
guesses at what is hidden, so that luck cancels out between them. Below the root a tree grows by
UCB1, and widens to doctrine's later preferences as its visits mount. Past the tree, doctrine plays.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil, fsum, isqrt, log, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any

from nap_cli.agents.simple import random_order
from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Plan
from nap_cli.engine.play.runner import Rules, Runner

MOST_EFFORT = 1_000_000

_MOST_WIDTH = 16
_FEWEST_PLAYOUTS = 3  # for each candidate
_VISITS_TO_WIDEN = 12
_EXPLORATION = 0.25
_LONGEST_PLAYOUT = 20_000


class _Node:
    """An order in the tree, with its value to the side that gave it."""

    __slots__ = ("children", "total", "visits")

    def __init__(self) -> None:
        self.visits, self.total = 0, 0.0
        self.children: dict[tuple[str, OrderSteps], _Node] = {}

    def bound(self, parents_visits: int) -> float:
        if not self.visits:
            return float("inf")
        return self.total / self.visits + _EXPLORATION * sqrt(log(parents_visits) / self.visits)


class Luck(Random):
    """A playout's dice. An order has the same luck in each line of play, whenever it is given."""

    def __init__(self, seed: str) -> None:
        super().__init__(0)
        self._seed, self._given = seed, Counter[str]()

    def turn_to(self, side: str, options: Sequence[Option]) -> None:
        key = f"{side} {options[0].text}"
        self._given[key] += 1
        self.seed(f"{self._seed} {key} {self._given[key]}")


class Candidate:
    """An order at the root, and its value in each playout. Equal indexes had equal luck."""

    def __init__(self, options: Sequence[Option], plan: Plan | None = None) -> None:
        self.options, self.values, self.tree = options, list[float](), _Node()
        self.plan = plan or Plan(tuple(option.text for option in options))

    @property
    def mean(self) -> float:
        return fmean(self.values)

    def lead_over(self, other: "Candidate") -> tuple[float, float]:
        """By how much it did better in the same playouts, and that figure's standard error."""
        gains = [mine - theirs for mine, theirs in zip(self.values, other.values, strict=False)]
        lead = fmean(gains)
        spread = fsum((gain - lead) ** 2 for gain in gains) / max(1, len(gains) - 1)
        return lead, sqrt(spread / len(gains))


class Search:
    """The playouts for one decision. It is handed a side's view, never the game."""

    def __init__(
        self, rules: Rules, view: Any, decision: Decision, random: Random, to_the_end: bool = False
    ) -> None:
        self.rules, self.view, self.decision, self.random = rules, view, decision, random
        self.to_the_end = to_the_end
        self.has_estimated, self.orders_given = False, 0
        self._seed, self._root = random.random(), Position(rules, view)
        self._starts: dict[int, Position] = {}

    def candidates(self, effort: int) -> list[Candidate]:
        """Doctrine's first plans, or random orders if it has none."""
        width = self._width(effort)
        return self._planned(width) or self._filled([], width)

    def orders_to_advise(self, effort: int) -> list[Candidate]:
        """Doctrine's plans that begin differently, then its other orders, and then random ones."""
        width, found = self._width(effort), dict[OrderSteps, Candidate]()
        for candidate in self._planned(width):
            found.setdefault(candidate.plan.first, candidate)
        for path in _preferences(self.rules, self.view, self.decision, width):
            if len(found) < width and path not in found:
                found[path] = Candidate(self.decision.follow(path))
        return self._filled(list(found.values()), width)

    def _width(self, effort: int) -> int:
        """How many candidates so many playouts can tell apart."""
        width = max(self.rules.play.width, min(_MOST_WIDTH, isqrt(effort) // 2))
        return max(2, min(width, effort // _FEWEST_PLAYOUTS))

    def _filled(self, candidates: list[Candidate], width: int) -> list[Candidate]:
        found = {candidate.plan.first: candidate for candidate in candidates}
        for candidate in map(Candidate, self._other_orders(width)):
            if len(found) < width:
                found.setdefault(candidate.plan.first, candidate)
        return list(found.values())

    def _planned(self, most: int) -> list[Candidate]:
        rules, decision = self.rules, self.decision
        plans = dict.fromkeys([Plan((decision.advice,))] if decision.advice else [])
        if not self.view.play.pending:
            offered = rules.play.plans(self.view, rules.book, decision, self.random)
            for plan in islice(offered, 4 * most):
                plans.setdefault(plan)
                if len(plans) >= most:
                    break
        return [Candidate(decision.follow(plan.first), plan) for plan in plans]

    def weigh(self, candidates: Sequence[Candidate], effort: int, keep: int = 1) -> list[Candidate]:
        """Share out the playouts. Gives the first candidate and the best `keep` of the others."""
        first, *others = candidates
        rounds = 1 + max(0, ceil(log2(max(1, len(others)) / keep)))
        for left in range(rounds, 0, -1):
            each = max(1, effort // left // (1 + len(others)))
            effort -= each * (1 + len(others))
            for candidate in first, *others:
                for _ in range(each):
                    number = len(candidate.values)
                    value = self._playout(candidate, number, candidate.tree, self.to_the_end)
                    candidate.values.append(value - candidate.plan.doubt * (0 < value < 1))
            others.sort(key=lambda candidate: -candidate.mean)
            if left > 1:
                others = others[: max(keep, ceil(len(others) / 2))]
        return [first, *others]

    def play_out(self, candidate: Candidate, number: int) -> float:
        """The value of one game played to its end by doctrine, with luck that `weigh` never met."""
        return self._playout(candidate, -1 - number, None, to_the_end=True)

    def _other_orders(self, width: int) -> Iterator[list[Option]]:
        whole = [option for option in self.decision.options if not option.is_step]
        if len(whole) == len(self.decision.options):
            yield from ([option] for option in self.random.sample(whole, len(whole)))
        else:
            for _ in range(3 * width):
                yield random_order(self.rules, self.view, self.decision, self.random)

    def _start(self, number: int) -> Position:
        """The game of this playout: the view, with a guess at whatever it hides."""
        if number not in self._starts:
            guessing = Random(f"{self._seed} {number}")
            state = self.rules.play.sample_hidden(self.view, self.rules.book, guessing)
            if state is self.view:
                return self._root
            self._starts[number] = Position(self.rules, state)
        return self._starts[number]

    def _playout(
        self, first: Candidate, number: int, node: _Node | None, to_the_end: bool
    ) -> float:
        start, luck = self._start(number), Luck(f"{self._seed} {number}")
        runner = Runner(UntrackedDice(luck.random), (*start.sides, *start.state.play.seats))
        luck.turn_to(self.decision.side, first.options)
        position, orders = start.take(first.options, runner), 1
        plans = {self.decision.side: first.plan}
        visited = [(self.decision.side, node)] if node else []
        while (values := self._values(start, position, orders, to_the_end)) is None:
            decision, view = position.first_step, position.deciders_view
            width = isqrt(node.visits // _VISITS_TO_WIDEN) + 1 if node else 1
            if len(decision.options) == 1 and not decision.options[0].is_step:
                options = list(decision.options)
            elif plan := self._planned_order(plans.get(decision.side), view, decision):
                options, plans[decision.side] = decision.follow(plan.first), plan
            elif paths := _preferences(self.rules, view, decision, width):
                if node:
                    path, node = _descend(node, decision.side, paths)
                    visited.append((decision.side, node))
                    node = node if node.visits else None
                    paths = [path]
                options = decision.follow(paths[0])
            else:
                options = random_order(self.rules, view, decision, luck)
            luck.turn_to(decision.side, options)
            position, orders = position.take(options, runner), orders + 1
        self.orders_given += orders
        for side, passed in visited:
            passed.visits += 1
            passed.total += values.get(side, 0.0)
        return values.get(self.decision.side, 0.0)

    def _planned_order(self, plan: Plan | None, view: Any, decision: Decision) -> Plan | None:
        """The side's next order by the plan that it has, or else by a new one of doctrine's."""
        rest = plan and plan.then and plan.then(view, decision)
        return rest or self.rules.play.plan_for_turn(view, self.rules.book, decision, None)

    def _values(
        self, start: Position, position: Position, orders: int, to_the_end: bool
    ) -> dict[str, float] | None:
        """What the position is worth to each side, or None if the playout must go on."""
        play, state = self.rules.play, position.state
        is_guess = start is not self._root and not to_the_end
        if position.result and is_guess and (value := play.value_of_guess(state, self.rules.book)):
            return dict(value)
        if (result := position.result) and result.winner:
            return {result.winner: 1.0}
        if result or orders > _LONGEST_PLAYOUT:
            return dict.fromkeys(position.sides, 1 / len(position.sides))
        if to_the_end or not play.stops_playout(start.state, state, orders):
            return None
        estimate = play.estimate(state, self.rules.book)
        self.has_estimated |= estimate is not None
        return None if estimate is None else dict(estimate)


def _preferences(rules: Rules, view: Any, decision: Decision, most: int) -> list[OrderSteps]:
    """Doctrine's first orders, each once."""
    paths: dict[OrderSteps, None] = {(decision.advice,): None} if decision.advice else {}
    if len(paths) < most and not view.play.pending:
        for path in islice(rules.play.preferences(view, rules.book, decision), 4 * most):
            paths[path] = None
            if len(paths) == most:
                break
    return list(paths)


def _descend(node: _Node, side: str, paths: Sequence[OrderSteps]) -> tuple[OrderSteps, _Node]:
    children = [(path, node.children.setdefault((side, path), _Node())) for path in paths]
    return max(children, key=lambda child: child[1].bound(node.visits + 1))


def can_look_ahead(view: Any) -> bool:
    """Under fog, a side is not shown the dice of a ruling that waits for it, so cannot go on."""
    return not view.play.pending or bool(view.play.pending.procedure)


def search_plan(
    rules: Rules, view: Any, decision: Decision, random: Random, effort: int | None = None
) -> Plan:
    """Doctrine's plan, unless another does clearly better in the playouts."""
    if decision.advice and not can_look_ahead(view):
        return Plan((decision.advice,))
    search, effort = Search(rules, view, decision, random), effort or rules.play.effort
    candidates = search.candidates(effort)
    if len(candidates) == 1:
        return candidates[0].plan
    first, best, *_ = search.weigh(candidates, effort)
    lead, error = best.lead_over(first)
    return best.plan if lead > rules.play.clear_lead * error else first.plan
