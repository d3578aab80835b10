"""One command's worth of a led game: an order, and the machine's orders in answer."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from nap_cli.agents.playout import MOST_ORDERS
from nap_cli.agents.seats import (
    DOCTRINE,
    HUMAN,
    agent_for,
    doctrine_order,
    leaves_choices,
    machines_order,
)
from nap_cli.engine.decision import Option, OrderSteps, order_text
from nap_cli.engine.order import Order
from nap_cli.engine.play.dice_tape import DiceTape
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import LED, Given
from nap_cli.errors import Refusal
from nap_cli.records.dump import Json, saved
from nap_cli.rulings.context import RulingInProgress
from nap_cli.rulings.report import ReportingRunner, Ruling


class LedCommand:
    """Applies orders in turn, and keeps what the report, the journal and replay need."""

    def __init__(
        self, base: str, position: Position, in_progress: RulingInProgress, *, why: bool = False
    ) -> None:
        self.position, self.seats = position, dict(position.state.play.seats)
        by_doctrine = [seat for seat, player in self.seats.items() if leaves_choices(player)]
        self.runner = ReportingRunner(base, in_progress, LED, by_doctrine, why=why)
        self.runner.dice = self.dice = DiceTape(in_progress.dice)
        self.orders: list[Json] = []

    def stop(self) -> None:
        """Report the ruling under way as far as it has got."""
        if self.runner.in_progress.referee:
            self.runner.rulings.append(Ruling(self.runner.unfinished(), self.state, self.state))

    def settle(self) -> None:
        """Let the rules do what they do by themselves."""
        self.position = self.position.settled(self.runner)

    def give(self, path: OrderSteps, player: str = HUMAN) -> None:
        """Give an order, or some steps of one, by the texts from its first step."""
        start = self.position.without_draft()
        self._take(start, start.first_step.follow(path), player)

    def command(self, order: Order, modifiers: Sequence[str], force: bool) -> None:
        """Give an order that was typed as a procedure's command."""
        start = self.position.without_draft()
        given = Given(order, start.seat, modifiers, force)
        whole = {"names": list(order.names), "flags": saved(order.flags), "force": force}
        self.orders.append(
            {"side": start.seat, "procedure": order.procedure, "modifiers": [*modifiers], **whole}
        )
        self.runner.next_is(str(order).removeprefix("nap "), start.seat, HUMAN)
        self.position = Position(start.rules, self.runner.run(start.rules, start.state, given))
        self.settle()

    def repeat(self, recorded: Json) -> None:
        """Give an order as the journal has it."""
        if "procedure" in recorded:
            order = Order(recorded["procedure"], tuple(recorded["names"]), recorded["flags"])
            self.command(order, recorded["modifiers"], recorded["force"])
        else:
            self.give(tuple(recorded["path"]), recorded["seat"])

    def leave_to_doctrine(self, seat: str, *, just_choices: bool = False) -> None:
        """Let doctrine give this seat's order, and answer its choices in that order."""
        while not self.position.result and self.position.seat == seat:
            if just_choices and not self.position.state.play.pending:
                return
            start, just_choices = self.position.without_draft(), True
            self._take(start, machines_order(start, doctrine_order, Random(0)), DOCTRINE)

    def let_machines_play(self, random: Callable[[], Random]) -> None:
        """Play the machine's seats until a human must decide."""
        for _ in range(MOST_ORDERS):
            if self.position.result:
                return
            player = self.seats.get(self.position.seat, HUMAN)
            if (agent := agent_for(player)) is None:
                return
            self.runner.in_progress.dice.stop_typing_if_done()
            start = self.position.without_draft()
            self._take(start, machines_order(start, agent, random()), player)
        raise Refusal(f"The machine has given {MOST_ORDERS:,} orders, and the game goes on.")

    def _take(self, start: Position, options: Sequence[Option], player: str) -> None:
        path = [option.text for option in options]
        self.orders.append({"side": start.seat, "seat": player, "path": path})
        self.runner.next_is(order_text(options), start.seat, player)
        self.position = start.take(options, self.runner) if options else start

    @property
    def state(self) -> Any:
        return self.position.state
