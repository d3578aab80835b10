"""The sheets of an .xlsx or .ods workbook, once it is known to be small enough to open."""

import datetime
import io
import re
import zipfile
import zlib
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook

from nap_cli.documents.sheets.sheet import Sheet, sheet_of
from nap_cli.errors import FileError
from nap_cli.text.english import quoted

MOST_BYTES, MOST_CELLS = 50_000_000, 1_000_000
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError)


def workbook_sheets(raw: bytes, source: str) -> list[Sheet]:
    try:
        _check(zipfile.ZipFile(io.BytesIO(raw)), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        grids = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in book.sheet_names
        }
    except (*_DAMAGE, ValueError, RuntimeError) as fault:
        raise FileError(f"{source}: this is no workbook that nap can read ({fault}).") from None
    return [
        sheet_of(name, f"{source}#{name}", enumerate(([*map(_text, row)] for row in grid), 1))
        for name, grid in grids.items()
    ]


def _text(value: object) -> str:
    """A time is what a spreadsheet makes of the odds 3:1. A date is left to be refused."""
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60}" + (f":{seconds}" if seconds else "")
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _check(archive: zipfile.ZipFile, source: str) -> None:
    """The reader fills in every cell up to the farthest, and passes over errors in silence."""
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        raise FileError(f"{source}: unpacked, it passes the limit of {MOST_BYTES // 10**6} MB.")
    cells = 0
    for name in archive.namelist():
        xml = archive.read(name)
        if name == "content.xml":
            cells += _cells_of_ods(ElementTree.fromstring(xml))
        elif re.search(rb"<(\w+:)?sheetData\b", xml):
            cells += _cells_of_xlsx(ElementTree.fromstring(xml), source)
    if cells > MOST_CELLS:
        raise FileError(f"{source}: it spans more than the limit of {MOST_CELLS:,} cells.")


def _cells_of_xlsx(sheet: ElementTree.Element, source: str) -> int:
    height = width = number = 0
    for row in sheet.iterfind(".//{*}row"):
        number, column = int(row.get("r") or number + 1), 0
        for cell in row:
            place = re.fullmatch(r"([A-Za-z]+)(\d+)", cell.get("r", ""))
            column = _column_number(place[1].upper()) if place else column + 1
            if cell.get("t") == "e":
                fault = quoted(cell.findtext("{*}v"))
                raise FileError(f"{source}: {cell.get('r')} has {fault}, a spreadsheet's error.")
            if len(cell):
                height, width = max(height, int(place[2]) if place else number), max(width, column)
    return height * width


def _column_number(letters: str) -> int:
    return sum((ord(one) - ord("A") + 1) * 26**power for power, one in enumerate(letters[::-1]))


def _cells_of_ods(content: ElementTree.Element) -> int:
    cells = 0
    for table in content.iter(f"{_ODS}table"):
        height = width = number = 0
        for row in table.iter(f"{_ODS}table-row"):
            number, column = number + int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
            for cell in row:
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                if len(cell) or any("value" in key or "formula" in key for key in cell.attrib):
                    height, width = number, max(width, column)
        cells += height * width
    return cells
