"""How nap fights at sea. It judges by the exact odds of a shot, so it follows house rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from nap_cli.games.campaign.naval.procedures import fire
from nap_cli.games.campaign.naval.procedures.fire import Damage, State
from nap_cli.rulebook.rulebook import Rulebook

# A side withdraws below this share of the enemy's strength, where it wins about one fight in ten.
_OUTMATCHED = 0.55
# A squadron that is still to fire has one more shot to lose, of the three or so left to it.
_YET_TO_FIRE = 1.3


class Ship(NamedTuple):
    """All that tells one squadron from another."""

    rating: int
    damage: Damage
    fired: bool


def _hits(rules: Rulebook, rating: int, damage: Damage) -> list[tuple[State, float]]:
    """What a squadron's shot at its own twin may hit for, and how often."""
    odds = fire.odds_of(rules, fire.Facts(rating, damage, rating, damage))
    return [(outcome.target, float(p)) for outcome, p in odds.items() if outcome.hit]


@lru_cache(maxsize=1024)
def firepower(rules: Rulebook, rating: int, damage: Damage) -> float:
    """Its chance to hit."""
    return fsum(p for _, p in _hits(rules, rating, damage))


@lru_cache(maxsize=1024)
def endurance(rules: Rulebook, rating: int, state: State) -> float:
    """The hits that it takes, on average, to put it out of the battle."""
    if state == "sunk" or state == "captured":
        return 0.0
    hits = _hits(rules, rating, state)
    harms = [(after, p) for after, p in hits if after != state]
    further = fsum(p * endurance(rules, rating, after) for after, p in harms)
    return (fsum(p for _, p in hits) + further) / fsum(p for _, p in harms)


def _threat(rules: Rulebook, ship: Ship) -> float:
    """The fire that is silenced for each hit spent on this squadron."""
    rating, damage, fired = ship
    urgency = 1 if fired else _YET_TO_FIRE
    return urgency * firepower(rules, rating, damage) / endurance(rules, rating, damage)


def most_dangerous(rules: Rulebook, targets: Mapping[str, Ship]) -> str:
    """The enemy squadron to fire on; or of its own, the one to fire before it is silenced."""
    return max(targets, key=lambda key: _threat(rules, targets[key]))


def strength(rules: Rulebook, ships: Iterable[Ship], line: int) -> float:
    """The line's firepower, times the hits that the whole fleet can take."""
    afloat = list(ships)
    guns = sorted((firepower(rules, ship.rating, ship.damage) for ship in afloat), reverse=True)
    return fsum(guns[:line]) * fsum(endurance(rules, ship.rating, ship.damage) for ship in afloat)


def withdraws(own: float, enemy: float, would_save: int) -> bool:
    """With only disabled squadrons left there is nothing to save, and so it fights on."""
    return would_save > 0 and own < _OUTMATCHED * enemy
