"""The land plan as orders, with its garrisons, its detachments and its generals' rides."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from nap_cli.games.campaign.machine.columns import Column, leaving, parted, poorest
from nap_cli.games.campaign.machine.marches import LandPlan
from nap_cli.games.campaign.machine.races import FADE
from nap_cli.games.campaign.machine.survey import AN_ARMY
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.pieces import General, Unit

_SPARES_THEM = 8  # the units of the smallest army that divides
_DETACHED = 3  # the units that are sent to take or guard an empty place
_GARRISON = 0.35  # the share of an army that may be left to guard one
_WORTH_DIVIDING = 1.5
_RIDE = 0.3  # what it gains to bring a general nearer to troops
_LARGE = 0.1  # a share of the side's weight


class March(NamedTuple):
    """One column's order."""

    worth: float  # what the march gains
    column: Column
    route: tuple[str, ...]
    by_sea: bool = False
    is_needed: bool = False  # other orders count on it
    is_large: bool = False  # it matters to the whole side
    general: General | None = None  # of a detachment, which alone marches
    units: tuple[Unit, ...] = ()

    @property
    def is_pivotal(self) -> bool:
        """Whether its luck may call for a new plan."""
        return (self.by_sea or len(self.route) > 1) and (self.is_needed or self.is_large)


def marches_of(plan: LandPlan) -> list[March]:
    """The side's orders. Forced marches come first, so that the rest can follow their luck."""
    least = _LARGE * fsum(column.weight for column in plan.columns if column.generals)
    certain, spare, left = list[March](), list[March](), dict(plan.surely)
    for column, choice in list(plan.choices.items()):
        route = (choice.to, choice.beyond) if choice.beyond else (choice.to,)
        is_counted_on = bool(choice.columns[1:]) and column.weight >= AN_ARMY
        is_needed = is_counted_on or route[-1] in plan.survey.enemies
        march = March(choice.gain, column, route, choice.by_sea, is_needed, column.weight >= least)
        left[column.mover] -= 1
        (certain if left[column.mover] >= 0 else spare).append(_with_garrison(plan, march))
    certain.sort(key=lambda march: not march.is_pivotal)
    sent = []
    for column in plan.columns:
        if column.free and left[column.mover] > 0 and (party := _detachment(plan, column)):
            left[column.mover] -= 1
            sent.append(party)
    return [*sent, *certain, *sorted(spare, key=lambda one: -one.worth), *_rides(plan)]


def _may_divide(column: Column) -> bool:
    return column.host.units >= _SPARES_THEM and not column.leaves


def _with_garrison(plan: LandPlan, march: March) -> March:
    """An army that quits one of the places that decide the game may leave troops in it."""
    survey, column = plan.survey, march.column
    if march.by_sea or not _may_divide(column) or not survey.is_threatened(column.at):
        return march
    units = poorest(survey, column, round(_GARRISON * column.host.units))
    rest, garrison = leaving(survey, column, units)
    others, to = plan.without([column]), march.route[0]
    gain = others.value_with({rest: to, garrison: column.at}) - others.value_with({column: to})
    is_worth_it = gain > _WORTH_DIVIDING and march.route[-1] not in survey.enemies.keys() - {to}
    if not is_worth_it:
        return march
    plan.divide(column, {rest: to, garrison: column.at})
    return march._replace(column=rest)


def _detachment(plan: LandPlan, column: Column) -> March | None:
    """A spare general takes a few units to an empty place next to the army."""
    survey, halt = plan.survey, plan.halts.get(column)
    if not (halt and column.generals[1:] and _may_divide(column)):
        return None
    general = min(column.generals, key=lambda one: one.command or 0)
    places = [
        at
        for at in column.ways.marches[column.at]
        if at in survey.points and at not in survey.enemies and at not in plan.halts.values()
        if survey.may_enter(column.nation, column.at, at)
    ]
    attacks = (choice := plan.choices.get(column)) and choice.beyond in survey.enemies
    if attacks or not places or not general.name or general.command == column.host.command:
        return None
    units, others = poorest(survey, column, _DETACHED), plan.without([column])
    rest, party = parted(survey, column, units, general)
    value, to = max((others.value_with({rest: halt, party: at}), at) for at in places)
    if (gain := value - others.value_with({column: halt})) <= _WORTH_DIVIDING:
        return None
    plan.divide(column, {rest: halt, party: to})
    return March(gain, column, (to,), general=general, units=units)


def _rides(plan: LandPlan) -> Iterator[March]:
    """Generals alone ride to troops that have none, or else to an army of their nation, or home."""
    survey = plan.survey
    for column in plan.columns:
        if not column.free or column.host.units:
            continue
        own = [one for one in plan.halts if one.nation == column.nation and one.host.units]
        homes = capitals_of(survey.game, column.nation)
        unled = [one for one in own if not one.generals and one.at not in homes]
        goals = [
            (one.weight * FADE ** column.ways.steps_to(at).get(column.at, FAR), at)
            for one in unled or own
            for at in [plan.halts[one]]
        ]
        if not goals:
            continue
        steps = column.ways.steps_to(max(goals)[1])
        for to in column.ways.marches[column.at]:
            if steps.get(to, FAR) < steps.get(column.at, 0) and not survey.opponent(to):
                yield March(_RIDE, column, (to,))
                break
