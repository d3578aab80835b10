"""Dice and other charts inside a result: `Lose {d4} wagons`, or `{table looting}`."""

import re
from collections.abc import Callable, Iterable

from nap_cli.charts.chart import Cell, Chart, cell_of, roll_chart
from nap_cli.dice.parser import parse
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.dice_expression import read_total
from nap_cli.errors import DiceError, FactError, FileError
from nap_cli.text.english import titled
from nap_cli.text.matching import slug

_BRACES = re.compile(r"\{((?:[^{}]|\{[^{}]*\})*)\}")
_CALL = re.compile(r"\s*table\s+([^,]+?)\s*(?:,\s*(.+?)\s*)?", re.IGNORECASE)
_MOST_CALLED = 100


def with_calls(chart: Chart, name: str, look_up: Callable[[str], Chart]) -> Chart:
    """The chart with every chart that its results call, at any depth."""
    count = 0

    def resolved(one: Chart, chain: tuple[str, ...]) -> Chart:
        nonlocal count
        calls = dict(one.calls)
        for called, column in _calls_in(one):
            if slug(called) in map(slug, chain):
                ring = " → ".join([*chain, called])
                raise FileError(f"These charts call each other in a ring: {ring}.")
            if (count := count + 1) > _MOST_CALLED:
                raise FileError(f"{name} calls other charts more than {_MOST_CALLED} times over.")
            found = calls.get(slug(called)) or look_up(called)
            found = found._replace(title=found.title or titled(called))
            calls[slug(called)] = resolved(found, (*chain, called))
            try:
                found.column(column)
            except FactError:
                example = f"{{table {called}, {(*found.columns, 'COLUMN')[0]}}}"
                raise FileError(f"{chain[-1]} must name a column of {called}: {example}.") from None
        return one._replace(calls=calls) if calls else one

    return resolved(chart, (name,))


def _calls_in(chart: Chart) -> Iterable[tuple[str, str | None]]:
    inner = (text for row in chart.rows for cell in row for text in _BRACES.findall(str(cell)))
    return dict.fromkeys((call[1], call[2]) for text in inner if (call := _CALL.fullmatch(text)))


def worked_out(chart: Chart, result: Cell, referee: Referee) -> Cell:
    """The result with each roll in it made. Braces around anything else are just text."""

    def rolled(braces: re.Match[str]) -> str:
        if (call := _CALL.fullmatch(braces[1])) and (other := chart.calls.get(slug(call[1]))):
            referee.heading("{}", other.title)
            found = roll_chart(other, referee, other.column(call[2]))
            return str(worked_out(other, found, referee))
        try:
            dice = parse(braces[1])
        except DiceError:
            return braces[0]
        return str(read_total(referee, dice, int, "For {}", braces[0])) if dice.terms else braces[0]

    if not isinstance(result, str) or (text := _BRACES.sub(rolled, result)) == result:
        return result
    referee.say("{}", text)
    return cell_of(text)
