"""How nap fights at sea. It judges by the exact odds of a shot, so it follows house rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from nap_cli.engine.rulebook import Rulebook
from nap_cli.rules.naval import fire
from nap_cli.rules.naval.fire import Damage, State

# A side withdraws below this share of the enemy's strength, where it wins about one fight in ten.
_OUTMATCHED = 0.55
# The rounds for which a squadron that is spared now is expected to go on firing.
_HORIZON = 2.0


class Ship(NamedTuple):
    """All that tells one squadron from another."""

    rating: int
    damage: Damage
    fired: bool


def results(rules: Rulebook, firer: Ship, target: Ship) -> Iterable[tuple[fire.Outcome, float]]:
    shot = fire.Facts(firer.rating, firer.damage, target.rating, target.damage)
    return ((outcome, float(p)) for outcome, p in fire.odds_of(rules, shot).items())


@lru_cache(maxsize=1024)
def firepower(rules: Rulebook, rating: int, state: State) -> float:
    """Its chance to hit."""
    if state == "sunk" or state == "captured":
        return 0.0
    ship = Ship(rating, state, False)
    return sum(p for outcome, p in results(rules, ship, ship) if outcome.hit)


@lru_cache(maxsize=1024)
def endurance(rules: Rulebook, rating: int, state: State) -> float:
    """The hits that it takes, on average, to put it out of the battle."""
    if state == "sunk" or state == "captured":
        return 0.0
    ship = Ship(rating, state, False)
    hits = [(outcome.target, p) for outcome, p in results(rules, ship, ship) if outcome.hit]
    harms = [(after, p) for after, p in hits if after != state]
    further = sum(p * endurance(rules, rating, after) for after, p in harms)
    return (sum(p for _, p in hits) + further) / sum(p for _, p in harms)


@lru_cache(maxsize=4096)
def _gain(rules: Rulebook, target: Ship) -> float:
    """The enemy fire that a hit on this target can be expected to prevent."""
    shots = _HORIZON + (not target.fired)
    now = firepower(rules, target.rating, target.damage)
    hits = [(outcome.target, p) for outcome, p in results(rules, target, target) if outcome.hit]
    spared = sum(p * (now - firepower(rules, target.rating, after)) for after, p in hits)
    return shots * spared / sum(p for _, p in hits)


def best_target(rules: Rulebook, targets: Mapping[str, Ship]) -> str:
    return max(targets, key=lambda key: _gain(rules, targets[key]))


def best_firer(rules: Rulebook, ready: Mapping[str, Ship]) -> str:
    """The one that the enemy would most like to silence first."""
    return best_target(rules, ready)


def strength(rules: Rulebook, ships: Iterable[Ship], line: int) -> float:
    """The line's firepower, times the hits that the whole fleet can take."""
    afloat = list(ships)
    guns = sorted((firepower(rules, ship.rating, ship.damage) for ship in afloat), reverse=True)
    return sum(guns[:line]) * sum(endurance(rules, ship.rating, ship.damage) for ship in afloat)


def withdraws(own: float, enemy: float, would_save: int) -> bool:
    """With only disabled squadrons left there is nothing to save, and so it fights on."""
    return would_save > 0 and own < _OUTMATCHED * enemy
