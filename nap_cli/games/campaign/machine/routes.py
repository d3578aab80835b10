"""Which way one column marches for its goal: by what it gains, risks and wastes at each halt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nap_cli.games.campaign.machine.columns import Column
from nap_cli.games.campaign.machine.estimate import NOBODY, SECOND_GROUP, Host, battle
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.logistics import weather_forbids_forced_march

_LEAST_GAIN = 0.45  # of a march, so that armies do not shuffle about
_CLOSE = 4.0  # added to a gain before it is varied, so that small gains vary too
_FORCING = 0.01  # what it costs to force a march where a plain one would do
_NO_MANS_LAND = 0.03  # for each unit, to halt where no supply line can follow
_BY_SEA = 0.2  # what it costs to take ship


class Goal(NamedTuple):
    place: str
    pull: float  # what each step towards it gains
    radius: int = 0  # the steps from it that are near enough
    bonus: float = 0.0  # for beating the enemy in it, besides what the place is worth
    promise: float = 0.0  # what an attack on it gives up by not waiting for the rest of the team


class Route(NamedTuple):
    regions: tuple[str, ...]
    by_sea: bool = False


class RouteFinder:
    """`placed` is where the rest of the side will be. `mates` will follow if they can."""

    def __init__(
        self,
        survey: Survey,
        placed: Mapping[str, Host],
        column: Column,
        goal: Goal | None,
        mates: Sequence[Column],
    ) -> None:
        self.survey, self.placed, self.column, self.mates = survey, placed, column, mates
        self.ways, self.enemies = survey.ways(column.nation), survey.stance(column.nation).enemies
        self.steps = self.ways.steps_to(goal.place) if goal else {}
        self.goal = goal if goal and column.at in self.steps else Goal(column.at, 0.0)
        self.is_pressed = bool(survey.threats(column.at) or column.strays(column.at))
        self._values: dict[tuple[str, bool], float | None] = {}

    def best(self, vary: Callable[[], float]) -> tuple[float, Route | None]:
        """The best way to go and what it gains; None if it does better to stay."""
        stays = self._value(self.column.at, together=True) or 0.0
        best, most = None, -_CLOSE
        for gain, route in (*self._marches(stays), *self._crossings(stays)):
            # Luck settles which march it is, and never that there is one.
            if gain > _LEAST_GAIN and (gain := (gain + _CLOSE) * vary() - _CLOSE) > most:
                best, most = route, gain
        return most, best

    def _is_worth_weighing(self, start: str, to: str) -> bool:
        if self.is_pressed or self.steps.get(to, FAR) < self.steps.get(start, 0):
            return True
        return self.placed.get(to, NOBODY).units > 0 and bool(self.survey.threats(to))

    def _marches(self, stays: float) -> Iterator[tuple[float, Route]]:
        survey, start, marches = self.survey, self.column.at, self.ways.marches
        may_force, near = not weather_forbids_forced_march(survey.game), marches[start]
        for first in near:
            if (value := self._value(first, together=True)) is None:
                continue
            yield value - stays, Route((first,))
            for to in marches[first] if may_force and first not in survey.enemies else ():
                if to == start or to in near or not self._is_worth_weighing(first, to):
                    continue
                # Nobody can be sure to keep up with a forced march.
                halts, goes_on = (self._value(at, together=False) for at in (first, to))
                if halts is not None and goes_on is not None:
                    value = halts + survey.forced_march * (goes_on - halts)
                    yield value - stays - _FORCING, Route((first, to))

    def _crossings(self, stays: float) -> Iterator[tuple[float, Route]]:
        """A convoy takes only the leading force, just as it is."""
        column = self.column
        shores = self.ways.crossings.get(column.at)
        if not shores or column.leaves:
            return
        if sea_map.is_open_to(self.survey.game, column.nation, column.at):
            for to, chance in shores.items():
                saved = self.steps.get(column.at, 0) - self.steps.get(to, FAR)
                escapes = self.is_pressed and self.ways.commands_sea
                is_best_way = saved >= self.ways.crossing and to not in self.ways.marches[column.at]
                if not (escapes or is_best_way):
                    continue
                if (value := self._weigh(to, column.lead, together=chance == 1)) is not None:
                    yield chance * (value - stays) - _BY_SEA, Route((to,), by_sea=True)

    def _value(self, at: str, *, together: bool) -> float | None:
        key = at, together and bool(self.mates)
        if key not in self._values:
            self._values[key] = self._weigh(at, self.column.host, together=together)
        return self._values[key]

    def _weigh(self, at: str, marching: Host, *, together: bool) -> float | None:
        """What it is worth to halt here, or None if the column will not go."""
        survey, goal, start = self.survey, self.goal, self.column.at
        there, opponent = self.placed.get(at, NOBODY), survey.opponent(at)
        if opponent and opponent not in self.enemies and at != start:
            return None
        host = there.plus(marching)
        for mate in self.mates if together else ():
            if at in mate.ways.marches[mate.at]:
                host = host.plus(mate.host, 1 if mate.at == start else SECOND_GROUP)
        value = -marching.units * survey.wastage(self.column.keys[0], at)
        if not survey.prize(at):
            value -= _NO_MANS_LAND * marching.units
        if (enemy := survey.enemies.get(at)) and not there.units:
            wins = battle(host, enemy.host, survey.fort_against(at)).wins
            if not survey.dares(at, wins):
                return None
            value += wins * goal.bonus - goal.promise if at == goal.place else 0
        value += survey.standing(at, host) - survey.standing(at, there)
        if (tether := self.column.tether) and not (enemy and at == goal.place):
            value -= tether.pull * min(self.column.strays(at), self.column.strays(start) + 2)
        steps = min(self.steps.get(at, FAR), self.steps.get(start, 0) + 2)
        return value - goal.pull * max(0, steps - goal.radius)
