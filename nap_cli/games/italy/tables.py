"""The three tables of hits, and the terrain's modifiers to them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.charts.chart import Chart, roll_chart
from nap_cli.charts.ranges import span_of
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.records.annotations import Between
from nap_cli.text.english import quoted, titled
from nap_cli.text.matching import find

Modifier = Annotated[int, Between(-9, 9)]
TerrainName = Annotated[str | None, "The area's terrain, such as town; see nap rules italy.terrain"]

_NO_HITS = ("", "-", "–", "—")  # as printed tables write none


class Table(Chart):
    """A chart whose columns are strength points and whose results are hits."""

    @classmethod
    def parse(cls, data: object) -> Chart:
        chart = super().parse(data)
        if not chart.columns or not all(map(span_of, chart.columns)):
            raise ValueError("needs columns headed by strength points, as in [1, 2-3, 4+].")
        if chart.modifiers:
            raise ValueError("takes no modifiers of its own: give them in italy.terrain.")
        for span, row in zip(chart.spans, chart.rows, strict=True):
            for cell in row:
                if cell not in _NO_HITS and not (isinstance(cell, int) and 0 <= cell <= 99):
                    raise ValueError(f"row {span.text} has {quoted(cell)}, not a number of hits.")
        return chart

    def roll(self, points: int, plus: int, referee: Referee, label: str, *words: object) -> int:
        """Roll on the column for these strength points, and give the hits."""
        cell = roll_chart(self, referee, self.column(points), plus, label, *words)
        return cell if isinstance(cell, int) else 0


@frozen
class Effects:
    """One terrain's modifier to each roll."""

    bombard: Modifier = 0
    attack: Modifier = 0
    defend: Modifier = 0
    pursuit: Modifier = 0


@frozen
class Terrain:
    RULE: ClassVar[str] = "italy.terrain"
    modifiers: Mapping[str, Effects]

    def kind(self, typed: str) -> str:
        """The terrain that a player's word means."""
        return find(typed, {key: key for key in self.modifiers}, "the terrains", FactError)


def add_terrain(
    plus: Tally,
    terrain: str | None,
    roll: Literal["bombard", "attack", "defend", "pursuit"],
    referee: Referee,
) -> None:
    """Add the terrain's modifier to this kind of roll."""
    if terrain:
        rules = referee.rules[Terrain]
        kind = rules.kind(terrain)
        plus.add(getattr(rules.modifiers[kind], roll), "{}", titled(kind))
