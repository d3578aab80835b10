"""Figures as CSV and as Markdown."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import IO, Any

from nap_cli.documents.sheets.safe_csv import write_spreadsheet_csv
from nap_cli.records.dump import Json
from nap_cli.render.figures import Figure, caveats, mean_of, means_of, table_of
from nap_cli.render.words import harmless, shown


def remarks(report: Json) -> list[str]:
    """What the table alone would hide."""
    notes = caveats(report)
    if even := report.get("even"):
        notes.insert(0, even["verdict"])
    notes += [f"Stand-in: {mark['label']} ({mark['path']})" for mark in report.get("stand_ins", [])]
    notes += [f"House rule: {m['path']} = {m['label']}" for m in report.get("house_rules", [])]
    notes += [f"Overruled by the umpire: {reason}" for reason in report.get("overruled", [])]
    return [*notes, *report.get("warnings", [])]


def csv_text(report: Json) -> str:
    table = table_of(report)
    ranged = [
        any(isinstance(cell, Figure) and (cell.sampled or cell.low is not None) for cell in column)
        for column in zip(*table.rows, strict=True)
    ]
    head = []
    for name, has_interval in zip(table.columns, ranged, strict=True):
        start = "" if name == "probability" else f"{name} "
        head += [name, f"{start}low", f"{start}high"] if has_interval else [name]
    rows: list[Sequence[object]] = [head]
    for row in table.rows:
        cells: list[Any] = []
        for cell, has_interval in zip(row, ranged, strict=True):
            values = (
                [cell.value, cell.low, cell.high] if isinstance(cell, Figure) else [cell, "", ""]
            )
            cells += values[: 3 if has_interval else 1]
        rows.append(cells)
    text = StringIO()
    write_csv(rows, text)
    return text.getvalue()


def write_csv(rows: Iterable[Iterable[object]], file: IO[str]) -> None:
    """Numbers stay numbers, and anything else is as the terminal shows it."""
    cells = ([c if type(c) in (int, float) else harmless(shown(c)) for c in row] for row in rows)
    write_spreadsheet_csv(cells, file)


def markdown(report: Json) -> str:
    table = table_of(report)
    rules = [
        "---:" if all(type(cell) in (Figure, int, float) for cell in column) else "---"
        for column in zip(*table.rows, strict=True)
    ]
    rows = [
        [escaped(name.replace("at_", "at ", name.startswith("at_"))) for name in table.columns],
        rules,
        *([escaped(str(c) if isinstance(c, Figure) else shown(c)) for c in r] for r in table.rows),
    ]
    notes = remarks(report)
    if "compare" not in report:
        notes[:0] = [f"Mean {f}".strip() + f": {mean_of(m)}" for f, m in means_of(report).items()]
    lines = [f"**{escaped(report['title'])}**", "", *(f"| {' | '.join(row)} |" for row in rows)]
    return "\n".join(lines + [f"\n{escaped(note)}" for note in notes]) + "\n"


def escaped(text: str) -> str:
    return re.sub(
        r"[\\|*`\[\]&~$]|<(?![\d= ])|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", harmless(text)
    )
