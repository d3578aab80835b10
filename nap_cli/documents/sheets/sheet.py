"""A sheet of text cells, whatever kind of file it came from."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from nap_cli.errors import FileError

NOTES = ("notes", "note", "remarks", "remark", "comments", "comment")  # headings of such a column
_SAMPLE_LENGTH, _SAMPLE_LINES = 20_000, 100  # enough to tell the delimiter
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
    kind: Literal["csv", "markdown", "workbook"] = "csv"
    is_hidden: bool = False
    fault: str = ""  # why it cannot be read, which matters only if it is wanted

    def refuse_if_faulty(self) -> None:
        if self.fault:
            raise FileError(f"{self.source}: {self.fault}")


def sheet_of(name: str, source: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Sheet:
    lines = (Line(number, [_trimmed(cell) for cell in cells]) for number, cells in rows)
    return Sheet(name, source, [line for line in lines if line.filled and not line.is_fence])


def _trimmed(cell: str) -> str:
    return re.sub("[\ufeff\u200b\x1a]", "", cell).replace("\r\n", "\n").strip()


def csv_sheet(text: str, source: str) -> Sheet:
    return sheet_of(Path(source).stem, source, _records(text, _delimiter(text), source))


def _delimiter(text: str) -> str:
    if named := re.match(r'"?sep=([,;\t|])', text):  # Excel's own way to name it
        return named[1]
    present = [one for one in ",;\t|" if one in text] or [","]
    if len(present) == 1:
        return present[0]
    from clevercsv import Detector

    sample = "\n".join(text[:_SAMPLE_LENGTH].splitlines()[:_SAMPLE_LINES])
    dialect = Detector().detect(sample, delimiters=present)
    return (dialect and dialect.delimiter) or present[0]


def _records(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line on which it starts."""
    lines, start = [*io.StringIO(text, newline=""), ""], 0
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = read(lines)
    try:
        for cells in reader:
            # Within a line `"Old Guard" holds` is harmless. Over several, a quote may be astray.
            if reader.line_num > start + 1:
                list(read(lines[start : reader.line_num], strict=True))
                if any(re.match(f"[\r\n].*[{delimiter}]", cell, re.DOTALL) for cell in cells):
                    raise csv.Error  # ditto marks, which would close one another
            yield start + 1, cells
            start = reader.line_num
    except csv.Error:
        fault = "a quote is never closed" if '"' in lines[start] else "a cell is too long"
        raise FileError(f"{source}:{start + 1}: on this line {fault}.") from None


def column_letters(at: int) -> str:
    """As a spreadsheet names a column: A for 0."""
    before, letter = divmod(at, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)
