"""Each major nation's own score. It decides nothing, since a side wins or loses as one."""

from collections import Counter
from collections.abc import Iterator, Mapping

from nap_cli.engine.order import Order
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.engine.play.protocol import Applied
from nap_cli.games.campaign.play.battles import nation_in_role
from nap_cli.games.campaign.state.battles import ROLES
from nap_cli.games.campaign.state.diplomacy import are_friends, is_major, side_of
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.seats import patron_of
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import counted

_BATTLES = ("land.battle", "naval.battle", "campaign.avoid-battle")


def pieces_of(game: Campaign) -> Counter[str]:
    """Each nation's units and squadrons."""
    pieces = Counter(_units(game.forces))
    for fleet in (game.fleets or {}).values():
        pieces[fleet.nation] += fleet.squadrons or 0
    return pieces


@per_map
def _units(forces: Mapping[str, Force]) -> dict[str, int]:
    units: dict[str, int] = {}
    for force in forces.values():
        units[force.nation] = units.get(force.nation, 0) + (force.size or 0)
    return units


def with_battle_scored(game: Campaign, applied: Applied) -> Campaign:
    """The game with the losses of a battle counted for the nation that commanded against them."""
    before, given = applied.before, applied.order
    is_unchanged = before.forces is game.forces and before.fleets is game.fleets
    if is_unchanged or applied.rule not in _BATTLES:
        return game
    if not (lost := pieces_of(before) - pieces_of(game)):
        return game
    assert isinstance(given, Order)
    scored = Counter(progress(game).commanded)
    attacker, defender = (nation_in_role(before, given, role) for role in ROLES)
    for nation, count in lost.items():
        enemy = defender if are_friends(before, attacker, nation) else attacker
        scored[_scorer(before, enemy)] += count
    return with_progress(game, commanded=dict(scored))


def score_lines(
    game: Campaign, nation: str, objectives: Mapping[str, int], per_loss: int
) -> Iterator[tuple[int, str]]:
    """A nation's points, each with its reason."""
    for at, points in objectives.items():
        if (held_by := holder(game, at)) and _scorer(game, held_by) == nation:
            yield points, f"Holds {name_in(game.regions, at)}"
    if per_loss and (losses := game.play.commanded.get(nation, 0) if game.play else 0):
        yield per_loss * losses, f"{counted(losses, 'unit')} of the enemy's lost in its battles"
    earlier = game.play.earned_by.get(nation, 0) if game.play else 0
    if points := game.nations[nation].victory_points + earlier:
        yield points, "Its victory points"


def _scorer(game: Campaign, nation: str) -> str:
    """A minor nation scores for the first major nation of its side."""
    is_clients = not is_major(game, nation) and side_of(game, nation) in SIDES
    return patron_of(game, nation) if is_clients else nation
