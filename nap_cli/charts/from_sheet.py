"""A chart from a sheet, as it was printed or saved."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from nap_cli.charts.chart import Chart, no_row
from nap_cli.charts.headings import (
    SIDE_BY_SIDE,
    with_one_heading,
    with_one_range,
    with_parts_stacked,
)
from nap_cli.charts.modifier_lists import SUM, ModifierLists, heads_list, list_start
from nap_cli.charts.ranges import span_of, spans_of
from nap_cli.charts.usual_dice import DICE, ROLL, rows_fit
from nap_cli.dice.parser import parse
from nap_cli.documents.sheets.safe_csv import (
    FORMULA_FAULT,
    FULL_DATE,
    MADE_A_DATE,
    MONTH,
    NAMED_DATE,
    unguarded,
)
from nap_cli.documents.sheets.sheet import NOTES, Line, Sheet
from nap_cli.errors import DiceError, FileError
from nap_cli.records.load import Invalid
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

# What 2-4 becomes in a heading. A date shown as a number is a count of days near 45,000.
_HEADING_DATE = rf"{FULL_DATE}|{NAMED_DATE}|\d\d?[ /]{MONTH}|\d\d?/\d\d?/\d\d|[45]\d{{4}}"
# What the odds 2:1 become.
_TIME = r"\d\d?:0\d(:00)?( [ap]m)?"
# What the results 1-2 and 1/2 become. A result may hold any other words, or a year of the wars.
_SHORT_MONTH = rf"(?![^\W\d]{{5}}){MONTH}"
_RESULT_DATES = {
    "workbook": rf"(?=.*(?:19|20)\d\d){FULL_DATE}",
    "csv": rf"(?=.*(?:19|20)\d\d){FULL_DATE}|\d\d?[./]\d\d?[./][2-9]\d"
    rf"|\d\d?(-|\. ?|/){_SHORT_MONTH}(-\d+)?|{_SHORT_MONTH}-\d\d?",
}
_MOST_LINES, _MOST_COLUMNS = 5000, 200


def charts_in(sheets: Sequence[Sheet]) -> dict[str, Callable[[str | None], Chart]]:
    """A reader for each chart, by name. A sheet of modifiers belongs to the chart before it."""
    found: dict[str, Callable[[str | None], Chart]] = {}
    lists: list[Sheet] = []
    for whole in sheets:
        sheet = _tidied(whole)
        guarded = {unguarded(c) for line in whole.lines for c in line.cells if c.startswith("'")}
        named = [Line(0, [sheet.name]), *sheet.lines] if sheet.name else sheet.lines
        if sheets[1:] and not any(map(_heads_chart, sheet.lines)) and _is_list(named):
            lists.append(sheet._replace(lines=named))
            continue
        for part in _split(sheet):
            lists = [] if found else lists
            is_new = part.name and part.name not in found
            name = part.name if is_new else f"{part.name} {len(found) + 1}".strip()
            found[name] = partial(_chart, part, lists, guarded)
    return found


def _tidied(sheet: Sheet) -> Sheet:
    lines = [
        Line(line.number, [" ".join(unguarded(c).split()) for c in line.cells[:_MOST_COLUMNS]])
        for line in sheet.lines[:_MOST_LINES]
    ]
    if sheet.lines[_MOST_LINES:] or any(any(n.cells[_MOST_COLUMNS:]) for n in sheet.lines):
        limit = f"a sheet of charts may have {_MOST_LINES:,} lines and {_MOST_COLUMNS} columns."
        sheet = sheet._replace(fault=limit)
    return sheet._replace(lines=_with_rolls_first([line for line in lines if line.filled]))


def _is_list(lines: list[Line]) -> bool:
    """Whether it has modifiers, and no rows before them."""
    start = list_start(lines)
    return start < len(lines) - 1 and not any(map(_is_row, lines[:start]))


def _heads_chart(line: Line) -> bool:
    return bool(line.filled[1:] and re.search(f"{DICE}|{ROLL}", line.filled[0], re.I))


def _split(sheet: Sheet) -> list[Sheet]:
    """A sheet for each chart in this one. What only looks like a chart has a fault."""
    lines = sheet.lines
    if not any(map(_is_row, lines)):
        for head, row in pairwise(lines):
            if _heads_chart(head):
                fault = f"line {row.number}: {no_row(row.filled[0])}"
                return [sheet._replace(fault=sheet.fault or fault)]
        return [sheet] if sheet.fault and sheet.kind == "markdown" else []
    starts = {0: sheet.name}
    for before, at in pairwise(top for top in _lines_over_rows(lines) if _heads_chart(lines[top])):
        above = lines[at - 1]
        if _is_repeated(lines, before, at):
            continue
        if len(above.filled) == 1 and not _is_row(above) and list_start([above], 0):
            starts[at - 1] = above.filled[0].rstrip(":.")
        else:
            starts[at] = sheet.name
    if len(starts) > 1 and len(lines[0].filled) == 1:
        starts[0] = lines[0].filled[0]
    return [
        sheet._replace(name=starts[start], lines=lines[start:end])
        for start, end in pairwise([*starts, len(lines)])
    ]


def _with_rolls_first(lines: list[Line]) -> list[Line]:
    """Moves the column of rolls to the left, where the chart has it somewhere else."""
    top = next((at for at, line in enumerate(lines) if line.filled[1:]), len(lines))
    head = lines[top].cells if lines[top:] else []
    dice = [at for at, cell in enumerate(head) if re.fullmatch(DICE, cell, re.I)]
    if len(dice) != 1 or not head[0] or not dice[0] or re.search(ROLL, head[0], re.I):
        return lines
    end = next((at for at, line in enumerate(lines) if at > top and not line.cell(dice[0])), None)
    moved = [
        Line(line.number, [line.cells[dice[0]], *line.cells[: dice[0]], *line.cells[dice[0] + 1 :]])
        for line in lines[top:end]
    ]
    if not moved[1:] or not all(map(_is_row, moved[1:])):
        return lines
    return [*lines[:top], *moved, *lines[top + len(moved) :]]


def _is_repeated(lines: list[Line], one: int, other: int) -> bool:
    """Whether the headings are only repeated, as on a second page."""
    return (
        lines[one].cells == lines[other].cells
        and lines[one + 1].cells[:1] != lines[other + 1].cells[:1]
    )


def _chart(sheet: Sheet, lists: list[Sheet], guarded: set[str], roll: str | None) -> Chart:
    """`guarded` cells were marked as text. `roll` names the dice, in place of the sheet's."""
    sheet.refuse_if_faulty()
    (lines, top), source, named = _with_headings(sheet.lines), sheet.source, ModifierLists()
    margin = min(line.cells.index(line.filled[0]) for line in lines[top : top + 2] if line.filled)
    above = named.take(lines[:top], source, list_start(lines[:top]))
    table, beside = _table_and_lists([Line(n.number, n.cells[margin:]) for n in lines[top:]])
    end = list_start(table, 2)
    named.take(beside, source)
    named.take(table[end:], source)
    for other in lists:
        other.refuse_if_faulty()
        named.take(other.lines, other.source, list_start(other.lines))
    head, *rest = with_one_range(with_parts_stacked(table[:end], source))
    titles = [n.filled[0] for n in above if not n.filled[0].startswith("sep=")]
    titles = [title for title in titles if title != head.cell(0)]
    body = [line for line in rest if line.cells != table[0].cells and not _is_remark(line)]
    # A cell that is merged downwards can make one row of two lines.
    body = [line for at, line in enumerate(body) if not at or line.cells != body[at - 1].cells]
    if sheet.kind == "workbook":
        head = _with_times_as_odds(head)
    width = max(len(line.cells) for line in (head, *body))
    used = [at for at in range(1, width) if any(line.cell(at) for line in (head, *body))]
    if not used:
        raise FileError(f"{source}:{head.number}: the table has no results.")
    used = [at for at in used if slug(head.cell(at)) not in NOTES] or used
    _check_cells(head, body, used, sheet, guarded)
    if len(used) == 1 and slug(head.cell(used[0])) not in ("result", ""):
        titles.append(head.cell(used[0]))
    data = {
        "title": next((title for title in titles if title[-1] not in ":."), ""),
        "dice": roll or _dice(head, titles, body),
        "columns": [head.cell(at) for at in used] if len(used) > 1 else [],
        "modifiers": named.modifiers,
        "shifts": named.shifts,
        "rows": [[line.cell(at) for at in (0, *used)] for line in body],
    }
    try:
        return Chart.parse(data)
    except Invalid as invalid:
        places: dict[Any, int] = {("rows", at): line.number for at, line in enumerate(body)}
        faults = [
            f"{source}:{places.get(p.path, head.number)}: {p.message}" for p in invalid.problems
        ]
        raise FileError("\n".join(faults)) from None


def _table_and_lists(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The table, and any list of modifiers that stands to its right beyond an empty column."""
    for at in range(2, len(lines[0].cells)):
        if lines[0].cells[at] and not any(line.cell(at - 1) for line in lines):
            beside = [Line(n.number, n.cells[at:]) for n in lines if any(n.cells[at:])]
            if list_start(beside) == 0:
                return [Line(n.number, n.cells[:at]) for n in lines if any(n.cells[:at])], beside
    return lines, []


def _with_times_as_odds(head: Line) -> Line:
    """A workbook makes the time 3:01 of the odds 3:1. Beside 6:00 or 6:30 it is a time."""
    times = [re.fullmatch(r"(\d\d?):(\d\d)(:00)?( [ap]m)?", cell, re.I) for cell in head.cells]
    if not all(0 < int(time[2]) <= 12 for time in times if time):
        return head
    odds = [f"{int(t[1])}:{int(t[2])}" if t else c for t, c in zip(times, head.cells, strict=True)]
    return head._replace(cells=odds)


def _lines_over_rows(lines: list[Line]) -> list[int]:
    """The lines that are no rows, but have one under them."""
    return [
        at
        for at, (head, row) in enumerate(pairwise(lines))
        if len(head.cells) > 1 and _is_row(row) and not _is_row(head, alone=True)
    ]


def _with_headings(lines: list[Line]) -> tuple[list[Line], int]:
    """The lines with the headings on one of them, and which that is."""
    first_row = next(at for at, line in enumerate(lines) if _is_row(line))
    tops = [at for at in _lines_over_rows(lines) if not heads_list(lines[at])]
    # A line of headings such as 1, 2, 3 under a title can pass for a row: the dice tell.
    tops.sort(key=lambda at: not _names_dice(lines[at]))
    if not tops or (
        first_row == 0 and _is_row(lines[0], alone=True) and not _names_dice(lines[tops[0]])
    ):
        head = Line(lines[first_row].number, [""] * len(lines[first_row].cells))
        lines, tops = [*lines[:first_row], head, *lines[first_row:]], [first_row]
    top = _line_of_headings(lines, tops[0]) if lines[tops[0]].filled else tops[0]
    return with_one_heading(lines, top, _is_row)


def _names_dice(head: Line) -> bool:
    return re.search(DICE, head.filled[0], re.I) is not None


def _line_of_headings(lines: list[Line], top: int) -> int:
    """A mistyped first row must not be taken for the headings, and so be lost."""
    for at in range(top, -1, -1):
        if _names_dice(lines[at]) and (at == top or len(lines[at].filled) > 1):
            return at
    return top


def _is_row(line: Line, alone: bool = False) -> bool:
    first = line.cells[0] if alone else line.filled[0]
    return len(line.cells) > 1 and bool(spans_of(first) or re.fullmatch(_HEADING_DATE, first, re.I))


def _is_remark(line: Line) -> bool:
    """A note under the table. Anything that might be a mistyped row is not one."""
    first = line.cells[0] if line.cells else ""
    if re.fullmatch(SUM, slug(first)) or slug(first).removesuffix(":") in NOTES:
        return True
    return not line.filled or (
        line.filled == [first] and not span_of(first) and not re.match(r"[-+<>=≤≥−\s]*\d", first)
    )


def _check_cells(
    head: Line, body: list[Line], used: list[int], sheet: Sheet, guarded: set[str]
) -> None:
    source, as_result = sheet.source, _RESULT_DATES.get(sheet.kind)
    as_heading = f"{_HEADING_DATE}|{_TIME}" if sheet.kind == "csv" else as_result
    suspects = [(head, head.cell(at), as_heading) for at in used]
    for line in body:
        suspects.append((line, line.cell(0), _HEADING_DATE))
        suspects += [(line, line.cell(at), as_result) for at in used]
    faults = [
        f"{source}:{line.number}: {quoted(cell)} {MADE_A_DATE}"
        for line, cell, pattern in suspects
        if pattern and cell not in guarded and re.fullmatch(pattern, cell, re.I)
    ]
    faults += [
        f"{source}:{line.number}: {quoted(cell)} is a spreadsheet's error, not a result."
        for line in (head, *body)
        for cell in line.cells
        if re.fullmatch(FORMULA_FAULT, cell)
    ]
    for at in used if len(used) > 1 else ():
        if at > 1 and at - 1 not in used and re.fullmatch(DICE, head.cell(at), re.I):
            faults.append(f"{source}:{head.number}: {SIDE_BY_SIDE}")
        if not head.cell(at):
            line = next(line for line in body if line.cell(at))
            faults.append(f"{source}:{line.number}: {quoted(line.cell(at))} has no heading.")
    if faults:
        raise FileError("\n".join(faults[:5]))


def _dice(head: Line, titles: list[str], body: list[Line]) -> str | None:
    corner = head.cell(0)
    words = re.findall(r"^(\S+) [^\W\d]+$", corner)  # as in 3d6kh2 roll
    for text in (corner, *re.findall(r"\((.*)\)", corner), corner.partition(" ")[2], *words):
        try:
            if parse(text).terms:
                return str(text)
        except DiceError:
            continue
    if match := re.search(DICE, corner, re.I):
        return match[0]
    double_zero = 0 if body and body[0].cell(0).startswith("00") else 100
    spans = [span for line in body for span in spans_of(line.cell(0), double_zero)]
    for match in (one for title in titles for one in re.finditer(DICE, title, re.I)):
        is_like_a_section = re.fullmatch(r"[A-Z]\d+", match[0]) is not None and not match.start()
        with suppress(DiceError):
            if rows_fit(match[0], spans, exactly=is_like_a_section):
                return match[0]
    return None
