"""CSV that Excel and LibreOffice open as it was meant, and the way back from it."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

MONTH = (
    r"(jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|abr|ma[iyj]|ju[inl]|aug|ao[uû]|ago|se[pt]|o[ck]t|nov"
    r"|d[eéi][cz]|ene|gen)[a-zéû]{0,6}\.?"
)
NAMED_DATE = rf"\d\d?(-|\. ?){MONTH}(-\d+)?|{MONTH}-\d\d?"
FULL_DATE = r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})([ T][\d:]+)?"
FORMULA_FAULT = r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|ERROR|SPILL|CALC)!|#{2,})|Err:\d+"
MADE_A_DATE = (
    "looks like a date or time that a spreadsheet made. Format the cells as text and type it "
    "again, or start it with an apostrophe."
)
_FORMULA = r"\s*[-=+@'＝＋－＠#].*"
_NUMBER_OR_DATE = rf"(?=.*\d)([\d\W]|[et]|[ap]m?\b|{MONTH})+|true|false"
_CHANGED = re.compile(f"{_FORMULA}|{_NUMBER_OR_DATE}", re.IGNORECASE | re.DOTALL)
_LONGEST_DATE = 30


def _needs_guard(text: str) -> bool:
    is_whole_number = re.fullmatch(r"0|-?[1-9]\d{0,9}", text)
    sample = text if len(text) <= _LONGEST_DATE else f"{text.lstrip()[:1]}x"
    return not is_whole_number and _CHANGED.fullmatch(sample) is not None


def guarded(text: str) -> str:
    """An apostrophe first keeps text from becoming a formula, a date or a number."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    """Without that apostrophe, or the `="..."` that some people use for the same end."""
    if quoted_formula := re.fullmatch(r'="(.*)"', cell, re.DOTALL):
        return quoted_formula[1]
    is_guard = cell.startswith("'") and (_needs_guard(cell[1:]) or re.match(r"'[<>\d]", cell))
    return cell[1:] if is_guard else cell


def spreadsheet_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    write_spreadsheet_csv(rows, text)
    return text.getvalue()


def write_spreadsheet_csv(rows: Iterable[Iterable[object]], file: IO[str]) -> None:
    """With a byte-order mark, without which Excel misreads accents."""
    file.write("\ufeff")
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or isinstance(value, int | float):
        return value
    return guarded(re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", str(value)))
