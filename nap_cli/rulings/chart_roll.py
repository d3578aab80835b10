"""A roll on one of the players' own charts, as a procedure."""

from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.charts.chart import Cell, Chart, roll_chart
from nap_cli.charts.lookup import SUFFIXES, WORKBOOKS, file_chart, game_chart, table_names
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.engine.status import Listing
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.collect_facts import ResolvedFacts, collect_facts
from nap_cli.rulings.context import Context, Result, begin_ruling
from nap_cli.rulings.request import Request, TableRequest
from nap_cli.rulings.roll import concluded, recorded_dice, unrolled
from nap_cli.text.english import counted, quoted, titled
from nap_cli.text.matching import find, key_like


@frozen
class Facts:
    column: str | None = None
    shift: Annotated[int, Between(-99, 99)] = 0
    apply: tuple[str, ...] = ()
    chart: Annotated[Chart | None, CONTEXT] = None


@frozen
class Outcome:
    result: Cell


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    chart = facts.chart
    assert chart
    referee.title("{}", chart.title)
    column = chart.column(facts.column, facts.shift)
    if facts.shift and chart.columns:
        start, way = (
            chart.columns[chart.column(facts.column)],
            "left" if facts.shift < 0 else "right",
        )
        steps = counted(abs(facts.shift), "column")
        referee.say("From column {}, {} {}: {}", start, steps, way, chart.columns[column])
    plus = chart.tally(referee, facts.apply)
    plus.add_umpires()
    if facts.apply or referee.umpires:
        plus.close("Added to {}", chart.dice.text)
    return Outcome(roll_chart(chart, referee, column, int(plus.total)))


TABLE = Procedure("table", facts=Facts, outcome=Outcome, resolve=resolve, headline="result")


def find_chart(typed: str, game: Game | None) -> tuple[str, Chart]:
    """Its name and the chart: one of the game's tables, or else a file."""
    names = table_names(game.rules) if game else []
    is_file = typed.lower().endswith((*SUFFIXES, *WORKBOOKS)) or "/" in typed
    if is_file and not key_like(typed, names):
        name, chart = typed, file_chart(Path(typed))
        return name, chart._replace(title=chart.title or titled(Path(typed).stem))
    if not (game and names):
        raise UsageError(
            f"There is no table {quoted(typed)}. Name a CSV or YAML file, "
            "or add it to the game under tables."
        )
    name = find(typed, {name: name for name in names}, "this game's tables")
    found = game_chart(game.rules, name)
    assert found
    return name, found._replace(title=found.title or titled(name))


def table_facts(request: TableRequest, chart: Chart) -> ResolvedFacts:
    asked = Request(
        TABLE, facts=request.facts, modifiers=request.modifiers, command=request.command
    )
    resolved = collect_facts(asked, None, PRINTED)
    return resolved._replace(facts=evolve(resolved.facts, chart=chart))


def about_table(name: str, resolved: ResolvedFacts) -> Json:
    return {
        "table": name,
        "title": resolved.facts.chart.title,
        "facts": plain(resolved.facts),
        "given": resolved.given,
        "warnings": [],
    }


def table_on(request: TableRequest, context: Context) -> Result:
    name, chart = find_chart(request.name, context.game)
    resolved = table_facts(request, chart)
    in_progress = begin_ruling(request, context, f"table {name}", PRINTED, resolved.inputs)
    referee = in_progress.referee
    report = about_table(name, resolved) | {"steps": referee.steps, "changes": []}
    if request.why:
        referee.show(_listing(chart))
        report["not_applied"] = referee.unused
    try:
        outcome = referee.resolve(TABLE, resolved.facts)
    except NothingRolled:
        return unrolled(request, context, report | {"dice": [], "outcome": None})
    report |= {"dice": referee.dice, "outcome": plain(outcome)}
    summary = f"{chart.title}: {outcome.result if outcome.result != '' else 'no result'}"
    result = concluded(request, context, in_progress, report, "table", summary)
    if result.entry:
        # The chart's file may change, so the journal keeps what was rolled on.
        result.entry.update(chart=chart.plain(), request={"modifiers": list(request.modifiers)})
    return result


def replayed(entry: Json) -> Json:
    """The outcome that a journalled roll's dice give on the chart as it was."""
    facts = table_facts(TableRequest("", entry["facts"]), Chart.parse(entry["chart"])).facts
    inputs = PlayerInputs(
        modifiers=[Modifier.typed(text) for text in entry["request"]["modifiers"]]
    )
    return dict(
        plain(ExplainingReferee(PRINTED, recorded_dice(entry), inputs).resolve(TABLE, facts))
    )


def _listing(chart: Chart) -> Listing:
    rows = [[span.text, *row] for span, row in zip(chart.spans, chart.rows, strict=True)]
    return Listing("", [chart.dice.text, *(chart.columns or ["Result"])], rows)


def tables_of(game: Game) -> list[Json]:
    """Each of the game's charts, as plain data with its name."""
    found = (find_chart(name, game) for name in table_names(game.rules))
    return [{"name": name} | chart.plain() for name, chart in found]
