"""The totals that a chart's row stands for, as people write them: 3, 2-4, <=1, 12+."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nap_cli.text.english import quoted

ENDLESS = 10**18

_SIGNS = str.maketrans(
    {**dict.fromkeys("−–—‐‑‒", "-"), "≤": "<=", "≥": ">=", "…": "..", "＋": "+", "\u200b": ""}
)
_N = r"([+-]?\d{1,9})(?:\.0+)?"
_FORMS: dict[str, Callable[..., tuple[int, int]]] = {
    _N: lambda n: (n, n),
    rf"{_N} ?(?:-|\.\.\.?|to|~) ?{_N}": lambda low, high: (low, high),
    rf"(?:<=|=<|up to) ?{_N}": lambda n: (-ENDLESS, n),
    rf"{_N} ?(?:-|(?:or|and) (?:less|lower|fewer|under|below))": lambda n: (-ENDLESS, n),
    rf"(?:<|under|below|less than) ?{_N}": lambda n: (-ENDLESS, n - 1),
    rf"(?:>=|=>) ?{_N}": lambda n: (n, ENDLESS),
    rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|greater|over|above|up))": lambda n: (n, ENDLESS),
    rf"(?:>|over|above|more than) ?{_N}": lambda n: (n + 1, ENDLESS),
}


class Span(NamedTuple):
    low: int
    high: int
    text: str


def span_of(text: str, double_zero: int = 100) -> Span | None:
    """None if the text is no number or range."""
    text = " ".join(text.split())
    words = text.translate(_SIGNS).lower().rstrip(":*†‡")  # a colon, or the mark of a footnote
    for form, ends in _FORMS.items():
        if match := re.fullmatch(form, words):
            # On percentile dice 00 is a hundred.
            return Span(
                *ends(*(double_zero if n == "00" else int(n) for n in match.groups())), text
            )
    if re.fullmatch(r"\d{1,9}( ?(,|or) ?\d{1,9})+", words):
        totals = [int(n) for n in re.findall(r"\d+", words)]
        if totals == list(range(totals[0], totals[0] + len(totals))):
            return Span(totals[0], totals[-1], text)
    return None


def spans_of(text: str, double_zero: int = 100) -> list[Span]:
    """As `span_of`, but totals need not be neighbours: `2,12`. Empty if it is no such list."""
    if whole := span_of(text, double_zero):
        return [whole]
    parts = [
        span_of(part, double_zero) for part in re.split(r"[,;/&]| (?:or|and) (?=[-+\d])", text)
    ]
    found = [part._replace(text=" ".join(text.split())) for part in parts if part]
    return found if len(found) == len(parts) else []


def faults_between(
    spans: Sequence[Span], possible: Sequence[int] | None = None
) -> Iterator[tuple[Span, str]]:
    """Each gap and overlap, with the later row. Only `possible` totals can be missed."""
    for first, second in pairwise(sorted(spans)):
        rows = f"Rows {quoted(first.text)} and {quoted(second.text)}"
        if second.low <= first.high:
            yield second, f"{rows} overlap at {_between(second.low, min(first.high, second.high))}."
            continue
        low, high = first.high + 1, second.low - 1
        missed = range(low, high + 1) if possible is None else _within(possible, low, high)
        covered = any(other.low <= low and high <= other.high for other in spans if missed)
        if missed and not covered:
            yield second, f"{rows} leave a gap: no row has {_between(missed[0], missed[-1])}."


def _within(totals: Sequence[int], low: int, high: int) -> list[int]:
    return [total for total in totals if low <= total <= high]


def _between(low: int, high: int) -> str:
    if low == -ENDLESS or high == ENDLESS:
        return f"{high} or less" if low == -ENDLESS else f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"


def place_of(total: int, spans: Sequence[Span]) -> int:
    """Which of these ordered spans has the total. Off either end reads as that end."""
    for index, span in enumerate(spans):
        if total <= span.high:
            return index
    return len(spans) - 1
