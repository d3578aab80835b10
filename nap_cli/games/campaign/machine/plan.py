"""The side's plan for its turn, as the orders of the nation that is moving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from random import Random

from nap_cli.games.campaign.machine.columns import movers_for
from nap_cli.games.campaign.machine.estimate import battle, combined, host_of
from nap_cli.games.campaign.machine.fleets import SeaPlan, Voyage
from nap_cli.games.campaign.machine.marches import LandPlan, March
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import nation_of

_NEAR_EQUAL = 0.2  # the share by which a seat's random numbers may raise or lower a weight
_SLIPS_BELOW = 0.45  # the chance of winning above which a defender always stands
_SLIPS_APART = 0.25  # the same for several forces, since those that fail are left to fight alone


def variation(random: Random | None) -> Callable[[], float]:
    """A source of numbers near 1, or of 1 itself where play is not to vary."""
    if random is None:
        return lambda: 1.0
    return lambda: 1 + _NEAR_EQUAL * (2 * random.random() - 1)


def orders(
    survey: Survey, random: Random | None = None, passes_over: int = 0
) -> Iterator[March | Voyage]:
    """The nation's part in the plan, the most pressing first. It is worked out as it is read.

    The plan depends on the game alone, so it is made again after each order. Forces that have moved
    are then part of the position, and the rest of the plan follows from them.
    """
    game, nation, vary = survey.game, survey.nation, variation(random)
    own = [key for key, mover in movers_for(game, nation).items() if mover == nation]
    left = nation_of(game, nation).activations or 0
    voyages: Iterable[March | Voyage] = []
    if any(one.nation in own and not one.halted for one in (game.fleets or {}).values()):
        sea = SeaPlan(survey)
        yield from sea.attacks()
        if left and any(one.free and sea.can_put_out(one) for one in sea.flotillas):
            voyages = sorted(sea.voyages(), key=lambda voyage: -voyage.worth)
    marches: Iterable[March | Voyage] = ()
    armies = game.forces.values()
    if left and any(one.nation in own and one.generals and not one.moved for one in armies):
        marches = LandPlan(survey, vary, passes_over=passes_over).marches()
    yield from merge(marches, voyages, key=lambda order: -order.worth)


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
