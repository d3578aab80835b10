"""The land plan: where each column halts, found by trying the largest stacks' marches first."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from math import fsum
from typing import NamedTuple

from nap_cli.games.campaign.machine.columns import Column, columns_of
from nap_cli.games.campaign.machine.outlook import RASH, Halts, Outlook, Placement
from nap_cli.games.campaign.machine.rallying import rally_for
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.procedures import activations
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.logistics import weather_forbids_forced_march
from nap_cli.games.campaign.state.turn_order import movers_of

_FORCING = 0.05  # what it costs to force a march where a plain one would do
_BY_SEA = 0.2  # and to take ship
_OPENING = 14.0  # the points that `vary` stands for, in the first turn
_WAYS_ON = 2  # the best first regions, from which every forced march is tried
_WORTH_CALLING = 3.0  # the strength of the smallest stack that others march to support


class Choice(NamedTuple):
    """A march for some columns together. Only the first tries to go `beyond`."""

    gain: float
    columns: tuple[Column, ...]
    to: str
    beyond: str | None = None
    by_sea: bool = False


class LandPlan:
    """`vary` gives a number near 1 for each race, to settle plans that are near equal.

    The plan counts on no forced march getting beyond its first region.
    """

    def __init__(self, survey: Survey, vary: Callable[[], float]) -> None:
        game = survey.game
        self.survey, self.outlook = survey, Outlook(survey, vary)
        self.columns = sorted(columns_of(survey), key=lambda one: -one.weight)
        self.halts = {column: column.at for column in self.columns}
        self.choices: dict[Column, Choice] = {}  # of those that march, the most pressing first
        self.movers = movers_of(game, survey.side) or [survey.nation]
        faces = survey.rules[activations.Rules].faces
        self.surely, self.at_most = Counter[str | None](), Counter[str | None]()
        for mover in self.movers:
            left, die = nation_of(game, mover).activations, faces.get(mover) or faces["others"]
            self.surely[mover] = min(die) if left is None else left
            self.at_most[mover] = max(die) if left is None else left
        self._may_force = not weather_forbids_forced_march(game)
        self._vary, self._is_opening = vary, survey.play.turn(game) == 1
        self._pinned: tuple[Column, ...] = ()  # those that must not look again
        self._choose()

    def without(self, columns: Sequence[Column]) -> Placement:
        """All the other columns, where they are to halt."""
        halts = {one: at for one, at in self.halts.items() if one not in columns}
        return Placement(self.outlook, halts)

    def divide(self, column: Column, parts: Halts) -> None:
        del self.halts[column]
        self.halts |= parts

    def _choose(self) -> None:
        """Each stack marches as one, with any help that it needs. Then each column looks again."""
        stacks: dict[str, list[Column]] = {}
        for column in self.columns:
            if column.host.units and column.mover:
                stacks.setdefault(column.at, []).append(column)
        ranked = sorted(stacks.values(), key=lambda stack: -_weight(stack))
        settled: dict[Column, None] = {}
        passing = chain(self.survey.style.passes_over, repeat(0))
        for stack, passes_over in zip(ranked, passing, strict=False):
            if group := self._affordable([one for one in stack if one.free and one not in settled]):
                for column in group:
                    column.rally = rally_for(self.survey, column, self.halts)
                choices = sorted(self._choices(group, settled), key=lambda one: -self._liked(one))
                if passes_over:
                    choices = _without_best(choices, passes_over)
                    self._pinned += tuple(group)
                self._take(choices[0])
                settled |= dict.fromkeys([*group, *choices[0].columns])
        for column in self.columns[::-1]:
            if column in settled and column not in self._pinned and self._has_company(column):
                self._look_again(column)

    def _liked(self, choice: Choice) -> float:
        """Its gain, with some luck in a game's first turn, so that openings vary."""
        return choice.gain + (_OPENING * (self._vary() - 1) if self._is_opening else 0)

    def _has_company(self, column: Column) -> bool:
        """Whether the orders of others may have changed what is best for it."""
        near = column.ways.marches[column.at]
        return any(
            other is not column
            and other.free
            and (other.at == column.at or (at != other.at and at in near))
            for other, at in self.halts.items()
        )

    def _look_again(self, column: Column) -> None:
        before = self.choices.get(column)
        if before and before.beyond and before.columns[1:]:
            return  # it leads the way for others
        if before or self._affordable([column]):
            column.rally = rally_for(self.survey, column, self.halts)
            choices = list(self._choices([column], None))
            best = max(choices, key=self._liked)
            if not before or (best.to, best.beyond) != (before.to, before.beyond):
                self._take(best)

    def _affordable(self, columns: Sequence[Column], *, surely: bool = False) -> list[Column]:
        """As many of these as there are activations for. Several need them to be certain."""
        left = Counter(self.surely if surely or columns[1:] else self.at_most)
        left.subtract(one.mover for one in self.choices)
        found = []
        for column in columns:
            left[column.mover] -= 1
            found += [column] * (left[column.mover] >= 0)
        return found

    def _take(self, choice: Choice) -> None:
        for number, column in enumerate(choice.columns):
            self.halts[column] = choice.to
            if choice.to == column.at:
                self.choices.pop(column, None)
            else:
                self.choices[column] = choice._replace(beyond=None) if number else choice

    def _choices(
        self, columns: Sequence[Column], settled: dict[Column, None] | None
    ) -> Iterator[Choice]:
        """What the columns of one region might do, each with its gain over their staying there.

        Columns that are not `settled` may be called in to help; none is if that is None.
        """
        # The nation that moves first leads, so that the others can see how it fares.
        group = tuple(sorted(columns, key=lambda one: self.movers.index(str(one.mover))))
        others = self.without(group)
        start, values = group[0].at, dict[str, float]()
        stays = others.value_with(dict.fromkeys(group, start))
        yield Choice(0.0, group, start)
        for to in group[0].ways.marches[start]:
            if self._may_enter(group, start, to):
                values[to] = others.value_with(dict.fromkeys(group, to))
                yield Choice(values[to] - stays, group, to)
        calls = settled is not None and _weight(group) >= _WORTH_CALLING
        for to in (start, *values) if calls else ():
            if team := self._team(group, to, settled or {}):
                yield Choice(self._value_of(others, group, team, to) - stays, team, to)
        for choice in self._forced_marches(others, group, values, settled):
            yield choice._replace(gain=choice.gain - stays - _FORCING)
        if not group[1:]:
            yield from self._crossings(others, group[0], stays)

    def _may_enter(self, group: Sequence[Column], start: str, to: str) -> bool:
        return all(self.survey.may_enter(one.nation, start, to) for one in group)

    def _team(
        self, group: tuple[Column, ...], to: str, settled: dict[Column, None]
    ) -> tuple[Column, ...]:
        """The group and all who could join it, where there is a battle to fight or to fear."""
        if to not in self.survey.enemies and not self.survey.threats(to):
            return ()
        helpers = [
            one
            for one in self.columns
            if one.free and one.host.units and one not in settled and one not in group
            if self.survey.may_enter(one.nation, one.at, to)
        ]
        marching = () if to == group[0].at else group
        helpers = self._affordable([*marching, *helpers], surely=True)[len(marching) :]
        return (*group, *helpers) if helpers else ()

    def _value_of(
        self, others: Placement, group: Sequence[Column], team: Sequence[Column], to: str
    ) -> float:
        halts = {**others.halts, **dict.fromkeys(group, to), **dict.fromkeys(team, to)}
        return Placement(self.outlook, halts).value()

    def _forced_marches(
        self,
        others: Placement,
        group: tuple[Column, ...],
        values: dict[str, float],
        settled: dict[Column, None] | None,
    ) -> Iterator[Choice]:
        """Each with its value. If the leader gets through the rest try to, and others join it."""
        survey, lead, chance = self.survey, group[0], self.survey.forced_march
        firsts = [at for at in values if at not in survey.enemies] if self._may_force else []
        tried = {lead.at, *lead.ways.marches[lead.at]}
        for rank, first in enumerate(sorted(firsts, key=lambda at: -values[at])):
            for to in lead.ways.marches[first]:
                is_prize = to in survey.enemies or to in survey.points
                if to in tried or not (rank < _WAYS_ON or is_prize):
                    continue
                if not self._may_enter(group, first, to):
                    continue
                tried.add(to)
                value = others.value_with(dict.fromkeys(group, to))
                if group[1:]:
                    split = others.value_with({**dict.fromkeys(group, first), lead: to})
                    value = split + max(0.0, chance * (value - split))
                elif settled is not None and to in survey.enemies:
                    later = self.movers[self.movers.index(str(lead.mover)) :]
                    if team := [o for o in self._team(group, to, settled) if o.mover in later][1:]:
                        value = max(value, self._value_of(others, group, team, to))
                yield Choice(values[first] + chance * (value - values[first]), group, first, to)

    def _crossings(self, others: Placement, column: Column, stays: float) -> Iterator[Choice]:
        shores = column.ways.crossings.get(column.at, {})
        if not (column.is_shipshape and shores):
            return
        if sea_map.is_open_to(self.survey.game, column.nation, column.at):
            for to, chance in shores.items():
                if (
                    self.survey.may_fight_in(column.nation, to)
                    and to not in column.ways.marches[column.at]
                ):
                    gain = chance * (others.value_with({column: to}) - stays)
                    yield Choice(gain - _BY_SEA, (column,), to, by_sea=True)


def _weight(columns: Sequence[Column]) -> float:
    return fsum(column.weight for column in columns)


def _without_best(choices: list[Choice], count: int) -> list[Choice]:
    """The choices that end elsewhere than the best few, as far as there are any that are sound."""
    for _ in range(count):
        goal = choices[0].beyond or choices[0].to
        others = [one for one in choices if (one.beyond or one.to) != goal and one.gain > RASH / 10]
        choices = others or choices
    return choices
