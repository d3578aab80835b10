"""What search's estimate of a position weighs. Battles that are due count at their odds."""

from math import fsum

from nap_cli.games.campaign.machine.estimate import NOBODY, Host, battle, host_of
from nap_cli.games.campaign.machine.survey import capital_points
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import side_of
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.geography import capital_regions, land_borders
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.common import estimate
from nap_cli.games.common.map_play import MapPlay
from nap_cli.rulebook.rulebook import Rulebook

_SIGNS = {SIDES[0]: 1, SIDES[1]: -1}
_UNLED = 0.7  # what counts of troops that cannot march
_BESIEGED = 0.5  # and of a place whose fort still stands


def position_features(play: MapPlay[Campaign], game: Campaign, rules: Rulebook) -> list[float]:
    """The features of any game on a map, with the largest army as freshness, and the capitals."""
    hosts, regions = _hosts(game, rules), game.regions or {}
    objectives, capitals = play.prizes(game), capital_regions(game)
    held = {
        at: float(_SIGNS.get(side_of(game, holder(game, at)) or "", 0))
        for at in (*objectives, *capitals)
    }
    first, second = (one.score for one in play.standing(game, rules)[:2])
    lead, per_loss = float(first - second), game.victory.per_loss if game.victory else 0
    mover = play.moving_side(game)
    attacking, sign = (hosts[1], -1) if mover == SIDES[1] else (hosts[0], 1)
    defending = hosts[attacking is hosts[0]]
    for at, host in attacking.items():
        wins, enemy = 1.0, defending.get(at, NOBODY)
        if host.units and enemy.units:
            wins, lost, inflicted = battle(host, enemy)
            attacking[at] = host.plus(host, -lost / host.units)
            defending[at] = enemy.plus(enemy, -inflicted / enemy.units)
            lead += sign * per_loss * (inflicted - lost)
        if host.units and held.get(at) == -sign:
            change = 2 * sign * wins * (_BESIEGED if regions[at].fortification else 1)
            held[at], lead = held[at] + change, lead + change * objectives.get(at, 0)
    seats = {at: capital_points(game, rules, at) for at in capitals if held[at]}
    homes = {at: _SIGNS.get(side_of(game, regions[at].homeland) or "", 0) for at in seats}
    strengths = [{at: host.strength for at, host in side.items()} for side in hosts]
    common = estimate.features(
        (strengths[0], strengths[1]),
        land_borders(game),
        {at: objectives.get(at, 0) + seats.get(at, 0) / 2 for at in held if held[at]},
        held,
        lead=lead,
        freshness=max(strengths[0].values(), default=0) - max(strengths[1].values(), default=0),
        to_move=_SIGNS.get(mover or "", 0),
        turns_left=play.turns_left(game),
    )
    return [*common, fsum(points * (held[at] - homes[at]) / 2 for at, points in seats.items())]


def _hosts(game: Campaign, rules: Rulebook) -> tuple[dict[str, Host], dict[str, Host]]:
    """Each side's troops, by region."""
    found, pieces = {side: dict[str, Host]() for side in SIDES}, rules[Pieces]
    for force in game.forces.values():
        if force.at and (side := side_of(game, force.nation)) in found:
            there, host = found[str(side)].get(force.at, NOBODY), host_of(game, pieces, force)
            found[str(side)][force.at] = there.plus(host, 1 if force.generals else _UNLED)
    return found[SIDES[0]], found[SIDES[1]]
