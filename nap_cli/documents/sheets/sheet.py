"""A sheet of text cells, whatever kind of file it came from."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from nap_cli.errors import FileError

NOTES = ("notes", "note", "remarks", "remark", "comments", "comment")  # headings of such a column
_UNITS = (
    r"[(\[].*[)\]]|units?|[-–%#]|[kcm]?m|in|yds?|yards|paces|inches|pts?|points|men|figures|sp|n/?a"
)
_UNITS += r"|text|number|count|integer|hits"


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def is_fence(self) -> bool:
        """Whether it opens or closes a block of Markdown, as text pasted from a chat has."""
        return self.cells[0].startswith("```") and len(self.filled) == 1

    @property
    def is_units(self) -> bool:
        """Whether it reads as a row of units under the headings."""
        return all(re.fullmatch(_UNITS, cell, re.IGNORECASE) for cell in self.filled)


class Sheet(NamedTuple):
    name: str
    source: str  # as an error names it
    lines: list[Line]  # those that are not blank


def sheet_of(name: str, source: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Sheet:
    lines = (Line(number, [_trimmed(cell) for cell in cells]) for number, cells in rows)
    return Sheet(name, source, [line for line in lines if line.filled and not line.is_fence])


def _trimmed(cell: str) -> str:
    return re.sub("[\ufeff\u200b\x1a]", "", cell).replace("\r\n", "\n").strip()


def csv_sheet(text: str, source: str, fit: Callable[[Sheet], int]) -> Sheet:
    """Read with whichever separator gives the sheet that fits best."""
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            found.append(
                sheet_of(Path(source).stem, source, ((reader.line_num, r) for r in reader))
            )
        except csv.Error as error:
            raise FileError(f"{source}:{reader.line_num}: this is not CSV ({error}).") from None
    return max(found, key=fit)


def column_letters(at: int) -> str:
    """As a spreadsheet names a column: A for 0."""
    before, letter = divmod(at, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)
