"""Doctrine's moves in the campaign, each with the points that it is expected to gain."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from math import ceil
from operator import itemgetter

from nap_cli.games.campaign.land.ai.attack_values import worth
from nap_cli.games.campaign.logistics.doctrine import attrition_risk, should_keep_besieging
from nap_cli.games.campaign.naval import voyage
from nap_cli.games.campaign.naval.ratings import Ratings
from nap_cli.games.campaign.play.legal_marches import LegalMarches, Marchers, Route, route_text
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.play.outlook import CampaignOutlook, strength_of
from nap_cli.games.campaign.procedures import move
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.graph import distances
from nap_cli.games.common.outlook import Weighed
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_LEAST_GAIN = 0.15  # what a march must gain, so that armies do not shuffle about
_MUSTER = 0.05  # for each point of strength that a general goes to lead
_GARRISON = 1.0  # what it leaves in its capital, for each point of the threat
_SUPERIOR = 1.3  # the lead in strength at which a fleet attacks


def marches(outlook: CampaignOutlook, legal: LegalMarches) -> Iterator[Weighed]:
    """The best marches of each force: with all that it can take along, and from a capital alone."""
    for key in legal.leaders:
        alone = together = Marchers(key, legal.ready[key])
        while more := next(legal.alongside(together), None):
            together = more
        if should_keep_besieging(legal.game, legal.rules, together.force):
            continue
        yield from _best_marches(outlook, legal, together)
        if together.with_ and alone.force.at in outlook.capitals:
            yield from _best_marches(outlook, legal, alone)
        if sortie := _sortie(outlook, legal, together):
            yield from _best_marches(outlook, legal, sortie)
        yield from _landings(outlook, legal, key)


def _sortie(outlook: CampaignOutlook, legal: LegalMarches, army: Marchers) -> Marchers | None:
    """The army without enough of its poorest units to guard its capital, if most can march."""
    force, at, pieces = army.force, str(army.force.at), legal.rules[Pieces]
    if at not in outlook.capitals:
        return None
    strength = strength_of(force, legal.rules)
    needed = _GARRISON * outlook.threat(at) - (outlook.own[at] - strength)
    if not 0 < needed < strength / 2:
        return None
    left = Counter[str]()
    for unit in sorted(force.units or (), key=pieces.cv_of):
        each = worth(pieces.cv_of(unit))
        if (count := min(unit.count, ceil(needed / each))) > 0:
            left[legal.kind_of(force, unit)] += count
            needed -= count * each
    for kind, count in left.items():
        army = army._replace(parting="leave", pieces=(*army.pieces, f"{count} {kind}"))
        if not legal.may_part(army):
            return None
    return army


def _best_marches(
    outlook: CampaignOutlook, legal: LegalMarches, marchers: Marchers
) -> Iterator[Weighed]:
    if legal.fits(force := legal.marching(marchers)):
        gains = _gains(outlook, legal, marchers.key, force)
        for gain, route in nlargest(2, gains, key=itemgetter(0)):
            host = next(iter(legal.hosts(force, route[-1])), None)
            yield gain, (*marchers.path, route_text(route, host))


def _gains(
    outlook: CampaignOutlook, legal: LegalMarches, key: str, force: Force
) -> Iterator[tuple[float, Route]]:
    game, rules = legal.game, legal.rules
    at, strength, march = str(force.at), strength_of(force, rules), rules[move.Rules]
    goes_on = max(0.0, min(1.0, (march.die - march.forced_march_on + 1) / march.die))
    idle = _leaderless(legal) if force.size == 0 else {}

    @cache
    def arriving(to: str) -> float:
        if not strength:
            return -1.0 if to in outlook.enemy else _MUSTER * idle.get(to, 0)
        wastage = attrition_risk(game, rules, force, to) * (force.size or 0) * outlook.per_loss
        return outlook.change(to, strength) + strength * outlook.pull(to) - wastage

    leaving = outlook.change(at, -strength) - strength * outlook.pull(at) - _LEAST_GAIN
    leaving += attrition_risk(game, rules, force, at) * (force.size or 0) * outlook.per_loss
    for route in legal.routes(key):
        halfway = arriving(route[0])
        yield leaving + halfway + goes_on * (arriving(route[-1]) - halfway), route


def _leaderless(legal: LegalMarches) -> dict[str, float]:
    """For generals alone: the strength that waits for one, fading with its distance."""
    steps, pull = distances(land_borders(legal.game)), dict[str, float]()
    for force in legal.ready.values():
        if not force.generals:
            for at, far in steps.get(str(force.at), {}).items():
                pull[at] = max(pull.get(at, 0), strength_of(force, legal.rules) / (1 + far))
    return pull


def _landings(outlook: CampaignOutlook, legal: LegalMarches, key: str) -> Iterator[Weighed]:
    """An army with nothing to march for takes ship, by a way that no enemy fleet watches."""
    game, force = legal.game, legal.ready[key]
    at, strength = str(force.at), strength_of(force, legal.rules)
    if not strength or outlook.pull(at):
        return
    for to, path in legal.landings(key):
        if not any(voyage.enemies_along(game, force.nation, path)):
            yield outlook.gain(at, strength, (to,)) - _LEAST_GAIN, (key, f"by sea to {to}")


def sea_battles(legal: LegalVoyages, rules: Rulebook) -> Iterator[Weighed]:
    """A fleet keeps its station, and attacks a clearly weaker enemy that shares it."""
    ratings = rules[Ratings]

    def strength(fleets: Iterable[Fleet]) -> int:
        return sum((fleet.squadrons or 0) * ratings.of(fleet.nation) for fleet in fleets)

    for key in filter(legal.can_attack, legal.fit):
        fleet = legal.fleets[key]
        enemies = sea_map.enemy_fleets(legal.game, fleet.nation, str(fleet.at)).values()
        yield strength([fleet]) - _SUPERIOR * strength(enemies), (f"attack with {key}",)
