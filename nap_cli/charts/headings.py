"""Headings that take two lines or two columns, or are repeated, brought to one."""

import re
from collections.abc import Callable
from itertools import pairwise

from nap_cli.documents.sheets.sheet import Line
from nap_cli.errors import FileError

SIDE_BY_SIDE = "charts with different headings stand side by side. Put one under the other."
# What may stand under the corner. Anything else there is a mistyped row.
_CORNER = r"|[(\[].*|units?|(die |dice )?(rolls?|score|total|throw)|\d*[dw]\d+"
_FROM = r"(.*\W)?(from|min(imum)?|low(est)?|von|de|od)\.?(\W.*)?"
_TO = r"(.*\W)?(to|max(imum)?|high(est)?|bis|[aà]|do)\.?(\W.*)?"


def with_one_heading(
    lines: list[Line], top: int, is_row: Callable[[Line], bool]
) -> tuple[list[Line], int]:
    """The lines with any second line of headings merged or skipped, and where the headings are."""
    head, below = lines[top], lines[top + 1]
    above = lines[top - 1] if top else Line(0, [])
    if not is_row(below) and any(below.cells[1:]) and re.fullmatch(_CORNER, below.cell(0), re.I):
        return [*lines[:top], _merged(head, below), *lines[top + 2 :]], top
    if not below.cell(0) and head.cell(0) and top + 2 < len(lines) and is_row(lines[top + 2]):
        return [*lines[:top], _merged(head, below), *lines[top + 2 :]], top
    is_lower = head.is_units or not _tells_apart(head, below) or above.cell(0) == head.cell(0) != ""
    if any(above.cells[1:]) and head.filled and is_lower:
        return [*lines[: top - 1], _merged(above, head), *lines[top + 1 :]], top - 1
    if not any(head.cells[1:]) and len(below.filled) > 2:
        numbers = [str(at) if cell else "" for at, cell in enumerate(below.cells)]
        lines = [*lines[:top], head._replace(cells=[head.cell(0), *numbers[1:]]), *lines[top + 1 :]]
    return lines, top


def _tells_apart(head: Line, row: Line) -> bool:
    """Whether each column of results has a heading of its own."""
    used = [at for at, cell in enumerate(row.cells) if cell][1:]
    names = [head.cell(at) for at in used]
    return len(used) < 2 or (all(names) and len(set(names)) == len(names))


def _merged(upper: Line, lower: Line) -> Line:
    if Line(0, lower.cells[1:]).is_units:
        return upper
    width = max(len(upper.cells), len(lower.cells))
    is_banner = len(set(upper.filled[bool(upper.cell(0)) :])) <= 1
    is_enough = _tells_apart(lower, Line(0, ["x"] * len(lower.cells)))
    cells, spanning = [_joined(upper.cell(0), lower.cell(0))], ""
    for at in range(1, width):
        spanning = upper.cell(at) or (spanning if lower.cell(at) else "")
        is_lower_alone = lower.cell(at) and (
            is_banner or (is_enough and _is_figure(lower.cell(at)))
        )
        cells.append(lower.cell(at) if is_lower_alone else _joined(spanning, lower.cell(at)))
    return Line(lower.number, cells)


def _joined(upper: str, lower: str) -> str:
    """A heading that is merged over both lines is said once."""
    return lower if upper == lower else f"{upper} {lower}".strip()


def _is_figure(heading: str) -> bool:
    return re.match(r"\W*\d", heading) is not None


def with_parts_stacked(table: list[Line], source: str) -> list[Line]:
    """A chart that is printed in parts side by side, with each part under the one before."""
    head, end = table[0], max(len(line.cells) for line in table)
    starts = [at for at, cell in enumerate(head.cells) if cell and cell == head.cell(0)]
    if len(starts) < 2:
        return table
    parts = [
        [Line(line.number, line.cells[start:stop]) for line in table]
        for start, stop in pairwise([*starts, end])
    ]
    if all(part[0].filled == parts[0][0].filled for part in parts):
        return [parts[0][0], *(line for part in parts for line in part[1:] if line.filled)]
    if all(line.cell(at) in (line.cell(0), "") for line in table for at in starts):
        # The rolls are only repeated, to guide the eye.
        kept = [at for at in range(end) if at not in starts[1:]]
        return [Line(line.number, [line.cell(at) for at in kept]) for line in table]
    raise FileError(f"{source}:{head.number}: {SIDE_BY_SIDE}")


def with_one_range(table: list[Line]) -> list[Line]:
    """With two first columns such as From and To as one."""
    head = table[0]
    if not (re.fullmatch(_FROM, head.cell(0), re.I) and re.fullmatch(_TO, head.cell(1), re.I)):
        return table
    return [
        head._replace(cells=[head.cell(0), *head.cells[2:]]),
        *map(_ranged, table[1:]),
    ]


def _ranged(line: Line) -> Line:
    low, high = line.cell(0), line.cell(1)
    if not any(line.cells[2:]) and not (low + high).isdecimal():  # a remark or a modifier
        return line
    text = f"{low}-{high}" if low and high and low != high else low or f"<={high}"
    return line._replace(cells=[text, *line.cells[2:]])
