"""Doctrine's plan for a nation's moves, put into the words of its legal orders."""

from collections import Counter
from collections.abc import Iterable, Iterator

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.campaign.machine.fleets import Voyage
from nap_cli.games.campaign.machine.marches import March
from nap_cli.games.campaign.naval.procedures import sail
from nap_cli.games.campaign.play.legal_marches import LegalMarches, Marchers, route_text
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.state.armies import combined
from nap_cli.text.english import counted
from nap_cli.text.matching import slug


def worded(
    orders: Iterable[March | Voyage], marches: LegalMarches, voyages: LegalVoyages
) -> Iterator[OrderSteps]:
    """Each order's steps. One that the rules do not allow just now is left out."""
    for one in orders:
        if steps := _march(one, marches) if isinstance(one, March) else _voyage(one, voyages):
            yield steps


def _march(march: March, legal: LegalMarches) -> OrderSteps | None:
    key, *others = keys = march.column.keys
    if key not in legal.leaders or not all(other in legal.ready for other in others):
        return None
    if march.by_sea:
        return (key, f"by sea to {march.route[0]}") if legal.may_land(key, march.route[0]) else None
    if not legal.may_march(key, march.route):
        return None
    force = combined([legal.ready[one] for one in keys]) if others else legal.ready[key]
    marchers = _parted(march, Marchers(key, force, tuple(others)), legal)
    if not marchers or (others and not legal.fits(force)):
        return None
    if not legal.fits(going := legal.marching(marchers)):
        return None
    # It joins only a larger army, so that the larger keeps its name.
    hosts = {one: legal.game.forces[one] for one in legal.hosts(going, march.route[-1])}
    larger = (k for k, one in hosts.items() if (one.size or 0) > (going.size or 0))
    host = next((one for one in larger if hosts[one].generals or not going.size), None)
    if marchers.path == (key,) and not (host or march.route[1:]):
        return (f"{key} {route_text(march.route)}",)
    return *marchers.path, route_text(march.route, host)


def _parted(march: March, marchers: Marchers, legal: LegalMarches) -> Marchers | None:
    """The marchers once a detachment has been picked, or a garrison left."""
    counts = Counter[str]()
    for unit in march.units if march.general else march.column.leaves:
        counts[legal.kind_of(marchers.force, unit)] += unit.count
    leader = [slug(march.general.name or "")] if march.general else []
    for phrase in (*leader, *(f"{count} {kind}" for kind, count in counts.items())):
        parting = "detach" if march.general else "leave"
        marchers = marchers._replace(parting=parting, pieces=(*marchers.pieces, phrase))
        if not legal.may_part(marchers):
            return None
    return marchers


def _voyage(voyage: Voyage, legal: LegalVoyages) -> OrderSteps | None:
    key, *others = voyage.keys
    if voyage.to is None:
        return (f"attack with {key}",) if legal.can_attack(key) else None
    if key not in legal.fit or voyage.to not in legal.goals(key):
        return None
    parts = [f"detach {counted(voyage.detach, 'squadron')}"] if voyage.detach else []
    hosts = (one for one in legal.fleets if not sail.why_no_join(legal.game, key, one, voyage.to))
    to = route_text((voyage.to,), next(hosts, None))
    return f"sail {key}", *(f"with {other}" for other in others), *parts, to
