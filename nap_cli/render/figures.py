"""A report's figures as tables of cells, for the terminal, CSV and Markdown alike."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from nap_cli.analysis.intervals import share_interval
from nap_cli.errors import UsageError
from nap_cli.records.dump import Json
from nap_cli.render.words import percent, shown

NO_MARGIN = "±?"
UNMEASURED = f"{NO_MARGIN} marks a mean that was the same in every run: it has no interval."
_MOST_CELLS = 2_000_000


class Figure(NamedTuple):
    """A chance or a mean, with its interval if it was simulated."""

    kind: str  # "chance", "mean", "points" (a change in a chance) or "gain" (in a mean)
    value: float
    low: float | None = None
    high: float | None = None
    certain: bool = False
    possible: bool = False
    sampled: bool = False  # a mean that is simulated, even if it has no interval

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return self.alone() + (f" {NO_MARGIN}" if self.sampled else "")
        if self.kind == "chance" and self.value in (0, 1):  # no number of runs proves either
            bound = percent(self.low if self.value else self.high, possible=True)
            return bound if bound[0] in "<>" else f"{'>' if self.value else '<'}{bound}"
        reach = max(self.high - self.value, self.value - self.low)
        if self.kind in ("mean", "gain"):
            return f"{self.alone()} ±{decimal(reach)}"
        return f"{self.alone()} ±{max(reach * 100, 0.1):.1f}"

    def alone(self) -> str:
        if self.kind == "chance":
            return percent(self.value, possible=self.possible, certain=self.certain)
        if self.kind == "mean":
            return decimal(self.value)
        size = abs(self.value)
        text = decimal(size) if self.kind == "gain" else percent(size, certain=size == 1)[:-1]
        return ("+" if self.value > 0 else "−" if self.value else "") + text


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]


def decimal(value: float) -> str:
    return f"{value:.2g}" if 0 < abs(value) < 0.1 else f"{value:.2f}".rstrip("0").rstrip(".")


def chance_of(row: Json | None, runs: int | None = None) -> Figure:
    """`row` is None for an outcome that did not come up."""
    if row is None:
        return Figure("chance", 0.0, *share_interval(0, runs)) if runs else Figure("chance", 0.0)
    certain = row["p"] == "1" if "p" in row else row["probability"] == 1
    return Figure("chance", row["probability"], row.get("low"), row.get("high"), certain, True)


def mean_of(figures: Json) -> Figure:
    low, high = figures.get("mean_low"), figures.get("mean_high")
    return Figure("mean", figures["mean"], low, high, sampled="mean_low" in figures)


def groups_of(figures: Json) -> dict[str, list[Json]]:
    """The rows to print, by field. A total, or the field of --by, has no name here."""
    return figures.get("marginals") or {"": figures["odds"]}


def means_of(figures: Json) -> dict[str, Json]:
    return {"": figures} if "mean" in figures else figures.get("means", {})


def is_numeric(rows: Sequence[Json]) -> bool:
    return all(type(row["outcome"]) in (int, float) for row in rows)


def label_of(outcome: Any, report: Json) -> str:
    if report.get("comparison"):
        return shown(bool(outcome))
    return shown(outcome) or ("no result" if outcome == "" else "none")


def running_totals(rows: Sequence[Json], report: Json) -> list[tuple[Figure, Figure]]:
    """At least and at most, for each row. Each is summed from its own small end."""
    weights = list(map(weight_of, rows))
    least, most = list(accumulate(reversed(weights)))[::-1], list(accumulate(weights))
    totals = [[summed(weight, report) for weight in side] for side in (least, most)]
    if "remainder" not in report:
        totals[0][0] = totals[1][-1] = totals[0][0]._replace(value=1.0, certain=True)
    return list(zip(*totals, strict=True))


def weight_of(row: Json) -> float:
    return float(row["count" if "count" in row else "probability"])


def summed(weight: float, report: Json) -> Figure:
    """The chance of several rows, from the sum of their weights."""
    if "runs" not in report:
        return Figure("chance", min(weight, 1.0), possible=True)
    low, high = share_interval(int(weight), report["runs"])
    return Figure("chance", weight / report["runs"], low, high, possible=True)


def table_of(report: Json) -> Table:
    if "sweep" in report:
        return sweep_table(report)
    return comparison_table(report) if "compare" in report else _plain_table(report)


def _plain_table(report: Json) -> Table:
    groups = groups_of(report)
    [(first, rows), *others] = groups.items()
    if others:
        lines = [[name, r["outcome"], chance_of(r)] for name, each in groups.items() for r in each]
        return Table(["field", "outcome", "probability"], lines)
    if "," in report.get("by", ""):
        lines = [[*row["outcome"].values(), chance_of(row)] for row in rows]
        return Table([*rows[0]["outcome"], "probability"], lines)
    table = Table([first or report.get("by", "outcome"), "probability"], [])
    table.rows.extend([row["outcome"], chance_of(row)] for row in rows)
    if is_numeric(rows) and not report.get("comparison"):
        table.columns.extend(["at_least", "at_most"])
        for line, totals in zip(table.rows, running_totals(rows, report), strict=True):
            line.extend(totals)
    return table


def comparison_table(report: Json) -> Table:
    table, other = Table(["outcome", "now", "compared", "change"], []), report["compare"]
    for row in other["differences"]:
        field = row["field"] or ""
        name = _named(field, row["outcome"], report, len(groups_of(report)) > 1)
        sides = [_row_for(groups_of(side)[field], row["outcome"]) for side in (report, other)]
        change = Figure("points", row["change"], row.get("low"), row.get("high"))
        table.rows.append([name, *(chance_of(side, report.get("runs")) for side in sides), change])
    for row in other["mean_differences"]:
        field = row["field"] or ""
        means = [mean_of(means_of(side)[field]) for side in (report, other)]
        change = Figure(
            "gain", row["change"], row.get("low"), row.get("high"), sampled="low" in row
        )
        table.rows.append([f"mean {field}".strip(), *means, change])
    return table


def _row_for(rows: Sequence[Json], outcome: Any) -> Json | None:
    return next((row for row in rows if row["outcome"] == outcome), None)


def _named(field: str, outcome: Any, report: Json, with_field: bool) -> str:
    return (f"{field} " if with_field else "") + label_of(outcome, report)


def sweep_table(report: Json, most_outcomes: int | None = None) -> Table:
    """A row for each case, and a column for each outcome and mean.

    A number with more values than `most_outcomes` is given by its mean alone.
    """
    cases = [case for case in report["sweep"] if "refused" not in case]
    sides = [side for case in cases for side in (case, case.get("compare")) if side]
    outcomes = _outcomes(report, sides, most_outcomes)
    if len(sides) * len(outcomes) > _MOST_CELLS:
        raise UsageError(
            f"A table of {len(cases):,} cases by {len(outcomes):,} outcomes is too large. "
            "Vary less, or use --json."
        )
    means = [] if report.get("comparison") else list({m: 0 for s in sides for m in means_of(s)})
    several = len(groups_of(sides[0])) > 1
    names = [_named(field, outcome, report, several) for field, outcome in outcomes]
    names += [f"mean {field}".strip() for field in means]

    def cells(figures: Json, runs: int | None) -> list[Any]:
        rows = {(f, repr(r["outcome"])): r for f, each in groups_of(figures).items() for r in each}
        chances = [chance_of(rows.get((field, repr(outcome))), runs) for field, outcome in outcomes]
        known = means_of(figures)
        return chances + [mean_of(known[field]) if field in known else None for field in means]

    compares = "compare" in cases[0]
    if compares:
        names = [each for name in names for each in (name, f"{name} compared")]
    table = Table([*report["vary"], *names], [])
    for case in report["sweep"]:
        line = ["refused"] * len(names) if "refused" in case else cells(case, case.get("runs"))
        if "compare" in case:
            pairs = zip(line, cells(case["compare"], case.get("runs")), strict=True)
            line = [cell for pair in pairs for cell in pair]
        table.rows.append([*case["values"].values(), *line])
    return table


def _outcomes(report: Json, sides: Sequence[Json], most: int | None) -> list[tuple[str, Any]]:
    if report.get("comparison"):
        return [("", 1)]
    found = []
    for field in groups_of(sides[0]):
        rows = list(
            {repr(r["outcome"]): r for side in sides for r in groups_of(side)[field]}.values()
        )
        if is_numeric(rows):
            rows = [] if most and len(rows) > most else sorted(rows, key=lambda r: r["outcome"])
        found += [(field, row["outcome"]) for row in rows]
    return found


def _lacks_a_margin(report: Json) -> bool:
    if report.get("comparison"):
        return False
    cases = report.get("sweep", [report])
    sides = [side for case in cases for side in (case, case.get("compare")) if side]
    ends = [mean.get("mean_low", 0) for side in sides for mean in means_of(side).values()]
    ends += [row.get("low", 0) for side in sides for row in side.get("mean_differences", ())]
    return None in ends


def caveats(report: Json) -> list[str]:
    """What a reader must know about the figures themselves."""
    notes = []
    if "runs" in report:
        runs = "1 run" if report["runs"] == 1 else f"{report['runs']:,} runs"
        runs = f"{runs} each" if "sweep" in report and "even" not in report else runs
        notes.append(f"{runs}, seed {report['seed']}. Intervals are 95%.")
    if _lacks_a_margin(report):
        notes.append(UNMEASURED)
    if report.get("interrupted"):
        notes.append("Interrupted: these are the figures so far.")
    cases = report.get("sweep", [report])
    if left := [case["remainder"]["probability"] for case in cases if "remainder" in case]:
        notes.append(f"Not exact: explosions with a chance of {max(left):.1e} are left out.")
    notes += [
        f"Compared: {m['path']} = {m['label'][:60]}" for m in report.get("compared_rules", [])
    ]
    reasons = (case["refused"].replace("\n", " ") for case in cases if "refused" in case)
    return notes + [f"Refused: {reason}" for reason in dict.fromkeys(reasons)]
