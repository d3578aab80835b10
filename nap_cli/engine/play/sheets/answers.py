"""What the deciding seat's sheet has to say at a position. It gives no order itself."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import Sheet, SheetLine
from nap_cli.engine.play.sheet_terms import ANSWER, Phase
from nap_cli.engine.play.typed_orders import options_meant, why_illegal
from nap_cli.errors import UsageError

_DONE = "done"  # ends an order of several steps, wherever one may end early


class FromSheet(NamedTuple):
    """A whole order, and the lines that it uses up. A standing order uses none."""

    options: Sequence[Option]
    lines: Sequence[int] = ()  # by their places in the sheet


class Failed(NamedTuple):
    """The next line of this phase cannot be given."""

    line: int
    why: str


class ByDoctrine(NamedTuple):
    """`else doctrine` holds here, perhaps in place of a line that was dropped."""

    line: int | None = None


def sheets_answer(position: Position) -> FromSheet | Failed | ByDoctrine | None:
    """None if the game must wait for the player, who is also left to finish a half-given order."""
    led, play = position.state.play, position.play
    if not led.sheets or led.draft or position.result or position.automatic:
        return None
    sheet: Sheet | None = led.sheets.get(position.seat)
    if sheet is None or sheet.sealed:
        return None
    phase, turn = own_phase(position), play.turn(position.state)
    is_spent = sheet.turn is not None and sheet.turn < turn
    if phase and is_spent:
        return None
    if not is_spent and (answer := _by_line(position, sheet, phase)):
        return answer
    orders = list(sheet.always)
    if phase and (sheet.turn == turn or any(line.phase == phase.name for line in sheet.lines)):
        orders.append(phase.end)
    elif phase:  # the rest of a turn for which the seat has written nothing
        sheet = Sheet()
    if options := next(filter(None, (whole_order(position, one) for one in orders)), None):
        return FromSheet(options)
    if not sheet.else_doctrine or play.sheets.needs_player(position.state, position.rules.book):
        return None
    hand_over = position.first_step.option(play.sheets.hand_over)
    return FromSheet([hand_over]) if hand_over else ByDoctrine()


def own_phase(position: Position) -> Phase | None:
    """The phase of its own turn that the deciding seat is in."""
    if position.state.play.pending:
        return None
    return position.play.sheets.own_phase(position.state, position.rules.book)


def whole_order(position: Position, text: str) -> list[Option] | None:
    """The legal order that the text means, if it means just one, and all of it."""
    with suppress(UsageError):
        options = _steps(position, position.first_step.paged(), text)
        return options if options and not options[-1].is_step else None
    return None


def _steps(position: Position, decision: Decision, text: str) -> list[Option]:
    """A step with one answer need not be written."""
    options = options_meant(position, decision, text) or []
    while options and callable(step := options[-1].then) and len(step().options) == 1:
        options += step().options
    return options


def _by_line(
    position: Position, sheet: Sheet, phase: Phase | None
) -> FromSheet | Failed | ByDoctrine | None:
    due = (ANSWER, phase.name) if phase else (ANSWER,)
    lines = {at: one for at, one in enumerate(sheet.lines) if one.phase in due and not one.fate}
    for at, line in lines.items():
        if line.phase != ANSWER:
            return next_order(position, {k: one for k, one in lines.items() if one.phase != ANSWER})
        if options := whole_order(position, line.order):
            return FromSheet(options, [at])
    for at, line in enumerate(sheet.lines) if sheet.else_doctrine else ():
        if line.phase in due and line.fate == "dropped" and not line.instead:
            return ByDoctrine(at)
    return None


def next_order(position: Position, lines: dict[int, SheetLine]) -> FromSheet | Failed:
    """The first of these lines. If it is only a step, as in a deployment, the next ones go on."""
    decision, options, used = position.first_step.paged(), list[Option](), list[int]()
    stuck: Failed | None = None
    for at, line in lines.items():
        try:
            more = _steps(position, decision, line.order)
        except UsageError as ambiguous:
            return Failed(at, str(ambiguous))
        if not more and not used:
            return Failed(at, " ".join(why_illegal(position, line.order)))
        if not more:
            stuck = Failed(at, f"It is no answer to this: {decision.prompt}") if used[1:] else None
            break
        options, used = [*options, *more], [*used, at]
        if not callable(step := options[-1].then):
            return FromSheet(options, used)
        decision = step().paged()
    for option in decision.options:
        if _DONE in (option.text, option.alias) and not option.is_step:
            return FromSheet([*options, option], used)
    return stuck or Failed(used[-1], f"It is not a whole order. {decision.prompt}")
