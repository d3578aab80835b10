"""How far one nation's armies are from a place, by land and over the seas that are open."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from nap_cli.games.campaign.naval.procedures import intercept
from nap_cli.games.campaign.naval.voyage import Range
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import alignments, are_enemies, are_friends
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.common.graph import Borders, per_map, steps_from
from nap_cli.rulebook.rulebook import Rulebook

FAR = 999
WORTH_SAILING = 0.5  # the least chance of slipping past the enemy at which an army takes ship
_WARY = 3  # the moves that a crossing counts as, for an army that may never get back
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
        self._from_land: dict[str, dict[str, int]] = {}

    @cached_property
    def islanders(self) -> set[str | None]:
        """The nations that border on no other, and so can go nowhere but by sea."""
        owners = self.owners
        borders = ((owners[at], owners[to]) for at, near in self.land.items() for to in near)
        return set(owners.values()) - {one for one, other in borders if one != other}

    @cached_property
    def landmass(self) -> dict[str, str]:
        """Each region, with one that stands for all that can be marched to from it."""
        found: dict[str, str] = {}
        for at in self.land:
            if at not in found:
                found |= dict.fromkeys(steps_from([at], self.land), at)
        return found

    def from_land_of(self, nation: str) -> Mapping[str, int]:
        """The steps by land from the nation's own regions to each other."""
        if nation not in self._from_land:
            own = [at for at, owner in self.owners.items() if owner == nation]
            self._from_land[nation] = steps_from(own, self.land)
        return self._from_land[nation]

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
        foes: tuple[str, ...],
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
        self._possible = {port: dict(shores) for port, shores in crossings}
        # Without command of the sea, doctrine takes ship only to invade where it cannot march.
        self.crossings = {
            port: {
                to: chance
                for to, chance in shores
                if commands_sea
                or (chart.landmass[to] != chart.landmass[port] and owners[to] in foes)
            }
            for port, shores in crossings
        }
        self._worst: dict[tuple[str, str], int] = {}
        self._steps: dict[str, dict[str, int]] = {}
        self._reach: dict[str, dict[str, float]] = {}

    @cached_property
    def _backwards(self) -> Borders:
        """Where each region is reached from. A wary crossing goes by way of made-up places."""
        sources: dict[str, list[str]] = {}
        for at, near in self.marches.items():
            for to in near:
                sources.setdefault(to, []).append(at)
        coasts: dict[tuple[str, ...], list[str]] = {}  # the ports that have the same shores
        for port, shores in self.crossings.items():
            coasts.setdefault(tuple(shores), []).append(port)
        for shores_of_all, ports in coasts.items():
            starts = ports
            for wait in range(self.crossing - 1):
                sources[f"{ports[0]} {wait}"], starts = starts, [f"{ports[0]} {wait}"]
            for to in shores_of_all:
                sources.setdefault(to, []).extend(starts)
        return {to: tuple(starts) for to, starts in sources.items()}

    def steps_to(self, goal: str) -> Mapping[str, int]:
        """The moves to the goal, from each region that has a way there."""
        if (steps := self._steps.get(goal)) is None:
            steps = self._steps[goal] = steps_from([goal], self._backwards)
        return steps

    def steps_at_worst(self, start: str, goal: str) -> int:
        """The moves to a goal for an army that takes ship straight there, wary or not."""
        if (start, goal) not in self._worst:
            ports = {start: 1} | {at: 2 for at in self.marches[start] if at != start}
            doubt = not self.commands_sea
            by_sea = (n + doubt for at, n in ports.items() if goal in self._possible.get(at, ()))
            self._worst[start, goal] = min([self.steps_to(goal).get(start, FAR), *by_sea])
        return self._worst[start, goal]

    def reach(self, start: str) -> Mapping[str, float]:
        """Each region that an army can enter in a turn, with its chance; 0 for a forced march."""
        if start not in self._reach:
            near = self.marches.get(start, ())
            further = {to: 0.0 for at in near for to in self.marches[at]}
            shores = self._possible.get(start, {})
            by_sea = {to: chance / self.crossing for to, chance in shores.items()}
            self._reach[start] = further | by_sea | dict.fromkeys((start, *near), 1.0)
        return self._reach[start]


_ways = lru_cache(maxsize=128)(Ways)


class Stance(NamedTuple):
    """A nation's friends and enemies, and the neutrals whose land is closed to it."""

    friends: tuple[str, ...]
    enemies: tuple[str, ...]
    closed: tuple[str, ...]


@per_map
def _stances(_: object) -> dict[tuple[str, tuple[str, ...]], Stance]:
    return {}


def stance_of(game: Campaign, nation: str, majors: tuple[str, ...]) -> Stance:
    known = _stances(alignments(game))
    if (nation, majors) not in known:
        friends = tuple(key for key in game.nations if are_friends(game, nation, key))
        others = [key for key in game.nations if key not in friends]
        enemies = tuple(key for key in others if are_enemies(game, nation, key))
        closed = tuple(key for key in others if key not in enemies and key in majors)
        known[nation, majors] = Stance(friends, enemies, closed)
    return known[nation, majors]


def chance_to_pass(rules: Rulebook, sea: str, squadrons: int) -> float:
    """The chance of slipping past so many of the enemy's squadrons, admirals aside."""
    terms = rules[intercept.Rules]
    each = (terms.each_in_channel if sea_map.is_channel(sea) else terms.each_squadron) / 100
    if terms.independent_interception:
        return (1 - each) ** squadrons
    return max(0.0, 1 - each * squadrons)


@per_map
def _navies(fleets: Mapping[str, Fleet] | None) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    """The squadrons of each nation, and of each nation in each place."""
    navies, placed = Counter[str](), Counter[tuple[str, str]]()
    for fleet in (fleets or {}).values():
        navies[fleet.nation] += fleet.squadrons or 0
        placed[fleet.at or "", fleet.nation] += fleet.squadrons or 0
    return navies, placed


@per_map
def _known_ways(_: Mapping[str, Fleet] | None) -> dict[tuple[Rulebook, Chart, str, Stance], Ways]:
    return {}


def ways_of(game: Campaign, rules: Rulebook, chart: Chart, nation: str, stance: Stance) -> Ways:
    known, key = _known_ways(game.fleets), (rules, chart, nation, stance)
    return known.get(key) or known.setdefault(key, _ways_past(game, *key))


def _ways_past(game: Campaign, rules: Rulebook, chart: Chart, nation: str, stance: Stance) -> Ways:
    """The nation's ways, with the fleets where they are."""
    (navies, placed), watching = _navies(game.fleets), dict[str, int]()
    for (at, owner), squadrons in placed.items():
        if owner in stance.enemies and at not in chart.land:
            watching[at] = watching.get(at, 0) + squadrons
    own, largest = navies[nation], max(navies.values(), default=0)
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
    return _ways(chart, stance.closed, stance.enemies, crossings, commands_sea)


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
