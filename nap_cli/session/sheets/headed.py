"""A sheet as rows under known headings, wherever in it those stand."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from nap_cli.documents.sheets.safe_csv import (
    FORMULA_FAULT,
    FULL_DATE,
    MADE_A_DATE,
    NAMED_DATE,
    unguarded,
)
from nap_cli.documents.sheets.sheet import NOTES, Line, Sheet, column_letters
from nap_cli.errors import FileError, UsageError
from nap_cli.records.load import is_players_own
from nap_cli.session.sheets.columns import Renames, UnknownColumns, is_row_numbers, name_of
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest, slug, suggestion

Meaning = Callable[[str], str | None]  # from a heading to its key, if it is known
AS_NOTES = dict.fromkeys(NOTES, "notes")
TITLE_LINES = 20
_SUMS = re.compile(r"sum|(.+-)?(sub)?totals?|totals?[,:]?-.+")
_ALIKE = 0.7  # how like a key a heading must be, to be taken for a slip
_MOST_TOLD = 200


class Row(NamedTuple):
    table: "Headed"
    line: Line

    @property
    def cells(self) -> dict[str, str]:
        """Those that are filled, by key."""
        found = {key: self._filled(key) for key in self.table.columns}
        return {key: "; ".join(map(unguarded, cells)) for key, cells in found.items() if cells}

    def _filled(self, key: str) -> list[str]:
        return [cell for at in self.table.columns.get(key, ()) if (cell := self.line.cell(at))]

    def place(self, key: str | None = None) -> str:
        """The file and row, and the column if the sheet has this key."""
        place = f"{self.table.source}: row {self.line.number}"
        letters = listed(map(column_letters, self.table.columns.get(key or "", ())), "or")
        return f"{place}, column {letters} ({key})" if letters else place

    def damage(self, key: str) -> str | None:
        """What a spreadsheet has done to a cell, if it shows. Notes and `x-` keys may be dates."""
        for cell in self._filled(key):
            if re.fullmatch(FORMULA_FAULT, cell):
                return f"{quoted(cell)} is a spreadsheet's error."
            if re.fullmatch(f"{FULL_DATE}|{NAMED_DATE}", cell, re.I) and not is_players_own(key):
                return f"{quoted(cell)} {MADE_A_DATE}"
        return None


class Headed:
    """`lists` are the keys that several columns may fill. `top` is the headings' line, if known."""

    def __init__(
        self,
        sheet: Sheet,
        meaning: Meaning,
        known: Iterable[str],
        renames: Renames | None = None,
        lists: Collection[str] = (),
        top: int | None = None,
    ) -> None:
        sheet.refuse_if_faulty()
        self.source, self.meaning, self.known = sheet.source, meaning, list(known)
        self.renames, lines = renames or Renames(), sheet.lines
        top = self._top(lines[:TITLE_LINES]) if top is None else top
        self.head, body = lines[top], lines[top + 1 :]
        self._asides: dict[int, str] = {}  # by line
        width = max(len(self.head.filled), 2)
        self.pass_over([line for line in lines[:top] if len(line.filled) >= width], "a title")
        if body and body[0].is_units:
            self.pass_over([body.pop(0)], "units")
        kinds = [(one, self._aside(one)) for one in body if one.cells != self.head.cells]
        for line, kind in kinds:
            if kind:
                self.pass_over([line], kind)
        body = [line for line, kind in kinds if not kind]
        self.columns: dict[str, list[int]] = {}
        self._read_headings(body, lists)
        self.rows = [Row(self, line) for line in body]
        self.drop(lambda row: not row.cells, "a subheading")

    @property
    def warnings(self) -> list[str]:
        return [told for _, told in sorted(self._asides.items())]

    def pass_over(self, lines: Iterable[Line], kind: str) -> None:
        for line in lines:
            place, first = f"{self.source}: row {line.number}", quoted(line.filled[0])
            self._asides[line.number] = f"{place}, {first}, was passed over as {kind}."

    def drop(self, is_aside: Callable[[Row], bool], kind: str) -> None:
        self.pass_over([row.line for row in self.rows if is_aside(row)], kind)
        self.rows = [row for row in self.rows if not is_aside(row)]

    def _top(self, lines: Sequence[Line]) -> int:
        """The line with most known headings, or else the first that is as wide as the table."""
        counts = [_known_in(line, self._heading_known) for line in lines]
        best = max(range(len(lines)), key=counts.__getitem__, default=0)
        widest = max((len(line.filled) for line in lines), default=0)
        wide = next((at for at, one in enumerate(lines) if 3 * len(one.filled) >= 2 * widest), 0)
        # One word of a row, such as "cavalry", may be a key by chance.
        if lines and (counts[best] > 1 or 2 * counts[best] >= len(lines[best].filled)):
            return best
        if lines and not any(re.fullmatch(r"[-\d.,]+", cell) for cell in lines[wide].filled):
            return wide
        if any(counts):
            return best
        first = lines[0].filled[0] if lines else ""
        raise FileError(
            f"{self.source}: no line of headings was found.{suggestion(first, self.known)}"
        )

    def _heading_known(self, cell: str) -> str | None:
        return cell if self.renames.has(cell) else self.meaning(cell)

    def _read_headings(self, body: Sequence[Line], lists: Collection[str]) -> None:
        head, unknown = self.head, {}
        for at in range(max(len(line.cells) for line in (head, *body))):
            heading, cells = head.cell(at), [line.cell(at) for line in body]
            place = f"{self.source}: row {head.number}, column {column_letters(at)}"
            renamed = self.renames.key_for(head, at)
            key = self.meaning(heading if renamed is None else renamed)
            if key in self.columns and key not in lists:
                unknown[at] = f"{place}: {key} is here twice."
            elif key:
                self.columns.setdefault(key, []).append(at)
            elif renamed:
                raise UsageError(
                    f"{place}: --column names no key with {quoted(renamed)}."
                    f"{suggestion(renamed, self.known)}"
                )
            elif renamed == "" or (not self.columns and is_row_numbers(heading, cells)):
                continue
            elif heading:
                close = nearest(heading, self.known, _ALIKE)
                hint = f" Did you mean {close}?" if close else ""
                unknown[at] = f"{place}: unknown heading {quoted(heading)}.{hint}"
            elif used := next((line for line in body if line.cell(at)), None):
                place = f"{self.source}: row {used.number}, column {column_letters(at)}"
                unknown[at] = f"{place}: {quoted(used.cell(at))} has no heading."
        if unknown:
            told = list(unknown.values())
            told[_MOST_TOLD:] = [f"And {len(told) - _MOST_TOLD} more."] * (len(told) > _MOST_TOLD)
            keys = f"The keys for {self.source} are {listed(self.known)}."
            names = [name_of(head, at) for at in unknown][:_MOST_TOLD]
            raise UnknownColumns("\n".join([*told, keys]), names)
        for columns in self.columns.values():
            columns.sort(key=lambda at: self.renames.rank(head, at))

    def _aside(self, line: Line) -> str | None:
        """What a line is, if it is no row. Totals are figures, so a force may be called Total."""
        if is_remark(line):
            return "a remark"
        first = line.filled[0]
        if not _SUMS.fullmatch(slug(first).rstrip(":")):
            return None
        rest = list(enumerate(line.cells))[line.cells.index(first) + 1 :]
        cells = (cell for at, cell in rest if self.meaning(self.head.cell(at)) != "notes")
        return None if any(cell[:1].isalpha() for cell in cells) else "totals"


def is_remark(line: Line) -> bool:
    mark = re.match(r"#(?![A-Z#])|(notes?|source):", line.filled[0], re.IGNORECASE)
    return len(line.filled) == 1 and mark is not None


def known_headings(sheet: Sheet, meaning: Meaning) -> int:
    """The most that any of its first lines has."""
    return max((_known_in(line, meaning) for line in sheet.lines[:TITLE_LINES]), default=0)


def _known_in(line: Line, meaning: Meaning) -> int:
    return len({meaning(cell) for cell in line.filled} - {None})
