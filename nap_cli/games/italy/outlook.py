"""How doctrine reads the map of 1796. A force's strength is its points, less for its hits."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from math import fsum
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.appraisal import Appraisal, Prospects
from nap_cli.games.common.graph import distances
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Temper
from nap_cli.games.italy import leaders, legal_orders, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.procedures import combat
from nap_cli.games.italy.state import ItalyGame, Nation, Unit
from nap_cli.games.italy.tables import Effects, Terrain
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_WEAR = 0.15  # the share of a unit's worth that each hit takes
_TRIAL_ROLLS = 120


@frozen
class ItalyTemper(Temper):
    RULE: ClassVar[str] = "italy.doctrine"


def worth_of(unit: Unit) -> float:
    """A unit's strength points, less for its hits."""
    return unit.strength * (1 - _WEAR * unit.hits)


def strength_by_area(game: ItalyGame, side: Nation) -> dict[str, float]:
    strength = defaultdict[str, float](float)
    for unit in game.units.values():
        if unit.at and unit.nation == side:
            strength[unit.at] += worth_of(unit)
    return {at: round(points, 6) for at, points in strength.items()}


@lru_cache(maxsize=4096)
def _mean_hits(rules: Rulebook, points: int, plus: int) -> float:
    """Rolled on the table itself, whatever its dice. The same rolls serve every column."""
    referee = Referee(rules, UntrackedDice(Random(0).random), PlayerInputs())
    table = rules[combat.Rules].table
    rolls = (table.roll(max(1, points), plus, referee, "") for _ in range(_TRIAL_ROLLS))
    return sum(rolls) / _TRIAL_ROLLS


class ItalyOutlook(Appraisal):
    """A march's `edge` is the tactical rating of the leader who goes with it."""

    strikes = (1.0, 0.8, 0.2)
    raids = (0.9, 0.8, 0.35)
    joins = 0.15
    pace = 3
    attraction = 0.035
    fade = 0.8
    quarry = 0.5
    stormed = 0.65
    fear = 0.65
    future = 0.5
    guard = 0.7
    retreat_cost = 0.05
    haste = 0.8  # for each unit that forces its march
    rest = 0.12  # for each hit that a unit takes into an attack
    hit = 0.7  # in losses
    breaking = 0.8  # the share that it counts of the units which an attack is likely to finish

    def __init__(self, play: MapPlay[Any], game: ItalyGame, rules: Rulebook) -> None:
        side = legal_orders.deciding_side(game)
        super().__init__(play, game, rules, side, rules[ItalyTemper])
        self.game, self.rounds = game, rules[combat.Rules].rounds
        movers, self.garrisons = defaultdict[str, float](float), defaultdict[str, float](float)
        for unit in game.units.values():
            if unit.at and unit.garrison == (unit.nation == side):
                (self.garrisons if unit.garrison else movers)[unit.at] += worth_of(unit)
        self.joined = {one.at for one in game.units.values() if one.nation == side and one.from_}
        moves_again = self.turns_left > 0 or game.moving_side == game.initiative
        self.movers = movers if moves_again else {}
        sieges = (queries.besieged_by(game, one, rules) for one in game.sides)
        self.sieges = {at for areas in sieges for at in areas if at in self.occupied}
        self.sieges -= set(queries.combats_due(game, rules))
        self.ratings: dict[bool, dict[str, int]] = {True: {}, False: {}}  # its own, and the enemy's
        for one in game.leaders.values():
            if one.at:
                rating = self.rating_of(game.leaders_at(one.at, one.nation))
                self.ratings[one.nation == side][one.at] = rating

    def rating_of(self, keys: Iterable[str]) -> int:
        """The tactical rating that these leaders give a force."""
        seniors = leaders.seniors(self.game, list(keys))
        return max((self.game.leaders[key].tactical or 0 for key in seniors), default=0)

    def wastage(self, going: Collection[str], to: str, edge: int) -> float:
        """What an attack costs in worn units, which a few more hits would eliminate."""
        there = (one for one in self.game.units_at(to, self.side).values() if not one.garrison)
        units = [*(self.game.units[key] for key in going), *there]
        if not any(unit.hits for unit in units):
            return 0.0
        limits, strength = self.rules[Limits], fsum(map(worth_of, units))
        hits = self.prospects(to, strength, self.enemy[to], edge, attacks=True).taken / self.hit
        spare = sum(limits.hits_left(unit.hits) - 1 for unit in units)
        lost = min(1, max(0, hits + 1 - spare) / len(units)) * sum(one.strength for one in units)
        return self.breaking * self.per_loss * lost

    def worth(self, at: str, strength: float, edge: int, threat: float) -> float:
        """A siege needs no attack, until a relief force comes."""
        garrison = self.garrisons.get(at)
        if at in self.sieges and (garrison is None or strength < garrison + 1e-3):
            return self.standing(at, strength, edge, threat)
        return super().worth(at, strength, edge, threat)

    def prospects(
        self, at: str, attacking: float, defending: float, edge: int, *, attacks: bool
    ) -> Prospects:
        """An enemy who attacks brings the best of his leaders who are near enough."""
        terrain, rules, steps = self.game.area(at).terrain, self.rules, distances(self.ways)[at]
        effects = rules[Terrain].modifiers[rules[Terrain].kind(terrain)] if terrain else Effects()
        ours, others = max(edge, self.ratings[True].get(at, 0)), self.ratings[False]
        if attacks:
            first, second = ours, others.get(at, 0)
            attacking -= self.garrisons.get(at, 0)
        else:
            near = [others[one] for one in others if steps.get(one, 99) <= len(self.strikes)]
            first, second = max(near, default=0), ours
        dealt = self.rounds * _mean_hits(rules, round(attacking), first + effects.attack)
        taken = self.rounds * _mean_hits(rules, round(defending), second + effects.defend)
        _, _, wins, loses = Prospects.normal(dealt, taken, self.rounds)
        if attacks == (self.side == self.game.initiative):
            wins = 1 - loses
        return Prospects(dealt * self.hit, taken * self.hit, wins, 1 - wins)
