"""Lists of situations and signed numbers, which modify a chart's roll or shift its column."""

import re
from itertools import pairwise

from nap_cli.charts.ranges import spans_of
from nap_cli.charts.usual_dice import DICE, ROLL
from nap_cli.documents.sheets.sheet import Line
from nap_cli.errors import FileError
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

SUM = r"((grand|sub|net)-?)?(totals?|sum|net)(-modifiers?|-drms?)?:?"
_HEADING = r"([^\W\d]+ ){0,3}(modifiers?|drms?|shifts)( ?\(.*\))?:?|(column )?shift:?"
# Troops "in column" are a situation, and say nothing of the chart's columns.
_OF_COLUMNS = re.compile(r"\bshift|(?<!\bin )\bcol(umn)?(s\b|\W*$| mod| adj)", re.IGNORECASE)
_OF_VALUES = re.compile(r"\b(value|amount|effect|mod(ifier)?|drm|shift|col(umn)?)s?\b", re.I)
_OF_THE_ROLL = re.compile(r"\b(mod(ifier)?s?|drms?|die|dice|roll)\b", re.IGNORECASE)
_SIDE = r"[LR←→]|left|right"
_SHIFT = rf"\d\d? ?(?:col(?:umn)?s? )?(?:{_SIDE})|(?:{_SIDE}) ?\d\d?"
_SIGNED = rf"[-+−–]\d{{1,9}}(?:[.,]0+)?(?: col(?:umn)?s?| shifts?)?|{_SHIFT}"
_VALUE = re.compile(rf"{_SIGNED}|\d{{1,9}}(?:[.,]0+)?", re.IGNORECASE)
_FAULT = "a modifier is a name and a whole number in two cells, such as woods,-1."


def heads_list(line: Line) -> bool:
    """Whether it says that modifiers or shifts follow."""
    return bool(line.filled and re.fullmatch(_HEADING, line.filled[0], re.IGNORECASE))


def list_start(lines: list[Line], first: int = 0) -> int:
    """Where the first list begins, under any heading or after a blank line; else the end."""
    return next((at for at in range(first, len(lines)) if _starts_list(lines, at)), len(lines))


def _starts_list(lines: list[Line], at: int) -> bool:
    line, below = lines[at], (*lines[at + 1 : at + 2], Line(0, []))[0]
    first, is_one_cell = "".join(line.filled[:1]), not line.filled[1:]
    if heads_list(line):
        return True
    if not first[:1].isalpha() or spans_of(first):
        return False
    # What follows a row at once may be a mistyped row, which must be told.
    is_apart = not at or line.number > lines[at - 1].number + 1
    if _is_signed(line):
        return bool(at) if is_one_cell else is_apart
    if is_one_cell:  # a caption, over a list or over its headings
        if _is_signed(below):
            return not spans_of(below.filled[0])
        return bool(below.filled[1:]) and _starts_list(lines, at + 1)
    if re.search(f"{DICE}|{ROLL}", first, re.IGNORECASE) or not _is_signed(below):
        return False
    if spans_of(below.filled[0]):  # +1,uphill is a row of a chart, unless its heading says not
        return bool(_OF_VALUES.fullmatch(first))
    return is_apart or bool(_OF_VALUES.search(" ".join(line.filled)))


def _cells(line: Line) -> list[str]:
    """With `-1 woods` or `woods: -1` as two."""
    one_cell = rf"({_SIGNED}):? (?:[-–—] )?(.+)|(.+?)(?::| [-–—])? ({_SIGNED})"
    both = len(line.filled) == 1 and re.fullmatch(one_cell, line.filled[0])
    return list(filter(None, both.groups())) if both else line.cells


def _is_signed(line: Line) -> bool:
    cells = [cell for cell in _cells(line) if cell]
    if not cells or re.match(rf"{SUM}$|notes?\b", slug(cells[0])):
        return False
    is_chart = cells[2:] and re.search(f"{DICE}|{ROLL}", cells[0], re.IGNORECASE)
    return any(re.fullmatch(_SIGNED, c, re.I) for c in cells[:3]) and not is_chart


def _has_value(line: Line) -> bool:
    return any(map(_VALUE.fullmatch, _cells(line)))


class ModifierLists:
    """A chart's named modifiers and shifts, gathered from its lists."""

    def __init__(self) -> None:
        self.modifiers: dict[str, int] = {}
        self.shifts: dict[str, int] = {}

    def take(self, lines: list[Line], source: str, start: int = 0) -> list[Line]:
        """Reads the lists from `start`, and returns the lines that are no part of one."""
        if not any(line.filled[1:] or _is_signed(line) for line in lines[start:]):
            return lines
        rest, head, is_shift, has_entries = lines[:start], Line(0, []), False, False
        for before, line in pairwise([Line(-1, []), *lines[start:]]):
            words, is_one_cell = " ".join(line.filled), not line.filled[1:]
            if any(re.fullmatch(SUM, slug(cell)) for cell in _cells(line)[:2]):
                continue
            if _is_signed(line) if is_one_cell else _has_value(line):
                self._add(_cells(line), head, is_shift, f"{source}:{line.number}")
                has_entries = True
            elif is_one_cell and words.endswith("."):  # a remark
                continue
            elif is_one_cell or line.number > before.number + 1 or _OF_VALUES.search(words):
                # A bare subheading, such as Terrain, keeps the kind of the list that it is in.
                is_new_list = has_entries and (not is_one_cell or _OF_THE_ROLL.search(words))
                is_shift = bool(_OF_COLUMNS.search(words)) or (is_shift and not is_new_list)
                head, has_entries = line, False
                rest += [line] if is_one_cell and not heads_list(line) else []
            else:
                raise FileError(f"{source}:{line.number}: {_FAULT}")
        return rest

    def _add(self, cells: list[str], head: Line, is_shift: bool, place: str) -> None:
        """A list may have several columns of values, as for the roll and for the shift."""
        values = {at: cell for at, cell in enumerate(cells) if _VALUE.fullmatch(cell)}
        name = next((cell for at, cell in enumerate(cells) if cell and at not in values), "")
        kinds = {
            at: bool(_OF_COLUMNS.search(cell))
            for at, cell in enumerate(head.cells)
            if _OF_COLUMNS.search(cell) or _OF_THE_ROLL.search(cell)
        }
        is_mixed = len({kinds[at] for at in kinds if at}) > 1
        if not name or not all(map(head.cell, list(values)[1:])):
            raise FileError(f"{place}: {_FAULT}")
        for at, text in values.items():
            is_to_a_side = re.search("[^-+−–\\d.,]", text)
            moves = is_to_a_side or (kinds.get(at, False) if is_mixed else is_shift)
            found = self.shifts if moves else self.modifiers
            own = name if is_mixed or len(values) == 1 else f"{name} {head.cell(at)}"
            if slug(own) in map(slug, found):
                raise FileError(f"{place}: the modifier {quoted(own)} is here twice.")
            sign = -1 if re.search(r"[-−–←]|(?<![a-z])l", text, re.IGNORECASE) else 1
            found[own] = sign * int(re.findall(r"\d+", text)[0])
