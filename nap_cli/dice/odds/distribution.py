"""Exact odds of a dice expression: whole numbers of ways over one denominator."""

from math import lcm
from typing import NamedTuple

from nap_cli.dice.odds.cost import Budget, Plan, Weights
from nap_cli.dice.odds.operators import combined
from nap_cli.dice.odds.pools import planned_pool
from nap_cli.dice.odds.sums import added, certain, mixed
from nap_cli.dice.syntax import DIVISIONS, Dice, Explode, Expression, Node, error_at

RARITY = 1_000_000
"""Explosions are followed until less than one in this many is left."""


class Distribution(NamedTuple):
    weights: dict[int, int]
    """The ways to make each possible total, lowest first."""
    denominator: int
    remainder: int
    """The weight left out, which only exploding dice have."""


def distribution(expression: Expression) -> Distribution:
    """The odds of every total. The whole cost is estimated first, and may raise TooCostly."""
    planner = _Planner(expression)
    plan = planner.plan(expression.root)
    # Whoever asked will go on to reduce and print a fraction for each total.
    size, bits = plan.shape.size, planner.denominator.bit_length()
    planner.budget.reserve(size * (5e-6 + 5e-9 * bits + 6e-12 * bits**2), 4 * size, 3 * bits)
    weights = dict(sorted(plan.run().items()))
    return Distribution(weights, planner.denominator, planner.denominator - sum(weights.values()))


class _Planner:
    def __init__(self, expression: Expression) -> None:
        self.text = expression.text
        self.budget = Budget()
        self.denominator = 1
        # The exploding pools share what may be left out.
        self.rarity = RARITY * sum(
            isinstance(modifier, Explode)
            for term in expression.terms
            for modifier in term.modifiers
        )

    def plan(self, node: Node) -> Plan:
        if isinstance(node, int):
            return certain(node)
        if isinstance(node, Dice) and node.rolled_number:
            return self.pool_of_rolled_size(node, node.rolled_number)
        if isinstance(node, Dice):
            plan, denominator = planned_pool(node, self.rarity, self.budget)
            self.denominator *= denominator
            return plan
        first = self.plan(node.first)
        # Each step reads the one before from here, so that a long chain runs as a loop.
        so_far: list[Weights] = []
        shape, steps = first.shape, []
        for operator, operand, place in node.steps:
            right = self.plan(operand)
            if operator in DIVISIONS:
                right = self.divisor(right, place)
            steps.append(combined(operator, Plan(shape, so_far.pop), right, self.budget))
            shape = steps[-1].shape

        def run() -> Weights:
            for step in (first, *steps):
                so_far.append(step.run())
            return so_far.pop()

        return Plan(shape, run)

    def pool_of_rolled_size(self, term: Dice, number: Node) -> Plan:
        before = self.budget.seconds
        sizes = self.plan(number)
        self.budget.spend(self.budget.seconds - before + sizes.shape.size * 1e-4)
        pools = [
            (*planned_pool(term._replace(number=size), self.rarity, self.budget), ways)
            for size, ways in sizes.run().items()
        ]
        whole = lcm(*(denominator for _, denominator, _ in pools))
        self.denominator *= whole
        cases = [
            added(plan, certain(0, ways * (whole // denominator)), self.budget)
            for plan, denominator, ways in pools
        ]
        return mixed(cases, self.budget)

    def divisor(self, plan: Plan, place: int) -> Plan:
        def run() -> Weights:
            weights = plan.run()
            if 0 in weights:
                message = "This can come to zero, and nothing can be divided by zero."
                raise error_at(self.text, place, message)
            return weights

        return Plan(plan.shape, run)
