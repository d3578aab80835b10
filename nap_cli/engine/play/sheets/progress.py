"""How far a seat's sheet has got: the turn that it is for, and what has become of its lines."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import SheetLine, sheets_of, with_sheet
from nap_cli.engine.play.sheet_terms import ANSWER
from nap_cli.engine.play.sheets.answers import Failed, own_phase, sheets_answer
from nap_cli.records.dump import Json
from nap_cli.text.english import quoted


def due_turn(position: Position, seat: str) -> int:
    """This turn if the seat has yet to move in it, and else the next."""
    play, state = position.play, position.state
    return play.turn(state) + play.sheets.has_moved(state, position.rules.book, seat)


def turn_name(position: Position, turn: int) -> str:
    play, state = position.play, position.state
    return play.sheets.turn_name(state, position.rules.book, play.turn(state), turn)


def lines_to_come(position: Position, seat: str) -> list[SheetLine]:
    """The lines of the seat's sheet that may still be given."""
    play, state, book = position.play, position.state, position.rules.book
    sheet, now = sheets_of(state).get(seat), play.turn(state)
    if not sheet or sheet.turn is None or sheet.turn < now or position.result:
        return []
    ahead = {ANSWER, *play.sheets.phases_ahead(state, book, seat, later=False)}
    if sheet.turn > now:
        ahead.update(play.sheets.phases_ahead(state, book, seat, later=True))
    if not position.automatic and position.seat == seat and (phase := own_phase(position)):
        ahead.add(phase.name)
    return [line for line in sheet.lines if not line.fate and line.phase in ahead]


def with_lines(position: Position, seat: str, places: Sequence[int], **fields: Any) -> Any:
    """The state with these fields set in some lines of a seat's sheet."""
    sheet = sheets_of(position.state)[seat]
    lines = (evolve(one, **fields) if at in places else one for at, one in enumerate(sheet.lines))
    return with_sheet(position.state, seat, evolve(sheet, lines=tuple(lines)))


def sheets_in(position: Position) -> dict[str, str]:
    """Each seat whose sheet is for this turn or the next, and that turn. All may know this."""
    now = position.play.turn(position.state)
    turns = {seat: sheet.turn for seat, sheet in sheets_of(position.state).items()}
    return {seat: turn_name(position, at) for seat, at in turns.items() if at and at >= now}


def sheet_report(position: Position, seat: str) -> Json | None:
    """The seat's own sheet, with `notes` on each line that has gone wrong."""
    sheet = sheets_of(position.state).get(seat)
    if sheet is None or sheet.sealed:
        return None
    is_deciding = not position.result and position.seat == seat
    failed = sheets_answer(position) if is_deciding else None
    to_come, lines = lines_to_come(position, seat), []
    for at, line in enumerate(sheet.lines):
        told: Json = {"line": line.number, "order": line.order}
        if isinstance(failed, Failed) and failed.line == at:
            told |= {"fate": "failed", "why": failed.why}
        elif line.fate == "dropped":
            told |= {"fate": line.fate, "why": line.why, "instead": line.instead}
        else:
            missed = "unasked" if line.phase == ANSWER else "missed"
            told["fate"] = line.fate or ("waiting" if line in to_come else missed)
        lines.append(told)
    return {
        "seat": seat,
        "name": position.side_name(seat),
        "turn": sheet.turn,
        "covers": None if sheet.turn is None else turn_name(position, sheet.turn),
        "lines": lines,
        "always": list(sheet.always),
        "else_doctrine": sheet.else_doctrine,
        "notes": [note for line in lines if (note := _note(line))],
    }


def _note(line: Json) -> str | None:
    named = f"Line {line['line']} of the sheet, {quoted(line['order'])},"
    match line["fate"]:
        case "failed":
            return f"{named} cannot be given. {line['why']}"
        case "dropped":
            instead = f" In its place: {line['instead']}." if line["instead"] else ""
            return f"{named} was dropped. {line['why']}{instead}"
        case "missed":
            return f"{named} was not given, since its phase ended first or had nothing to order."
    return None
