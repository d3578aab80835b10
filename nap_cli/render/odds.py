"""Odds as a bar chart, and sweeps and comparisons as tables."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from nap_cli.engine.odds_intervals import share_interval
from nap_cli.engine.plain import Json
from nap_cli.render import figures
from nap_cli.render.figures import Figure, Table, chance_of, label_of
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.ruling import show_basis
from nap_cli.render.words import shown

_MOST_BARS = 41
_BANDS = 20  # about so many stand for a longer distribution
_TAIL = 0.0005
_LONGEST_FRACTION = 13
_WIDEST_BAR = 30
_MOST_OUTCOME_COLUMNS = 7


class _Bar(NamedTuple):
    label: str
    chance: Figure
    fraction: str = ""
    totals: tuple[Figure, ...] = ()


def show_odds(page: Page, report: Json) -> None:
    names = [shown(name) for name in report.get("names", {}).values() if name]
    page.line(report["title"] + f": {', '.join(names)}" * bool(names), STRONG, hang=2)
    if "sweep" in report:
        _show_sweep(page, report)
    elif "compare" in report:
        _show_table(page, figures.comparison_table(report))
    else:
        _show_groups(page, report)
    _show_caveats(page, report)
    show_basis(page, report)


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
        _show_table(page, Table(["", "mean"], rows_of_means))
    if shortened:
        page.line("Some outcomes are grouped. --csv or --json lists each.", indent=2)


def _bars(rows: Sequence[Json], report: Json) -> list[_Bar]:
    bars = [
        _Bar(label_of(row["outcome"], report), chance_of(row), row.get("p", "")) for row in rows
    ]
    if figures.is_numeric(rows) and not report.get("comparison") and len(rows) > 1:
        totals = figures.running_totals(rows, "remainder" in report)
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
    chance = Figure("chance", sum(row["probability"] for row in rows), possible=True)
    if "runs" not in report:
        return chance
    low, high = share_interval(sum(row["count"] for row in rows), report["runs"])
    return chance._replace(low=low, high=high)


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
    widths[0] = min(widths[0], max(page.width - figures_width - 10, 8))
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


def _show_sweep(page: Page, report: Json) -> None:
    table, axes = figures.sweep_table(report, _MOST_OUTCOME_COLUMNS), len(report["vary"])
    if "compared_rules" in report:
        table = _paired(table, axes)
    # A rule's number is headed by its own part of its path.
    table.columns[:axes] = [
        name if name.count(".") < 2 else name.split(".", 2)[2] for name in report["vary"]
    ]
    across = list(dict.fromkeys(shown(row[1]) for row in table.rows)) if axes == 2 else []
    if not (1 < len(across) <= _MOST_OUTCOME_COLUMNS and len(table.columns) <= axes + 3):
        _show_table(page, table, axes)
        return
    for at, name in enumerate(table.columns[axes:], axes):
        lines = [table.rows[n : n + len(across)] for n in range(0, len(table.rows), len(across))]
        rows = [[line[0][0], *(row[at] for row in line)] for line in lines]
        page.line()
        page.line(f"{name}, by {table.columns[0]} and {table.columns[1]}", STRONG)
        _show_table(
            page,
            Table(
                [table.columns[0], *across], [r + [""] * (len(across) + 1 - len(r)) for r in rows]
            ),
        )


def _paired(table: Table, axes: int) -> Table:
    def cells(row: list[Any]) -> list[str]:
        pairs = zip(map(_text, row[axes::2]), map(_text, row[axes + 1 :: 2]), strict=True)
        return [old if old == new else f"{old} → {new}" for old, new in pairs]

    columns = table.columns[:axes] + table.columns[axes::2]
    return Table(columns, [row[:axes] + cells(row) for row in table.rows])


def _text(cell: object) -> str:
    return str(cell) if isinstance(cell, Figure) else shown(cell)


def _show_table(page: Page, table: Table, keys: int = 1) -> None:
    """Columns that do not fit go into another table below, with the first `keys` repeated."""
    cells = [[page.fit(_text(cell)) for cell in row] for row in [table.columns, *table.rows]]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*cells, strict=True)]
    worded = [
        all(type(row[at]) in (str, bool, dict, list) for row in table.rows) for at in range(keys)
    ]
    parts = [list(range(keys))]
    for at in range(keys, len(widths)):
        if len(parts[-1]) > keys and sum(widths[n] for n in [*parts[-1], at]) > page.width:
            parts.append(list(range(keys)))
        parts[-1].append(at)
    for part in parts:
        if part is not parts[0]:
            page.line()
        for row in cells:
            gaps = {at: " " * (widths[at] - 2 - cell_len(row[at])) for at in part}
            line = [
                row[at] + gaps[at] if worded[at : at + 1] == [True] else gaps[at] + row[at]
                for at in part
            ]
            page.verbatim(("  " + "  ".join(line)).rstrip(), STRONG if row is cells[0] else "")
