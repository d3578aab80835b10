"""Carries out one order on a state, as far as its end or its next choice."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from nap_cli.engine.choices import LedOrder, Paused, PlayerInputs
from nap_cli.engine.decision import Advance, Decision
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import execute, facts_or_refusal
from nap_cli.engine.names import by_flag, by_position, takes_many
from nap_cli.engine.order import Order
from nap_cli.engine.play.dice_tape import DiceTape
from nap_cli.engine.play.progress import Pending, with_progress
from nap_cli.engine.play.protocol import Applied, Play
from nap_cli.engine.procedure import Procedure, Scene, modifiers_for
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.records.annotations import EMPTY, leaves_of
from nap_cli.records.dump import saved
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.rulebook import Rulebook

Catalog = Callable[[str], Procedure[Any, Any]]


class Rules(NamedTuple):
    """All that stays the same through a game."""

    play: Play[Any]
    book: Rulebook
    procedure: Catalog  # finds a procedure by its id


class Given(NamedTuple):
    """An order with who gave it, and how far it has got."""

    order: Order
    side: str | None  # None if the rules do it by themselves
    modifiers: Sequence[str] = ()
    forced: bool = False
    fallen: Sequence[str] = ()
    answers: Sequence[str] = ()


class Runner:
    """Runs orders with no report. A subclass explains and records them."""

    def __init__(self, dice: DiceSource, by_doctrine: Collection[str] = ()) -> None:
        self.dice = dice
        self.by_doctrine = by_doctrine  # sides whose choices inside a procedure need no pause

    def referee(self, rules: Rulebook, dice: DiceSource, inputs: PlayerInputs) -> Referee:
        return Referee(rules, dice, inputs)

    def record(
        self, applied: Applied, after: Any, scene: Scene[Any, Any] | None, referee: Referee | None
    ) -> None:
        """Called after each order, whether it ended or stopped at a choice."""

    def advance(self, rules: Rules, state: Any, advance: Advance, side: str | None) -> Any:
        """The state after a step in the order of play."""
        applied = Applied(advance, side, state)
        after = rules.play.after(advance.change(state), rules.book, applied)
        self.record(applied, after, None, None)
        return after

    def run(self, rules: Rules, state: Any, given: Given) -> Any:
        """The state after an order. If a choice stops it, the state with that choice pending."""
        play, order = rules.play, given.order
        procedure = rules.procedure(order.procedure)
        scene = scene_for(procedure, state, order, rules.book)
        scene.forced = given.forced
        side = given.side or play.sides(state)[0]
        owner = partial(play.side_of, state, order)
        led = LedOrder(side, given.answers, owner, self.by_doctrine.__contains__)
        modifiers = modifiers_for(procedure, given.modifiers, rules.book) if given.modifiers else ()
        inputs = PlayerInputs(scene.choices, modifiers, given.forced, resumable=True, led=led)
        tape = DiceTape(self.dice, given.fallen)
        referee = self.referee(rules.book, tape, inputs)
        facts = facts_or_refusal(referee, procedure, scene)
        try:
            outcome, changed = execute(referee, procedure, facts, scene)
        except Paused as paused:
            so_far = given._replace(fallen=tape.lines(), answers=led.answers)
            applied = Applied(order, given.side, state, facts)
            after = with_progress(state, pending=_pending(paused.decision, so_far))
        else:
            applied = Applied(order, given.side, state, facts, outcome)
            after = play.after(state if changed is None else changed, rules.book, applied)
        self.record(applied, after, scene, referee)
        return after


def resumed(pending: Pending, *answers: str) -> Given:
    """The order that is pending, with these answers added."""
    order = Order(pending.procedure or "", pending.names, pending.flags)
    so_far = (*pending.answers, *answers)
    return Given(order, pending.given_by, pending.modifiers, pending.forced, pending.fallen, so_far)


def _pending(decision: Decision, given: Given) -> Pending:
    order = given.order
    return Pending(
        decision.side,
        decision.prompt,
        decision.choice,
        tuple((one.text, one.answer, one.description) for one in decision.options),
        decision.advice,
        given.side,
        order.procedure,
        order.names,
        saved(order.flags),
        tuple(given.modifiers),
        given.forced,
        tuple(given.fallen),
        tuple(given.answers),
    )


@cache
def _slots(procedure: Procedure[Any, Any]) -> tuple[list[tuple[str, bool]], set[str], set[str]]:
    """Its names by position and whether each takes many, its names by flag, and its choices."""
    return (
        [(field.key, takes_many(field)) for field in by_position(procedure)],
        {field.key for field in by_flag(procedure)},
        {choice.name for choice in procedure.choices},
    )


def scene_for(
    procedure: Procedure[Any, Any], state: Any, order: Order, rules: Rulebook
) -> Scene[Any, Any]:
    """The scene of an order, whose names are ids already."""
    positions, name_flags, choice_names = _slots(procedure)
    names: dict[str, Any] = {
        key: order.names[at:] if many else order.names[at]
        for at, (key, many) in enumerate(positions[: len(order.names)])
    }
    choices, facts = {}, {}
    try:
        for key, value in order.flags.items():
            if key in name_flags:
                names[key] = value
            elif key in choice_names:
                answers = value if isinstance(value, tuple | list) else [value]
                choices[key] = [str(answer) for answer in answers]
            else:
                facts[key] = read(leaves_of(procedure.facts)[key].annotation, value, rules.words)
        named = read(procedure.names, names) if procedure.names else None
    except (Invalid, KeyError) as fault:
        raise FactError(f"{order} cannot be read: {fault}") from None
    return Scene(state, named, rules, facts or EMPTY, choices or EMPTY)
