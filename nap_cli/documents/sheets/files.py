"""The sheets of a file, by its kind."""

from collections.abc import Callable
from pathlib import Path

from nap_cli.documents.read.nodes import refuse_conflict_marks
from nap_cli.documents.read.text import read_bytes, read_text
from nap_cli.documents.sheets.sheet import Sheet, csv_sheet
from nap_cli.errors import FileError

TEXT_SHEETS, WORKBOOKS, MARKDOWN = (".csv", ".tsv", ".txt"), (".xlsx", ".ods"), (".md", ".markdown")
UNREAD = (".xls", ".numbers")


def sheets_in(path: Path, fit: Callable[[Sheet], int], encoding: str | None = None) -> list[Sheet]:
    """`fit` scores a reading of CSV, to choose its separator."""
    suffix = path.suffix.lower()
    if suffix in UNREAD:
        raise FileError(
            f"{path}: nap does not read these workbooks. Save it as .xlsx, .ods or CSV."
        )
    if suffix in WORKBOOKS:
        from nap_cli.documents.sheets.workbook import workbook_sheets

        return workbook_sheets(read_bytes(path), str(path))
    text = read_text(path, encoding)
    refuse_conflict_marks(text, str(path))
    if suffix in MARKDOWN:
        from nap_cli.documents.sheets.markdown import markdown_sheets

        return markdown_sheets(text, str(path))
    return [csv_sheet(text, str(path), fit)]
