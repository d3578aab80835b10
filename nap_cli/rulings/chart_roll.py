"""A roll on one of the players' own charts, as a procedure."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.charts.chart import Cell, Chart, roll_columns
from nap_cli.charts.columns import column_for
from nap_cli.charts.inner_rolls import worked_out
from nap_cli.charts.lookup import (
    SUFFIXES,
    file_and_name,
    file_chart,
    game_chart,
    table_names,
)
from nap_cli.documents.sheets.files import UNREAD
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.facts import ResolvedFacts
from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.engine.status import Listing
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.records.annotations import CONTEXT, IF_SET, Between
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.order_of import collect_facts
from nap_cli.rulings.request import Request, TableRequest
from nap_cli.rulings.roll import begin_roll, concluded, recorded_dice, unrolled
from nap_cli.store.upgrade import former_chart_key
from nap_cli.text.english import counted, quoted, titled
from nap_cli.text.matching import find, key_like, slug


@frozen
class Facts:
    column: str | None = None
    shift: Annotated[int, Between(-99, 99)] = 0
    apply: tuple[str, ...] = ()
    chart: Annotated[Chart | None, CONTEXT] = None


@frozen
class Outcome:
    result: Cell
    row: Annotated[tuple[Cell, ...], IF_SET, "Each column's result, with --column all"] = ()


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    chart = facts.chart
    assert chart
    referee.title("{}", chart.title)
    is_whole_row = _is_whole_row(chart, facts)
    applied = chart.applied(facts.apply)
    column = 0 if is_whole_row else _shifted_column(chart, facts, applied, referee)
    plus = chart.tally(referee, applied)
    plus.add_umpires()
    if chart.modifiers.keys() & applied or referee.umpires:
        plus.close("Added to {}", chart.dice.text)
    columns = range(len(chart.columns) or 1) if is_whole_row else [column]
    cells = roll_columns(chart, referee, columns, int(plus.total), "")
    row = tuple(worked_out(chart, cell, referee) for cell in cells)
    if len(row) == 1:
        return Outcome(row[0])
    return Outcome("; ".join(map("{}: {!s}".format, chart.columns, row)), row)


def _is_whole_row(chart: Chart, facts: Facts) -> bool:
    return slug(facts.column or "") == "all" and not key_like("all", chart.columns)


def _shifted_column(chart: Chart, facts: Facts, applied: list[str], referee: Referee) -> int:
    """Shifts are summed first, so that the chart's edge stops only what is left of them."""
    shifts = [(name, chart.shifts[name]) for name in applied if name in chart.shifts]
    for name, shift in shifts:
        referee.say("{}: {}", titled(name), _columns_moved(shift))
    shift = facts.shift + sum(shift for _, shift in shifts)
    start, end = chart.column(facts.column), chart.column(facts.column, shift)
    if shift and chart.columns:
        moved = _columns_moved(shift)
        referee.say("From column {}, {}: {}", chart.columns[start], moved, chart.columns[end])
    return end


def _columns_moved(shift: int) -> str:
    return f"{counted(abs(shift), 'column')} {'left' if shift < 0 else 'right'}"


TABLE = Procedure("table", facts=Facts, outcome=Outcome, resolve=resolve, headline="result")


def find_chart(request: TableRequest, game: Game | None) -> tuple[str, Chart]:
    """Its name and the chart: a table of the game or the house rules, or else a file."""
    typed, rules = request.name, (game.rules if game else PRINTED).overlaid(request.house_rules)
    names, (file, within) = table_names(rules), file_and_name(typed)
    is_file = file.lower().endswith((*SUFFIXES, *UNREAD)) or re.search(r"[/\\]", typed)
    if is_file and not key_like(typed, names):
        chart = file_chart(typed, rules, request.roll, request.encoding)
        return typed, chart._replace(title=chart.title or titled(within or Path(file).stem))
    if not names:
        raise UsageError(
            f"There is no table {quoted(typed)}. Name a CSV or YAML file, "
            "or add it to the game under tables."
        )
    name = find(typed, {name: name for name in names}, "this game's tables")
    found = game_chart(rules, name, request.roll, request.encoding)
    assert found
    return name, found._replace(title=found.title or titled(name))


def table_facts(request: TableRequest, chart: Chart) -> ResolvedFacts:
    asked = Request(
        TABLE, facts=request.facts, modifiers=request.modifiers, command=request.command
    )
    resolved = collect_facts(asked, None, PRINTED)
    facts = resolved.facts
    applied = set(chart.applied(facts.apply))
    warnings = chart.warnings(
        is_modified=bool(applied & chart.modifiers.keys() or request.modifiers)
    )
    is_shifted = facts.shift or applied & chart.shifts.keys()
    if is_shifted and (len(chart.columns) < 2 or _is_whole_row(chart, facts)):
        warnings.append("No column is picked, so the shift changes nothing.")
    if chart.columns and facts.column and not _is_whole_row(chart, facts):
        warnings += filter(None, [column_for(chart.columns, facts.column)[1]])
    return resolved._replace(facts=evolve(facts, chart=chart), warnings=warnings)


def about_table(name: str, resolved: ResolvedFacts) -> Json:
    return {
        "table": name,
        "title": resolved.facts.chart.title,
        "facts": plain(resolved.facts),
        "given": list(resolved.given),
        "warnings": list(resolved.warnings),
    }


def table_on(request: TableRequest, context: Context) -> CommandResult:
    name, chart = find_chart(request, context.game)
    resolved = table_facts(request, chart)
    keys = [_held_key(chart), former_chart_key(name)]
    in_progress, referee = begin_roll(request, context, keys, resolved.inputs)
    report = about_table(name, resolved) | {"steps": referee.steps, "changes": []}
    if request.why:
        referee.show(_listing(chart))
        report["not_applied"] = referee.unused
    try:
        outcome = referee.resolve(TABLE, resolved.facts)
    except NothingRolled:
        return unrolled(request, context, report | {"dice": [], "outcome": None})
    report |= {"dice": referee.dice, "outcome": plain(outcome) | {"text": str(outcome.result)}}
    summary = f"{chart.title}: {outcome.result if outcome.result != '' else 'no result'}"
    result = concluded(request, context, in_progress, report, "table", summary)
    if result.entry:
        # The chart's file may change, so the journal keeps what was rolled on.
        result.entry.update(chart=chart.plain(), request={"modifiers": list(request.modifiers)})
    return result


def _held_key(chart: Chart) -> str:
    """By what the chart holds, so that no other name for it rolls afresh after an undo."""
    from hashlib import sha256

    return f"table {sha256(ascii((chart.spans, chart.rows)).encode()).hexdigest()[:16]}"


def replayed(entry: Json) -> Cell:
    """The result that a journalled roll's dice give on the chart as it was."""
    facts = table_facts(TableRequest("", entry["facts"]), Chart.parse(entry["chart"])).facts
    inputs = PlayerInputs(
        modifiers=[Modifier.typed(text) for text in entry["request"]["modifiers"]]
    )
    return ExplainingReferee(PRINTED, recorded_dice(entry), inputs).resolve(TABLE, facts).result


def _listing(chart: Chart) -> Listing:
    by_text = {span.text: row for span, row in zip(chart.spans, chart.rows, strict=True)}
    rows = [[text, *map(str, row)] for text, row in by_text.items()]
    return Listing("", [chart.dice.text, *(chart.columns or ["Result"])], rows)


def tables_of(game: Game | None, house_rules: Sequence[HouseRule]) -> list[Json]:
    """Each of the game's charts, as plain data with its name."""
    names = table_names((game.rules if game else PRINTED).overlaid(house_rules))
    found = (find_chart(TableRequest(name, house_rules=house_rules), game) for name in names)
    return [{"name": name} | chart.plain() for name, chart in found]
