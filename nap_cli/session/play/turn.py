"""One command's worth of a led game: an order, and those that machines and sheets answer with."""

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
from nap_cli.engine.play.progress import Sheet, with_sheet
from nap_cli.engine.play.runner import LED, Given
from nap_cli.engine.play.sheets.answers import ByDoctrine, Failed, sheets_answer
from nap_cli.engine.play.sheets.progress import with_lines
from nap_cli.engine.play.typed_orders import next_answer
from nap_cli.engine.typed_answers import TypedAnswers
from nap_cli.errors import Refusal
from nap_cli.records.dump import Json, saved
from nap_cli.rulings.context import RulingInProgress
from nap_cli.rulings.report import ReportingRunner, Ruling

SHEET = "sheet"  # in place of a player, for all that a sheet orders, so that none can tell how
_MOST_FROM_SHEETS = 2_000  # in one command: a standing order may stay legal for ever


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
        self.written_by: str | None = None  # the seat that gave a sheet or a standing order
        self.uses_sheets = in_progress.kept  # else a dry run could read the other seats' sheets
        self._from_sheets = 0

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

    def answer(self, answers: TypedAnswers) -> None:
        """Give these answers, one question after another, for as long as one is legal."""
        asked = self.position
        while option := next_answer(self.position, asked, answers):
            self.give((option.text,))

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

    def put_sheet(self, seat: str, sheet: Sheet | None) -> None:
        """Keep this as the seat's sheet, in place of any other."""
        self.written_by = seat
        self._become(with_sheet(self.state, seat, sheet))

    def pass_over_failed_line(self, instead: str) -> None:
        """A player whose line has failed gives another order, which takes its place."""
        if isinstance(failed := sheets_answer(self.position.without_draft()), Failed):
            self._mark([failed.line], fate="dropped", why=failed.why, instead=instead)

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

    def play_on(self, random: Callable[[], Random], typing: str | None = None) -> None:
        """Let the machine's seats and the sheets play, until a seat with no answer must decide.

        The sheet of a seat that is still `typing` its orders waits for them.
        """
        agents = {seat: agent_for(player) for seat, player in self.seats.items()}
        for _ in range(MOST_ORDERS):
            if self.position.result:
                return
            player = self.seats.get(self.position.seat, HUMAN)
            if agent := agents.get(self.position.seat):
                self.runner.in_progress.dice.stop_typing_if_done()
                start = self.position.without_draft()
                self._take(start, machines_order(start, agent, random()), player)
            elif self.position.seat == typing or not self._follow_sheet(random):
                return
        raise Refusal(f"The machine has given {MOST_ORDERS:,} orders, and the game goes on.")

    def _follow_sheet(self, random: Callable[[], Random]) -> bool:
        """Give the next order of the deciding seat's sheet. False if it has none."""
        may_go_on = self.uses_sheets and self._from_sheets < _MOST_FROM_SHEETS
        if not may_go_on or (answer := sheets_answer(self.position)) is None:
            return False
        if isinstance(answer, Failed):
            if drops := self.state.play.sheets[self.position.seat].else_doctrine:
                self._mark([answer.line], fate="dropped", why=answer.why)
            return bool(drops)
        if isinstance(answer, ByDoctrine):
            options = machines_order(self.position, doctrine_order, random())
            if answer.line is not None:
                self._mark([answer.line], instead=order_text(options))
        else:
            options = answer.options
            self._mark(answer.lines, fate="given")
        self._from_sheets += 1
        self.runner.in_progress.dice.stop_typing_if_done()
        self._take(self.position, options, SHEET)
        return True

    def _mark(self, lines: Sequence[int], **fields: Any) -> None:
        if lines:
            self._become(with_lines(self.position, self.position.seat, lines, **fields))

    def _become(self, state: Any) -> None:
        self.position = Position(self.position.rules, state)

    def _take(self, start: Position, options: Sequence[Option], player: str) -> None:
        path = [option.text for option in options]
        self.orders.append({"side": start.seat, "seat": player, "path": path})
        self.runner.next_is(order_text(options), start.seat, player)
        self.position = start.take(options, self.runner) if options else start

    @property
    def state(self) -> Any:
        return self.position.state
