"""What to expect of a battle on land or at sea, without fighting it."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from nap_cli.games.campaign.naval import battle_phases
from nap_cli.games.campaign.naval.doctrine import endurance, firepower
from nap_cli.games.campaign.naval.ratings import Ratings
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Force, Unit
from nap_cli.rulebook.rulebook import Rulebook


class Fit(NamedTuple):
    """The estimate's coefficients. `benchmarks/fit_battles.py` finds them."""

    each_cv: float  # what a point of combat value multiplies a unit's strength by
    cavalry: float  # and these, against infantry of the same value
    artillery: float
    skirmishers: float
    by_strength: float  # in log odds, for the log of the ratio of strengths
    by_command: float
    by_fort: float
    attacking: float
    most_lost: float  # the share of a hopeless army that is lost
    loss_slope: float
    loss_shift: float
    crowding: float  # for each unit in a battle, by how much fewer of them get to fight


FITTED = Fit(1.23, 1.687, 1.901, 1.61, 5.641, 0.15, 0.145, -0.053, 0.882, 0.312, 0.331, 0.004)

SECOND_GROUP = 0.9  # what counts of a group that comes by another road, and may be late

_new_tuple = tuple.__new__  # three times as fast as calling a NamedTuple, in the plan's inner loop
_LINE_CV = 2
_LENT = 4.5  # the command of the general that a defender with none is lent, a d8
_LEADERSHIP = [
    round(exp(FITTED.by_command / FITTED.by_strength * (command - _LENT)), 3) if command else 1.0
    for command in range(13)
]
_SURE = 30.0  # in log odds
_DECISIVE_AT_SEA = 3.7  # at 0.55 of the enemy's strength a fleet wins one battle in ten


class Host(NamedTuple):
    """Troops that would fight as one side."""

    strength: float = 0.0  # in units of line infantry
    units: float = 0.0
    command: int = 0
    stake: float = 0.0  # the points that a defeat risks, besides the units

    @property
    def weight(self) -> float:
        """Its strength, with what its commander adds."""
        return self[0] * _LEADERSHIP[self[2]]

    def plus(self, other: "Host", share: float = 1.0) -> "Host":
        """With a share of another host, and the better of the two commanders."""
        strength, units, command, stake = other
        return _new_tuple(
            Host,
            (
                self[0] + share * strength,
                self[1] + share * units,
                command if command > self[2] else self[2],
                self[3] + share * stake,
            ),
        )


NOBODY = Host()


class Prospects(NamedTuple):
    """A battle as the attacker may expect it."""

    wins: float
    own_losses: float
    enemy_losses: float

    @property
    def lead(self) -> float:
        return self.enemy_losses - self.own_losses


def unit_strength(unit: Unit, pieces: Pieces, drilled: bool, fit: Fit = FITTED) -> float:
    """One unit's strength. `drilled` is whether its nation has en grandes bandes."""
    return _strength(unit.type, pieces.cv_of(unit), unit.skirmishers, drilled, unit.arm, fit)


@lru_cache(maxsize=512)
def _strength(kind: str, cv: int, skirmishers: bool, drilled: bool, arm: str, fit: Fit) -> float:
    strength: float = fit.each_cv ** (cv - _LINE_CV)
    if arm != "infantry":
        return strength * (fit.cavalry if arm == "cavalry" else fit.artillery)
    skirmishes = skirmishers or (drilled and kind in ("infantry", "elite-infantry"))
    return strength * fit.skirmishers if skirmishes else strength


def host_of(game: Campaign, pieces: Pieces, force: Force, fit: Fit = FITTED) -> Host:
    drilled = nation_of(game, force.nation).en_grandes_bandes
    strength, units, command = 0.0, 0, 0
    for unit in force.units or ():
        strength += unit.count * unit_strength(unit, pieces, drilled, fit)
        units += unit.count
    for general in force.generals or ():
        command = max(command, general.command or 0)
    return Host(strength, units, command)


def combined(hosts: Iterable[Host]) -> Host:
    whole = NOBODY
    for host in hosts:
        whole = whole.plus(host)
    return whole


@lru_cache(maxsize=4096)
def battle(attacker: Host, defender: Host, fort: int = 0) -> Prospects:
    """The attacker's prospects against a defender who has a fort of this level."""
    return prospects(attacker, defender, fort, FITTED)


def prospects(attacker: Host, defender: Host, fort: int, fit: Fit) -> Prospects:
    if attacker.strength <= 0 or defender.strength <= 0:
        return Prospects(float(attacker.strength > 0), 0.0, 0.0)
    edge = fit.by_strength * log(attacker.strength / defender.strength)
    edge += fit.by_command * (attacker.command - (defender.command or _LENT))
    edge = max(-_SURE, min(_SURE, edge + fit.attacking - fit.by_fort * fort))
    most = fit.most_lost / (1 + fit.crowding * (attacker.units + defender.units))
    return Prospects(
        1 / (1 + exp(-edge)),
        attacker.units * most / (1 + exp(fit.loss_shift + fit.loss_slope * edge)),
        defender.units * most / (1 + exp(fit.loss_shift - fit.loss_slope * edge)),
    )


class Navy(NamedTuple):
    """Squadrons that would fight as one side, by the exact odds of their shots."""

    squadrons: int = 0
    firepower: float = 0.0
    endurance: float = 0.0

    def plus(self, other: "Navy") -> "Navy":
        return Navy(self[0] + other[0], self[1] + other[1], self[2] + other[2])

    def part(self, squadrons: int) -> "Navy":
        share = squadrons / self.squadrons
        return Navy(squadrons, share * self.firepower, share * self.endurance)


NO_SHIPS = Navy()


def navy_of(rules: Rulebook, fleet: Fleet) -> Navy:
    return _navy(rules, fleet.nation, fleet.squadrons or 0)


@lru_cache(maxsize=256)
def _navy(rules: Rulebook, nation: str, count: int) -> Navy:
    rating = rules[Ratings].of(nation)
    shots, hits = firepower(rules, rating, "intact"), endurance(rules, rating, "intact")
    return Navy(count, count * shots, count * hits)


@lru_cache(maxsize=1024)
def sea_chance(rules: Rulebook, own: Navy, enemy: Navy) -> float:
    """The chance of winning a battle at sea. Only the line fires, but all can take hits."""
    if not own.squadrons or not enemy.squadrons:
        return float(own.squadrons > 0)
    line = rules[battle_phases.Rules].line
    ours, theirs = (
        one.firepower * min(1, line / one.squadrons) * one.endurance for one in (own, enemy)
    )
    return float(1 / (1 + (theirs / ours) ** _DECISIVE_AT_SEA))
