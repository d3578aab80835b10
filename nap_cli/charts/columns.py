"""Which column of a chart a player means: by its heading, by a number, or by the odds."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf

from nap_cli.charts.ranges import Span, spans_of
from nap_cli.errors import FactError
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import find, key_like, slug

_NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
_RATIO = re.compile(
    rf"(?P<before>[<>≤≥=]*|(?:up to|less than|under|below|more than|over|above) ?) ?"
    rf"(?P<ours>{_NUMBER}) ?(?P<sign>[-–—:]|to) ?(?P<theirs>{_NUMBER})"
    r" ?(?:[-+]|\(?(?:or|and|&) \w+\)?)?",
    re.IGNORECASE,
)
_BELOW = ("<", "less than", "under", "below")
_ABOVE = (">", "more than", "over", "above")
Odds = Fraction | float


@lru_cache(maxsize=1024)
def column_for(columns: tuple[str, ...], wanted: str) -> tuple[int, str]:
    """The column's place, and a warning if the odds are below the first."""
    if wanted in columns:
        return columns.index(wanted), ""
    if (ratios := _ratio_columns(columns)) and (odds := _odds_of(wanted)) is not None:
        reached = [pair for pair in ratios if pair[0] <= odds]
        at = max(reached, default=min(ratios))[1]
        is_open = re.search(r"less|lower|worse|under|below|up to|[<≤]|-$", columns[at], re.I)
        warning = f"{wanted} is below the first column, so that is used: {columns[at]}."
        return at, "" if reached or is_open else warning
    number, spans = spans_of(wanted), [_spans_in(column) for column in columns]
    if len(number) == 1 and number[0].low == number[0].high:
        placed = [(span.low, at) for at, own in enumerate(spans) for span in own]
        if all(spans):  # a number between two headings has not reached the higher
            return max((one for one in placed if one[0] <= number[0].low), default=min(placed))[
                1
            ], ""
        for at, own in enumerate(spans):
            if any(span.low <= number[0].low <= span.high for span in own):
                return at, ""
    return _named(columns, wanted), ""


def _spans_in(heading: str) -> list[Span]:
    return [span for span in spans_of(heading) if span.low <= span.high]


def _named(columns: Sequence[str], wanted: str) -> int:
    """By any of a heading's words, or the start of one. A part of a number is no match."""
    parts = {
        part.strip(): at
        for at, column in reversed(list(enumerate(columns)))
        for part in re.split(r"[/;]|, ", column)
    }
    if key := key_like(wanted, columns) or key_like(wanted, parts):
        return columns.index(key) if key in columns else parts[key]
    headings = {column: column for column in columns}
    found = find(wanted, headings, "the table's columns", FactError)
    if wanted[-1].isdecimal() and re.match(r"[-.,:]?\d", slug(found)[len(slug(wanted)) :]):
        raise FactError(f"{quoted(wanted)} is not among the table's columns: {listed(columns)}.")
    return columns.index(found)


def _ratio_columns(columns: Sequence[str]) -> list[tuple[Odds, int]]:
    """The least odds of each value in the headings, with its column; none if they are not odds."""
    found = [(match, at) for at, column in enumerate(columns) for match in _ratios_in(column)]
    if len({at for _, at in found}) < len(columns):
        return []
    # 1-2 is a range of numbers, unless some heading shows that they cannot all be.
    if all(m["sign"] != ":" and _value(m["ours"]) < _value(m["theirs"]) for m, _ in found):
        return []
    return [(_least(match), at) for match, at in found]


def _ratios_in(heading: str) -> list[re.Match[str]]:
    for parts in [heading], re.split(r"[/;]|, | or (?=\d)", heading), heading.split(","):
        matches = [_RATIO.fullmatch(part.strip()) for part in parts]
        if all(matches):
            return list(filter(None, matches))
    return []


def _least(match: re.Match[str]) -> Odds:
    before, odds = match["before"].strip().lower(), _quotient(match["ours"], match["theirs"])
    return -inf if before in _BELOW else odds + Fraction(before in _ABOVE, 10**20)


def _odds_of(typed: str) -> Odds | None:
    if match := _RATIO.fullmatch(typed.strip().replace("/", ":")):
        return _quotient(match["ours"], match["theirs"])
    return _value(typed) if re.fullmatch(_NUMBER, typed.strip()) else None


def _quotient(ours: str, theirs: str) -> Odds:
    return _value(ours) / _value(theirs) if _value(theirs) else inf


def _value(number: str) -> Fraction:
    return Fraction(number.strip().replace(",", "."))
