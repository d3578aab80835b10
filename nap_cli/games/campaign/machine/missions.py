"""What a side might do on land, and the smallest force that would do it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from nap_cli.games.campaign.machine.columns import Column
from nap_cli.games.campaign.machine.estimate import NOBODY, SECOND_GROUP, Host, battle
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.ways import FAR

FADE = 0.78  # what is left of a gain for each turn that it is put off
AMPLE = 0.9  # the odds at which an attack needs no more troops
SAFE = 0.7  # and a defence
HORIZON = 9  # the most moves that it sends an army

PRICE = 0.08  # of a point of strength for a turn
_MARCHES = 0.6  # the chance that an enemy who could take a place makes for it
_ALARM, _ALARM_AT_HOME = 2, 4  # the moves within which an enemy threatens a place
_GATHERS = 3  # and within which he may gather to retake one
_MUCH_LARGER = 1.5
_WORTH_HOLDING = 3.0
_LEAST_TO_HOLD = 0.5
_BYSTANDERS = 0.5  # the share that counts of enemies who could join the strongest
_RETAKES = 1  # an enemy who is so many moves too late can still take a place back
_RECRUITS = 2.0  # the units that a capital raises for each turn of warning
_LAST_STAND = 0.4  # the share of its worth that draws troops to a capital, whatever the odds
_ERRAND, _EXPEDITION = 2, 4  # the moves beyond which it sends no fewer than these units
_FINISH = 100.0  # a battle that has been joined is reinforced before anything else is begun


class Mission(NamedTuple):
    """To take a place and beat whoever is in it, or to hold one against a threat."""

    place: str
    points: float  # for success
    threat: Host = NOBODY  # for a mission to hold: the enemy,
    due: int = 0  # the moves that he needs to get here,
    source: str = ""  # and where the strongest part of him stands
    share: float = 1.0  # of all the enemy that is near, in that part
    in_support: bool = False  # the place is yet to be taken, by another team

    @property
    def holds(self) -> bool:
        return self.due > 0


class Task(NamedTuple):
    """A mission with the columns for it. With none, it lacks troops."""

    mission: Mission
    worth: float = 0.0
    team: Sequence[Column] = ()
    wins: float = 0.0
    needs: int = 0  # the turns, this one included, until all of the team can be there

    @property
    def net(self) -> float:
        """Its worth, less what its troops might have gained elsewhere."""
        return self.worth - PRICE * fsum(column.host.strength for column in self.team)


def missions(survey: Survey, garrisons: Mapping[str, Host]) -> list[Mission]:
    """Every mission. `garrisons` are the side's troops that cannot march, by region."""
    holds = list(_holds(survey, garrisons))
    menace: dict[str, float] = {}
    for hold in holds:
        menace[hold.source] = max(menace.get(hold.source, 0), hold.points * hold.share)
    wanted = [at for at in survey.points if (prize := survey.prize(at)) and not prize.is_ours]
    places = dict.fromkeys([*wanted, *survey.enemies])
    return [*holds, *(Mission(at, menace.get(at, 0.0)) for at in places)]


def _holds(survey: Survey, garrisons: Mapping[str, Host]) -> Iterator[Mission]:
    """For each place, the first wave that its garrison cannot stop, and each much larger one."""
    for at, points in survey.points.items():
        prize = survey.prize(at)
        if points < _WORTH_HOLDING or not (prize and prize.is_ours) or at in survey.enemies:
            continue
        alarm = min(_ALARM_AT_HOME if prize.is_capital else _ALARM, survey.enemy_turns)
        near = [
            (steps, start, host)
            for start, host, ways in survey.marching_enemies
            if (steps := ways.steps_at_worst(start, at)) <= alarm
        ]
        garrison, fort, met = garrisons.get(at, NOBODY), survey.own_fort(at), 0.0
        for due in sorted({steps for steps, _, _ in near}):
            wave = [(start, host) for steps, start, host in near if steps <= due]
            threat = _together([host for _, host in wave])
            guard = garrison.plus(_raised(due))
            if threat.strength > _MUCH_LARGER * met and battle(threat, guard, fort).wins > 1 - SAFE:
                urgency = _MARCHES * min(1, survey.caution) * FADE ** (due - 1 + fort)
                share = wave[0][1].strength / _together([host for *_, host in near]).strength
                yield Mission(at, urgency * points, threat, due, wave[0][0], share)
                met = threat.strength


def _raised(due: int) -> Host:
    """What a capital raises before a distant enemy comes. No other place looks so far ahead."""
    units = _RECRUITS * max(0, due - _ALARM)
    return Host(units, units)


def counterattack(survey: Survey, task: Task) -> Mission | None:
    """The mission to stand by a team that is at its prize, if the enemy may gather against it."""
    place, points = task.mission.place, survey.points.get(task.mission.place, 0)
    near = [
        (start, host)
        for start, host, ways in survey.marching_enemies
        if ways.steps_to(place).get(start, FAR) <= _GATHERS
    ]
    if points < _WORTH_HOLDING or not near or survey.enemy_turns < _GATHERS:
        return None
    threat = _together([host for _, host in near])
    return Mission(place, _MARCHES * points, threat, _GATHERS, near[0][0], in_support=True)


def _together(hosts: Sequence[Host]) -> Host:
    """Enemies that may or may not unite, given with the strongest first."""
    whole = hosts[0]
    for host in hosts[1:]:
        whole = whole.plus(host, _BYSTANDERS)
    return whole


class Staff:
    """Weighs missions for the columns that have none yet."""

    def __init__(
        self,
        survey: Survey,
        placed: Mapping[str, Host],
        activations: Mapping[str | None, int],
        vary: Callable[[], float],
    ) -> None:
        self.survey, self.placed, self.activations, self.vary = survey, placed, activations, vary
        self._defences: dict[tuple[str, int], Host] = {}
        self.homes: dict[str, str] = {}  # the nations that must look to their own capitals

    def note_dangers(self, missions: Iterable[Mission]) -> None:
        regions = self.survey.game.regions or {}
        for mission in sorted(missions, key=lambda one: one.points):
            if mission.holds and regions[mission.place].capital:
                self.homes[regions[mission.place].homeland or ""] = mission.place

    def steps(self, column: Column, place: str) -> int:
        return column.ways.steps_to(place).get(column.at, FAR)

    def is_free(self, column: Column) -> bool:
        return column.free and self.activations.get(column.mover, 0) > 0

    def _needs(self, column: Column, place: str) -> int:
        steps = self.steps(column, place)
        return steps + (steps > 0 and not self.is_free(column))

    def _in_time(
        self, place: str, foe: str | None, idle: Sequence[Column], turns: int
    ) -> list[tuple[int, Column]]:
        """The columns that can be there within so many turns, this one included, nearest first."""
        found = []
        for column in idle:
            is_tied = column.strays(place) > 1 and not self.survey.is_last_chance
            needs = FAR if is_tied else self._needs(column, place)
            if needs <= turns and (not foe or foe in self.survey.stance(column.nation).enemies):
                found.append((needs, column))
        return sorted(found, key=lambda one: (one[0], -one[1].host.strength))

    def concerns(self, mission: Mission, columns: Sequence[Column]) -> bool:
        """Whether any of these columns is near enough to take part, or to follow those who do."""
        place = mission.place
        most = mission.due + _GATHERS if mission.holds else HORIZON
        foe = None if mission.holds else self.survey.opponent(place)
        return any(
            self.steps(one, place) <= most
            for one in columns
            if not foe or foe in self.survey.stance(one.nation).enemies
        )

    def _at_stake(self, mission: Mission) -> float:
        """The most that taking the place could gain."""
        survey = self.survey
        prize, enemy = survey.prize(mission.place), survey.enemies.get(mission.place)
        victory = survey.unit * enemy.host.units / 2 + survey.gamble(enemy.host) if enemy else 0
        return mission.points + (prize.points if prize else 0) + victory

    def at_most(self, mission: Mission, idle: Sequence[Column]) -> float:
        """What the mission could be worth at best, found quickly."""
        if mission.holds:
            return mission.points
        survey, place = self.survey, mission.place
        worth = self._at_stake(mission)
        if place in survey.enemies and self.placed.get(place, NOBODY).units:
            return worth + _FINISH
        nearest = min([one.ways.steps_to(place).get(one.at, FAR) for one in idle], default=FAR)
        return worth * FADE ** max(0, nearest - 1)

    def task(self, mission: Mission, idle: Sequence[Column], fixed: Host) -> Task:
        """The best team for a mission, besides the troops that are `fixed` in its place."""
        return (self._to_hold if mission.holds else self._to_take)(mission, idle, fixed)

    def _to_take(self, mission: Mission, idle: Sequence[Column], fixed: Host) -> Task:
        survey, place = self.survey, mission.place
        is_joined = bool(fixed.units) and place in survey.enemies
        turns = 1 if is_joined else min(HORIZON, survey.turns_left + 1)
        before = self._taking(mission, fixed, 1) if fixed.units else (0.0, 0.0)
        best, team, host, spent = Task(mission), list[Column](), fixed, dict[str | None, int]()
        most = self._at_stake(mission)
        for needs, column in self._in_time(place, survey.opponent(place), idle, turns):
            if needs > 1 and most * FADE ** (needs - 1) < max(best.worth, PRICE * host.strength):
                break
            if needs == 1:
                spent[column.mover] = spent.get(column.mover, 0) + 1
                if spent[column.mover] > self.activations.get(column.mover, 0):
                    continue
            if needs > _ERRAND and host.units + column.host.units < _EXPEDITION:
                continue
            host = host.plus(column.host, SECOND_GROUP if team and column.at != team[0].at else 1)
            team.append(column)
            worth, wins = self._taking(mission, host, needs)
            worth -= before[0]
            task = Task(mission, worth, tuple(team), wins, needs)
            # A column that adds little is sometimes left free for another mission.
            enough = best.net * (self.vary() if needs > 1 else 1)
            if task.net > max(enough, best.net) and (is_joined or survey.dares(place, wins)):
                best = task
        if best.team[1:]:  # the nearest may add nothing to the strongest
            strongest = max(best.team, key=lambda column: column.host.strength)
            needs = self._needs(strongest, place)
            worth, wins = self._taking(mission, fixed.plus(strongest.host), needs)
            task = Task(mission, worth - before[0], (strongest,), wins, needs)
            best = task if task.net > best.net and wins >= AMPLE else best
        if best.team and is_joined:
            return best._replace(worth=best.worth + _FINISH)
        return best if best.team else Task(mission, wins=before[1] * (before[1] >= SAFE))

    def _taking(self, mission: Mission, host: Host, needs: int) -> tuple[float, float]:
        """What it is worth to have this host there in so many turns, and its chance."""
        survey, place = self.survey, mission.place
        enemy, prize = survey.enemies.get(place), survey.prize(place)
        defenders, fort = enemy.host if enemy else NOBODY, survey.fort_against(place)
        wins, lost, inflicted = battle(host, defenders, fort)
        if needs <= 1:
            return survey.standing(place, host) + wins * mission.points, wins
        lead = inflicted - lost
        if (gathered := self._gathered(place, needs)) != defenders:
            wins, lost, inflicted = battle(host, gathered, fort)
            lead = min(lead, inflicted - lost)
        points = prize.points if prize else 0.0
        if fort:
            points *= FADE * survey.falls(place, host, min(4, survey.turns_left + 2 - needs))
        worth = (
            wins * (points + mission.points + survey.gamble(defenders))
            + survey.balance(lead, 0) / 2
        )
        return worth * FADE ** (needs - 1), wins

    def _gathered(self, place: str, turns: int) -> Host:
        """What the enemy could have in a place by the time that it is reached."""
        if (place, turns) not in self._defences:
            survey, enemy = self.survey, self.survey.enemies.get(place)
            hosts = [enemy.host if enemy else NOBODY]
            for start, host, ways in survey.marching_enemies:
                if start != place and ways.steps_to(place).get(start, FAR) < turns + _RETAKES:
                    hosts.append(host)
            if (prize := survey.prize(place)) and prize.is_capital:
                hosts.append(Host(_RECRUITS * turns, _RECRUITS * turns))
            self._defences[place, turns] = _together(sorted(hosts, reverse=True))
        return self._defences[place, turns]

    def _to_hold(self, mission: Mission, idle: Sequence[Column], fixed: Host) -> Task:
        survey, place = self.survey, mission.place
        prize, fort = survey.prize(place), survey.own_fort(place)
        is_capital = bool(prize and prize.is_capital and not mission.in_support)
        fixed = fixed.plus(_raised(mission.due)) if is_capital else fixed
        before = 1 - battle(mission.threat, fixed, fort).wins
        if survey.is_last_chance and is_capital and mission.due > 1:
            return Task(mission, 0.0, (), 1.0)  # to keep it and lose on points is no better
        if before >= SAFE or (mission.source in survey.beaten and not mission.in_support):
            return Task(mission, 0.0, (), 1.0)

        def held_by(team: Sequence[Column]) -> Task:
            host = fixed
            for column in team:
                host = host.plus(column.host)
            falls, inflicted, lost = battle(mission.threat, host, fort)
            cost = _MARCHES * FADE ** (mission.due - 1) * survey.unit * max(0, lost - inflicted)
            return Task(mission, mission.points * (1 - falls - before) - cost, team, 1 - falls)

        # A capital can be retaken, and a fort holds out for a while.
        turns = mission.due + (is_capital or fort > 0 or mission.in_support) + (fort > 1)
        foe = survey.enemies[mission.source].nation
        own = (survey.game.regions or {})[place].owner
        free = [
            one
            for one in idle
            if mission.in_support or one.nation == own or one.nation not in self.homes
        ]
        near = [column for _, column in self._in_time(place, foe, free, turns)]
        alone = (held_by((one,)) for one in sorted(near, key=lambda one: one.host.strength))
        if enough := next((task for task in alone if task.wins >= SAFE), None):
            return enough
        best = Task(mission)
        for count in range(1, len(near) + 1):
            task = held_by(near[:count])
            if is_capital:
                best = task._replace(worth=max(task.worth, _LAST_STAND * mission.points))
            elif task.worth > best.worth and task.wins >= _LEAST_TO_HOLD:
                best = task
            if task.wins >= SAFE:
                break
        return best
