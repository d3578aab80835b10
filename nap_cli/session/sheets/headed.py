"""A sheet as rows under known headings, wherever in it those stand."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nap_cli.documents.sheets.safe_csv import (
    FORMULA_FAULT,
    FULL_DATE,
    MADE_A_DATE,
    NAMED_DATE,
    unguarded,
)
from nap_cli.documents.sheets.sheet import NOTES, Line, Sheet, column_letters
from nap_cli.errors import FileError
from nap_cli.records.load import is_players_own
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion

Meaning = Callable[[str], str | None]  # from a heading to its key, if it is known
AS_NOTES = dict.fromkeys(NOTES, "notes")
TITLE_LINES = 20
_SUMS = ("total", "totals", "sum", "grand-total")


class Row(NamedTuple):
    table: "Headed"
    line: Line

    @property
    def cells(self) -> dict[str, str]:
        """Those that are filled, by key."""
        found = {key: self.line.cell(at) for key, at in self.table.columns.items()}
        return {key: unguarded(cell) for key, cell in found.items() if cell}

    def place(self, key: str | None = None) -> str:
        """The file and row, and the column if the sheet has this key."""
        place, at = (
            f"{self.table.source}: row {self.line.number}",
            self.table.columns.get(key or ""),
        )
        return place if at is None else f"{place}, column {column_letters(at)} ({key})"

    def damage(self, key: str) -> str | None:
        """What a spreadsheet has done to a cell, if it shows. Notes and `x-` keys may be dates."""
        cell = self.line.cell(self.table.columns[key])
        if re.fullmatch(FORMULA_FAULT, cell):
            return f"{quoted(cell)} is a spreadsheet's error."
        is_date = re.fullmatch(f"{FULL_DATE}|{NAMED_DATE}", cell, re.IGNORECASE)
        return f"{quoted(cell)} {MADE_A_DATE}" if is_date and not is_players_own(key) else None


class Headed:
    def __init__(self, sheet: Sheet, meaning: Meaning, known: Iterable[str]) -> None:
        sheet.refuse_if_faulty()
        self.source, lines = sheet.source, sheet.lines
        if not known_headings(sheet, meaning):
            first = lines[0].filled[0] if lines else ""
            raise FileError(
                f"{self.source}: no line of headings was found.{suggestion(first, known)}"
            )
        top = max(range(len(lines[:TITLE_LINES])), key=lambda at: _known_in(lines[at], meaning))
        self.head, body = lines[top], lines[top + 1 :]
        titles = [line for line in lines[:top] if len(line.filled) >= max(len(self.head.filled), 2)]
        self.warnings = [self._passed_over(line, "a title") for line in titles]
        if body and body[0].is_units:
            self.warnings.append(self._passed_over(body.pop(0), "units"))
        kinds = [(one, self._aside(one, meaning)) for one in body if one.cells != self.head.cells]
        self.warnings += [self._passed_over(line, kind) for line, kind in kinds if kind]
        body = [line for line, kind in kinds if not kind]
        self.columns: dict[str, int] = {}
        for at in range(max(len(line.cells) for line in (self.head, *body))):
            heading, used = self.head.cell(at), next((one for one in body if one.cell(at)), None)
            key, place = meaning(heading), f"column {column_letters(at)}"
            if key in self.columns:
                raise FileError(
                    f"{self.source}: row {self.head.number}, {place}: {key} is here twice."
                )
            if key:
                self.columns[key] = at
            elif heading:
                fault = f"unknown heading {quoted(heading)}.{suggestion(heading, known)}"
                raise FileError(f"{self.source}: row {self.head.number}, {place}: {fault}")
            elif used:
                fault = f"{quoted(used.cell(at))} has no heading."
                raise FileError(f"{self.source}: row {used.number}, {place}: {fault}")
        self.rows = [Row(self, line) for line in body]

    def _aside(self, line: Line, meaning: Meaning) -> str | None:
        """What a line is, if it is no row. Totals are figures, so a force may be called Total."""
        first = line.filled[0]
        if len(line.filled) == 1 and re.match(r"#(?![A-Z#])|(notes?|source):", first, re.I):
            return "a remark"
        if slug(first).rstrip(":") not in _SUMS:
            return None
        rest = list(enumerate(line.cells))[line.cells.index(first) + 1 :]
        cells = (cell for at, cell in rest if meaning(self.head.cell(at)) != "notes")
        return None if any(cell[:1].isalpha() for cell in cells) else "totals"

    def _passed_over(self, line: Line, kind: str) -> str:
        first = quoted(line.filled[0])
        return f"{self.source}: row {line.number}, {first}, was passed over as {kind}."


def known_headings(sheet: Sheet, meaning: Meaning) -> int:
    """The most that any of its first lines has."""
    return max((_known_in(line, meaning) for line in sheet.lines[:TITLE_LINES]), default=0)


def _known_in(line: Line, meaning: Meaning) -> int:
    return len({meaning(cell) for cell in line.filled} - {None})


def bare_heading(heading: str) -> str:
    """As a slug, without a flag's dashes, a closing colon, or units in brackets."""
    return slug(re.sub(r"\s*[(\[].*[)\]]$|[:*]$", "", unguarded(heading))).strip("-")
