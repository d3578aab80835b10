"""The land plan: hands out the missions, the best first, and marches each column for its own."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from nap_cli.games.campaign.machine.columns import (
    Column,
    Tether,
    columns_of,
    home_guard,
    host_from,
    poorest,
)
from nap_cli.games.campaign.machine.estimate import NOBODY, Host, battle, combined
from nap_cli.games.campaign.machine.missions import (
    AMPLE,
    FADE,
    PRICE,
    SAFE,
    Mission,
    Staff,
    Task,
    counterattack,
    missions,
)
from nap_cli.games.campaign.machine.routes import Goal, RouteFinder
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.procedures import activations
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of
from nap_cli.games.campaign.state.pieces import General, Unit
from nap_cli.games.campaign.state.turn_order import movers_of

_LEAST_WORTH = 0.8  # of a mission
_PULL = 0.3  # the share of a mission's worth that one step towards it gains,
_MOST_PULL = 0.25  # but no more than this share of the column is worth
_IDLE_PULL = 0.12  # that share for a column with no mission
_LEAST_PULL = 0.45  # what any step towards a goal gains besides
_RESERVES_GO = 6  # the most moves that a column with no mission goes
_FALLS_BACK = 1.0  # the danger at which it takes a step towards home
_NEAR_HOME = 2  # and the most from its capital, while that is in danger
_WORTH_THE_WALK = 0.3  # the share of its price that the goal must be worth
_STANDS_ALONE = 5  # in units
_NEARLY_ALL = 1.3  # a threat is one army's if the rest add no more than this
_TETHER, _FULL_ARMY = 0.8, 20  # of its task's worth, what a step too far costs such an army
_GARRISON = 0.55  # the largest share of an army that is left to guard a place
_DETACHED = 2  # the units that are sent to take an empty place
_SPARES_THEM = 8  # the units of the smallest army that sends any
_WORTH_FETCHING, _FETCH_WITHIN = 4, 3  # the units without a general, and the moves to them


class March(NamedTuple):
    """One column's order."""

    worth: float  # what the march gains
    column: Column
    route: tuple[str, ...]
    by_sea: bool = False
    general: General | None = None  # of a detachment, which alone marches
    units: tuple[Unit, ...] = ()


class LandPlan:
    """`vary` gives a number near 1 for each thing that is weighed, to settle near-equal ones."""

    def __init__(
        self,
        survey: Survey,
        vary: Callable[[], float],
        *,
        passes_over: int = 0,
        next_turn: bool = False,
    ) -> None:
        game, rules = survey.game, survey.rules
        self.survey, self.vary, self.passes_over = survey, vary, passes_over
        self.columns = list(
            columns_of(
                game, rules, survey.nation, survey.friends, survey.enemies, next_turn=next_turn
            )
        )
        self.idle = [
            one
            for one in self.columns
            if one.mover and one.host.units and one.at not in survey.enemies
        ]
        self.placed: dict[str, Host] = {}  # everyone, where he will be as far as is planned
        self.fixed: dict[str, Host] = {}  # those that no mission can call away
        for column in self.columns:
            column.ways = survey.ways(column.nation)
            _add(self.placed, column.at, column.host)
            if column not in self.idle:
                _add(self.fixed, column.at, column.host)
            elif guard := home_guard(game, column):
                self._leave(column, guard)
        for at, host in self.placed.items():
            self._note_battle(at, host)
        faces = rules[activations.Rules].faces
        self.activations: dict[str | None, int] = {
            mover: min(faces.get(mover) or faces["others"]) if left is None or next_turn else left
            for mover in {one.mover for one in self.columns} - {None}
            if mover
            for left in [nation_of(game, mover).activations]
        }
        self.staff = Staff(survey, self.placed, self.activations, vary)
        self.lacking: list[tuple[float, Mission]] = []
        self.manned: list[Task] = []
        self.untaken: list[Mission] = []

    def _note_battle(self, at: str, host: Host) -> None:
        enemy = self.survey.enemies.get(at)
        if enemy and battle(host, enemy.host).wins >= 1 / 2:
            self.survey.beaten.add(at)

    def tasks(self, among: Sequence[Column] = ()) -> Iterator[Task]:
        """The missions that get troops, the best first. Each is weighed only if it may be next.

        Given some columns, it leaves out the missions that are too far from all of them.
        """
        self.untaken = missions(self.survey, self.fixed)
        self.staff.note_dangers(self.untaken)
        for at, points in self.survey.points.items():
            if at in self.survey.enemies:
                self._tie(self.idle, at, 1, _PULL * points)
        queue = [
            (-self.staff.at_most(mission, self.idle) * luck, number, luck, mission)
            for number, mission in enumerate(self.untaken)
            if not among or self.staff.concerns(mission, among)
            for luck in [self.vary()]
        ]
        heapify(queue)
        weighed: dict[int, Task] = {}
        while queue and -queue[0][0] > _LEAST_WORTH:
            bound, number, luck, mission = heappop(queue)
            task = weighed.pop(number, None)
            if task is None or not all(column in self.idle for column in task.team):
                task = self.staff.task(mission, self.idle, self.fixed.get(mission.place, NOBODY))
                if task.team:
                    weighed[number] = task
                    heappush(queue, (-task.worth * luck, number, luck, mission))
                elif not task.wins:
                    self.lacking.append((-bound, mission))
            elif self.passes_over and any(column.free for column in task.team):
                self.passes_over -= 1
            else:
                self.untaken = [one for one in self.untaken if one != mission]
                yield (task := self._committed(task))
                self.manned += [task] * bool(task.team)
                if support := self._support(task):
                    self.untaken.append(support)
                    heappush(queue, (-support.points, -1 - number, 1.0, support))

    def _support(self, task: Task) -> Mission | None:
        place = task.mission.place
        near = [one.host for one in task.team if self.staff.steps(one, place) <= 1]
        if task.mission.holds or not near:
            return None
        _add(self.fixed, place, combined(near))
        return counterattack(self.survey, task)

    def _committed(self, task: Task) -> Task:
        """The task with the columns that it ties down, which are no longer idle."""
        mission, team = task.mission, list(task.team)
        if mission.holds and not mission.in_support:
            if len(team) == 1 and self._leaves_garrison(mission, team[0]):
                return task._replace(team=())
            # One that can step away and still be back in time is left free.
            leash = self._leash(mission)
            self._tie(team, mission.place, leash, task.worth)
            team = [one for one in team if self.staff.steps(one, mission.place) >= leash]
        for column in team:
            self.idle.remove(column)
            if mission.holds:
                _add(self.fixed, mission.place, column.host)
        return task._replace(team=sorted(team, key=lambda column: -column.host.strength))

    def _tie(self, columns: Sequence[Column], place: str, radius: int, worth: float) -> None:
        """Keep a nation's own columns near its last capital."""
        survey = self.survey
        for column in columns if survey.is_last_capital(place) else ():
            if place in capitals_of(survey.game, column.nation) and not column.tether:
                share = min(1, column.host.units / _FULL_ARMY)
                column.tether = Tether(place, radius, _TETHER * worth * share)

    def _leash(self, mission: Mission) -> int:
        """How far from a place its guard may end the turn. A fort holds out until he is back."""
        return mission.due - 1 + (self.survey.own_fort(mission.place) > 1)

    def _leaves_garrison(self, mission: Mission, column: Column) -> bool:
        """Whether a small part of the column can hold the place, and so sets the rest free."""
        survey, fixed = self.survey, self.fixed.get(mission.place, NOBODY)
        if column.at != mission.place or not column.free:
            return False
        needed = 1.25 * mission.threat.strength - fixed.strength
        if not 0 < needed <= _GARRISON * column.host.strength:
            return False
        left = host_from(survey.game, survey.rules, column, column.leaves)
        units = poorest(survey.game, survey.rules, column, needed + left.strength)
        if sum(unit.count for unit in units) >= column.host.units + left.units:
            return False
        self._leave(column, units)
        return True

    def _leave(self, column: Column, units: tuple[Unit, ...]) -> None:
        """These units stay behind, in place of any that were to."""
        game, rules = self.survey.game, self.survey.rules
        garrison = host_from(game, rules, column, units)
        more = garrison.plus(host_from(game, rules, column, column.leaves), -1)
        column.leaves, column.host = units, column.host.plus(more, -1)
        _add(self.fixed, column.at, more)

    def marches(self) -> Iterator[March]:
        """The nation's marches. Short of activations, those that gain most come first."""
        nation = self.survey.nation
        own = (march for march in self._sides_marches() if march.column.mover == nation)
        ready = sum(one.free and one.mover == nation for one in self.columns)
        if ready + 1 < self.activations.get(nation, 0):
            return own
        return iter(sorted(own, key=lambda march: -march.worth))

    def _sides_marches(self) -> Iterator[March]:
        """The nation's marches, with those of the allies who share its missions."""
        own = [one for one in self.columns if one.free and one.mover == self.survey.nation]
        for task in self.tasks(own):
            if not any(column in own for column in task.team):
                continue
            # Each of a team counts on those before it, so they keep their order.
            marches = list(self._for_task(task))
            for number, march in enumerate(marches):
                yield march._replace(worth=max(one.worth for one in marches[number:]))
            if not any(column.free for column in own):
                return
        for column in sorted(self.idle, key=lambda column: -column.host.strength):
            if column in own and column.free:
                sent = list(self._detachment(column, None))
                marches = list(self._march(column, self._reserves_goal(column), ()))
                worth = max((one.worth for one in (*sent, *marches)), default=0.0)
                yield from (one._replace(worth=worth) for one in (*sent, *marches))
        for column in own:
            if not column.host.units:
                yield from self._generals_ride(column)

    def _for_task(self, task: Task) -> Iterator[March]:
        mission, team, steps = task.mission, task.team, self.staff.steps
        whole = combined(column.host for column in team)
        place, radius = self._aim(task, whole)
        for number, column in enumerate(team):
            if not self.staff.is_free(column):
                continue
            if not number:
                yield from self._detachment(column, task)
            pull = _PULL * task.worth * column.host.strength / whole.strength
            pull = _LEAST_PULL + min(pull, _MOST_PULL * self.survey.unit * column.host.units)
            goal = Goal(place, pull, radius, mission.points, task.worth * (task.needs > 1))
            # The others make for the main body, unless they are ahead of it and can stand alone.
            is_ahead = steps(column, place) <= steps(team[0], place)
            is_weak = column.host.units < _STANDS_ALONE and steps(column, place) > 1
            if number and not radius and (is_weak or not is_ahead):
                goal = Goal(team[0].at, pull)
            yield from self._march(column, goal, team[number + 1 :])

    def _aim(self, task: Task, team: Host) -> tuple[str, int]:
        """Where a team makes for, and how near is enough. A guard goes for a weaker enemy."""
        mission, survey = task.mission, self.survey
        if not mission.holds or mission.in_support or not task.team:
            return mission.place, 0
        is_near = self.staff.steps(task.team[0], mission.place) <= self._leash(mission)
        defenders = survey.enemies[mission.source].host
        is_alone = mission.threat.strength <= _NEARLY_ALL * defenders.strength
        if is_near and is_alone and survey.dares(mission.source, battle(team, defenders).wins):
            return mission.source, 0
        return mission.place, self._leash(mission)

    def _reserves_goal(self, column: Column) -> Goal | None:
        """With no mission it follows an army that has one, or gathers for what lacks troops."""
        survey, steps, strength = self.survey, self.staff.steps, column.host.strength
        pull = _LEAST_PULL + _IDLE_PULL * survey.unit * column.host.units
        homes = capitals_of(survey.game, column.nation)
        if homes and survey.danger(column.at, self.placed[column.at], 0) > _FALLS_BACK:
            home = min(homes, key=lambda at: steps(column, at))
            return Goal(home, pull, max(0, steps(column, home) - 1))
        most = min(_RESERVES_GO, survey.turns_left + 1)
        near = [
            (points * FADE**far, at)
            for points, at in self._calls_on(column, homes)
            if (far := steps(column, at)) <= most
        ]
        worth, place = max(near, default=(0.0, column.at))
        if worth <= _WORTH_THE_WALK * PRICE * strength:
            return None
        armies = [
            (other.host.strength * FADE**far, other.at)
            for other in self.columns
            if other.mover and other.host.strength > strength
            if (far := steps(column, other.at)) + steps(other, place) <= steps(column, place) + 2
        ]
        return Goal(max(armies)[1] if armies else place, pull)

    def _calls_on(self, column: Column, homes: Sequence[str]) -> Iterator[tuple[float, str]]:
        """Where more troops would help, and how much. One that is needed at home stays near it."""
        threatened = [at for at in homes if self.survey.is_threatened(at)]

        def is_near(at: str) -> bool:
            return all(column.ways.steps_to(one).get(at, FAR) <= _NEAR_HOME for one in threatened)

        for task in self.manned:
            leader = task.team[0]
            if leader.mover == column.mover or is_near(leader.at):
                share = 1 - task.wins if task.mission.holds else (1 + AMPLE - task.wins) / 2
                yield task.worth * share, leader.at
        is_sides_first = column.mover in movers_of(self.survey.game, self.survey.side)[:1]
        for worth, mission in self.lacking:
            if is_sides_first or is_near(mission.place):
                yield worth / 2, mission.place

    def _march(self, column: Column, goal: Goal | None, mates: Sequence[Column]) -> Iterator[March]:
        """The column's best move, counting on those of its `mates` that have an activation."""
        spare, following = self.activations[column.mover] - 1, []
        for mate in filter(self.staff.is_free, mates):
            spare -= mate.mover == column.mover
            if spare >= 0 or mate.mover != column.mover:
                following.append(mate)
        _add(self.placed, column.at, column.host, -1)
        gain, route = RouteFinder(self.survey, self.placed, column, goal, following).best(self.vary)
        if route:
            # The nation's own activations go to its best marches, once all are known.
            self.activations[column.mover] -= column.mover != self.survey.nation
            yield March(gain, column, *route)
            column.at = route.regions[0]
        column.free = False
        _add(self.placed, column.at, column.host)
        self._note_battle(column.at, self.placed[column.at])

    def _detachment(self, column: Column, task: Task | None) -> Iterator[March]:
        """A spare general goes to take an empty place next to the army, or to fetch recruits."""
        survey = self.survey
        if len(column.generals) < 2 or column.leaves or self.activations[column.mover] < 3:
            return
        general = min(column.generals, key=lambda one: one.command or 0)
        if not general.name or general.command == column.host.command:
            return
        if to := self._way_to_recruits(column):
            march, host = March(_LEAST_WORTH, column, (to,), general=general), NOBODY
        elif column.host.units >= _SPARES_THEM and (not task or task.wins >= (1 + AMPLE) / 2):
            units = poorest(survey.game, survey.rules, column, units=_DETACHED)
            host = host_from(survey.game, survey.rules, column, units, general)
            if not (to := self._open_prize(column, host)):
                return
            march = March(survey.points[to], column, (to,), general=general, units=units)
        else:
            return
        yield march
        _add(self.placed, column.at, host, -1)
        _add(self.placed, to, host)
        column.host = column.host.plus(host, -1)

    def _open_prize(self, column: Column, host: Host) -> str | None:
        survey = self.survey
        near = column.ways.marches[column.at]
        for mission in self.untaken:
            at = mission.place
            if mission.holds or at not in near or at in survey.enemies or at in self.placed:
                continue
            is_open = survey.opponent(at) in survey.stance(column.nation).enemies
            if is_open and survey.standing(at, host) >= SAFE * survey.points.get(at, FAR):
                self.untaken.remove(mission)
                return at
        return None

    def _leaderless(self, column: Column) -> list[Column]:
        """The nation's troops that wait for a general. A garrison needs none."""
        capitals = capital_regions(self.survey.game)
        unled = (one for one in self.columns if one.nation == column.nation and not one.generals)
        return [
            one
            for one in unled
            if one.at not in (column.at, *capitals) and not self.survey.is_threatened(one.at)
        ]

    def _way_to_recruits(self, column: Column) -> str | None:
        """The first step to recruits who wait for a general, if none is on his way."""
        if any(one.nation == column.nation and not one.host.units for one in self.columns):
            return None
        for other in self._leaderless(column) if self.survey.turns_left > _FETCH_WITHIN else ():
            is_near = self.staff.steps(column, other.at) <= _FETCH_WITHIN
            if other.host.units >= _WORTH_FETCHING and is_near:
                return self._safe_step(column, other.at)
        return None

    def _safe_step(self, column: Column, goal: str) -> str | None:
        ways = column.ways
        steps = ways.steps_to(goal)
        for to in ways.marches[column.at]:
            if steps.get(to, FAR) < steps.get(column.at, 0) and to not in self.survey.enemies:
                return to
        return None

    def _generals_ride(self, column: Column) -> Iterator[March]:
        """Generals alone ride to troops that have none, or else to an army of their nation."""
        armies = (one for one in self.columns if one.nation == column.nation and one.host.units)
        wanted = [
            (one.host.strength * FADE ** self.staff.steps(column, one.at), one.at)
            for one in self._leaderless(column) or armies
        ]
        if wanted:
            yield from self._march(column, Goal(max(wanted)[1], 1.0), ())


def _add(hosts: dict[str, Host], at: str, host: Host, share: int = 1) -> None:
    whole = hosts.get(at, NOBODY).plus(host, share)
    hosts[at] = whole if whole.units > 0 else NOBODY
