"""The usual die whose totals a chart's rows cover exactly."""

import re
from collections.abc import Collection

from nap_cli.charts.ranges import ENDLESS, Span
from nap_cli.dice.bounds import bounds
from nap_cli.dice.parser import parse

DICE = r"(?<!\w)\d*[dwkд](\d+|%|av)( ?[+-] ?\d+)?(?!\w)"  # as a heading names them
ROLL = r"^(die|dice|roll|score|throw|from|min)\b"  # a corner that names none
D10_FROM_0, D100_FROM_0 = "d{0..9}", "d{0..99}"
_BY_ENDS = {
    (1, 6): "d6",
    (1, 8): "d8",
    (1, 10): "d10",
    (1, 12): "d12",
    (1, 20): "d20",
    (1, 100): "d100",
    (2, 12): "2d6",
    (3, 18): "3d6",
    (2, 20): "2d10",
    (11, 66): "d66",
    (0, 9): D10_FROM_0,
    (0, 99): D100_FROM_0,
}


def usual_die(spans: Collection[Span]) -> str | None:
    """An open end, as in `12+`, counts as ending at its number."""
    ends = [end for span in spans for end in span[:2] if abs(end) != ENDLESS]
    return _BY_ENDS.get((min(ends), max(ends))) if ends else None


def rows_fit(dice: str, spans: Collection[Span], *, exactly: bool) -> bool:
    """Whether the rows are meant for these dice. Unless `exactly`, they may allow for modifiers."""
    low, high = bounds(parse(read_from_zero(dice, spans)).root)[:2]
    ends = [end for span in spans for end in span[:2] if abs(end) != ENDLESS]
    if exactly or not ends:
        return bool(ends) and (min(ends), max(ends)) == (low, high)
    is_covered = min(spans).low <= low and high <= max(spans).high
    return is_covered and (low <= min(ends) <= max(ends) <= high or not usual_die(spans))


def read_from_zero(dice: str, spans: Collection[Span]) -> str:
    """The same dice, but a d10 or d100 from 0 if the rows run so."""
    from_zero = {"d10": D10_FROM_0, "d100": D100_FROM_0, "d%": D100_FROM_0}
    wanted = from_zero.get(re.sub("^1?[dwkд]", "d", dice.lower()))
    is_closed = all(abs(end) != ENDLESS for span in spans for end in span[:2])
    return wanted if wanted and is_closed and wanted == usual_die(spans) else dice
