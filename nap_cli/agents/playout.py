"""Lets the machine's seats play a game to its end, with no report."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from nap_cli.agents.seats import agent_for, leaves_choices
from nap_cli.agents.simple import Agent, machines_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.seating import seated, seats_of
from nap_cli.errors import Refusal, UsageError
from nap_cli.records.annotations import EMPTY

MOST_ORDERS = 200_000

Watch = Callable[[Applied, Any], None]  # is told each order, and the state after it


class _Watched(Runner):
    watch: Watch | None = None

    def record(self, applied: Applied, after: Any) -> None:
        if self.watch:
            self.watch(applied, after)


def play_to_end(
    position: Position,
    seats: Mapping[str, str],
    random: Callable[[], float],
    thinking: Random | None = None,
    watch: Watch | None = None,
    own: Mapping[str, Agent] = EMPTY,
) -> tuple[Position, int]:
    """The last position, and the last turn in which anyone gave an order.

    `own` has agents for any seats that would be a human's.
    """
    position = seated(position, seats)
    seats = {seat: one.player for seat, one in seats_of(position).items()}
    agents = {seat: agent for seat, player in seats.items() if (agent := agent_for(player))}
    agents |= own
    if humans := [seat for seat in seats if seat not in agents]:
        raise UsageError(f"No human can sit at a simulation. Give {humans[0]} another seat.")
    # The agents have a stream of their own, so that their thinking does not move the dice.
    thinking = thinking or Random(random())
    runner = _Watched(
        UntrackedDice(random), [seat for seat in seats if leaves_choices(seats[seat])]
    )
    runner.watch = watch
    position = last = position.without_draft().settled(runner)
    for _ in range(MOST_ORDERS):
        if position.result:
            return position, position.play.turn(last.state)
        last = position
        position = position.take(machines_order(position, agents[position.seat], thinking), runner)
    raise Refusal(f"The machine has given {MOST_ORDERS:,} orders, and the game goes on.")
