"""The plan at sea: hunt the enemy, blockade his ports, guard the coast, or run for port."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from math import inf
from typing import NamedTuple

from attrs import define

from nap_cli.games.campaign.machine.columns import movers_for
from nap_cli.games.campaign.machine.estimate import NO_SHIPS, Navy, navy_of, sea_chance
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.ways import FAR, WORTH_SAILING, Chart, chance_to_pass
from nap_cli.games.campaign.naval.voyage import Range
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.common.graph import shortest_routes
from nap_cli.rulebook.rulebook import Rulebook

_AMPLE, _ENOUGH, _UNSAFE = 0.8, 0.55, 0.25  # chances of winning a battle
_SUNK = 0.8  # the share of a squadron's worth to hope for from a fleet that is brought to battle
_BLOCKADE = 0.7  # for each squadron that is shut in
_GUARD, _GUARD_AT_MOST = 0.8, 15.0  # for each point of strength that could cross to a capital
_UNLIKELY = 0.3  # what counts of that, where the enemy does not command the sea
_MOAT = 8.0  # for a sea between a capital and the enemy's coast, even with no army there
_WORTH_CLOSING = 2.0  # the worth from which such a sea must be shut to convoys
_REDEPLOYS = 2.0  # a station gives up its ships only to one that is worth so many times as much
_SUPPLY = 0.15  # of an army's worth, that a fleet off its coast saves
_SLIPS_BY = 0.75  # the least chance of passing a stronger fleet at which it tries
_LEAST_FLEET = 2
_HOME_WATERS = 1  # in moves from a port
_URGENT = 20.0  # the worth of saving a fleet


@define(eq=False)
class Flotilla:
    """Fleets of one nation in one place. The first key leads, and the others merge into it."""

    keys: tuple[str, ...]
    nation: str
    at: str
    navy: Navy
    free: bool  # it is this nation's to sail now


class Voyage(NamedTuple):
    """One flotilla's order: to sail, with only `detach` squadrons if given, or else to attack."""

    worth: float
    keys: tuple[str, ...]
    to: str | None = None
    detach: int = 0


class Station(NamedTuple):
    """A sea that the side should hold."""

    sea: str
    worth: float
    enemy: Navy  # in it, or in a port on it
    closes: bool  # it must have squadrons enough to stop a convoy
    is_vital: bool  # it is held whatever the risk


@lru_cache(maxsize=512)
def _first_seas(
    chart: Chart, port: str, seas: tuple[str, ...], shut: tuple[str, ...], most: int
) -> list[tuple[str, int]]:
    """Those of the seas that a convoy from the port could enter first, and the moves to each."""
    stops = {*seas, *shut, *chart.land}
    routes = shortest_routes(port, chart.lanes, most, stops.__contains__)
    return [(sea, len(routes[sea])) for sea in seas if sea in routes]


def escort_for(
    game: Campaign, rules: Rulebook, force: str, path: Sequence[str], fleets: Sequence[str]
) -> str | None:
    """The weakest of these fleets that should beat each enemy on a convoy's way."""
    nation, known, enemies = game.forces[force].nation, game.fleets or {}, []
    for sea in path[:-1]:
        navies = (navy_of(rules, known[key]) for key in sea_map.enemy_fleets(game, nation, sea))
        if (enemy := reduce(Navy.plus, navies, NO_SHIPS)).squadrons:
            enemies.append(enemy)
    fit = [
        (navy, key)
        for key in fleets
        for navy in [navy_of(rules, known[key])]
        if enemies and all(sea_chance(rules, navy, enemy) >= _ENOUGH for enemy in enemies)
    ]
    return min(fit)[1] if fit else None


class SeaPlan:
    def __init__(self, survey: Survey) -> None:
        game, rules = survey.game, survey.rules
        self.survey, self.rules, self.chart = survey, rules, survey.chart
        self.range, movers = rules[Range].moves, movers_for(game, survey.nation)
        self.enemy: dict[str, Navy] = {}
        self.own: dict[str, Navy] = {}
        self._navies: dict[str, list[str]] = {}  # the enemy nations that have ships in each place
        flotillas: dict[tuple[str, str, bool], Flotilla] = {}
        for key, fleet in (game.fleets or {}).items():
            if not (fleet.at and fleet.squadrons):
                continue
            navy, at = navy_of(rules, fleet), fleet.at
            if fleet.nation in survey.foes:
                self.enemy[at] = self.enemy.get(at, NO_SHIPS).plus(navy)
                self._navies.setdefault(at, []).append(fleet.nation)
            elif fleet.nation in movers:
                self.own[at] = self.own.get(at, NO_SHIPS).plus(navy)
                fresh = not (fleet.sailed or fleet.halted)
                free = fresh and movers[fleet.nation] == survey.nation
                one = flotillas.setdefault(
                    (fleet.nation, at, fresh), Flotilla((), fleet.nation, at, NO_SHIPS, free)
                )
                one.keys, one.navy = (*one.keys, key), one.navy.plus(navy)
        self.flotillas = list(flotillas.values())
        self._is_open = False
        self._pouncing: dict[str, list[Navy]] = {}

    def _chance(self, own: Navy, enemy: Navy) -> float:
        return sea_chance(self.rules, own, enemy)

    def _dares(self, own: Navy, enemy: Navy) -> bool:
        return self._chance(own, enemy) * self.survey.aggression >= _ENOUGH

    def attacks(self) -> Iterator[Voyage]:
        """A fleet that shares a sea with the enemy fights him if it should win."""
        for one in self.flotillas:
            enemy = self.enemy.get(one.at)
            if enemy and one.at in self.chart.seas and self._dares(self.own[one.at], enemy):
                yield Voyage(_URGENT, one.keys)

    @cached_property
    def stations(self) -> list[Station]:
        """The seas worth holding, the most valuable first."""
        chart, unit = self.chart, self.survey.unit
        guarded, worth, enemy = self._guarded(), self._supplying(), dict[str, Navy]()
        for at, navy in self.enemy.items():
            in_port = at in chart.land
            for sea in chart.lanes.get(at, ()) if in_port else (at,):
                each = _BLOCKADE if in_port else _BLOCKADE + _SUNK * unit
                worth[sea] = worth.get(sea, 0) + each * navy.squadrons
                enemy[sea] = enemy.get(sea, NO_SHIPS).plus(navy)
        found = [
            Station(sea, points, enemy.get(sea, NO_SHIPS), guard > _WORTH_CLOSING, guard >= _MOAT)
            for sea in chart.seas
            if (points := worth.get(sea, 0) + (guard := guarded.get(sea, 0)))
        ]
        return sorted(found, key=lambda station: -station.worth)

    def _guarded(self) -> dict[str, float]:
        """The seas over which an army could land in one of the side's capitals, or next to it."""
        survey, chart, found = self.survey, self.chart, dict[str, float]()
        homes = [at for key in survey.friends for at in capitals_of(survey.game, key)]
        coasts = [at for home in homes for at in (home, *chart.land[home])]
        seas = tuple({sea: None for at in coasts for sea in chart.lanes.get(at, ())})
        for sea in (sea for home in homes for sea in chart.lanes.get(home, ())):
            is_hostile = any(chart.owners.get(port) in survey.foes for port in chart.lanes[sea])
            if is_hostile and survey.ways(survey.nation).commands_sea:
                found[sea] = _MOAT
        shut = tuple(at for at, navy in self.own.items() if self._closes(at, navy))
        for start, host, ways in survey.marching_enemies if survey.enemy_turns else ():
            guard = min(_GUARD_AT_MOST, _GUARD * host.strength)
            guard *= 1 if ways.commands_sea else _UNLIKELY
            for port in (start, *chart.land[start]):
                if chart.lanes.get(port) and chart.owners[port] in survey.foes:
                    for sea, moves in _first_seas(chart, port, seas, shut, self.range):
                        found[sea] = max(found.get(sea, 0), guard / moves**2)
        return found

    def _supplying(self) -> dict[str, float]:
        """The seas from which a fleet would feed an army on the enemy's coast."""
        survey, found = self.survey, dict[str, float]()
        for force in survey.game.forces.values() if survey.game.lists(LOGISTICS) else ():
            at = force.at or ""
            if force.nation in survey.friends and self.chart.owners.get(at) in survey.foes:
                for sea in self.chart.lanes.get(at, ())[:1]:
                    found[sea] = found.get(sea, 0) + _SUPPLY * survey.unit * (force.size or 0)
        return found

    def _is_safe(self, sea: str, own: Navy) -> bool:
        """Whether no one fleet of the enemy's could fall on these ships and be sure to win."""
        least = _UNSAFE * self.survey.caution if self.survey.enemy_turns else 0
        if sea not in self._pouncing:
            self._pouncing[sea] = [
                navy
                for at, navy in self.enemy.items()
                if self.chart.moves(at).get(sea, FAR) <= self.range
                if not self._is_shut_in(at, sea)
            ]
        return all(self._chance(own, navy) >= least for navy in self._pouncing[sea])

    def _is_shut_in(self, port: str, but_for: str) -> bool:
        """Whether the enemy's ships there would have to fight another fleet to get out."""
        seas = self.chart.lanes.get(port, ()) if port in self.chart.land else ()
        return bool(seas) and all(
            sea != but_for and self._dares(self.own.get(sea, NO_SHIPS), self.enemy[port])
            for sea in seas
        )

    def _closes(self, sea: str, own: Navy) -> bool:
        return chance_to_pass(self.rules, sea, own.squadrons) < WORTH_SAILING

    def _is_enough(self, station: Station, own: Navy) -> bool:
        if station.closes and not self._closes(station.sea, own):
            return False
        if station.is_vital and not station.enemy.squadrons:
            return True  # the blockades shield it
        return self._chance(own, station.enemy) >= _AMPLE and self._is_safe(station.sea, own)

    def can_put_out(self, one: Flotilla) -> bool:
        """Whether it is at sea, or could leave its port."""
        seas = self.chart.lanes.get(one.at, ())
        return one.at not in self.chart.land or any(self._can_run(one.navy, [at]) for at in seas)

    def voyages(self) -> Iterator[Voyage]:
        """Each station gets the nearest ships that suffice. Those left in danger make for port."""
        idle, kept = list(self.flotillas), self._on_station()
        for station in self.stations:
            for one, squadrons in self._team(station, idle, kept):
                part = one.navy.part(squadrons)
                if one.free and one.at != station.sea:
                    yield from self._sailing(one, part, station)
                if squadrons == one.navy.squadrons:
                    idle.remove(one)
                else:
                    one.navy = one.navy.part(one.navy.squadrons - squadrons)
            kept.pop(station.sea, None)
        for one in idle:
            if one.free and one.at in self.chart.seas:
                yield from self._to_safety(one)

    def _on_station(self) -> dict[str, tuple[float, int]]:
        """Each station that the side holds, with its worth and the squadrons that it can spare."""
        kept = {}
        for station in self.stations:
            own = self.own.get(station.sea)
            if own and (station.is_vital or self._dares(own, station.enemy)):
                counts = range(_LEAST_FLEET, own.squadrons)
                enough = (n for n in counts if self._is_enough(station, own.part(n)))
                spare = own.squadrons - next(enough, own.squadrons)
                worth = inf if station.is_vital else station.worth
                kept[station.sea] = worth, spare if spare >= _LEAST_FLEET else 0
        return kept

    def leaves_coast_open(self) -> bool:
        """Whether the side has too few ships for some sea that an invasion could cross."""
        for _ in self.voyages():
            pass
        return self._is_open

    def _team(
        self, station: Station, idle: Sequence[Flotilla], kept: Mapping[str, tuple[float, int]]
    ) -> list[tuple[Flotilla, int]]:
        """The flotillas for a station, each with the squadrons that it gives."""
        is_urgent = station.worth >= _MOAT and self.survey.turns_left
        near, reach = [], self.range * (2 if is_urgent else 1)
        for one in (one for one in idle if self._is_in_reach(one, station.sea)):
            moves, whole = self.chart.moves(one.at).get(station.sea, FAR), one.navy.squadrons
            worth, spare = kept.get(one.at, (0.0, whole)) if moves else (0.0, whole)
            if moves <= reach and spare:
                near.append((False, moves, min(spare, whole), one))
            elif moves <= reach and station.worth > _REDEPLOYS * worth:
                near.append((True, moves, whole, one))
        # Fleets come up one by one, so the first must be a match for whoever is there.
        there = self.own.get(station.sea, NO_SHIPS)
        leaders = (one.navy.plus(there) if moves else there for _, moves, _, one in near)
        enemy = self.enemy.get(station.sea)
        if enemy and not any(self._dares(navy, enemy) for navy in leaders):
            near = []
        team, own = list[tuple[Flotilla, int]](), NO_SHIPS
        for _, _, most, one in sorted(near, key=lambda entry: entry[:2]):
            # A fleet that is to fight keeps together, and none is split into single squadrons.
            counts = () if station.sea in self.enemy else range(_LEAST_FLEET, most - 1)
            enough = (n for n in counts if self._is_enough(station, own.plus(one.navy.part(n))))
            count = next(enough, most)
            team.append((one, count))
            own = own.plus(one.navy.part(count))
            if self._is_enough(station, own):
                return team
        self._is_open |= station.closes
        is_due = station.is_vital and station.sea not in self.enemy
        holds = is_due or (self._dares(own, station.enemy) and self._is_safe(station.sea, own))
        return team if holds else []

    def _is_in_reach(self, one: Flotilla, sea: str) -> bool:
        """A lesser navy stays near its own ports or the one it is in, and minds its own wars."""
        chart, survey = self.chart, self.survey
        if sea == one.at or survey.ways(one.nation).commands_sea:
            return True
        there = {nation for at in (sea, *chart.lanes[sea]) for nation in self._navies.get(at, ())}
        ports = (at for at in chart.ports if at == one.at or chart.owners[at] == one.nation)
        is_near = any(chart.moves(port).get(sea, FAR) <= _HOME_WATERS for port in ports)
        return is_near and not there.isdisjoint(survey.stance(one.nation).enemies)

    def _sailing(self, one: Flotilla, part: Navy, station: Station) -> Iterator[Voyage]:
        course = sea_map.course(self.survey.game, one.nation, one.at, station.sea) or []
        course = course[: self.range]
        if not course or not self._can_run(part, course):
            return
        to = course[-1]
        if to == station.sea or self._is_safe(to, part.plus(self.own.get(to, NO_SHIPS))):
            fleets = self.survey.game.fleets or {}
            whole = sum(fleets[key].squadrons or 0 for key in one.keys)
            yield Voyage(station.worth, one.keys, to, part.squadrons % whole)
            self.own[to] = self.own.get(to, NO_SHIPS).plus(part)

    def _can_run(self, own: Navy, course: Sequence[str]) -> bool:
        """Whether it can beat, or probably slip past, every enemy on the way."""
        return all(
            self._dares(own.plus(self.own.get(sea, NO_SHIPS)), self.enemy[sea])
            or chance_to_pass(self.rules, sea, self.enemy[sea].squadrons) >= _SLIPS_BY
            for sea in course
            if sea in self.enemy and sea in self.chart.seas
        )

    def _to_safety(self, one: Flotilla) -> Iterator[Voyage]:
        """A fleet with no station that could be overwhelmed joins a stronger one, or goes in."""
        if self._is_safe(one.at, self.own[one.at]):
            return
        game, moves = self.survey.game, self.chart.moves(one.at)
        ports = sea_map.nearest_ports(game, one.nation, one.at, self.range)
        fleets = [
            sea
            for sea, navy in self.own.items()
            if 0 < moves.get(sea, FAR) <= self.range and self._is_safe(sea, navy.plus(one.navy))
        ]
        for to in (*fleets, *ports):
            if self._can_run(one.navy, sea_map.course(game, one.nation, one.at, to) or []):
                yield Voyage(_URGENT, one.keys, to)
                return
