"""What a side may expect, in points, if its columns halt in given places."""

from collections.abc import Callable, Iterable, Mapping
from math import fsum

from nap_cli.games.campaign.machine.columns import Column, Tether
from nap_cli.games.campaign.machine.estimate import SECOND_GROUP, Host, battle
from nap_cli.games.campaign.machine.races import TOO_FAR, races
from nap_cli.games.campaign.machine.survey import AN_ARMY, CAUGHT, Survey
from nap_cli.games.campaign.machine.ways import FAR

RASH = -1e6  # the value of a plan with an attack that the side does not dare

# What a march must gain, so that armies do not shuffle about: for each column, and for its weight.
_MARCHING, _EACH_MARCHING, _TURNING_BACK = 0.12, 0.012, 0.04
_TO_THE_SHIPS = 0.2  # for its weight, what an island's army gains by getting ready to embark
_STRAYING = 0.22  # and what the square of its steps beyond its tether costs
_RUNS_RACES = 2.5  # the weight below which troops count only where they stand
_NO_WAY: Mapping[str, int] = {}

Halts = Mapping[Column, str]


class Outlook:
    """The side's races, and how far its columns would be from each."""

    def __init__(self, survey: Survey, vary: Callable[[], float]) -> None:
        self.survey, self.races = survey, list(races(survey, vary))
        self._steps: dict[tuple[str, Tether | None], list[Mapping[str, int]]] = {}
        self._distances: dict[tuple[str | None, Tether | None, str], tuple[int, ...]] = {}

    def liking(self, column: Column, at: str) -> float:
        """What a halt is worth to this column alone, apart from the races and the enemy."""
        if not column.free:
            return 0.0
        survey = self.survey
        value = -column.host.units * survey.wastage(column.keys[0], at)
        if at != column.at:
            turns_back = at == survey.game.forces[column.keys[0]].from_
            value -= _MARCHING + column.weight * (_TURNING_BACK if turns_back else _EACH_MARCHING)
        elif not column.is_shipshape and survey.must_sail(column.nation, at):
            value -= _TO_THE_SHIPS * column.weight * (column.weight > AN_ARMY)
        if rally := column.rally:
            steps = min(rally.steps.get(at, FAR), rally.steps.get(column.at, 0) + 2)
            value -= rally.pull * max(0, steps - rally.radius)
        if column.tether and not (rally and rally.is_army):
            value -= _STRAYING * column.weight * column.tether.beyond(at) ** 2
        return value

    def distances(self, column: Column, at: str) -> tuple[int, ...]:
        """Its moves from a region to the place of each race."""
        runs = bool(column.generals) and column.weight >= _RUNS_RACES
        key = column.nation if runs else None, column.tether, at
        if (found := self._distances.get(key)) is None:
            ways = self._ways_in(column) if runs else [_NO_WAY] * len(self.races)
            found = self._distances[key] = tuple(
                [
                    0 if race.place == at else min(steps.get(at, TOO_FAR), TOO_FAR)
                    for race, steps in zip(self.races, ways, strict=True)
                ]
            )
        return found

    def _ways_in(self, column: Column) -> list[Mapping[str, int]]:
        """It runs no race beyond its tether, or against a nation that it is at peace with."""
        if (key := (column.nation, tether := column.tether)) not in self._steps:
            enemies = self.survey.stance(column.nation).enemies
            self._steps[key] = [
                column.ways.steps_to(race.place)
                if race.rival in enemies and not (tether and tether.beyond(race.place))
                else _NO_WAY
                for race in self.races
            ]
        return self._steps[key]


class Placement:
    """Columns at their halts, with the battles that they bring on counted at their odds."""

    def __init__(self, outlook: Outlook, halts: Halts, *, dares_all: bool = False) -> None:
        self.outlook, self.survey, self.halts = outlook, outlook.survey, halts
        self.stacks = self._stacks(one for one in halts.items() if one[0].is_sure)
        self._own = [[0.0] * (TOO_FAR + 1) for _ in outlook.races]
        self._enemy = [race.enemy for race in outlook.races]
        self._wins: dict[str, float] = {}
        survivors = {at: self._fight(at) for at in self.stacks if at in self.survey.enemies}
        for column, at in halts.items():
            weight = column.weight * survivors.get(at, 1.0)
            for spread, steps in zip(self._own, outlook.distances(column, at), strict=True):
                spread[steps] += weight
        self._local = fsum([self.survey.standing(*stack) for stack in self.stacks.items()])
        self._local += fsum([outlook.liking(column, at) for column, at in halts.items()])
        attacked = {at for one, at in halts.items() if at in survivors and at != one.at}
        for at in attacked - {one.at for one, at in halts.items() if at == one.at and one.is_sure}:
            self._local += 0 if dares_all or self.survey.dares(at, self._wins[at]) else RASH
        self._known: dict[tuple[Column, ...], list[dict[tuple[int, ...], float]]] = {}

    def _fight(self, at: str) -> float:
        """Count the enemy's losses and retreat in the races. Gives the share left of its own."""
        host, enemy = self.stacks[at], self.survey.enemies[at]
        self._wins[at], lost, inflicted = battle(host, enemy.host, self.survey.fort_against(at))
        share = CAUGHT * inflicted / enemy.host.units
        for number, race in enumerate(self.outlook.races):
            if (steps := race.steps.get(at)) is not None:
                spread = self._enemy[number] = [*self._enemy[number]]
                weight = (enemy.marching if steps else enemy.host).weight
                driven_back = self._wins[at] * (1 - share) * weight if steps and race.is_ours else 0
                spread[steps] -= share * weight + driven_back
                spread[steps + 1] += driven_back
        return 1 - lost / host.units

    def value(self) -> float:
        sides = zip(self.outlook.races, self._own, self._enemy, strict=True)
        return self._local + fsum(
            [race.value(own, enemy, self._wins.get(race.place)) for race, own, enemy in sides]
        )

    def chances(self) -> dict[str, float]:
        """The side's chance of ending up with the place of each race."""
        return {
            race.place: fsum(race.chances(own, enemy, self._wins.get(race.place))[:2])
            for race, own, enemy in zip(self.outlook.races, self._own, self._enemy, strict=True)
        }

    def value_with(self, more: Halts) -> float:
        """The value with more columns. Races that they leave as before are not run again."""
        survey, outlook = self.survey, self.outlook
        if not survey.enemies.keys().isdisjoint(more.values()):
            return Placement(outlook, {**self.halts, **more}).value()
        values = [self._local, *[outlook.liking(column, at) for column, at in more.items()]]
        for at, host in self._stacks(more.items()).items():
            if there := self.stacks.get(at):
                values.append(-survey.standing(at, there))
                host = there.plus(host)
            values.append(survey.standing(at, host))
        columns = tuple(more)
        if (known := self._known.get(columns)) is None:
            known = self._known[columns] = [{} for _ in outlook.races]
        distances = zip(*[outlook.distances(one, at) for one, at in more.items()], strict=True)
        for number, steps in enumerate(distances):
            if (value := known[number].get(steps)) is None:
                race, own = outlook.races[number], [*self._own[number]]
                for column, far in zip(columns, steps, strict=True):
                    own[far] += column.weight
                value = race.value(own, self._enemy[number], self._wins.get(race.place))
                known[number][steps] = value
            values.append(value)
        return fsum(values)

    def _stacks(self, halts: Iterable[tuple[Column, str]]) -> dict[str, Host]:
        """The troops in each region. Those that attack by a second road may be late."""
        stacks, roads = dict[str, Host](), dict[str, str]()
        for column, at in halts:
            if not column.host.units:
                continue
            if there := stacks.get(at):
                is_late = roads[at] != column.at and at in self.survey.enemies
                stacks[at] = there.plus(column.host, SECOND_GROUP if is_late else 1)
            else:
                stacks[at], roads[at] = column.host, column.at
        return stacks
