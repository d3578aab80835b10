"""How doctrine reads the map of 1815. A force's strength is the cards that it draws."""

from collections import defaultdict
from functools import lru_cache
from math import fsum
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Outlook, Prospects, Temper
from nap_cli.games.waterloo.deck import Cards
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.procedures import combat, sequence
from nap_cli.games.waterloo.state import Side, WaterlooGame
from nap_cli.rulebook.rulebook import Rulebook

_CARDS_TO_A_CORPS = 3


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


class WaterlooOutlook(Outlook):
    joins = 0.35
    reach = 3

    def __init__(self, play: MapPlay[Any], game: WaterlooGame, rules: Rulebook) -> None:
        super().__init__(play, game, rules, game.deciding, rules[WaterlooTemper])
        moving, ending = rules[MoveRules], rules[sequence.Rules]
        self.game, self.rivers, self.river = game, game.rivers(), rules[combat.Rules].river
        self.ride = moving.pace["cavalry"] * max(1, moving.most_mounted_moves)
        self.retreat_cost = rules[combat.Rules].retreat / _CARDS_TO_A_CORPS
        self.mean, self.variance = _losses_on_a_card(rules)
        if self.side == game.sides[1] and self.turns_left <= 0:
            self.caution = 0.0
        self.ghent = ending.location
        if self.ghent in self.ways:
            cost = sequence.exposed(game, ending) * ending.ghent_loss * self.per_loss
            self.points[self.ghent] = self.points.get(self.ghent, 0) + cost / 2
            self.held = {**self.held, self.ghent: game.sides[1]}

    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        variance = self.variance * (attacking + defending + 1)
        return Prospects.normal((attacking - defending) * self.mean, variance)

    def left_empty(self, at: str, holder: str | None) -> float:
        """Ghent counts only while French troops are in it."""
        is_free = at == self.ghent and at not in self.enemy
        return super().left_empty(at, self.game.sides[1] if is_free else holder)
