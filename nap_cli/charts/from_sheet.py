"""A chart from a sheet, as it was printed or saved."""

import re
from itertools import pairwise
from typing import Any

from nap_cli.charts.chart import Chart
from nap_cli.charts.headings import with_one_heading, with_one_range
from nap_cli.charts.ranges import span_of, spans_of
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
from nap_cli.records import scalars
from nap_cli.records.load import Invalid
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

# What 2-4 becomes in a heading. A date shown as a number is a count of days near 45,000.
_HEADING_DATE = rf"{FULL_DATE}|{NAMED_DATE}|\d\d?[ /]{MONTH}|\d\d?/\d\d?/\d\d|[45]\d{{4}}"
# What the odds 2:1 become.
_TIME = r"\d\d?:0\d(:00)?( [ap]m)?"
_DICE = r"(?<!\w)\d*[dwkд](\d+|%|av)( ?[+-] ?\d+)?(?!\w)"
_ROLL = r"^(die|dice|roll|score|throw|from|min)\b"
_MODIFIERS = r"(die-|dice-|roll-)*(modifiers?|drms?):?"
_SUM = r"((grand|sub|net)-?)?(totals?|sum|net)(-modifiers?|-drms?)?:?"
_SIGNED = r"[-+−–]\d+"


def charts_in(sheet: Sheet) -> list[Sheet]:
    """A sheet for each chart in this one, named by its title if there are several."""
    lines = [
        Line(line.number, [" ".join(unguarded(c).split()) for c in line.cells])
        for line in sheet.lines
    ]
    lines = _with_rolls_first([line for line in lines if line.filled])
    if not any(map(_is_row, lines)):
        return []
    heads = [at for at in _tops(lines) if re.search(f"{_DICE}|{_ROLL}", lines[at].filled[0], re.I)]
    starts = [0]
    for before, at in pairwise(heads):
        is_titled = len(lines[at - 1].filled) == 1 and not _is_row(lines[at - 1])
        if is_titled and not _heads_modifiers(lines[at - 1]) and not _is_same(lines, before, at):
            starts.append(at - 1)
    if len(starts) == 1:
        return [sheet._replace(lines=lines)]
    parts = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    return [Sheet(part[0].filled[0], sheet.source, part) for part in parts]


def _with_rolls_first(lines: list[Line]) -> list[Line]:
    """Moves the column of rolls to the left, where the chart has it somewhere else."""
    top = next((at for at, line in enumerate(lines) if line.filled[1:]), len(lines))
    head = lines[top].cells if lines[top:] else []
    dice = [at for at, cell in enumerate(head) if re.fullmatch(_DICE, cell, re.I)]
    if len(dice) != 1 or not head[0] or not dice[0] or re.search(_ROLL, head[0], re.I):
        return lines
    end = next((at for at, line in enumerate(lines) if at > top and not line.cell(dice[0])), None)
    moved = [
        Line(line.number, [line.cells[dice[0]], *line.cells[: dice[0]], *line.cells[dice[0] + 1 :]])
        for line in lines[top:end]
    ]
    if not moved[1:] or not all(map(_is_row, moved[1:])):
        return lines
    return [*lines[:top], *moved, *lines[top + len(moved) :]]


def _is_same(lines: list[Line], one: int, other: int) -> bool:
    """Whether the headings are only repeated, as on a second page."""
    return (
        lines[one].cells == lines[other].cells
        and lines[one + 1].cells[:1] != lines[other + 1].cells[:1]
    )


def rows_in(sheet: Sheet) -> int:
    return sum(_is_row(line) for part in charts_in(sheet) for line in part.lines)


def sheet_chart(sheet: Sheet, roll: str | None = None) -> Chart:
    """`roll` names the dice, in place of any that the sheet does."""
    lines, top = _headed(sheet.lines)
    source = sheet.source
    margin = min(line.cells.index(line.filled[0]) for line in lines[top : top + 2] if line.filled)
    above, modifiers = _parted(lines[:top])
    above += [
        line for line in modifiers if not re.search(_SIGNED, line.filled[0]) and not line.filled[1:]
    ]
    titles = [line.filled[0] for line in above if not line.filled[0].startswith("sep=")]
    table, beside = _cut([Line(line.number, line.cells[margin:]) for line in lines[top:]])
    table = with_one_range(table)
    head, (rest, below) = table[0], _parted(table[1:])
    body = [line for line in rest if line.cells != head.cells and not _is_remark(line)]
    width = max(len(line.cells) for line in (head, *body))
    used = [at for at in range(1, width) if any(line.cell(at) for line in (head, *body))]
    if not used:
        raise FileError(f"{source}:{head.number}: the table has no results.")
    used = [at for at in used if slug(head.cell(at)) not in NOTES] or used
    _check_cells(head, body, used, source)
    if len(used) == 1 and slug(head.cell(used[0])) not in ("result", ""):
        titles.append(head.cell(used[0]))
    data = {
        "title": titles[0] if titles else "",
        "dice": roll or _dice(head, titles),
        "columns": [head.cell(at) for at in used] if len(used) > 1 else [],
        "modifiers": _modifiers([*modifiers, *beside, *below], source),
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


def _parted(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines before a heading of modifiers, and those after it."""
    end = next((at for at, line in enumerate(lines) if _heads_modifiers(line)), len(lines))
    return lines[:end], lines[end + 1 :]


def _cut(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The table, and any list of modifiers that stands to its right beyond an empty column."""
    for at, heading in enumerate(lines[0].cells[2:], 2):
        if re.fullmatch(_MODIFIERS, slug(heading)) and not any(n.cell(at - 1) for n in lines):
            beside = [Line(line.number, line.cells[at:]) for line in lines[1:]]
            return [Line(line.number, line.cells[:at]) for line in lines], beside
    return lines, []


def _tops(lines: list[Line]) -> list[int]:
    """The lines that are no rows, but have one under them."""
    return [
        at
        for at, (head, row) in enumerate(pairwise(lines))
        if len(head.cells) > 1 and _is_row(row) and not _is_row(head, alone=True)
    ]


def _headed(lines: list[Line]) -> tuple[list[Line], int]:
    """The lines with the headings on one of them, and which that is."""
    first_row = next(at for at, line in enumerate(lines) if _is_row(line))
    tops = [at for at in _tops(lines) if not _heads_modifiers(lines[at])]
    # A line of headings such as 1, 2, 3 under a title can pass for a row: the dice tell.
    tops.sort(key=lambda at: not _is_named(lines[at]))
    if not tops or (
        first_row == 0 and _is_row(lines[0], alone=True) and not _is_named(lines[tops[0]])
    ):
        head = Line(lines[first_row].number, [""] * len(lines[first_row].cells))
        lines, tops = [*lines[:first_row], head, *lines[first_row:]], [first_row]
    top = _headings(lines, tops[0]) if lines[tops[0]].filled else tops[0]
    return with_one_heading(lines, top, _is_row)


def _is_named(head: Line) -> bool:
    return re.search(_DICE, head.filled[0], re.I) is not None


def _headings(lines: list[Line], top: int) -> int:
    """A mistyped first row must not be taken for the headings, and so be lost."""
    for at in range(top, -1, -1):
        if _is_named(lines[at]) and (at == top or len(lines[at].filled) > 1):
            return at
    return top


def _is_row(line: Line, alone: bool = False) -> bool:
    first = line.cells[0] if alone else line.filled[0]
    return len(line.cells) > 1 and bool(spans_of(first) or re.fullmatch(_HEADING_DATE, first, re.I))


def _is_remark(line: Line) -> bool:
    """A note under the table. Anything that might be a mistyped row is not one."""
    first = line.cells[0] if line.cells else ""
    if re.fullmatch(_SUM, slug(first)) or slug(first).removesuffix(":") in NOTES:
        return True
    return not line.filled or (
        line.filled == [first] and not span_of(first) and not re.match(r"[-+<>=≤≥−\s]*\d", first)
    )


def _heads_modifiers(line: Line) -> bool:
    return bool(line.filled and re.fullmatch(_MODIFIERS, slug(line.filled[0])))


def _check_cells(head: Line, body: list[Line], used: list[int], source: str) -> None:
    suspects = [(head, head.cell(at), f"{_HEADING_DATE}|{_TIME}") for at in used]
    for line in body:
        suspects.append((line, line.cell(0), _HEADING_DATE))
        suspects += [(line, line.cell(at), rf"{FULL_DATE}|(0?\d|1[0-2])-{MONTH}") for at in used]
    faults = [
        f"{source}:{line.number}: {quoted(cell)} {MADE_A_DATE}"
        for line, cell, pattern in suspects
        if re.fullmatch(pattern, cell, re.I)
    ]
    faults += [
        f"{source}:{line.number}: {quoted(cell)} is a spreadsheet's error, not a result."
        for line in body
        for cell in line.cells
        if re.fullmatch(FORMULA_FAULT, cell)
    ]
    for at in used if len(used) > 1 else ():
        if not head.cell(at):
            line = next(line for line in body if line.cell(at))
            faults.append(f"{source}:{line.number}: {quoted(line.cell(at))} has no heading.")
    if faults:
        raise FileError("\n".join(faults[:5]))


def _dice(head: Line, titles: list[str]) -> str | None:
    corner = head.cell(0)
    words = re.findall(r"^(\S+) [^\W\d]+$", corner)  # as in 3d6kh2 roll
    for text in (corner, *re.findall(r"\((.*)\)", corner), corner.partition(" ")[2], *words):
        try:
            if parse(text).terms:
                return str(text)
        except DiceError:
            continue
    for text in (corner, *titles):
        if match := re.search(_DICE, text, re.I):
            return match[0]
    return None


def _in_one_cell(text: str) -> list[str]:
    """`-1 woods` or `woods: -1` as two cells; else none."""
    match = re.fullmatch(rf"({_SIGNED}):? (\D+)|(\D+?):? ({_SIGNED})", text)
    return list(filter(None, match.groups())) if match else []


def _modifiers(lines: list[Line], source: str) -> dict[str, int]:
    """A name and a number on each line, in either order."""
    found: dict[str, int] = {}
    for line in lines:
        cells = line.filled[:2]
        if len(cells) == 1 and (both := _in_one_cell(cells[0])):
            cells = both
        is_heading = len(cells) == 2 and re.fullmatch(f"{_MODIFIERS}|value|amount", slug(cells[1]))
        if is_heading or (len(cells) < 2 and not re.search(_SIGNED, "".join(cells))):
            continue
        if any(re.fullmatch(_SUM, slug(cell)) for cell in cells):
            continue
        numbers = [re.sub(r"(?<=\d),00?$", "", cell.replace("–", "-")) for cell in cells]
        at = 0 if re.fullmatch(r"[-+−]?\d+(\.0+)?", numbers[0]) else 1
        try:
            name, value = cells[1 - at], scalars.whole_number(numbers[at])
        except (ValueError, IndexError):
            fault = "a modifier is a name and a whole number in two cells, such as woods,-1."
            raise FileError(f"{source}:{line.number}: {fault}") from None
        if slug(name) in map(slug, found):
            raise FileError(f"{source}:{line.number}: the modifier {quoted(name)} is here twice.")
        found[name] = value
    return found
