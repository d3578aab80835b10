"""The side's forces, gathered into the columns that march together."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import define, evolve, field, frozen

from nap_cli.games.campaign.machine.estimate import Host, host_of
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.machine.ways import Chart, Ways
from nap_cli.games.campaign.rules.pieces import ArmySize, Pieces
from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.diplomacy import is_major, members, nation_of, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.occupation import forces_in
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.campaign.state.seats import seat_for
from nap_cli.games.campaign.state.turn_order import month_so_far, movers_of
from nap_cli.games.common.graph import steps_from
from nap_cli.text.matching import slug

HOME_GUARD = 6  # the most militia that never leave a capital

# What a defeat risks where the general's fall would end the game, and with the Guard to shield him.
_EMPEROR, _GUARDED = 20.0, 8.0
_DEPOT = re.compile(r".*-(garrison|recruits)(-\d+)?")  # the id of a force that belongs to a place
_IRREGULARS, _MOSTLY = ("militia", "militia-cavalry", "irregular-cavalry", "partisans"), 0.6
_STRAYS, _ISLANDERS_GO, _INLAND = 1, 2, 1  # in steps
_PLANNING_SEATS = ("doctrine", "search")


class Rally(NamedTuple):
    """A place that draws a column."""

    steps: Mapping[str, int]  # to it
    radius: int  # the steps from it that are near enough
    pull: float  # what each step towards it gains
    is_army: bool = False  # which it then follows anywhere


@frozen(eq=False)
class Tether:
    """The land or the coast that troops do not stray far from, unless they are with an army."""

    steps: Mapping[str, int]  # from it
    radius: int

    def beyond(self, at: str) -> int:
        return max(0, self.steps.get(at, self.radius + 2) - self.radius)


@define(eq=False)
class Column:
    """Forces of one nation in one region. The first key leads, and the others merge into it."""

    keys: tuple[str, ...]
    nation: str
    at: str
    ways: Ways
    host: Host
    generals: tuple[General, ...]
    units: tuple[Unit, ...]
    mover: str | None = None  # the nation on whose activations it moves; None if it cannot
    free: bool = False  # it may still march this turn
    is_sure: bool = True  # False for an ally's that its player may yet take anywhere
    leaves: tuple[Unit, ...] = ()  # what stays behind if it marches, and is a column of its own
    rally: Rally | None = None
    tether: Tether | None = None
    weight: float = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.weight = self.host.weight

    @property
    def is_shipshape(self) -> bool:
        """A convoy takes only one force, just as it is."""
        return not (self.leaves or self.keys[1:])


def movers_for(game: Campaign, nation: str) -> dict[str, str]:
    """Each nation that this one can plan for, and the nation whose activations move it.

    An ally that a human plays, or that moves at random, follows no plan and is left out.
    """
    side, seats = side_of(game, nation), game.play.seats if game.play else {}
    movers, own = movers_of(game, side) or [nation], seat_for(game, nation)

    def follows(mover: str) -> bool:
        seat = seat_for(game, mover)
        return seat == own or seats.get(seat, "").startswith(_PLANNING_SEATS)

    moved_by = {
        key: key if is_major(game, key) else movers[0] for key in members(game, side) or [nation]
    }
    return {key: mover for key, mover in moved_by.items() if mover in movers and follows(mover)}


def columns_of(survey: Survey) -> Iterator[Column]:
    """The columns of the nation and its friends."""
    game, nation = survey.game, survey.nation
    movers, done = movers_for(game, nation), month_so_far(game).moved
    stacks: dict[tuple[str, str, bool], list[str]] = {}
    for key, force in game.forces.items():
        if force.nation in survey.friends and force.at:
            mover = movers.get(force.nation, force.nation)
            is_due = not force.moved and (mover == nation or mover not in done)
            is_due = is_due and force.at not in survey.enemies
            if not force.generals and _home_guard(game, force) == force.units:
                is_due = False
            stacks.setdefault((force.nation, force.at, is_due), []).append(key)
    for (owner, _, is_due), keys in stacks.items():
        for column in _merged(survey, keys):
            if not column.generals:
                yield column
            elif owner in movers:
                column.mover, column.free = movers[owner], is_due
                column.tether = _tether(survey, column)
                yield from _with_rear(survey, column)
            else:
                column.is_sure = not is_due
                yield column


def _tether(survey: Survey, column: Column) -> Tether | None:
    """Militia and minor nations keep near their land. In a war overseas, the navy decides."""
    game, chart, nation = survey.game, survey.chart, column.nation
    militia = sum(unit.count for unit in column.units if unit.type in _IRREGULARS)
    guard = min(militia, HOME_GUARD) if column.at in capitals_of(game, nation) else 0
    if militia - guard > _MOSTLY * (column.host.units - guard) or not is_major(game, nation):
        return _near(chart, nation, _STRAYS)
    lands = {chart.landmass[at] for at in capitals_of(game, nation)}
    foes = (at for foe in survey.stance(nation).enemies for at in capitals_of(game, foe))
    if not lands or any(chart.landmass[at] in lands for at in foes):
        return None
    if column.ways.commands_sea:
        return _near(chart, None, _INLAND)
    return None if survey.can_invade(nation) else _near(chart, nation, _ISLANDERS_GO)


@lru_cache(maxsize=64)
def _near(chart: Chart, nation: str | None, radius: int) -> Tether:
    """With no nation, near a port."""
    return Tether(
        chart.from_land_of(nation) if nation else steps_from(chart.ports, chart.land), radius
    )


def _merged(survey: Survey, keys: Sequence[str]) -> list[Column]:
    """As few columns as the limit on an army's size allows, each under its best general."""
    game, pieces, size = survey.game, survey.rules[Pieces], survey.rules[ArmySize]
    hosts = {key: host_of(game, pieces, game.forces[key]) for key in keys}
    columns: list[Column] = []
    for key in sorted(keys, key=lambda key: (-hosts[key].command, -hosts[key].units)):
        force, host = game.forces[key], hosts[key]
        generals, units = force.generals or (), force.units or ()
        if host.command and has_napoleon(force):
            has_guard = any(unit.type == "guard" for unit in units)
            host = host._replace(stake=_GUARDED if has_guard else _EMPEROR)
        for number, one in enumerate(columns):
            if one.host.units + host.units <= size.limit(game, game.forces[one.keys[0]]):
                whole = one.host.plus(host), one.generals + generals, one.units + units
                columns[number] = Column((*one.keys, key), one.nation, one.at, one.ways, *whole)
                break
        else:
            ways = survey.ways(force.nation)
            columns.append(Column((key,), force.nation, str(force.at), ways, host, generals, units))
    return columns


def _with_rear(survey: Survey, column: Column) -> Sequence[Column]:
    """The column, apart from the units that are over an army's limit or guard their place."""
    game, lead = survey.game, survey.game.forces[column.keys[0]]
    if (excess := int(column.host.units) - survey.rules[ArmySize].limit(game, lead)) > 0:
        return leaving(survey, column, poorest(survey, column, excess))
    guard = _home_guard(game, evolve(lead, units=column.units) if column.keys[1:] else lead)
    there = forces_in(game, column.at).items()
    if any(
        one.nation == column.nation and key not in column.keys and not one.generals
        for key, one in there
    ):
        guard = ()
    if not guard and _DEPOT.fullmatch(column.keys[0]):
        guard = poorest(survey, column, 1)
    is_all = sum(unit.count for unit in guard) == column.host.units
    return leaving(survey, column, guard) if guard and not is_all else [column]


def stays_by_name(game: Campaign, column: Column) -> bool:
    """Whether what stays should keep the force's name, and the rest take their general's."""
    key, raised = column.keys[0], nation_of(game, column.nation).raised_generals
    names = [one.name or "" for one in game.forces[key].generals or ()]
    is_new = all(name in raised and slug(name) not in key for name in names)
    return bool(column.leaves) and (is_new or bool(_DEPOT.fullmatch(key)))


def _home_guard(game: Campaign, force: Force) -> tuple[Unit, ...]:
    """The militia that a force leaves in its capital, whatever else it does."""
    guard, most = [], HOME_GUARD
    for unit in force.units or () if force.at in capitals_of(game, force.nation) else ():
        if unit.type == "militia" and (count := min(unit.count, most)) > 0:
            guard.append(unit if count == unit.count else evolve(unit, count=count))
            most -= count
    return tuple(guard)


def leaving(survey: Survey, column: Column, units: tuple[Unit, ...]) -> tuple[Column, Column]:
    """The column without these units, and then they."""
    marching, left = parted(survey, column, units)
    marching.leaves = units
    return marching, left


def parted(
    survey: Survey, column: Column, units: tuple[Unit, ...], *generals: General
) -> tuple[Column, Column]:
    """The column without these pieces, and then they, as a column of their own."""
    force = Force(column.nation, units=units, generals=generals)
    host = host_of(survey.game, survey.rules[Pieces], force)
    part = evolve(column, host=host, generals=generals, units=units, rally=None)
    part.free = column.free and bool(generals)
    return evolve(column, host=column.host.plus(host, -1)), part


def poorest(survey: Survey, column: Column, wanted: int) -> tuple[Unit, ...]:
    """So many of the column's weakest units."""
    pieces, picked = survey.rules[Pieces], []
    for unit in sorted(column.units, key=lambda unit: (unit.arm != "infantry", pieces.cv_of(unit))):
        if (count := min(unit.count, wanted)) > 0:
            picked.append(evolve(unit, count=count))
            wanted -= count
    return tuple(picked)
