"""Who sits at each side of a led game, and how the machine's seats take their turns."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import Rules
from nap_cli.errors import UsageError
from nap_cli.text.english import quoted
from nap_cli.text.matching import find

HUMAN = "human"

# From the rules, a side's view and its decision to the options that make one whole order.
Agent = Callable[[Rules, Any, Decision, Random], Sequence[Option]]


def random_order(rules: Rules, view: Any, decision: Decision, random: Random) -> list[Option]:
    """Any legal order, taking each step at random."""
    options = [random.choice(decision.options)]
    while callable(step := options[-1].then):
        options.append(random.choice(step().options))
    return options


def doctrine_order(rules: Rules, view: Any, decision: Decision, random: Random) -> list[Option]:
    """Doctrine's first preference."""
    if decision.advice:
        return decision.follow((decision.advice,))
    for path in rules.play.preferences(view, rules.book, decision):
        return decision.follow(path)
    raise UsageError("This game has no doctrine, so that seat must be another.")


_AGENTS: Mapping[str, Agent] = {"random": random_order, "doctrine": doctrine_order}


def agent_for(seat: str) -> Agent | None:
    """The agent in a seat, or None for a human."""
    return _AGENTS.get(read_seat(seat))


def read_seat(typed: str) -> str:
    """A seat in its own spelling."""
    return find(typed, {seat: seat for seat in (HUMAN, *_AGENTS)}, "the seats")


def read_seats(typed: Sequence[str], sides: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each side and its seat, from words such as `allies=doctrine` or `all=random`."""
    for word in (word for text in typed for word in re.split(r"\s*,\s*", text.strip())):
        side, equals, seat = word.partition("=")
        if not equals:
            example = f"{next(iter(sides))}=doctrine"
            raise UsageError(f"Write a seat as SIDE=SEAT, such as {example}, not {quoted(word)}.")
        everyone = side.strip().lower() == "all"
        for key in sides if everyone else [find(side, sides, "this game's sides")]:
            yield key, read_seat(seat)


def machines_order(position: Position, agent: Agent, random: Random) -> Sequence[Option]:
    """The agent's order in a position that has no half-given one."""
    decision = position.first_step
    if len(decision.options) == 1 and not decision.options[0].is_step:
        return decision.options
    return agent(position.rules, position.deciders_view, decision, random)
