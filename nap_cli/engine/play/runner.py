"""The one runner. It carries out a ruling or an order, as far as its end or its next choice."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from nap_cli.engine.choices import LedOrder, Paused, PlayerInputs
from nap_cli.engine.decision import Advance, Decision
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import execute
from nap_cli.engine.facts import ResolvedFacts, resolve_facts, scene_for
from nap_cli.engine.order import Order
from nap_cli.engine.play.dice_tape import DiceTape
from nap_cli.engine.play.progress import Pending, with_progress
from nap_cli.engine.play.protocol import Applied, Play
from nap_cli.engine.procedure import Procedure, modifiers_for
from nap_cli.engine.referee.base import Referee
from nap_cli.records.dump import saved
from nap_cli.rulebook.rulebook import Rulebook

Catalog = Callable[[str], Procedure[Any, Any]]

# Where nap leads, a choice pauses, so nobody is prompted.
LED = PlayerInputs(resumable=True)


class Rules(NamedTuple):
    """All that stays the same through a game."""

    play: Play[Any]
    book: Rulebook
    procedure: Catalog  # finds a procedure by its id


class Given(NamedTuple):
    """An order with who gave it, and how far it has got."""

    order: Order
    seat: str | None  # None if the rules do it by themselves
    modifiers: Sequence[str] = ()
    forced: bool = False
    fallen: Sequence[str] = ()
    answers: Sequence[str] = ()
    resolved: ResolvedFacts | None = None  # its facts, if it has just stopped in this same state


class Runner:
    """Runs orders with no report. A subclass explains and records them."""

    def __init__(
        self,
        dice: DiceSource,
        by_doctrine: Collection[str] = (),
        players: PlayerInputs = LED,
    ) -> None:
        self.dice = dice
        self.by_doctrine = by_doctrine  # seats whose choices inside a procedure need no pause
        self.players = players  # who is at the keyboard, and how to ask them
        self.stopped: ResolvedFacts | None = None  # of the latest order, if a choice stopped it

    def referee(self, resolved: ResolvedFacts, dice: DiceSource) -> Referee:
        """The referee of one order."""
        return Referee(resolved.rules, dice, resolved.inputs)

    def record(self, applied: Applied, after: Any) -> None:
        """Called after each order, whether it ended or stopped at a choice."""

    def advance(self, rules: Rules, state: Any, advance: Advance, side: str | None) -> Any:
        """The state after a step in the order of play."""
        applied, self.stopped = Applied(advance, side, state), None
        after = rules.play.after(advance.change(state), rules.book, applied)
        self.record(applied, after)
        return after

    def run(self, rules: Rules, state: Any, given: Given) -> Any:
        """The state after an order. If a choice stops it, the state with that choice pending.

        With no state, the order's flags are its facts.
        """
        play, order = rules.play, given.order
        procedure, dice, led = rules.procedure(order.procedure), self.dice, None
        side = given.seat and play.side_of_seat(state, given.seat)
        if play.leads:
            led = LedOrder(
                given.seat or play.playing(state)[0],
                given.answers,
                partial(play.seat_of, state, order),
                self.by_doctrine.__contains__,
                partial(play.side_of, state, order),
            )
            dice = DiceTape(dice, given.fallen)
        resolved = prepare(procedure, state, given, rules.book, self.players, led)
        facts, self.stopped = resolved.facts, None
        try:
            outcome, changed = execute(
                self.referee(resolved, dice), procedure, facts, resolved.scene
            )
        except Paused as paused:
            assert led and isinstance(dice, DiceTape)
            so_far = given._replace(fallen=dice.lines(), answers=led.answers)
            applied, asked = Applied(order, side, state, facts), paused.decision
            waits = _pending(asked, play.side_of_seat(state, asked.side), so_far)
            after, self.stopped = with_progress(state, pending=waits), resolved
        else:
            applied = Applied(order, side, state, facts, outcome)
            after = play.after(state if changed is None else changed, rules.book, applied)
        self.record(applied, after)
        return after


def prepare(
    procedure: Procedure[Any, Any],
    state: Any,
    given: Given,
    rules: Rulebook,
    players: PlayerInputs,
    led: LedOrder | None = None,
) -> ResolvedFacts:
    """An order's facts and inputs, ready to be ruled once, or many times for its odds."""
    if (earlier := given.resolved) and earlier.scene:
        return earlier._replace(inputs=earlier.inputs._replace(led=led), scene=earlier.scene.anew())
    scene = scene_for(procedure, state, given.order, rules, players.spell)
    scene.forced = given.forced
    inputs = PlayerInputs(
        scene.choices,
        modifiers_for(procedure, given.modifiers, rules) if given.modifiers else (),
        given.forced,
        players.auto,
        players.ask,
        players.resumable,
        players.side,
        led,
        players.spell,
    )
    return resolve_facts(procedure, scene, inputs)


def resumed(pending: Pending, *answers: str, resolved: ResolvedFacts | None = None) -> Given:
    """The order that is pending, with these answers added."""
    order = Order(pending.procedure or "", pending.names, pending.flags)
    so_far = (*pending.answers, *answers)
    return Given(
        order, pending.given_by, pending.modifiers, pending.forced, pending.fallen, so_far, resolved
    )


def _pending(decision: Decision, side: str, given: Given) -> Pending:
    """A referee puts its question to a seat, which may not be this side's own."""
    order = given.order
    return Pending(
        side,
        decision.prompt,
        decision.choice,
        tuple([(one.text, one.answer, one.description) for one in decision.options]),
        decision.advice,
        given.seat,
        order.procedure,
        order.names,
        saved(order.flags) if order.flags else {},
        tuple(given.modifiers),
        given.forced,
        tuple(given.fallen),
        tuple(given.answers),
        None if decision.side == side else decision.side,
    )
