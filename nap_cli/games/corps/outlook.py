"""How doctrine reads the map of 1806. A force's strength is the cards that it draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import floor, fsum
from typing import Annotated, Any, ClassVar

from attrs import frozen

from nap_cli.games.common.appraisal import Appraisal, Prospects
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Temper
from nap_cli.games.corps.decks import cards_of, losses_and_fatigue
from nap_cli.games.corps.procedures import combat_cards, recovery
from nap_cli.games.corps.state import CorpsGame, Nation, Part
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_LONE_BLOCK, _BLOCK = 1.2, 1.6  # the cards that an enemy block is taken for, and one in a stack
_FATIGUE_TO_A_LOSS = 0.25
_MOST_CARDS = 30


@frozen
class CorpsTemper(Temper):
    RULE: ClassVar[str] = "corps.doctrine"
    usual_strength: Mapping[Part, Annotated[int, Between(1, 30)]]
    usual_bonus: Mapping[Part, Annotated[int, Between(0, 100)]]


def cards_from(game: CorpsGame, key: str, rules: combat_cards.Rules, more: int = 0) -> int:
    """What a corps or commander adds to its stack's combat cards, with so much more fatigue."""
    if (corps := game.corps.get(key)) is None:
        return game.commanders[key].bonus
    tired = rules.tired if rules.is_tired(corps.fatigue + more) else 0
    return rules.cards_for(corps.strength) + tired + corps.bonus


def strength_of(game: CorpsGame, stack: Iterable[str], rules: combat_cards.Rules) -> float:
    """A corps with no cards still holds its ground."""
    return fsum(max(0.5 if key in game.corps else 0, cards_from(game, key, rules)) for key in stack)


def cards_by_area(game: CorpsGame, rules: Rulebook) -> dict[str, dict[str, float]]:
    numbers = rules[combat_cards.Rules]
    cards: dict[str, dict[str, float]] = {side: defaultdict(float) for side in game.sides}
    for key, piece in (*game.corps.items(), *game.commanders.items()):
        if piece.at and (key in game.corps or piece.at in cards[piece.nation]):
            cards[piece.nation][piece.at] += strength_of(game, (key,), numbers)
    for (side, at), count in Counter((one.nation, one.at) for one in game.blocks.values()).items():
        cards[side][at or ""] += _LONE_BLOCK + _BLOCK * (count - 1)
    return cards


@lru_cache(maxsize=256)
def _losses_dealt(rules: Rulebook, side: Nation, cards: int) -> tuple[float, ...]:
    """The chance of each number of losses from so many cards, each put back once it is drawn."""
    if cards <= 0:
        return (1.0,)
    deck, chances = cards_of(side, rules).values(), defaultdict[int, float](float)
    size = sum(card.count for card in deck)
    for so_far, chance in enumerate(_losses_dealt(rules, side, cards - 1)):
        for card in deck:
            chances[so_far + losses_and_fatigue(card.combat)[0]] += chance * card.count / size
    return tuple(chances[losses] for losses in range(max(chances) + 1))


@lru_cache(maxsize=4096)
def _combat(
    rules: Rulebook, attacker: tuple[Nation, int], defender: tuple[Nation, int]
) -> Prospects:
    """Between two sides, each with its cards."""
    ours, theirs = _losses_dealt(rules, *attacker), _losses_dealt(rules, *defender)
    dealt, taken = (fsum(n * chance for n, chance in enumerate(one)) for one in (ours, theirs))
    wins = fsum(chance * fsum(theirs[:n]) for n, chance in enumerate(ours))
    loses = fsum(chance * fsum(ours[:n]) for n, chance in enumerate(theirs))
    return Prospects(dealt, taken, wins, loses)


@lru_cache(maxsize=32)
def fatigue_on_a_card(rules: Rulebook, side: Nation) -> float:
    deck = cards_of(side, rules).values()
    dealt = sum(losses_and_fatigue(card.combat)[1] * card.count for card in deck)
    return dealt / sum(card.count for card in deck)


class CorpsOutlook(Appraisal):
    """A march's `edge` is the cards that a moving attack costs, as a minus."""

    strikes = (0.8, 0.35, 0.1)
    raids = (0.95, 0.85, 0.7, 0.45)
    depth = 3.0
    pace = 3
    attraction = 0.08
    fade = 0.8
    quarry = 0.3
    guard = 0.25
    menace = 0.2
    stormed = 0.45
    fear = 0.33
    urgency = 1.15
    retreat_cost = 0.1
    bother = 0.05
    thrift = 0.3  # the power of its number of corps by which a stack's gain is divided
    watch = 0.25  # the share of an objective that a vedette saves by standing in it
    fatigue = 0.05  # for each point that a corps has, and the square of it

    def __init__(self, play: MapPlay[Any], game: CorpsGame, rules: Rulebook) -> None:
        super().__init__(play, game, rules, game.deciding, rules[CorpsTemper])
        self.game, self.cards = game, rules[combat_cards.Rules]
        self.foe = game.enemy_of(self.side)
        own = (one for one in game.corps.values() if one.nation == self.side)
        self.joined = {one.at for one in own if one.spent}
        if self.turns_left <= 0:
            has_passed = game.play and self.foe in game.play.passed
            pieces = (*game.corps.values(), *game.blocks.values())
            ready = {one.at for one in pieces if one.nation == self.foe and not one.spent}
            self.movers = {at: n for at, n in self.enemy.items() if at in ready and not has_passed}
        scoring = rules[recovery.Rules].victory_points * min(3, self.turns_left + 1) / 4
        for key, area in (game.areas or {}).items():
            if area.victory:
                self.add_stake(key, scoring, scoring)

    def prospects(
        self, at: str, attacking: float, defending: float, edge: int, *, attacks: bool
    ) -> Prospects:
        """Fatigue counts as a part of a loss."""
        area, rules = (self.game.areas or {})[at], self.rules
        first, second = (self.side, self.foe) if attacks else (self.foe, self.side)
        defending += self.cards.woods if area.woods else 0
        defending += self.cards.citadel if area.citadel and area.control == second else 0
        attacking += edge if attacks else 0
        ours, theirs = (min(_MOST_CARDS, floor(cards + 0.45)) for cards in (attacking, defending))
        dealt, taken, wins, loses = _combat(rules, (first, ours), (second, theirs))
        dealt += _FATIGUE_TO_A_LOSS * max(0, attacking) * fatigue_on_a_card(rules, first)
        taken += _FATIGUE_TO_A_LOSS * defending * fatigue_on_a_card(rules, second)
        return Prospects(dealt, taken, wins, loses)

    def worth(self, at: str, strength: float, edge: int, threat: float) -> float:
        """To enter the enemy's area is no attack. A moving attack is weighed on top of this."""
        return self.standing(at, strength, edge, threat)
