"""The side's plan for its turn, and whether it still holds."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from nap_cli.games.campaign.machine.estimate import battle, combined, host_of
from nap_cli.games.campaign.machine.fleets import SeaPlan, Voyage
from nap_cli.games.campaign.machine.marches import LandPlan
from nap_cli.games.campaign.machine.orders import March, marches_of
from nap_cli.games.campaign.machine.outlook import Placement
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import alignments, side_of
from nap_cli.games.campaign.state.game import Campaign

_NEAR_EQUAL = 0.15  # the share by which a seat's random numbers may raise or lower a weight
_SLIPS_BELOW = 0.45  # the chance of winning above which a defender always stands
_SLIPS_APART = 0.25  # the same for several forces, since those that fail are left to fight alone


def variation(random: Random | None) -> Callable[[], float]:
    """A source of numbers near 1, or of 1 itself where play is not to vary."""
    if random is None:
        return lambda: 1.0
    return lambda: 1 + _NEAR_EQUAL * (2 * random.random() - 1)


class SidesPlan(NamedTuple):
    """The marches that are still to be made, with what the plan took for granted."""

    marches: Sequence[March]
    premises: object
    halted: tuple[str, str] | None = None  # a force, and where it was not to get beyond

    def holds(self, game: Campaign, nation: str) -> bool:
        if self.halted and getattr(game.forces.get(self.halted[0]), "at", None) != self.halted[1]:
            return False
        return self.premises == _premises(game, nation)

    def after(self, march: March) -> "SidesPlan":
        halted = (march.column.keys[0], march.route[0]) if march.is_pivotal else None
        return SidesPlan([one for one in self.marches if one is not march], self.premises, halted)


def plan_for(survey: Survey, random: Random | None) -> SidesPlan:
    marches = marches_of(LandPlan(survey, variation(random)))
    return SidesPlan(marches, _premises(survey.game, survey.nation))


def judge_of(survey: Survey) -> Callable[[SidesPlan], float]:
    """From a plan that was made in any style to its worth in this survey's."""
    land = LandPlan(survey, variation(None))

    def worth(plan: SidesPlan) -> float:
        routes = {one.column.keys: one.route for one in plan.marches if not one.general}
        values = []
        for end in 0, -1:  # if every forced march halts, and if none does
            halts = {
                one: routes[one.keys][end] if one.free and one.keys in routes else one.at
                for one in land.columns
            }
            values.append(Placement(land.outlook, halts, dares_all=True).value())
        return fmean(values)

    return worth


def _premises(game: Campaign, nation: str) -> object:
    """Who is at war with whom, and how many forces the others have."""
    side = side_of(game, nation)
    others = [one for one in game.forces.values() if side_of(game, one.nation) != side]
    return alignments(game), len(others)


def voyages_for(survey: Survey, left: int, marches: Sequence[March]) -> list[Voyage]:
    """The orders at sea, the best first. They take activations only from marches that gain less."""
    sea = SeaPlan(survey)
    if attacks := list(sea.attacks()):
        return attacks
    if not (left and any(one.free and sea.can_put_out(one) for one in sea.flotillas)):
        return []
    return [
        voyage
        for voyage in sorted(sea.voyages(), key=lambda voyage: -voyage.worth)
        if left > sum(one.is_needed or one.worth > voyage.worth for one in marches)
    ]


def should_slip_away(
    survey: Survey, place: str, attackers: Sequence[str], defenders: Sequence[str]
) -> bool:
    """Whether the battle would cost the defenders more than their chance of keeping the place."""
    game, pieces = survey.game, survey.rules[Pieces]
    attack, defence = (
        combined(host_of(game, pieces, game.forces[key]) for key in keys)
        for keys in (attackers, defenders)
    )
    if not defence.units:
        return True
    falls, inflicted, lost = battle(attack, defence, survey.own_fort(place))
    if 1 - falls > (_SLIPS_APART if defenders[1:] else _SLIPS_BELOW) * survey.caution:
        return False
    return survey.unit * (lost - inflicted) > (1 - falls) * survey.points.get(place, 0)
