"""The side's forces, gathered into the columns that march together."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from attrs import define, evolve, field

from nap_cli.games.campaign.machine.estimate import Host, host_of, unit_strength
from nap_cli.games.campaign.machine.ways import FAR, Ways
from nap_cli.games.campaign.rules.pieces import ArmySize, Pieces
from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.diplomacy import is_major, members, nation_of, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.campaign.state.seats import seat_for
from nap_cli.games.campaign.state.turn_order import month_so_far, movers_of
from nap_cli.rulebook.rulebook import Rulebook

HOME_GUARD = 6  # the most militia that never leave a capital

# What a defeat risks where the general's fall would end the game, and with the Guard to shield him.
_EMPEROR, _GUARDED = 20.0, 8.0
_PLANNING_SEATS = ("doctrine", "search")


class Tether(NamedTuple):
    """A capital that a column must stay near, whatever else it does."""

    place: str
    radius: int
    pull: float  # what each step beyond that costs


@define(eq=False)
class Column:
    """Forces of one nation in one region. The first key leads, and the others merge into it."""

    keys: tuple[str, ...]
    nation: str
    at: str
    host: Host
    lead: Host  # of the first force alone
    generals: tuple[General, ...]
    units: tuple[Unit, ...]
    mover: str | None  # the nation on whose activations it moves; None if it cannot
    free: bool  # it may still march this turn
    ways: Ways = field(init=False)  # set by the plan
    leaves: tuple[Unit, ...] = ()  # what stays behind if it marches
    tether: Tether | None = None

    def strays(self, at: str) -> int:
        """The steps by which a region is beyond its tether."""
        if not self.tether:
            return 0
        return max(0, self.ways.steps_to(self.tether.place).get(at, FAR) - self.tether.radius)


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


def columns_of(
    game: Campaign,
    rules: Rulebook,
    nation: str,
    friends: Collection[str],
    engaged: Collection[str],
    *,
    next_turn: bool,
) -> Iterator[Column]:
    """The columns of the nation and its friends, now or as the side's next turn will find them."""
    movers, done = movers_for(game, nation), month_so_far(game).moved
    stacks: dict[tuple[str, str, bool], list[str]] = {}
    for key, force in game.forces.items():
        if force.nation not in friends or not force.at:
            continue
        mover = movers.get(force.nation)
        if mover is None and force.generals and force.nation not in done and not force.moved:
            continue  # its player may take it anywhere
        is_due = next_turn or (not force.moved and (mover == nation or mover not in done))
        free = bool(mover) and is_due and force.at not in engaged
        stacks.setdefault((force.nation, force.at, free), []).append(key)
    for (owner, _, free), keys in stacks.items():
        yield from _merged(game, rules, keys, movers.get(owner), free)


def _merged(
    game: Campaign, rules: Rulebook, keys: Sequence[str], mover: str | None, free: bool
) -> list[Column]:
    """As few columns as the limit on an army's size allows, each under its best general."""
    pieces, size = rules[Pieces], rules[ArmySize]
    hosts = {key: host_of(game, pieces, game.forces[key]) for key in keys}
    columns: list[Column] = []
    for key in sorted(keys, key=lambda key: (-hosts[key].command, -hosts[key].units)):
        force, host = game.forces[key], hosts[key]
        generals, units = force.generals or (), force.units or ()
        if host.command and has_napoleon(force):
            host = host._replace(
                stake=_GUARDED if any(u.type == "guard" for u in units) else _EMPEROR
            )
        for column in columns:
            if column.host.units + host.units <= size.limit(game, game.forces[column.keys[0]]):
                column.keys, column.host = (*column.keys, key), column.host.plus(host)
                column.generals, column.units = column.generals + generals, column.units + units
                break
        else:
            columns.append(_alone(game, rules, key, host, mover if generals else None, free))
    return columns


def _alone(
    game: Campaign, rules: Rulebook, key: str, host: Host, mover: str | None, free: bool
) -> Column:
    force, size = game.forces[key], rules[ArmySize]
    pieces = force.generals or (), force.units or ()
    at, free = str(force.at), free and bool(mover)
    column = Column((key,), force.nation, at, host, host, *pieces, mover, free)
    if host.units > size.units and (excess := int(host.units) - size.limit(game, force)) > 0:
        column.leaves = poorest(game, rules, column, units=excess)
    return column


def home_guard(game: Campaign, column: Column) -> tuple[Unit, ...]:
    """The militia that a column leaves in its capital, whatever else it does."""
    if column.leaves or column.at not in capitals_of(game, column.nation):
        return ()
    guard, most = [], min(HOME_GUARD, int(column.host.units) - 1)
    for unit in column.units:
        if unit.type == "militia" and (count := min(unit.count, most)) > 0:
            guard.append(evolve(unit, count=count))
            most -= count
    return tuple(guard)


def poorest(
    game: Campaign, rules: Rulebook, column: Column, strength: float = 0, units: int = 0
) -> tuple[Unit, ...]:
    """The column's weakest units, enough to come to this strength and this number."""
    pieces, drilled = rules[Pieces], nation_of(game, column.nation).en_grandes_bandes
    picked = []
    for unit in sorted(column.units, key=lambda unit: (unit.arm != "infantry", pieces.cv_of(unit))):
        each = unit_strength(unit, pieces, drilled)
        if (count := min(unit.count, max(units, ceil(strength / each)))) > 0:
            picked.append(evolve(unit, count=count))
            strength, units = strength - count * each, units - count
    return tuple(picked)


def host_from(
    game: Campaign, rules: Rulebook, column: Column, units: tuple[Unit, ...], *generals: General
) -> Host:
    """Some of a column's pieces, as a host of their own."""
    return host_of(game, rules[Pieces], Force(column.nation, units=units, generals=generals))
