"""Doctrine's moves in the campaign, each with the points that it is expected to gain."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from operator import itemgetter

from nap_cli.games.campaign.logistics.doctrine import attrition_risk, should_keep_besieging
from nap_cli.games.campaign.naval import map_queries, voyage
from nap_cli.games.campaign.naval.ratings import Ratings
from nap_cli.games.campaign.play.legal_marches import LegalMarches, Marchers, Route, route_text
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.play.outlook import CampaignOutlook, strength_of
from nap_cli.games.campaign.procedures import move
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.common.graph import distances
from nap_cli.games.common.outlook import Weighed
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_BOTHER = 0.15  # what a march must gain, so that armies do not shuffle about
_MUSTER = 0.05  # for each point of strength that a general goes to lead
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
        yield from _landings(outlook, legal, key)


def _best_marches(
    outlook: CampaignOutlook, legal: LegalMarches, marchers: Marchers
) -> Iterator[Weighed]:
    if legal.fits(marchers.force):
        start = (marchers.key, *(f"with {other}" for other in marchers.with_))
        for gain, route in nlargest(2, _gains(outlook, legal, marchers), key=itemgetter(0)):
            host = next(iter(legal.hosts(marchers.force, route[-1])), None)
            yield gain, (*start, route_text(route, host))


def _gains(
    outlook: CampaignOutlook, legal: LegalMarches, marchers: Marchers
) -> Iterator[tuple[float, Route]]:
    game, rules, force = legal.game, legal.rules, marchers.force
    at, strength, march = str(force.at), strength_of(force, rules), rules[move.Rules]
    goes_on = max(0.0, min(1.0, (march.die - march.forced_march_on + 1) / march.die))
    idle = _leaderless(legal) if force.size == 0 else {}

    @cache
    def arriving(to: str) -> float:
        if not strength:
            return -1.0 if to in outlook.enemy else _MUSTER * idle.get(to, 0)
        wastage = attrition_risk(game, rules, force, to) * (force.size or 0) * outlook.per_loss
        return outlook.change(to, strength) + strength * outlook.pull(to) - wastage

    leaving = outlook.change(at, -strength) - strength * outlook.pull(at) - _BOTHER
    leaving += attrition_risk(game, rules, force, at) * (force.size or 0) * outlook.per_loss
    for route in legal.routes(marchers.key):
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
            yield outlook.gain(at, strength, (to,)) - _BOTHER, (key, f"by sea to {to}")


def sea_battles(legal: LegalVoyages, rules: Rulebook) -> Iterator[Weighed]:
    """A fleet keeps its station, and attacks a clearly weaker enemy that shares it."""
    ratings = rules[Ratings]

    def strength(fleets: Iterable[Fleet]) -> int:
        return sum((fleet.squadrons or 0) * ratings.of(fleet.nation) for fleet in fleets)

    for key in filter(legal.can_attack, legal.fit):
        fleet = legal.fleets[key]
        enemies = map_queries.enemy_fleets(legal.game, fleet.nation, str(fleet.at)).values()
        yield strength([fleet]) - _SUPERIOR * strength(enemies), (f"attack with {key}",)
