"""What a location is worth to a side, for the cards that it has there. Doctrine marches by this."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import erf, sqrt
from typing import Annotated, ClassVar, NamedTuple

from attrs import frozen

from nap_cli.games.common.graph import per_map, steps_from
from nap_cli.games.waterloo.deck import Cards
from nap_cli.games.waterloo.movement import MoveRules
from nap_cli.games.waterloo.procedures import combat, sequence
from nap_cli.games.waterloo.state import Side, WaterlooGame, enemy_of
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_FADE = 0.65  # what is left of an objective's pull at each step from it
_PULL = 0.045  # for each card and point
_JOINS = 0.35  # the share of the adjacent enemy that is expected to join a combat
_STRIKES = 0.8  # and to attack in his own turn
_OPEN = 0.35  # the worth of an objective that is left empty within the enemy's reach


@frozen
class Temper:
    RULE: ClassVar[str] = "waterloo.doctrine"
    aggression: Annotated[int, Between(0, 1000)]
    caution: Annotated[int, Between(0, 1000)]


class Figures(NamedTuple):
    """The numbers of the rules that doctrine reckons with."""

    mean: float  # the losses on a card
    variance: float
    river: int
    retreat: int
    ride: int  # the locations that cavalry can cover in a turn


@lru_cache(maxsize=16)
def figures(rules: Rulebook) -> Figures:
    deck, fighting, moving = rules[Cards].deck, rules[combat.Rules], rules[MoveRules]
    size = max(1, sum(deck.values()))
    mean = sum(losses * count for losses, count in deck.items()) / size
    variance = sum((losses - mean) ** 2 * count for losses, count in deck.items()) / size
    ride = moving.pace["cavalry"] * max(1, moving.most_mounted_moves)
    return Figures(mean, variance, fighting.river, fighting.retreat, ride)


@lru_cache(maxsize=8192)
def prospects(known: Figures, attacking: float, defending: float) -> tuple[float, float, float]:
    """For so many cards a side: the attacker's mean lead in losses, and each one's chance to win."""
    lead = (attacking - defending) * known.mean
    spread = sqrt(2 * max(known.variance, 0.01) * (attacking + defending + 1))
    return lead, (1 + erf((lead - 0.5) / spread)) / 2, (1 + erf((-lead - 0.5) / spread)) / 2


@per_map
def _distances(ways: Mapping[str, tuple[str, ...]]) -> dict[str, dict[str, int]]:
    return {place: steps_from([place], ways) for place in ways}


def distances(game: WaterlooGame) -> dict[str, dict[str, int]]:
    """The steps between any two locations that are joined."""
    return _distances(game.ways())


def cards_by_location(game: WaterlooGame, side: Side) -> defaultdict[str, int]:
    cards = defaultdict[str, int](int)
    for corps in game.corps.values():
        if corps.at and corps.side == side:
            cards[corps.at] += max(1, game.cards_of(corps) or 0)
    return cards


class Outlook:
    """One side's reading of its view, in points of the score."""

    def __init__(
        self, game: WaterlooGame, side: Side, rules: Rulebook, objectives: Mapping[str, int]
    ) -> None:
        assert game.victory and game.play
        self.game, self.side, self.known = game, side, figures(rules)
        self.ways, self.rivers, self.held = game.ways(), game.rivers(), game.play.held
        self.own = cards_by_location(game, side)
        self.enemy = dict(cards_by_location(game, enemy_of(side)))
        self.turns_left = game.victory.last_turn - game.turn
        temper = rules[Temper]
        self.aggression = temper.aggression / 100
        has_last_word = side == "allies" and self.turns_left <= 0
        self.caution = 0.0 if has_last_word else temper.caution / 100
        self.per_loss = max(game.victory.per_loss, 0) + min(0.6, 0.15 * self.turns_left)
        self.points = self._points(objectives, rules[sequence.Rules])
        self.beside = {
            at: sum(self.enemy.get(other, 0) for other in near) for at, near in self.ways.items()
        }
        self.in_reach = set() if has_last_word else self._enemys_reach()
        self._pulls: dict[str, float] = {}

    def _points(self, objectives: Mapping[str, int], ending: sequence.Rules) -> dict[str, float]:
        assert self.game.victory
        points: dict[str, float] = dict(objectives)
        for entry in self.game.victory.sudden:
            lacking = [at for at in entry.holds if self.held.get(at) != entry.side]
            for at in lacking:
                points[at] = points.get(at, 0) + 12 / len(lacking) ** 2
        exposed = sum(ending.reaches(corps.army) for corps in self.game.corps.values())
        ghent = ending.location
        points[ghent] = points.get(ghent, 0) + exposed * ending.ghent_loss * self.per_loss / 2
        self.ghent = ghent
        return points

    def _enemys_reach(self) -> set[str]:
        reach = set[str]()
        for corps in self.game.corps.values():
            if corps.at and corps.side != self.side:
                edge, seen = [corps.at], {corps.at}
                for _ in range(self.known.ride if corps.cavalry else 2):
                    beyond = {near for at in edge for near in self.ways.get(at, ())} - seen
                    seen |= beyond
                    edge = [at for at in beyond if not self.own.get(at)]
                reach |= seen
        return reach

    def worth(self, at: str, cards: int, river: bool = False) -> float:
        """What it is worth to end the moves with so many cards here. `river` bars an attack."""
        if at in self.enemy:
            return self._attack(at, cards, river) if cards else -self.points.get(at, 0)
        if not cards:
            return self.left_empty(at, self.held.get(at))
        return self._exposed(at, cards, self.beside[at])

    def left_empty(self, at: str, holder: str | None) -> float:
        points = self.points.get(at, 0)
        if at == self.ghent:  # it counts only while French troops are in it
            holder = "allies"
        if holder == self.side:
            return points * (_OPEN if at in self.in_reach else 1)
        return -points if holder else 0.0

    def defence(self, at: str, cards: int) -> float:
        """What it is worth to meet the attack on this location with so many cards."""
        lead, loses, _ = prospects(self.known, self.enemy[at], cards)
        return -self._cost(lead, loses, cards) + self.points.get(at, 0) * (1 - 2 * loses)

    def _attack(self, at: str, cards: int, river: bool) -> float:
        defending = self.enemy[at] + _JOINS * self.beside[at] + (self.known.river if river else 0)
        lead, wins, loses = prospects(self.known, cards, defending)
        gain = self._cost(lead, wins, defending) - self._cost(0, loses, cards)
        taken = self._exposed(at, cards, self.beside[at] + self.enemy[at] / 2)
        spoils = wins * taken - (1 - wins) * self.points.get(at, 0)
        return gain + spoils + 2 * (self.aggression - 1)

    def _exposed(self, at: str, cards: int, threat: float) -> float:
        points = self.points.get(at, 0)
        if not threat or not self.caution:
            return points
        helped = cards + _JOINS * sum(self.own.get(near, 0) for near in self.ways[at]) / 2
        lead, loses, _ = prospects(self.known, _STRIKES * threat, round(helped))
        if lead <= 0:  # the enemy will not attack, so nothing is gained from him either
            loses, lead = loses / 2, 0
        return points - self.caution * (2 * points * loses + self._cost(lead, loses, cards))

    def _cost(self, lead: float, chance_of_retreat: float, cards: float) -> float:
        retreating = cards / 3  # corps, roughly
        return self.per_loss * (lead + chance_of_retreat * retreating * self.known.retreat)

    def pull(self, at: str) -> float:
        """The worth of one card here, for being near an objective that is lacking or in danger."""
        if at not in self._pulls:
            steps = distances(self.game)[at]
            pulls = [
                points * _FADE ** steps[goal]
                for goal, points in self.points.items()
                if steps.get(goal, self.turns_left + 1) <= self.turns_left and self._wants(goal)
            ]
            self._pulls[at] = _PULL * self.aggression * sum(pulls)
        return self._pulls[at]

    def _wants(self, goal: str) -> bool:
        if self.left_empty(goal, self.held.get(goal)) <= 0:
            return True
        return self.beside[goal] > 0
