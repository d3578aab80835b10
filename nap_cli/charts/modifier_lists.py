"""Lists of situations and signed numbers, which modify a chart's roll or shift its column."""

import re

from nap_cli.charts.usual_dice import DICE, ROLL
from nap_cli.documents.sheets.sheet import Line
from nap_cli.errors import FileError
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

SUM = r"((grand|sub|net)-?)?(totals?|sum|net)(-modifiers?|-drms?)?:?"
_HEADING = r"([^\W\d]+ ){0,3}(modifiers?|drms?|shifts)( ?\(.*\))?:?|(column )?shift:?"
_OF_COLUMNS = re.compile(r"\b(col(umn)?s?|shift(s|ed)?)\b", re.IGNORECASE)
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
    for at, line in enumerate(lines[first:], first):
        if heads_list(line):
            return at
        if not line.filled or not line.filled[0][0].isalpha():
            continue
        if _is_signed(line):
            if not at or line.number > lines[at - 1].number + 1 or not line.filled[1:]:
                return at
        elif not re.search(f"{DICE}|{ROLL}", line.filled[0], re.I) or not line.filled[1:]:
            below = lines[at + 1] if lines[at + 1 :] else Line(0, [])
            is_captioned = len(line.filled) == 1 and lines[at + 2 :] and below.filled
            if _is_signed(below) and (below.filled[0][0].isalpha() or _names_values(line, below)):
                return at
            if is_captioned and not _has_value(below) and list_start(lines[at + 1 : at + 3]) == 0:
                return at
    return len(lines)


def _names_values(head: Line, below: Line) -> bool:
    """Whether `+1,uphill` under this heading is a modifier, and no row of a chart."""
    return not below.filled[1:] or bool(
        re.match(r"(mod|drm|shift|value)s?\b", head.filled[0], re.I)
    )


def _cells(line: Line) -> list[str]:
    """With `-1 woods` or `woods: -1` as two."""
    one_cell = rf"({_SIGNED}):? (?:[-–—] )?(.+)|(.+?)(?::| [-–—])? ({_SIGNED})"
    both = len(line.filled) == 1 and re.fullmatch(one_cell, line.filled[0])
    return list(filter(None, both.groups())) if both else line.cells


def _is_signed(line: Line) -> bool:
    cells = [cell for cell in _cells(line) if cell]
    is_sum = bool(cells) and re.fullmatch(SUM, slug(cells[0]))
    is_chart = bool(cells) and re.search(f"{DICE}|{ROLL}", cells[0], re.I) and cells[2:]
    return any(re.fullmatch(_SIGNED, c, re.I) for c in cells[:3]) and not (is_sum or is_chart)


def _has_value(line: Line) -> bool:
    return any(map(_VALUE.fullmatch, _cells(line)))


class ModifierLists:
    """A chart's named modifiers and shifts, gathered from its lists."""

    def __init__(self) -> None:
        self.modifiers: dict[str, int] = {}
        self.shifts: dict[str, int] = {}

    def take(self, lines: list[Line], source: str, start: int = 0) -> list[Line]:
        """Reads the lists from `start`, and returns the lines that are no part of one."""
        rest, head, is_shift, has_entries = lines[:start], Line(0, []), False, False
        for line in lines[start:]:
            if any(re.fullmatch(SUM, slug(cell)) for cell in _cells(line)[:2]):
                continue
            if _has_value(line) and (line.filled[1:] or _is_signed(line)):
                self._add(_cells(line), head, is_shift, f"{source}:{line.number}")
                has_entries = True
                continue
            words, after = " ".join(line.filled), lines[lines.index(line) - 1]
            is_apart = line.number > after.number + 1 or after is line or not line.filled[1:]
            is_heading = heads_list(line) or is_apart or line is lines[start]
            if not is_heading and not re.search(
                r"\b(value|amount|effect|mod|drm|shift|col)", words, re.I
            ):
                raise FileError(f"{source}:{line.number}: {_FAULT}")
            if _OF_COLUMNS.search(words) and (not has_entries or is_apart or heads_list(line)):
                is_shift = True
            elif heads_list(line) or (
                has_entries and (line.filled[1:] or _OF_THE_ROLL.search(words))
            ):
                is_shift = is_shift and not has_entries
            head, has_entries = line, False
            rest += [line] * (not line.filled[1:] and not heads_list(line))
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
