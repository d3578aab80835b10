"""How far one nation's armies are from a place, by land and over the seas that are open."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from nap_cli.games.campaign.naval.procedures import intercept
from nap_cli.games.campaign.naval.voyage import Range
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends, is_major
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.common.graph import Borders, per_map, steps_from
from nap_cli.rulebook.rulebook import Rulebook

FAR = 999
WORTH_SAILING = 0.5  # the least chance of slipping past the enemy at which an army takes ship
# Without the largest navy an army may never get back, so a crossing counts as this many moves.
_WARY = 7
_A_NAVY = 4  # the squadrons below which even the largest commands nothing

_Items = tuple[tuple[str, tuple[str, ...]], ...]
_Passes = tuple[tuple[str, float], ...]  # each watched sea, and the chance of getting through it


class Chart:
    """The map and its owners. There is one object for each, so that it can key other caches."""

    def __init__(self, land: _Items, lanes: _Items, owners: tuple[str | None, ...]) -> None:
        self.land, self.lanes = dict(land), dict(lanes)
        self.owners = dict(zip(self.land, owners, strict=False))
        self.ports = [at for at in self.land if self.lanes.get(at)]
        self.seas = [at for at in self.lanes if at not in self.land]
        self._moves: dict[str, dict[str, int]] = {}

    @cached_property
    def islanders(self) -> set[str | None]:
        """The nations that border on no other, and so can go nowhere but by sea."""
        owners = self.owners
        borders = ((owners[at], owners[to]) for at, near in self.land.items() for to in near)
        return set(owners.values()) - {one for one, other in borders if one != other}

    def moves(self, start: str) -> Mapping[str, int]:
        """A fleet's moves from a sea or a port to each sea. No course runs through a port."""
        if start not in self._moves:
            self._moves[start] = steps_from([start], self.lanes, lambda at: at not in self.land)
        return self._moves[start]


_chart = lru_cache(maxsize=32)(Chart)


@per_map
def _owners(regions: Mapping[str, Region] | None) -> tuple[str | None, ...]:
    return tuple(region.owner for region in (regions or {}).values())


def chart_of(game: Campaign) -> Chart:
    land, lanes = land_borders(game), sea_map.sea_lanes(game)
    return _chart(tuple(land.items()), tuple(lanes.items()), _owners(game.regions))


class Ways:
    """Where an army can go in one move, and so how many moves it needs to reach a place."""

    def __init__(
        self,
        chart: Chart,
        closed: tuple[str, ...],
        crossings: tuple[tuple[str, _Passes], ...],
        commands_sea: bool,
    ) -> None:
        owners, self.commands_sea = chart.owners, commands_sea
        self.crossing = 1 if commands_sea else _WARY  # the moves that one counts as
        # One that stands in a neutral's land already may march on through it.
        self.marches: Borders = {
            at: tuple(to for to in near if owners[to] not in closed or owners[to] == owners[at])
            for at, near in chart.land.items()
        }
        self.crossings = {port: dict(shores) for port, shores in crossings}
        self._steps: dict[str, dict[str, int]] = {}
        self._reach: dict[str, dict[str, float]] = {}

    @cached_property
    def _backwards(self) -> Borders:
        """Where each region is reached from. A wary crossing goes by way of made-up places."""
        sources: dict[str, list[str]] = {}
        for at, near in self.marches.items():
            for to in near:
                sources.setdefault(to, []).append(at)
        for port, shores in self.crossings.items():
            at = port
            for wait in range(self.crossing - 1):
                sources[f"{port} {wait}"], at = [at], f"{port} {wait}"
            for to in shores:
                sources.setdefault(to, []).append(at)
        return {to: tuple(starts) for to, starts in sources.items()}

    def steps_to(self, goal: str) -> Mapping[str, int]:
        """The moves to the goal, from each region that has a way there."""
        if goal not in self._steps:
            self._steps[goal] = steps_from([goal], self._backwards)
        return self._steps[goal]

    def steps_at_worst(self, start: str, goal: str) -> int:
        """The moves to a goal for an army that takes ship straight there, wary or not."""
        if goal in self.crossings.get(start, ()):
            return 1
        steps = self.steps_to(goal).get(start, FAR)
        is_near_port = any(goal in self.crossings.get(at, ()) for at in self.marches[start])
        return min(steps, 2) if is_near_port else steps

    def reach(self, start: str) -> Mapping[str, float]:
        """Each region that an army can enter in a turn, with its chance; 0 for a forced march."""
        if start not in self._reach:
            near = self.marches.get(start, ())
            further = {to: 0.0 for at in near for to in self.marches[at]}
            shores = self.crossings.get(start, {})
            by_sea = {to: chance / self.crossing for to, chance in shores.items()}
            self._reach[start] = further | by_sea | dict.fromkeys((start, *near), 1.0)
        return self._reach[start]


_ways = lru_cache(maxsize=64)(Ways)


class Stance(NamedTuple):
    """A nation's friends and enemies, and the neutrals whose land is closed to it."""

    friends: tuple[str, ...]
    enemies: tuple[str, ...]
    closed: tuple[str, ...]


def stance_of(game: Campaign, nation: str) -> Stance:
    friends = tuple(key for key in game.nations if are_friends(game, nation, key))
    others = [key for key in game.nations if key not in friends]
    enemies = tuple(key for key in others if are_enemies(game, nation, key))
    closed = tuple(key for key in others if key not in enemies and is_major(game, key))
    return Stance(friends, enemies, closed)


def chance_to_pass(rules: Rulebook, sea: str, squadrons: int) -> float:
    """The chance of slipping past so many of the enemy's squadrons, admirals aside."""
    terms = rules[intercept.Rules]
    each = (terms.each_in_channel if sea_map.is_channel(sea) else terms.each_squadron) / 100
    if terms.independent_interception:
        return (1 - each) ** squadrons
    return max(0.0, 1 - each * squadrons)


def ways_of(game: Campaign, rules: Rulebook, chart: Chart, nation: str, stance: Stance) -> Ways:
    navies, watching = {nation: 0}, dict[str, int]()
    for fleet in (game.fleets or {}).values():
        squadrons = fleet.squadrons or 0
        navies[fleet.nation] = navies.get(fleet.nation, 0) + squadrons
        if fleet.nation in stance.enemies and fleet.at and fleet.at not in chart.land:
            watching[fleet.at] = watching.get(fleet.at, 0) + squadrons
    own, largest = navies[nation], max(navies.values())
    commands_sea = (own == largest and not 0 < own < _A_NAVY) or nation in chart.islanders
    return _ways_for(rules, chart, stance, tuple(sorted(watching.items())), commands_sea)


@lru_cache(maxsize=128)
def _ways_for(
    rules: Rulebook,
    chart: Chart,
    stance: Stance,
    watching: tuple[tuple[str, int], ...],
    commands_sea: bool,
) -> Ways:
    passes = {sea: chance_to_pass(rules, sea, squadrons) for sea, squadrons in watching}
    crossings = tuple(
        (port, _shores(chart, port, passes, rules[Range].moves, stance.closed))
        for port in chart.ports
        if chart.owners[port] in stance.friends or chart.owners[port] is None
    )
    return _ways(chart, stance.closed, crossings, commands_sea)


def _shores(
    chart: Chart, port: str, passes: Mapping[str, float], most: int, closed: tuple[str, ...]
) -> _Passes:
    """The coasts worth making for from a port, by the shortest course, each with its chance."""
    chances, edge = {port: 1.0}, [port]
    for _ in range(most + 1):
        beyond: dict[str, float] = {}
        for at in edge:
            for to in chart.lanes[at]:
                if to not in chances:
                    beyond[to] = max(beyond.get(to, 0), chances[at] * passes.get(to, 1.0))
        chances |= beyond
        edge = [at for at in beyond if at not in chart.land]
    return tuple(
        (at, chance)
        for at, chance in chances.items()
        if chance >= WORTH_SAILING and at != port
        if at in chart.land and chart.owners[at] not in closed
    )
