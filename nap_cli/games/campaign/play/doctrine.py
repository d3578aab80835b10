"""Doctrine's plan for a nation's moves, put into the words of its legal orders."""

from collections import Counter
from functools import partial

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.campaign.machine.columns import stays_by_name
from nap_cli.games.campaign.machine.fleets import Voyage, escort_for
from nap_cli.games.campaign.machine.orders import March
from nap_cli.games.campaign.naval.procedures import sail
from nap_cli.games.campaign.play.legal_marches import (
    LegalMarches,
    Marchers,
    generals_of,
    route_text,
)
from nap_cli.games.campaign.play.legal_voyages import LegalVoyages
from nap_cli.games.campaign.state.armies import combined
from nap_cli.text.english import counted
from nap_cli.text.matching import slug


def march_steps(march: March, legal: LegalMarches) -> OrderSteps | None:
    """The order's steps, or None if the rules do not allow it just now."""
    key, *others = march.column.keys
    others = [one for one in others if one in legal.game.forces]  # a detachment has merged them
    keys = key, *others
    if key not in legal.leaders or not all(other in legal.ready for other in others):
        return None
    if march.by_sea:
        return _convoy(key, march.route[0], legal)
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


def _convoy(key: str, coast: str, legal: LegalMarches) -> OrderSteps | None:
    if not (path := next((path for at, path in legal.landings(key) if at == coast), None)):
        return None
    escort = escort_for(legal.game, legal.rules, key, path, legal.escorts(key, path))
    return key, f"by sea to {coast} escorted by {escort}" if escort else f"by sea to {coast}"


def _parted(march: March, marchers: Marchers, legal: LegalMarches) -> Marchers | None:
    """The marchers once a detachment has been picked, or a garrison left."""
    force = marchers.force
    kinds = partial(legal.count_kinds, force)
    generals, counts = list[str](), kinds(march.column.leaves)
    if march.general:
        generals, counts = [slug(march.general.name or "")], kinds(march.units)
    elif stays_by_name(legal.game, march.column):
        generals, counts = (
            list(dict.fromkeys(generals_of(force))),
            kinds(force.units or ()) - counts,
        )
        counts += Counter({"supply-train": force.supply_trains})
    for phrase in (*generals, *(f"{count} {kind}" for kind, count in counts.items())):
        parting = "detach" if generals else "leave"
        marchers = marchers._replace(parting=parting, pieces=(*marchers.pieces, phrase))
        if not legal.may_part(marchers):
            return None
    return marchers


def voyage_steps(voyage: Voyage, legal: LegalVoyages) -> OrderSteps | None:
    """The order's steps, or None if the rules do not allow it just now."""
    key, *others = voyage.keys
    if voyage.to is None:
        return (f"attack with {key}",) if legal.can_attack(key) else None
    if key not in legal.fit or voyage.to not in legal.goals(key):
        return None
    parts = [f"detach {counted(voyage.detach, 'squadron')}"] if voyage.detach else []
    hosts = (one for one in legal.fleets if not sail.why_no_join(legal.game, key, one, voyage.to))
    to = route_text((voyage.to,), next(hosts, None))
    return f"sail {key}", *(f"with {other}" for other in others), *parts, to
