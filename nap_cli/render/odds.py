"""Odds as a bar chart."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, fsum
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from nap_cli.records.dump import Json
from nap_cli.render import figures
from nap_cli.render.basis import show_basis
from nap_cli.render.figures import Figure, Table, chance_of, label_of
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.study.terminal import show_even, show_why
from nap_cli.render.sweeps import show_sweep, show_table
from nap_cli.render.words import shown

_MOST_BARS = 41
_BANDS = 20  # about so many stand for a longer distribution
_TAIL = 0.0005
_LONGEST_FRACTION = 13
_WIDEST_BAR = 30
_MOST_STAND_INS = 3


class _Bar(NamedTuple):
    label: str
    chance: Figure
    fraction: str = ""
    totals: tuple[Figure, ...] = ()


def show_odds(page: Page, report: Json) -> None:
    names = [shown(name) for name in report.get("names", {}).values() if name]
    page.line(report["title"] + (f": {', '.join(names)}" if names else ""), STRONG, hang=2)
    if "seats" in report:
        report = _shortened(report)
    if "even" in report:
        show_even(page, report)
    elif "sweep" in report:
        show_sweep(page, report)
    elif "compare" in report:
        show_table(page, figures.comparison_table(report))
    else:
        _show_groups(page, report)
        if "study" in report and "by" not in report:
            show_why(page, report["study"])
    _show_caveats(page, report)
    show_basis(page, report)


def _shortened(report: Json) -> Json:
    """Whole games have many means and stand-ins, which would crowd out who wins and why."""
    marks = report["stand_ins"]
    if len(marks) > _MOST_STAND_INS + 1:
        rest = {"label": f"and {len(marks) - _MOST_STAND_INS} more, which --json and --html list"}
        report = report | {"stand_ins": [*marks[:_MOST_STAND_INS], rest]}
    return report if "compared_rules" in report else _without_means(report)


def _without_means(report: Json) -> Json:
    if "sweep" in report:
        return report | {"sweep": list(map(_without_means, report["sweep"]))}
    return report | {"means": {}}


def show_chances(page: Page, report: Json) -> None:
    _show_groups(page, report)
    _show_caveats(page, report)


def _show_caveats(page: Page, report: Json) -> None:
    for note in figures.caveats(report):
        page.line(note, hang=2)


def _show_groups(page: Page, report: Json) -> None:
    means = {} if report.get("comparison") else dict(figures.means_of(report))
    shortened = False
    for field, rows in figures.groups_of(report).items():
        bars = _bars(rows, report)
        shortened |= len(bars) < len(rows)
        _show_bars(page, (field or report.get("by", "")).replace("_", " "), bars)
        if field in means:
            page.line(f"Mean {figures.mean_of(means.pop(field))}", indent=2)
    if means:
        rows_of_means = [[name.replace("_", " "), figures.mean_of(m)] for name, m in means.items()]
        show_table(page, Table(["", "mean"], rows_of_means))
    if shortened:
        page.line("Some outcomes are grouped. --csv or --json lists each.", indent=2)


def _bars(rows: Sequence[Json], report: Json) -> list[_Bar]:
    bars = [
        _Bar(label_of(row["outcome"], report), chance_of(row), row.get("p", "")) for row in rows
    ]
    if figures.is_numeric(rows) and not report.get("comparison") and len(rows) > 1:
        totals = figures.running_totals(rows, report)
        bars = [bar._replace(totals=both) for bar, both in zip(bars, totals, strict=True)]
        if len(bars) > _MOST_BARS or "remainder" in report:
            return [_joined(bars[band], rows[band], report) for band in _bands(rows, totals)]
    elif len(bars) > _MOST_BARS:
        order = sorted(range(len(bars)), key=lambda at: -bars[at].chance.value)
        rest = [rows[at] for at in order[_BANDS:]]
        return [bars[at] for at in order[:_BANDS]] + [
            _Bar(f"{len(rest):,} others", _sum(rest, report))
        ]
    return bars


def _bands(rows: Sequence[Json], totals: Sequence[tuple[Figure, Figure]]) -> list[slice]:
    """Each faint tail is one band. Between them, bands are of one width."""
    first = next(at for at, (_, at_most) in enumerate(totals) if at_most.value >= _TAIL)
    last = max(at for at, (at_least, _) in enumerate(totals) if at_least.value >= _TAIL)
    low, high = rows[first]["outcome"], rows[last]["outcome"]
    width = max(1, int(high - low + _BANDS) // _BANDS)
    starts = [
        at
        for at in range(first + 1, last + 1)
        if last - first < _MOST_BARS - 2
        or (rows[at]["outcome"] - low) // width != (rows[at - 1]["outcome"] - low) // width
    ]
    edges = sorted({0, first, *starts, last + 1, len(rows)})
    return [slice(start, stop) for start, stop in pairwise(edges)]


def _joined(bars: Sequence[_Bar], rows: Sequence[Json], report: Json) -> _Bar:
    if len(bars) == 1:
        return bars[0]
    totals = bars[0].totals[0], bars[-1].totals[1]
    return _Bar(f"{bars[0].label} to {bars[-1].label}", _sum(rows, report), "", totals)


def _sum(rows: Sequence[Json], report: Json) -> Figure:
    return figures.summed(fsum(map(figures.weight_of, rows)), report)


def _show_bars(page: Page, heading: str, bars: Sequence[_Bar]) -> None:
    columns = [[heading, *(bar.label for bar in bars)]]
    short = [bar.fraction * (len(bar.fraction) <= _LONGEST_FRACTION) for bar in bars]
    if sum("/" in fraction for fraction in short) * 2 > len(bars):
        columns.append(["", *short])
    columns.append(["chance", *(str(bar.chance) for bar in bars)])
    if bars[0].totals:
        columns.append(["at least", *(str(bar.totals[0]) for bar in bars)])
        columns.append(["at most", *(str(bar.totals[1]) for bar in bars)])
    columns = [[page.fit(cell) for cell in column] for column in columns]
    widths = [max(map(cell_len, column)) for column in columns]
    figures_width = sum(widths[1:]) + 2 * len(widths) + 2
    # Long words give way to the bars, and the bars give way to numbers.
    widths[0] = min(widths[0], max(page.width - figures_width - (1 if bars[0].totals else 10), 8))
    room = min(page.width - figures_width - widths[0] - 1, _WIDEST_BAR)
    most = max(bar.chance.value for bar in bars)
    lengths = [0, *(ceil(room * bar.chance.value / most - 0.5) for bar in bars)]
    for at, (label, *cells) in enumerate(zip(*columns, strict=True)):
        if cell_len(label) > widths[0]:
            page.line(label, indent=2, hang=2)
            label = ""
        gap = " " * (widths[0] - cell_len(label))
        parts = [gap + label if bars[0].totals else label + gap]
        parts += [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        line = Text.assemble(
            ("  " + "  ".join(parts), "" if at else STRONG),
            "  ",
            (page.fit("█" * lengths[at]), ACCENT),
        )
        line.rstrip()
        page.console.print(line, soft_wrap=True)
