"""Sweeps and comparisons as tables on the terminal."""

from typing import Any

from rich.cells import cell_len

from nap_cli.records.dump import Json
from nap_cli.render.figures import Figure, Table, sweep_table
from nap_cli.render.page import STRONG, Page
from nap_cli.render.words import shown

_MOST_OUTCOME_COLUMNS = 7


def show_sweep(page: Page, report: Json) -> None:
    table, axes = sweep_table(report, _MOST_OUTCOME_COLUMNS), len(report["vary"])
    if all(name.startswith("mean") for name in table.columns[axes:]):
        page.line("--csv or --json gives the chance of each outcome.", indent=2)
    if "compared_rules" in report:
        table = _paired(table, axes)
    # A rule's number is headed by its own part of its path.
    table.columns[:axes] = [
        name if name.count(".") < 2 else name.split(".", 2)[2] for name in report["vary"]
    ]
    across = list(dict.fromkeys(shown(row[1]) for row in table.rows)) if axes == 2 else []
    if not (1 < len(across) <= _MOST_OUTCOME_COLUMNS and len(table.columns) <= axes + 3):
        show_table(page, table, axes)
        return
    for at, name in enumerate(table.columns[axes:], axes):
        lines = [table.rows[n : n + len(across)] for n in range(0, len(table.rows), len(across))]
        rows = [[line[0][0], *(row[at] for row in line)] for line in lines]
        page.line()
        page.line(f"{name}, by {table.columns[0]} and {table.columns[1]}", STRONG)
        show_table(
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


def show_table(page: Page, table: Table, keys: int = 1) -> None:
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
