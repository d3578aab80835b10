"""A chart: dice, named modifiers, and a row of results for each total."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from attrs import field, frozen

from nap_cli.charts.columns import column_for
from nap_cli.charts.ranges import Span, faults_between, place_of, spans_of
from nap_cli.charts.usual_dice import read_from_zero, usual_die
from nap_cli.dice.bounds import bounds
from nap_cli.dice.parser import parse
from nap_cli.dice.syntax import DIGITS, Dice, Expression
from nap_cli.documents.read.scalars import Spelt, as_spelt
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.dice_expression import read_total
from nap_cli.errors import DiceError, FactError
from nap_cli.records.annotations import EMPTY, Record
from nap_cli.records.load import Invalid, Problem, read
from nap_cli.text.english import counted, listed, quoted, titled
from nap_cli.text.matching import find, slug

Cell = int | str

_MOST_ROWS = 1000


@frozen
class _ChartData(Record):
    rows: Any
    dice: str | None = None
    title: str = ""
    columns: tuple[str, ...] = ()
    modifiers: Mapping[str, int] = field(factory=dict)
    shifts: Mapping[str, int] = field(factory=dict)
    tables: Mapping[str, Any] = field(factory=dict)  # those that its results call


class Chart(NamedTuple):
    title: str
    dice: Expression
    columns: tuple[str, ...]  # empty if each row has one result
    modifiers: Mapping[str, int]
    spans: tuple[Span, ...]  # lowest first
    rows: tuple[tuple[Cell, ...], ...]  # the results for each span
    calls: "Mapping[str, Chart]" = EMPTY  # the charts that its results roll on, by slug
    is_assumed: bool = False  # its dice were not named, but follow from its rows
    shifts: Mapping[str, int] = EMPTY  # named shifts of the column; plus is to the right

    @classmethod
    def parse(cls, data: object) -> "Chart":
        written: _ChartData = read(_ChartData, data)
        entries = _entries(written.rows)
        dice = _dice(written.dice, [span for _, spans, _, _ in entries for span in spans])
        rows, problems = _rows(written, entries, _digit_faces(dice))
        names = [slug(column) for column in written.columns]
        problems += [
            Problem(("columns", at), f"There are two columns {quoted(written.columns[at])}.")
            for at, name in enumerate(names)
            if name in names[:at]
        ]
        if written.shifts and len(written.columns) < 2:
            problems.append(Problem(("shifts",), "The chart has shifts, but no columns to shift."))
        if problems:
            raise Invalid(problems)
        spans = tuple(sorted(rows))
        results = tuple(rows[span] for span in spans)
        calls = {slug(name): Chart.parse(one) for name, one in written.tables.items()}
        heads = written.title, dice, written.columns, written.modifiers
        return cls(*heads, spans, results, calls, written.dice is None, written.shifts)

    def plain(self) -> dict[str, Any]:
        rows = zip(self.spans, self.rows, strict=True)
        data = {
            "title": self.title,
            "dice": self.dice.text,
            "columns": list(self.columns),
            "modifiers": dict(self.modifiers),
            "shifts": dict(self.shifts),
            "rows": {span.text: list(row) if self.columns else row[0] for span, row in rows},
            "tables": {name: chart.plain() for name, chart in self.calls.items()},
        }
        return {key: value for key, value in data.items() if value}

    def column(self, wanted: str | int | None = None, shift: int = 0) -> int:
        """The place of a column: by its heading, by a number or by the odds."""
        if wanted is None:
            if len(self.columns) > 1:
                raise FactError(f"Give --column: {listed(self.columns, 'or')}.")
            return 0
        if not self.columns:
            raise FactError("This table has no columns to choose from.")
        return max(0, min(column_for(self.columns, str(wanted))[0] + shift, len(self.columns) - 1))

    def warnings(self, *, is_modified: bool) -> list[str]:
        """What a player should check about its dice."""
        if self.is_assumed:
            return [
                f"The chart names no die, so {self.dice.text} is assumed. --roll names another."
            ]
        fitting = usual_die(self.spans)
        if is_modified or fitting is None or bounds(parse(fitting).root) == bounds(self.dice.root):
            return []
        return [f"The rows fit {fitting} exactly, but the chart is rolled with {self.dice.text}."]

    def applied(self, typed: Sequence[str]) -> list[str]:
        """The full names of these modifiers and shifts."""
        names = {name: name for name in (*self.modifiers, *self.shifts)}
        if typed and not names:
            raise FactError('This table has no named modifiers. Try --modifier "+1 reason".')
        return [find(one, names, "the table's modifiers", FactError) for one in typed]

    def tally(self, referee: Referee, applied: Sequence[str] = ()) -> Tally:
        """The named modifiers of the roll. One named twice counts twice."""
        tally = referee.tally()
        for name, value in self.modifiers.items():
            for _ in range(applied.count(name) or 1):
                tally.add(value, "{}", titled(name), when=name in applied)
        return tally

    def modified(self, rolled: int, plus: int) -> int:
        """On a d66 a modifier counts along the faces, so that 16 and 1 make 21."""
        if not (faces := _digit_faces(self.dice)):
            return rolled + plus
        return faces[max(0, min(faces.index(rolled) + plus, len(faces) - 1))]


def roll_chart(
    chart: Chart, referee: Referee, column: int = 0, plus: int = 0, label: str = "", *words: object
) -> Cell:
    """Rolls on a column, whose place `chart.column` gives, and says what was read."""
    [result] = roll_columns(chart, referee, [column], plus, label, *words)
    return result


def roll_columns(
    chart: Chart, referee: Referee, columns: Sequence[int], plus: int, label: str, *words: object
) -> tuple[Cell, ...]:
    """One roll, read in each of these columns."""

    def reading(rolled: int) -> tuple[Cell, ...]:
        row = chart.rows[place_of(chart.modified(rolled, plus), chart.spans)]
        return tuple([row[column] for column in columns])

    if not referee.explaining:
        return read_total(referee, chart.dice, reading, label, *words)
    rolled = read_total(referee, chart.dice, int, label, *words)
    total, results = chart.modified(rolled, plus), reading(rolled)
    row = chart.spans[place_of(total, chart.spans)].text
    for column, result in zip(columns, results, strict=True):
        place = f"Row {row}" if row == str(total) else f"Total {total}, row {row}"
        place += f", column {chart.columns[column]}" if len(chart.columns) > 1 else ""
        referee.say("{}: {}", place, "no result" if result == "" else str(result))
    return results


def _digit_faces(dice: Expression) -> Sequence[int] | None:
    """The totals of a plain d66 or d666, which have gaps."""
    root = dice.root
    is_one = isinstance(root, Dice) and (root.number, root.modifiers, root.success) == (1, (), None)
    return root.die.faces if isinstance(root, Dice) and is_one and root.die.name in DIGITS else None


def _dice(named: str | None, spans: list[Span]) -> Expression:
    text = read_from_zero(named, spans) if named else usual_die(spans)
    try:
        # With no rows to go by, their own faults are the ones to tell.
        return parse(text or ("" if spans else "d6"))
    except DiceError as error:
        fault = f"{quoted(named)} is no dice expression. {str(error).splitlines()[0]}"
        unnamed = "The chart names no die, and its rows fit none of the usual ones. Give --roll."
        raise Invalid([Problem(("dice",), fault) if named else Problem((), unnamed)]) from None


_Entry = tuple[str | int, list[Span], str, list[object]]  # a row's key, totals, text and results


def _rows(
    written: _ChartData, entries: list[_Entry], possible: Sequence[int] | None
) -> tuple[dict[Span, tuple[Cell, ...]], list[Problem]]:
    rows: dict[Span, tuple[Cell, ...]] = {}
    keys: dict[Span, str | int] = {}
    problems, width = [], len(written.columns) or 1
    for key, spans, text, cells in entries:
        if not spans:
            fault = no_row(text)
        elif any(span.low > span.high for span in spans):
            fault = f"Row {quoted(text)} runs backwards"
            fault += ": 00 is 100." if text.startswith("00") else "."
        elif any(isinstance(cell, Mapping | list) for cell in cells):
            fault = f"The results of row {quoted(text)} must be text or numbers."
        elif len(cells) != width:
            wanted = counted(width, "column") if written.columns else "a table with no columns"
            fault = f"Row {quoted(text)} has {counted(len(cells), 'result')}, for {wanted}."
        else:
            rows |= dict.fromkeys(spans, tuple(map(cell_of, cells)))
            keys |= dict.fromkeys(spans, key)
            continue
        problems.append(Problem(("rows", key), fault, at_key=True))
    every = [span for _, spans, _, _ in entries for span in spans]
    return rows, problems or [
        Problem(("rows", keys[span]), fault, at_key=True)
        for span, fault in faults_between(every, possible)
    ]


def no_row(text: str) -> str:
    return f"{quoted(text)} is no row: write a total or a range, such as 3, 2-4 or 12+."


def _entries(rows: object) -> list[_Entry]:
    """From a mapping, or from a list of lists."""
    found: list[tuple[str | int, str, list[object]]]
    if isinstance(rows, Mapping | list) and len(rows) > _MOST_ROWS:
        raise Invalid([Problem(("rows",), f"A table may have at most {_MOST_ROWS:,} rows.")])
    if isinstance(rows, Mapping) and rows:
        found = [(k, str(k), row if isinstance(row, list) else [row]) for k, row in rows.items()]
    elif isinstance(rows, list) and rows and all(isinstance(row, list) and row for row in rows):
        found = [(at, str(row[0]), row[1:]) for at, row in enumerate(rows)]
    else:
        raise Invalid([Problem(("rows",), "must give results by total, as in 2-4: [miss, hit].")])
    double_zero = 0 if _starts_at_zero([text for _, text, _ in found]) else 100
    return [(key, spans_of(text, double_zero), text, cells) for key, text, cells in found]


def _starts_at_zero(texts: list[str]) -> bool:
    """Whether the rows run from 00 to 99, and not from 01 to 00."""
    spans = [spans_of(text, 0) for text in texts]
    is_lone = texts[0] == "00" and spans[1:2] and spans[1] and spans[1][0].low == 1
    opens_range = any(re.match(r"00\D+\d", text) for text in texts)
    return bool(is_lone or opens_range) and max(s.high for own in spans for s in own) == 99


def cell_of(value: object) -> Cell:
    """A whole number where it is one, though it keeps its spelling; else text."""
    text = "" if value is None else str(value).lower() if type(value) is bool else str(value)
    text = " ".join(text.split())
    plain = repr(value) if isinstance(value, Spelt) else text
    if re.fullmatch(r"-?\d(\.\d+)?E\+0\d", plain):  # a spreadsheet's scientific format
        plain = f"{float(plain):.15g}"
    whole = re.fullmatch(r"([-−]?(?!0\d)\d{1,18})(\.00?|,00)?", plain)
    return cast(int, as_spelt(int(whole[1].replace("−", "-")), text)) if whole else text
