"""A chart: dice, named modifiers, and a row of results for each total."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from nap_cli.charts.ranges import Span, faults_between, place_of, span_of
from nap_cli.dice.parser import parse
from nap_cli.dice.syntax import D66, Dice, Expression
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.dice_expression import read_total
from nap_cli.errors import DiceError, FactError
from nap_cli.records.annotations import Record
from nap_cli.records.load import Invalid, Problem, read
from nap_cli.text.english import counted, listed, quoted, titled
from nap_cli.text.matching import find, slug

Cell = int | str

_MOST_ROWS = 1000


@frozen
class _Written(Record):
    dice: str
    rows: Any
    title: str = ""
    columns: tuple[str, ...] = ()
    modifiers: Mapping[str, int] = field(factory=dict)


class Chart(NamedTuple):
    title: str
    dice: Expression
    columns: tuple[str, ...]  # empty if each row has one result
    modifiers: Mapping[str, int]
    spans: tuple[Span, ...]  # lowest first
    rows: tuple[tuple[Cell, ...], ...]  # the results for each span

    @classmethod
    def parse(cls, data: object) -> "Chart":
        written: _Written = read(_Written, data)
        try:
            dice = parse(written.dice)
        except DiceError as error:
            fault = f"{quoted(written.dice)} is no dice expression. {str(error).splitlines()[0]}"
            raise Invalid([Problem(("dice",), fault)]) from None
        rows, problems = _rows(written, D66.faces if _is_d66(dice) else None)
        names = [slug(column) for column in written.columns]
        problems += [
            Problem(("columns", at), f"There are two columns {quoted(written.columns[at])}.")
            for at, name in enumerate(names)
            if name in names[:at]
        ]
        if rows and _reads_from_zero(dice, min(rows), max(rows)):
            fault = (
                "The rows run from 0 to 9, but a d10's 0 counts as 10. For a die read from 0, "
                "write d{0,1,2,3,4,5,6,7,8,9}; otherwise make the last row 9+."
            )
            problems.append(Problem(("dice",), fault))
        if problems:
            raise Invalid(problems)
        spans = tuple(sorted(rows))
        results = tuple(rows[span] for span in spans)
        return cls(written.title, dice, written.columns, written.modifiers, spans, results)

    def plain(self) -> dict[str, Any]:
        rows = zip(self.spans, self.rows, strict=True)
        data = {
            "title": self.title,
            "dice": self.dice.text,
            "columns": list(self.columns),
            "modifiers": dict(self.modifiers),
            "rows": {span.text: list(row) if self.columns else row[0] for span, row in rows},
        }
        return {key: value for key, value in data.items() if value}

    def column(self, wanted: str | int | None = None, shift: int = 0) -> int:
        """The place of a column: by heading, or by a number where the headings are ranges."""
        if wanted is None:
            if len(self.columns) > 1:
                raise FactError(f"Give --column: {listed(self.columns, 'or')}.")
            return 0
        if not self.columns:
            raise FactError("This table has no columns to choose from.")
        return max(0, min(self._headed(str(wanted)) + shift, len(self.columns) - 1))

    def _headed(self, wanted: str) -> int:
        if wanted in self.columns:
            return self.columns.index(wanted)
        number, spans = span_of(wanted), [span for c in self.columns if (span := span_of(c))]
        if number and number.low == number.high and len(spans) == len(self.columns):
            # A number between two headings has not reached the higher.
            reached = [span for span in spans if span.low <= number.low]
            return spans.index(max(reached, default=min(spans)))
        headings = {column: column for column in self.columns}
        return self.columns.index(find(wanted, headings, "the table's columns", FactError))

    def tally(self, referee: Referee, applying: Sequence[str] = ()) -> Tally:
        """The named modifiers that apply. One named twice counts twice."""
        names = {name: name for name in self.modifiers}
        if applying and not names:
            raise FactError('This table has no named modifiers. Try --modifier "+1 reason".')
        applied = [find(typed, names, "the table's modifiers", FactError) for typed in applying]
        tally = referee.tally()
        for name, value in self.modifiers.items():
            for _ in range(applied.count(name) or 1):
                tally.add(value, "{}", titled(name), when=name in applied)
        return tally

    def modified(self, rolled: int, plus: int) -> int:
        """On a d66 a modifier counts along the faces, so that 16 and 1 make 21."""
        if not _is_d66(self.dice):
            return rolled + plus
        return D66.faces[max(0, min(D66.faces.index(rolled) + plus, len(D66.faces) - 1))]

    def result(self, total: int, column: int = 0) -> Cell:
        return self.rows[place_of(total, self.spans)][column]


def roll_chart(
    chart: Chart, referee: Referee, column: int = 0, plus: int = 0, label: str = "", *words: object
) -> Cell:
    """Rolls on a column, whose place `chart.column` gives, and says what was read."""

    def reading(rolled: int) -> Cell:
        return chart.result(chart.modified(rolled, plus), column)

    if not referee.explaining:
        return read_total(referee, chart.dice, reading, label, *words)
    rolled = read_total(referee, chart.dice, int, label, *words)
    total, result = chart.modified(rolled, plus), reading(rolled)
    row = chart.spans[place_of(total, chart.spans)].text
    place = f"Row {row}" if row == str(total) else f"Total {total}, row {row}"
    place += f", column {chart.columns[column]}" if len(chart.columns) > 1 else ""
    referee.say("{}: {}", place, "no result" if result == "" else result)
    return result


def _is_d66(dice: Expression) -> bool:
    root = dice.root
    return isinstance(root, Dice) and root[:4] == (1, D66, (), None)


def _reads_from_zero(dice: Expression, first: Span, last: Span) -> bool:
    root = dice.root
    is_d10 = isinstance(root, Dice) and (root.number, root.die.name) == (1, "d10")
    return is_d10 and (first.low, last.high) == (0, 9)


def _rows(
    written: _Written, possible: Sequence[int] | None
) -> tuple[dict[Span, tuple[Cell, ...]], list[Problem]]:
    rows: dict[Span, tuple[Cell, ...]] = {}
    keys: dict[Span, str | int] = {}
    spans, problems, width = [], [], len(written.columns) or 1
    for key, text, cells in _entries(written.rows):
        span, fault = span_of(text), ""
        if span is None:
            fault = f"{quoted(text)} is no row: write a total or a range, such as 3, 2-4 or 12+."
        elif span.low > span.high:
            fault = f"Row {quoted(text)} runs backwards"
            fault += ": 00 is 100." if text.startswith("00") else "."
        elif any(isinstance(cell, Mapping | list) for cell in cells):
            fault = f"The results of row {quoted(text)} must be text or numbers."
        elif len(cells) != width:
            wanted = counted(width, "column") if written.columns else "a table with no columns"
            fault = f"Row {quoted(text)} has {counted(len(cells), 'result')}, for {wanted}."
        else:
            rows[span], keys[span] = tuple(map(_cell, cells)), key
            spans.append(span)
        if fault:
            problems.append(Problem(("rows", key), fault, at_key=True))
    return rows, problems or [
        Problem(("rows", keys[span]), fault, at_key=True)
        for span, fault in faults_between(spans, possible)
    ]


def _entries(rows: object) -> list[tuple[str | int, str, list[object]]]:
    """Each row's key, its totals and its results, from a mapping or from a list of lists."""
    if isinstance(rows, Mapping | list) and len(rows) > _MOST_ROWS:
        raise Invalid([Problem(("rows",), f"A table may have at most {_MOST_ROWS:,} rows.")])
    if isinstance(rows, Mapping) and rows:
        return [(k, str(k), row if isinstance(row, list) else [row]) for k, row in rows.items()]
    if isinstance(rows, list) and rows and all(isinstance(row, list) and row for row in rows):
        return [(at, str(row[0]), row[1:]) for at, row in enumerate(rows)]
    raise Invalid([Problem(("rows",), "must give results by total, as in 2-4: [miss, hit].")])


def _cell(value: object) -> Cell:
    text = "" if value is None else str(value).lower() if type(value) is bool else str(value)
    text = " ".join(text.split())
    whole = re.fullmatch(r"([-−]?(?!0\d)\d{1,18})(\.00?|,00)?", text)
    return int(whole[1].replace("−", "-")) if whole else text
