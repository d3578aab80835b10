"""How doctrine reads the map of 1815. A force's strength is the cards that it draws."""

from collections import defaultdict
from functools import lru_cache
from math import fsum
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.games.common.appraisal import Appraisal, Prospects
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Temper
from nap_cli.games.waterloo.deck import Cards
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.procedures import combat, sequence
from nap_cli.games.waterloo.state import Side, WaterlooGame
from nap_cli.rulebook.rulebook import Rulebook

_CARDS_TO_A_CORPS = 3
_STAYS = 0.5  # the chance that a corps in Ghent is still there when the turn ends
_RAID = 0.3  # what a raid counts for until it is made, since the Allies may still answer it


@frozen
class WaterlooTemper(Temper):
    RULE: ClassVar[str] = "waterloo.doctrine"


@lru_cache(maxsize=16)
def _losses_on_a_card(rules: Rulebook) -> tuple[float, float]:
    """Their mean and variance."""
    deck = rules[Cards].deck
    size = max(1, sum(deck.values()))
    mean = sum(losses * count for losses, count in deck.items()) / size
    return mean, fsum((losses - mean) ** 2 * count for losses, count in deck.items()) / size


def cards_by_location(game: WaterlooGame, side: Side) -> defaultdict[str, float]:
    cards = defaultdict[str, float](float)
    for corps in game.corps.values():
        if corps.at and corps.side == side:
            cards[corps.at] += max(1, game.cards_of(corps) or 0)
    return cards


class WaterlooOutlook(Appraisal):
    """A march's `edge` is the cards that a river gives the defender, as a minus."""

    strikes = (1.0, 0.45, 0.1)
    raids = (0.95, 0.85, 0.65, 0.45, 0.3)
    joins = 0.35
    depth = 2.8
    quarry = 0.2
    menace = 0.2
    stormed = 0.9
    fear = 0.5
    future = 0.6
    lasting = 0.45
    guard = 0.4
    daring = 0.25
    haste = 0.3  # for each point of cohesion that is marched away, besides the loss itself

    def __init__(self, play: MapPlay[Any], game: WaterlooGame, rules: Rulebook) -> None:
        super().__init__(play, game, rules, game.deciding, rules[WaterlooTemper])
        moving, ending = rules[MoveRules], rules[sequence.Rules]
        self.game, self.rivers, self.river = game, game.rivers(), rules[combat.Rules].river
        self.ride = moving.pace["cavalry"] * max(1, moving.most_mounted_moves)
        self.retreat_cost = rules[combat.Rules].retreat / _CARDS_TO_A_CORPS
        self.mean, self.variance = _losses_on_a_card(rules)
        if self.side == game.active == game.sides[1] and self.turns_left <= 0:
            self.movers = {}
        for corps in game.corps.values():
            if corps.at and corps.side != self.side and (left := game.cohesion_of(corps)):
                self.endurance[corps.at] = self.endurance.get(corps.at, 0) + left
        own = (one for one in game.corps.values() if one.side == self.side)
        self.joined = {one.at for one in own if one.moves}
        self.ghent = ending.location
        if self.ghent in self.ways:
            cost = sequence.exposed(game, ending) * ending.ghent_loss * self.per_loss
            is_raided = self.side == game.sides[1] and self.ghent in self.enemy
            cost *= _STAYS if is_raided else _RAID
            self.add_stake(self.ghent, *((cost, 0) if self.side == game.sides[0] else (0, cost)))
            self.held = {**self.held, self.ghent: game.sides[1]}

    def prospects(
        self, at: str, attacking: float, defending: float, edge: int, *, attacks: bool
    ) -> Prospects:
        if attacks:
            defending -= edge
        variance = self.variance * (attacking + defending + 1)
        return Prospects.normal(attacking * self.mean, defending * self.mean, variance)

    def left_empty(self, at: str, is_passed: bool, risk: float) -> float:
        """Ghent counts only while French troops are in it."""
        return super().left_empty(at, is_passed and at != self.ghent, risk)
