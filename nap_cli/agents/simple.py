"""The agents that do not look ahead: random play and doctrine."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Plan
from nap_cli.engine.play.runner import Rules
from nap_cli.errors import UsageError

# From the rules, a side's view and its decision to the options that make one whole order.
Agent = Callable[[Rules, Any, Decision, Random], Sequence[Option]]


def random_order(rules: Rules, view: Any, decision: Decision, random: Random) -> list[Option]:
    """Any legal order, taking each step at random."""
    options = [random.choice(decision.options)]
    while callable(step := options[-1].then):
        options.append(random.choice(step().options))
    return options


def doctrine_plan(rules: Rules, view: Any, decision: Decision, random: Random) -> Plan:
    """Doctrine's first preference, where the seat's random numbers settle what is near equal."""
    if decision.advice:
        return Plan((decision.advice,))
    if plan := rules.play.plan_for_turn(view, rules.book, decision, random):
        return plan
    for path in rules.play.varied_preferences(view, rules.book, decision, random):
        return Plan(path)
    raise UsageError("This game has no doctrine, so that seat must be another.")


def doctrine_order(rules: Rules, view: Any, decision: Decision, random: Random) -> list[Option]:
    """One order by doctrine, with no memory of a plan."""
    return decision.follow(doctrine_plan(rules, view, decision, random).first)


class Planner:
    """An agent that keeps to the plan that it has made, for as long as the plan has a say."""

    def __init__(self, make: Callable[[Rules, Any, Decision, Random], Plan]) -> None:
        self._make, self._plan = make, Plan(())

    def __call__(self, rules: Rules, view: Any, decision: Decision, random: Random) -> list[Option]:
        then = self._plan.then
        plan = (then and then(view, decision)) or self._make(rules, view, decision, random)
        if plan.then:
            self._plan = plan
        return decision.follow(plan.first)


def machines_order(position: Position, agent: Agent, random: Random) -> Sequence[Option]:
    """The agent's order in a position that has no half-given one."""
    decision = position.first_step
    if len(decision.options) == 1 and not decision.options[0].is_step:
        return decision.options
    return agent(position.rules, position.deciders_view, decision, random)
