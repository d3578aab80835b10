"""Reads a workbook from stdin and prints its sheets as JSON, as the author sees them.

This runs as a process of its own, which `workbook.py` stops if it grows, and imports none of nap.
"""

import datetime
import io
import json
import re
import sys
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

MOST_BYTES, MOST_CELLS, MOST_CHARACTERS = 50_000_000, 1_000_000, 20_000_000
_TABLE, _OFFICE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "style", "text")
)


class PastLimit(Exception):
    pass


class Book:
    """The sheets read so far. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.sheets: list[dict[str, Any]] = []
        self.cells = self.characters = 0

    def begin(self, name: str, is_hidden: bool) -> None:
        self.rows: dict[int, list[str]] = {}
        self.merges: list[tuple[range, range]] = []
        self.faults: list[tuple[int, int, str]] = []  # each error's text, or none for a formula
        self.sheets.append({"name": name, "is_hidden": is_hidden, "faults": self.faults})

    def fill(self, rows: range, columns: range, text: str) -> None:
        self.characters += len(rows) * len(columns) * len(text)
        if self.characters > MOST_CHARACTERS:
            raise PastLimit(f"its text passes the limit of {MOST_CHARACTERS:,} characters")
        for number in rows if text else ():
            row = self.rows.setdefault(number, [])
            added = max(0, columns[-1] - len(row))
            self.cells += added
            if max(self.cells, len(rows) * len(columns)) > MOST_CELLS:
                raise PastLimit(f"it spans more than the limit of {MOST_CELLS:,} cells")
            row += [""] * added
            row[columns[0] - 1 : columns[-1]] = [text] * len(columns)

    def end(self) -> None:
        """Spreads each merged cell's value, except a title's, which has its row to itself."""
        for rows, columns in self.merges:
            row = self.rows.get(rows[0], [])
            text = "".join(row[columns[0] - 1 : columns[0]])
            if sum(map(bool, row)) > 1 or len(columns) == 1:
                self.fill(rows, columns, text)
        self.sheets[-1]["rows"] = sorted(self.rows.items())


def read_xlsx(raw: bytes, book: Book) -> None:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import ReadOnlyCell

    # The public read-only sheet tells of no merged cells, and of a formula or its value, not both.
    from openpyxl.worksheet._reader import WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Element) -> Any:
            cell = super().parse_cell(element)
            if element.get("t") == "e" or (
                cell["value"] is None
                and element.get("t") not in ("str", "inlineStr")
                and element.find("{*}f") is not None
            ):
                book.faults.append((cell["row"], cell["column"], cell["value"] or ""))
            return cell

    loaded = load_workbook(io.BytesIO(raw), read_only=True, rich_text=True, keep_links=False)
    for sheet in loaded.worksheets:
        book.begin(sheet.title, sheet.sheet_state != "visible")
        dates = loaded.epoch, loaded._date_formats, loaded._timedelta_formats
        parser = Parser(sheet._get_source(), sheet._shared_strings, True, *dates, rich_text=True)
        for number, cells in parser.parse():
            for cell in (ReadOnlyCell(sheet, **one) for one in cells if one["value"] is not None):
                book.fill(_run(number), _run(cell.column), _xlsx_text(cell))
        for one in parser.merged_cells.mergeCell if parser.merged_cells else ():
            rows, columns = range(one.min_row, one.max_row + 1), range(one.min_col, one.max_col + 1)
            book.merges.append((rows, columns))
        book.end()


def _run(first: int, length: str | int = 1) -> range:
    return range(first, first + max(1, int(length)))


def _xlsx_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, list):  # runs of text, of which the plain ones have the cell's font
        return "".join(str(run) for run in value if not getattr(run, "font", cell.font).strike)
    if cell.has_style and cell.font.strike:
        return ""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return _time_as_shown(value.total_seconds(), cell.number_format)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) is float or (type(value) is int and abs(value) < 10**15):
        form = re.sub(r"\[.*?\]|;.*", "", cell.number_format)
        is_percentage = "%" in re.sub(r'".*?"|\\.', "", form)
        return _number_as_shown(value, re.sub(r'["\\]', "", form), is_percentage=is_percentage)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _time_as_shown(seconds: float, number_format: str) -> str:
    form = re.sub(r'\[\$.*?\]|;.*|[\[\]\\"]', "", number_format.lower())
    minutes, tenths = divmod(round(seconds * 10), 600)
    hours, minutes = divmod(minutes, 60) if "h" in form else (0, minutes)
    if "h" in form and not tenths:  # a spreadsheet adds seconds that were never typed
        form = form.replace(":ss", "")
    clock_hours = (hours - 1) % 12 + 1 if "am/pm" in form else hours
    parts = {"h": clock_hours, "m": minutes, "s": tenths // 10, "0": tenths % 10}
    text = re.sub(r"h+|(?<![ap])m+|s+|0+", lambda m: f"{parts[m[0][0]]:0{len(m[0])}}", form)
    return text.replace("am/pm", "PM" if hours % 24 >= 12 else "AM")


def _number_as_shown(value: float, form: str, *, is_percentage: bool) -> str:
    """With the plus, zeros or percent sign of a form such as `+00.0`, but no other decoration."""
    parts = re.match(r"[-+−]?([#,0]*)(?:\.(0*))?", form)
    assert parts
    width, decimals = 1 if "," in parts[1] else parts[1].count("0"), len(parts[2] or "")
    decimals = decimals if abs(value) < 1000 else 0  # the mark may part thousands
    sign = "-" if value < 0 else "+" if value and form.startswith("+") else ""
    if is_percentage:
        return f"{sign}{abs(value) * 100:.{decimals}f}%"
    whole, point, rest = f"{abs(value):.15g}".partition(".")
    return f"{sign}{whole.zfill(width)}{point}{rest.ljust(decimals, '0') if point else ''}"


def _form_of(shown: str) -> str:
    """The form of a number, from its text."""
    parts = re.match(r"(\+?)[-−]?(0\d*)?\d*(?:[.,](\d+))?", shown)
    assert parts
    return f"{parts[1]}{'0' * len(parts[2] or '')}.{'0' * len(parts[3] or '')}"


class OdsReader:
    """Styles come before the tables that use them, in `styles.xml` or in the content itself."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.struck: dict[str | None, bool] = {}  # by style, where it says one way or the other
        self.hidden: set[str | None] = set()
        self.columns: list[tuple[int, str | None]] = []  # where each run ends, and its cells' style

    def read(self, xml: IO[bytes]) -> None:
        rows = columns = range(1)
        for event, one in iterparse(xml, ("start", "end")):
            if event == "start":
                if one.tag == f"{_TABLE}table":
                    is_hidden = one.get(f"{_TABLE}style-name") in self.hidden
                    self.book.begin(one.get(f"{_TABLE}name", ""), is_hidden)
                    rows, columns, self.columns = range(1), range(1), []
            elif one.tag == f"{_STYLE}style":
                self._style(one)
            elif one.tag == f"{_TABLE}table-column":
                columns = _run(columns.stop, one.get(f"{_TABLE}number-columns-repeated", 1))
                self.columns.append((columns[-1], one.get(f"{_TABLE}default-cell-style-name")))
            elif one.tag == f"{_TABLE}table-row":
                rows = _run(rows.stop, one.get(f"{_TABLE}number-rows-repeated", 1))
                self._row(one, rows)
                one.clear()
            elif one.tag == f"{_TABLE}table":
                self.book.end()

    def _style(self, style: Element) -> None:
        name, parent = (style.get(f"{_STYLE}{key}") for key in ("name", "parent-style-name"))
        keys = [f"{_STYLE}text-line-through-{key}" for key in ("style", "type")]
        if said := [one.attrib[key] for one in style for key in keys if key in one.attrib]:
            self.struck[name] = "none" not in said
        elif parent in self.struck:
            self.struck[name] = self.struck[parent]
        if any(one.get(f"{_TABLE}display") == "false" for one in style):
            self.hidden.add(name)

    def _row(self, row: Element, rows: range) -> None:
        columns = range(1)
        for cell in row:
            columns = _run(columns.stop, cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.tag != f"{_TABLE}table-cell":
                continue
            # A cell with no style of its own has its row's, or else its column's.
            at = bisect_left(self.columns, columns[0], key=itemgetter(0))
            style = (
                cell.get(f"{_TABLE}style-name")
                or row.get(f"{_TABLE}default-cell-style-name")
                or (self.columns[at][1] if at < len(self.columns) else None)
            )
            self._cell(cell, rows, columns, self.struck.get(style, False))
            high, wide = (cell.get(f"{_TABLE}number-{w}-spanned", "1") for w in ("rows", "columns"))
            if (high, wide) != ("1", "1"):
                self.book.merges.append((_run(rows[0], high), _run(columns[0], wide)))

    def _cell(self, cell: Element, rows: range, columns: range, is_struck: bool) -> None:
        kind, lines = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
        text = "\n".join("".join(self._text(line, is_struck)) for line in lines)
        if is_struck and not text.strip():
            return
        is_error = any(k.endswith("}value-type") and v == "error" for k, v in cell.attrib.items())
        # Some programs store an error as the number 0, and only its text tells.
        is_error |= kind == "float" and re.match(r"#[A-Z]|Err:", text) is not None
        if is_error or (cell.get(f"{_TABLE}formula") and not kind and not lines):
            self.book.faults.append((rows[0], columns[0], text))
        elif kind == "float" and text in ("TRUE", "FALSE"):
            text = text.lower()
        elif kind in ("float", "percentage", "currency"):
            value = float(cell.get(f"{_OFFICE}value", text))
            form = _form_of(text)
            text = _number_as_shown(value, form, is_percentage=kind == "percentage")
        elif kind == "time":
            text = re.sub(r"(?<=\d:\d\d):00\b", "", text or cell.get(f"{_OFFICE}time-value", ""))
        elif kind == "date":
            text = cell.get(f"{_OFFICE}date-value", text).removesuffix("T00:00:00")
            text = text.replace("T", " ")
        elif kind == "boolean" or not lines:
            text = cell.get(f"{_OFFICE}{kind}-value", text)
        self.book.fill(rows, columns, text)

    def _text(self, element: Element, is_struck: bool) -> Iterator[str]:
        is_struck = self.struck.get(element.get(f"{_TEXT}style-name"), is_struck)
        if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield " " * min(int(element.get(f"{_TEXT}c", 1)), 100)
        yield "" if is_struck else element.text or ""
        for inner in element:
            yield from self._text(inner, is_struck)
            yield "" if is_struck else inner.tail or ""


def reply_to(raw: bytes) -> dict[str, Any]:
    book = Book()
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise PastLimit(f"unpacked, it passes the limit of {MOST_BYTES // 10**6} MB")
        if "content.xml" in archive.namelist():
            reader = OdsReader(book)
            for part in ("styles.xml", "content.xml"):
                if part in archive.namelist():
                    reader.read(archive.open(part))
        else:
            read_xlsx(raw, book)
    except PastLimit as limit:
        return {"fault": str(limit)}
    except Exception as fault:  # a damaged file can fail anywhere in a library
        return {"fault": f"this is no workbook that nap can read ({str(fault) or repr(fault)})"}
    return {"sheets": book.sheets}


if __name__ == "__main__":
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it for nothing
    print(json.dumps(reply_to(sys.stdin.buffer.read())))
