"""A led game at one moment: its decision or its result, and the position after an order."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nap_cli.engine.cached import cached_property
from nap_cli.engine.choices import answer_option
from nap_cli.engine.decision import Advance, Answer, Decision, Option, OrderSteps
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.facts import ResolvedFacts
from nap_cli.engine.names import missing_names
from nap_cli.engine.order import Order
from nap_cli.engine.play.progress import GameResult, Pending, with_progress
from nap_cli.engine.play.runner import Given, Rules, Runner, resumed
from nap_cli.errors import NapError, Refusal

BEGIN = "begin"
_MOST_AUTOMATIC = 10_000


class Position:
    """Immutable, so search may keep as many as it likes."""

    def __init__(self, rules: Rules, state: Any, stopped: ResolvedFacts | None = None) -> None:
        self.rules, self.play, self.state = rules, rules.play, state
        self._stopped = stopped  # the facts of the pending order, if it led straight here

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what it has worked out, which holds functions."""
        return Position, (self.rules, self.state)

    @classmethod
    def led(cls, rules: Rules, state: Any) -> "Position":
        """The position of a state, which begins to be led if it is not yet."""
        if state.play is None:
            state = rules.play.begin(state, rules.book)
        elif state.play.pending and not getattr(state, "view_of", None):
            state = with_progress(state, pending=_still_pending(rules, state))
        return cls(rules, state)

    @property
    def sides(self) -> Sequence[str]:
        return self.play.sides(self.state)

    @property
    def result(self) -> GameResult | None:
        return self.play.result(self.state, self.rules.book)

    @cached_property
    def automatic(self) -> Order | Advance | None:
        """What the rules must still do before anyone decides."""
        if self.state.play.pending or self.result:
            return None
        return self.play.automatic(self.state, self.rules.book)

    @cached_property
    def side(self) -> str:
        """The side that must decide. The game must not be over."""
        if pending := self.state.play.pending:
            return str(pending.side)
        if not self.automatic and self.play.hides(self.state):
            return self.play.deciding_side(self.state, self.rules.book)
        return self.first_step.side

    @cached_property
    def seat(self) -> str:
        """The nation that must decide if it has a seat of its own, and else the side."""
        if pending := self.state.play.pending:
            return str(pending.seat or pending.side)
        if not self.automatic and self.play.hides(self.state):
            return self.play.deciding_seat(self.state, self.rules.book)
        return self.first_step.seat or self.first_step.side

    def side_name(self, side: str) -> str:
        """A side or a seat as the subject of a sentence."""
        return self.play.side_name(self.state, side)

    def view(self, side: str) -> Any:
        """The state as a side or a seat sees it."""
        return self.play.seen_by(self.state, side)

    @cached_property
    def deciders_view(self) -> Any:
        """The state as the side that must decide sees it, as far as any rule reads it."""
        return self.view(self.seat) if self.play.hides(self.state) else self.state

    @cached_property
    def first_step(self) -> Decision:
        """The decision, before any step of an order was taken. The game must not be over."""
        if pending := self.state.play.pending:
            return _asked(pending)
        if self.automatic:
            begin = Option(BEGIN, Advance(self.play.rule, "", lambda state: state), "Play begins")
            seat = self.play.playing(self.state)[0]
            side = self.play.side_of_seat(self.state, seat)
            return Decision(side, "The dice or cards come first.", [begin], BEGIN, seat=seat)
        # Worked out from the side's view, so that the list of orders cannot tell it a secret.
        return self.play.decision(self.deciders_view, self.rules.book)

    @cached_property
    def decision(self) -> Decision | None:
        """The decision now, or None if the game is over."""
        if self.result:
            return None
        decision = self.first_step.paged()
        for text in self.state.play.draft:
            step = decision.option(text)
            if step is None or not callable(step.then):  # the game was edited by hand
                return self.first_step.paged()
            decision = step.then().paged()
        return decision

    def without_draft(self) -> "Position":
        """The position before the steps of a half-given order."""
        return self._drafted(()) if self.state.play.draft else self

    def take(self, options: Sequence[Option], runner: Runner) -> "Position":
        """The position after these options: any steps, and then perhaps a whole order."""
        assert self.decision
        then = options[-1].then
        if callable(then):
            return self.stepped(options)
        if self.automatic:
            return self.settled(runner)
        rules, side, pending = self.rules, self.decision.side, self.state.play.pending
        state = self.state
        if pending or state.play.draft:
            state = with_progress(state, pending=None, draft=())
        if isinstance(then, Answer):
            state = runner.run(rules, state, resumed(pending, then.id, resolved=self._stopped))
        elif isinstance(then, Advance):
            state = runner.advance(rules, state, then, side)
        else:
            state = runner.run(rules, state, Given(then, self.seat))
        return Position(rules, state, runner.stopped).settled(runner)

    def stepped(self, steps: Sequence[Option]) -> "Position":
        """The position after these steps towards an order, which roll nothing."""
        then = steps[-1].then
        assert callable(then)
        drafted = self._drafted((*self.state.play.draft, *[one.text for one in steps]))
        drafted.decision = then().paged()
        return drafted

    def settled(self, runner: Runner) -> "Position":
        """The position once the rules have done all that they do by themselves."""
        position = self
        for _ in range(_MOST_AUTOMATIC):
            if not position.automatic:
                return position
            position = position._after_automatic(runner)
        raise Refusal("The rules go round and round here, and never come to a decision.")

    def settled_without_dice(self) -> "Position":
        """As `settled`, but only as far as the first die or card."""
        position, runner = self, Runner(DiceSource(no_randomness))
        with suppress(NothingRolled):
            for _ in range(_MOST_AUTOMATIC):
                if not position.automatic:
                    break
                position = position._after_automatic(runner)
        return position

    def _after_automatic(self, runner: Runner) -> "Position":
        due, rules = self.automatic, self.rules
        if isinstance(due, Advance):
            return Position(rules, runner.advance(rules, self.state, due, None))
        assert due
        state = runner.run(rules, self.state, Given(due, None))
        return Position(rules, state, runner.stopped)

    def _drafted(self, draft: OrderSteps) -> "Position":
        position = Position(self.rules, with_progress(self.state, draft=draft))
        position.first_step, position.automatic = self.first_step, None
        return position


def _still_pending(rules: Rules, state: Any) -> Pending | None:
    """The waiting order's question as it stands now. An edit may have made the order impossible."""
    pending: Pending = state.play.pending
    runner, before = Runner(DiceSource(no_randomness)), with_progress(state, pending=None)
    try:
        with suppress(NothingRolled):
            given = resumed(pending)
            if missing_names(rules.procedure(given.order.procedure), before, given.order):
                return None
            pending = runner.run(rules, before, given).play.pending or pending
    except NapError:
        return None
    seats = (*rules.play.sides(state), *state.play.seats)
    return pending if (pending.seat or pending.side) in seats and _asked(pending).options else None


def _asked(pending: Pending) -> Decision:
    options = [answer_option(*option) for option in pending.options if len(option) == 3]
    seat = pending.seat or ""
    return Decision(pending.side, pending.prompt, options, pending.advice, pending.choice, seat)
