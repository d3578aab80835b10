"""A chart from CSV, as a spreadsheet saves it."""

import csv
import io
import re
from itertools import pairwise
from typing import Any, NamedTuple

from nap_cli.charts.chart import Chart
from nap_cli.charts.ranges import span_of
from nap_cli.dice.parser import parse
from nap_cli.errors import DiceError, FileError
from nap_cli.records import scalars
from nap_cli.records.load import Invalid
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

_MONTH = (
    r"(jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|abr|ma[iyj]|ju[inl]|aug|ao[uû]|ago|se[pt]|o[ck]t|nov"
    r"|d[eéi][cz]|ene|gen)[a-zéû]{0,6}\.?"
)
_NAMED_DATE = rf"\d\d?(-|\. ?){_MONTH}(-\d+)?|{_MONTH}-\d\d?"
_FULL_DATE = r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})([ T][\d:]+)?"
# What 2-4 becomes in a heading. A date shown as a number is a count of days near 45,000.
_HEADING_DATE = rf"{_FULL_DATE}|{_NAMED_DATE}|\d\d?[ /]{_MONTH}|\d\d?/\d\d?/\d\d|[45]\d{{4}}"
# What the odds 2:1 become.
_TIME = r"\d\d?:0\d(:00)?( [ap]m)?"
_DICE = r"(?<!\w)\d*[dwkд](\d+|%|av)( ?[+-] ?\d+)?(?!\w)"
_NOTES = r"(note|remark|comment)s?"
_FORMULA_FAULT = r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|ERROR|SPILL|CALC)!|#{2,})|Err:\d+"
_MODIFIERS = r"(die-|dice-|roll-)*(modifiers?|drms?):?"
_SUM = r"((grand|sub|net)-?)?(totals?|sum|net)(-modifiers?|-drms?)?:?"
_SIGNED = r"[-+−–]\d+"


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def sheet_chart(text: str, source: str) -> Chart:
    lines, top = _split(text, source)
    margin = min(line.cells.index(line.filled[0]) for line in lines[top : top + 2])
    above, modifiers = _parted(lines[:top])
    above += [
        line for line in modifiers if not re.search(_SIGNED, line.filled[0]) and not line.filled[1:]
    ]
    titles = [line.filled[0] for line in above if not line.filled[0].startswith("sep=")]
    table, beside = _cut([_Line(line.number, line.cells[margin:]) for line in lines[top:]])
    head, (rest, below) = table[0], _parted(table[1:])
    body = [line for line in rest if line.cells != head.cells and not _is_remark(line)]
    width = max(len(line.cells) for line in (head, *body))
    used = [at for at in range(1, width) if any(_cell(line, at) for line in (head, *body))]
    if not used:
        raise FileError(f"{source}:{head.number}: the table has no results.")
    used = [at for at in used if not re.fullmatch(_NOTES, slug(_cell(head, at)))] or used
    _check_cells(head, body, used, source)
    if len(used) == 1 and slug(_cell(head, used[0])) != "result":
        titles.append(_cell(head, used[0]))
    data = {
        "title": titles[0] if titles else "",
        "dice": _dice(head, titles, source),
        "columns": [_cell(head, at) for at in used] if len(used) > 1 else [],
        "modifiers": _modifiers([*modifiers, *beside, *below], source),
        "rows": [[_cell(line, at) for at in (0, *used)] for line in body],
    }
    try:
        return Chart.parse(data)
    except Invalid as invalid:
        places: dict[Any, int] = {("rows", at): line.number for at, line in enumerate(body)}
        faults = [
            f"{source}:{places.get(p.path, head.number)}: {p.message}" for p in invalid.problems
        ]
        raise FileError("\n".join(faults)) from None


def _parted(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The lines before a heading of modifiers, and those after it."""
    end = next((at for at, line in enumerate(lines) if _heads_modifiers(line)), len(lines))
    return lines[:end], lines[end + 1 :]


def _cut(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The table, and any list of modifiers that stands to its right beyond an empty column."""
    for at, heading in enumerate(lines[0].cells[2:], 2):
        if re.fullmatch(_MODIFIERS, slug(heading)) and not any(_cell(n, at - 1) for n in lines):
            beside = [_Line(line.number, line.cells[at:]) for line in lines[1:]]
            return [_Line(line.number, line.cells[:at]) for line in lines], beside
    return lines, []


def _split(text: str, source: str) -> tuple[list[_Line], int]:
    """The lines that are not blank, and which of them has the headings."""
    found = []
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            lines = [_Line(reader.line_num, [_clean(cell) for cell in row]) for row in reader]
        except csv.Error as error:
            raise FileError(f"{source}:{reader.line_num}: this is not CSV ({error}).") from None
        lines = [line for line in lines if line.filled]
        tops = [
            at
            for at, (head, row) in enumerate(pairwise(lines))
            if len(head.cells) > 1 and _is_row(row) and not _is_row(head, alone=True)
        ]
        # A line of headings such as 1, 2, 3 under a title can pass for a row: the dice tell.
        tops.sort(key=lambda at: not re.search(_DICE, lines[at].filled[0], re.I))
        if tops:
            found.append((sum(_is_row(line) for line in lines), lines, _headings(lines, tops[0])))
    if not found:
        raise FileError(
            f"{source}: no table found. It needs a line of headings with the dice first, such as "
            "2d6,Result, and under it rows such as 2-6,Holds."
        )
    return max(found, key=lambda candidate: candidate[0])[1:]


def _headings(lines: list[_Line], top: int) -> int:
    """A mistyped first row must not be taken for the headings, and so be lost."""
    for at in range(top, -1, -1):
        cells = lines[at].filled
        if re.search(_DICE, cells[0], re.I) and (at == top or len(cells) > 1):
            return at
    return top


def _clean(cell: str) -> str:
    """Without the quoting that keeps a spreadsheet from reading 2-4 as a date."""
    cell = " ".join(cell.replace("\ufeff", "").replace("\u200b", "").replace("\x1a", "").split())
    match = re.fullmatch(r"=\"(.*)\"|'([-+=<>\d].*)", cell)
    return (match[1] or match[2] or "") if match else cell


def _cell(line: _Line, at: int) -> str:
    return line.cells[at] if at < len(line.cells) else ""


def _is_row(line: _Line, alone: bool = False) -> bool:
    first = line.cells[0] if alone else line.filled[0]
    return len(line.cells) > 1 and bool(span_of(first) or re.fullmatch(_HEADING_DATE, first, re.I))


def _is_remark(line: _Line) -> bool:
    """A note under the table. Anything that might be a mistyped row is not one."""
    first = line.cells[0] if line.cells else ""
    if re.fullmatch(f"{_SUM}|{_NOTES}:?", slug(first)):
        return True
    return not line.filled or (
        line.filled == [first] and not span_of(first) and not re.match(r"[-+<>=≤≥−\s]*\d", first)
    )


def _heads_modifiers(line: _Line) -> bool:
    return bool(line.filled and re.fullmatch(_MODIFIERS, slug(line.filled[0])))


def _check_cells(head: _Line, body: list[_Line], used: list[int], source: str) -> None:
    suspects = [(head, _cell(head, at), f"{_HEADING_DATE}|{_TIME}") for at in used]
    for line in body:
        suspects.append((line, _cell(line, 0), _HEADING_DATE))
        suspects += [(line, _cell(line, at), rf"(0?\d|1[0-2])-{_MONTH}") for at in used]
    faults = [
        f"{source}:{line.number}: {quoted(cell)} looks like a date or time that a spreadsheet "
        "made. Format the cells as text and type it again, or start it with an apostrophe."
        for line, cell, pattern in suspects
        if re.fullmatch(pattern, cell, re.I)
    ]
    faults += [
        f"{source}:{line.number}: {quoted(cell)} is a spreadsheet's error, not a result."
        for line in body
        for cell in line.cells
        if re.fullmatch(_FORMULA_FAULT, cell)
    ]
    for at in used if len(used) > 1 else ():
        if not _cell(head, at):
            line = next(line for line in body if _cell(line, at))
            faults.append(f"{source}:{line.number}: {quoted(_cell(line, at))} has no heading.")
    if faults:
        raise FileError("\n".join(faults[:5]))


def _dice(head: _Line, titles: list[str], source: str) -> str:
    corner = _cell(head, 0)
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
    raise FileError(
        f"{source}:{head.number}: the first heading must name the dice, such as 2d6, "
        f"not {quoted(corner)}."
    )


def _in_one_cell(text: str) -> list[str]:
    """`-1 woods` or `woods: -1` as two cells; else none."""
    match = re.fullmatch(rf"({_SIGNED}):? (\D+)|(\D+?):? ({_SIGNED})", text)
    return list(filter(None, match.groups())) if match else []


def _modifiers(lines: list[_Line], source: str) -> dict[str, int]:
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
