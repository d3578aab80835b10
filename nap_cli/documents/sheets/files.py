"""The sheets of a file, by its kind."""

from pathlib import Path

from nap_cli.documents.read.nodes import refuse_conflict_marks
from nap_cli.documents.read.text import read_bytes, read_text
from nap_cli.documents.sheets.sheet import Sheet, csv_sheet
from nap_cli.errors import FileError
from nap_cli.text.matching import slug

TEXT_SHEETS, WORKBOOKS, MARKDOWN = (".csv", ".tsv", ".txt"), (".xlsx", ".ods"), (".md", ".markdown")
UNREAD = (".xls", ".numbers")


def sheets_in(path: Path, encoding: str | None = None, named: str | None = None) -> list[Sheet]:
    """A hidden sheet is passed over, unless it is the one `named`."""
    suffix = path.suffix.lower()
    if suffix in UNREAD:
        raise FileError(
            f"{path}: nap does not read these workbooks. Save it as .xlsx, .ods or CSV."
        )
    if suffix in WORKBOOKS:
        from nap_cli.documents.sheets.workbook import workbook_sheets

        sheets = workbook_sheets(read_bytes(path), str(path))
        if all(one.is_hidden for one in sheets) and not named:
            raise FileError(f"{path}: it has no sheet that is not hidden.")
        return [one for one in sheets if not one.is_hidden or slug(one.name) == slug(named or "")]
    text = read_text(path, encoding)
    refuse_conflict_marks(text, str(path))
    if suffix in MARKDOWN:
        from nap_cli.documents.sheets.markdown import markdown_sheets

        return markdown_sheets(text, str(path))
    return [csv_sheet(text, str(path))]
