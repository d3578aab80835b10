"""A deck's cards from a sheet, with a row for each card and a column for each field."""

from pathlib import Path

from nap_cli.documents.sheets.files import MARKDOWN, TEXT_SHEETS, WORKBOOKS, sheets_in
from nap_cli.documents.sheets.sheet import NOTES, Line, Sheet, column_letters
from nap_cli.errors import FileError
from nap_cli.formulas.values import name_key
from nap_cli.records.scalars import whole_number
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import find, key_like

SHEETS = (*TEXT_SHEETS, *MARKDOWN, *WORKBOOKS)


def cards_in(path: Path, deck: str, named: str | None) -> list[dict[str, object]]:
    """`named` picks one of a workbook's sheets; else the deck's own name does."""
    sheets = {one.name: one for one in sheets_in(path, None, named) if one.lines}
    if not sheets:
        raise FileError(f"{path} is empty.")
    name = key_like(deck, sheets) or next(iter(sheets))
    if named:
        name = find(named, {key: key for key in sheets}, f"the sheets of {path}", FileError)
    elif len(sheets) > 1 and not key_like(deck, sheets):
        raise FileError(f"{path} has no sheet called {deck}. Pick one, as in {path.name}#{name}.")
    sheet = sheets[name]
    sheet.refuse_if_faulty()
    at = next((n for n, one in enumerate(sheet.lines) if key_like("name", one.cells)), None)
    if at is None:
        raise FileError(f"{sheet.source}: a deck needs a row of headings, with name among them.")
    headings, *rows = sheet.lines[at:]
    keys = [name_key(cell) for cell in headings.cells]
    if twice := [key for n, key in enumerate(keys) if key and key in keys[:n]]:
        raise FileError(
            f"{sheet.source}:{headings.number}: two columns are headed {listed(twice)}."
        )
    rows = rows[1:] if rows[1:] and rows[0].is_units else rows
    if rows and name_key(rows[-1].filled[0]).strip(":") in ("total", "totals"):
        del rows[-1]
    if not rows:
        raise FileError(f"{sheet.source}: there are no cards under its headings.")
    return [_card(sheet, keys, row) for row in rows if row.cells != headings.cells]


def _card(sheet: Sheet, keys: list[str], row: Line) -> dict[str, object]:
    card: dict[str, object] = {}
    for at, cell in enumerate(row.cells):
        key = keys[at] if at < len(keys) else ""
        place = f"{sheet.source}:{row.number}, column {column_letters(at)}"
        if cell and not key and at:  # a first column with no heading only numbers the rows
            raise FileError(f"{place}: {quoted(cell)} has no heading above it.")
        try:
            if cell and key and key not in NOTES:
                card[key] = whole_number(cell) if key == "count" else cell
        except ValueError as fault:
            raise FileError(f"{place}: count {fault}") from None
    if "name" not in card:
        raise FileError(f"{sheet.source}:{row.number}: this card has no name.")
    return card
