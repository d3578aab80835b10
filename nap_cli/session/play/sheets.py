"""A sheet or a standing order as part of one command, and what the journal keeps of sheets."""

from typing import Any

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import HUMAN, Sheet, sheets_of, with_sheet
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.engine.play.seating import human_seats, seats_of
from nap_cli.engine.play.sheets.hand_in import HandIn
from nap_cli.engine.play.sheets.progress import sheet_report
from nap_cli.engine.play.sheets.text import Written
from nap_cli.engine.play.typed_orders import GAME_IS_OVER
from nap_cli.errors import Refusal, UsageError
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import read
from nap_cli.session.play.turn import LedCommand
from nap_cli.text.english import listed


def hand_in(turn: LedCommand, text: str, named: str | None) -> Json:
    """Keep the sheet of the seat that `--as` has named. Gives what to tell its player."""
    position, humans = turn.position, human_seats(turn.position)
    if named in (None, UMPIRE) and len(humans) != 1 and not position.result:
        seats = f"--as {listed(humans, 'or')}" if humans else "--as SEAT, once a human has one"
        raise UsageError(f"Say whose sheet it is, with {seats}.")
    seat = _writer(
        position, next(iter(humans), PUBLIC) if named is None or named == UMPIRE else named
    )
    if position.state.play.draft and position.seat == seat:
        turn.give(())  # the sheet takes the place of a half-given order
    reading = HandIn(turn.position, seat)
    turn.put_sheet(seat, reading.sheet(text))
    kept = sheet_report(turn.position, seat) or {"seat": seat, "name": position.side_name(seat)}
    return {
        "handed_in": {k: v for k, v in kept.items() if k != "notes"},
        "warnings": reading.warnings,
    }


def change_standing(turn: LedCommand, order: Written, speaker: str) -> Json:
    """Add or drop a standing order of the speaker's, or of the deciding seat's for the umpire."""
    position = turn.position
    seat = _writer(
        position, position.seat if speaker == UMPIRE and not position.result else speaker
    )
    sheet = HandIn(position, seat).standing(order)
    turn.put_sheet(seat, sheet)
    held = sheet or Sheet()
    return {"standing_orders": {"always": list(held.always), "else_doctrine": held.else_doctrine}}


def _writer(position: Position, seat: str) -> str:
    if position.result:
        raise Refusal(GAME_IS_OVER)
    if seat == PUBLIC or seat not in (seats := seats_of(position)):
        raise Refusal("That nation has no seat. Give it one with --seat NATION=human.")
    name = position.side_name(seat)
    if seats[seat].player != HUMAN:
        raise Refusal(f"{name} is played by the machine. Take it over with --seat {seat}=human.")
    if not seats[seat].is_playing:
        raise Refusal(f"{name} has nothing to play. Name {listed(human_seats(position), 'or')}.")
    return seat


def sheets_journalled(turn: LedCommand, before: Any, is_handed_in: bool) -> Json:
    """The fields of a journal entry that tell of sheets: each that has changed, as it was left."""
    was, now, seat = sheets_of(before), sheets_of(turn.state), turn.written_by
    changed = {key: saved(now.get(key)) for key in {**was, **now} if was.get(key) != now.get(key)}
    fields: Json = {"sheets": changed} if changed else {}
    if seat is None:
        return fields
    deed = "hands in a sheet" if seat in now else "withdraws its sheet"
    told = (
        f"{turn.position.side_name(seat)} {deed if is_handed_in else 'changes its standing orders'}"
    )
    return fields | {"written_by": seat, "sheets_told": told}


def with_sheets_as_left(state: Any, changed: Json) -> Any:
    """The state with the sheets as a journal entry has them."""
    for seat, sheet in changed.items():
        state = with_sheet(state, seat, None if sheet is None else read(Sheet, sheet))
    return state
