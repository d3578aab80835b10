"""What a place is worth to a side, for the strength that it has there. Doctrine marches by this."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import erf, fsum, sqrt
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

from attrs import frozen

from nap_cli.engine.decision import OrderSteps
from nap_cli.engine.play.protocol import Standing
from nap_cli.games.common.graph import distances
from nap_cli.games.common.map_play import MapPlay
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

Weighed = tuple[float, OrderSteps]  # an order, and the points that it is expected to gain

# Weights of doctrine's judgement, and no part of the rules.
WORTH_AN_ORDER = 0.05
_STRIKES = 0.8  # the share of the adjacent enemy that is expected to attack in his turn
_URGENCY = 1.5  # how much bolder a side is that would lose if the game ended now
_DECISIVENESS = 4  # how sharply a lead in strength tells
_OPEN = 0.35  # the worth of an objective that is left empty within the enemy's reach


@frozen
class Temper:
    """Each game has a subclass, whose `RULE` is its `doctrine`."""

    aggression: Annotated[int, Between(0, 1000)]
    caution: Annotated[int, Between(0, 1000)]


class Prospects(NamedTuple):
    """A combat as the attacker may expect it."""

    lead: float  # the losses that it inflicts, less those that it takes
    wins: float
    loses: float

    @classmethod
    def normal(cls, lead: float, variance: float) -> "Prospects":
        """Where the side that inflicts more wins, and the difference has this mean and variance."""
        spread = sqrt(2 * max(variance, 0.01))
        wins, loses = ((1 + erf((mean - 0.5) / spread)) / 2 for mean in (lead, -lead))
        return cls(lead, wins, loses)


def chance_to_win(attacking: float, defending: float) -> float:
    """The chance that one strength beats another, where no rule gives a figure."""
    ours, theirs = attacking**_DECISIVENESS, defending**_DECISIVENESS
    return float(ours / (ours + theirs)) if ours else 0.0


def best_first(weighed: Iterable[Weighed], stop: OrderSteps | None) -> list[OrderSteps]:
    """The orders by their gain. `stop` follows those that gain, but is among the first few."""
    ranked = sorted(weighed, key=itemgetter(0), reverse=True)
    paths = [path for _, path in ranked]
    if stop:
        paths.insert(min(3, sum(gain > WORTH_AN_ORDER for gain, _ in ranked)), stop)
    return list(dict.fromkeys(paths))


def _is_behind(standing: Sequence[Standing], side: str) -> bool:
    """Whether another side is known to have the better score."""
    if any(points is None for one in standing for points, _ in one.lines):
        return False
    scores = {one.side: one.score for one in standing}
    return scores[side] < max(scores.values())


class Outlook(ABC):
    """One side's reading of its view, in points of the score."""

    joins = 0.0  # the share of the adjacent strength that is expected to join a combat
    pace = 1  # the steps that a force makes in a turn
    reach = 2  # and those that the enemy may make to snatch an objective
    attraction = 0.045  # of an objective, for each of its points and of the force's strength
    fade = 0.65  # what is left of an objective's pull at each step from it
    quarry = 0.0  # the losses to hope for from each point of an enemy that it hunts down
    retreat_cost = 0.0  # in losses, for each point of strength

    def __init__(
        self, play: MapPlay[Any], view: Any, rules: Rulebook, side: str, temper: Temper
    ) -> None:
        self.side, self.rules = side, rules
        self.ways, self.held, self.points = play.ways(view), play.holders(view), play.prizes(view)
        self.own, self.enemy = defaultdict[str, float](float), dict[str, float]()
        for other, places in play.strengths(view, rules).items():
            if other == side:
                self.own.update(places)
            elif play.are_enemies(view, side, other):
                for at, strength in places.items():
                    self.enemy[at] = self.enemy.get(at, 0) + strength
        self.turns_left = play.turns_left(view)
        self.aggression, self.caution = temper.aggression / 100, temper.caution / 100
        self.per_loss = max(view.victory.per_loss, 0) + min(0.6, 0.15 * self.turns_left)
        self.is_behind = _is_behind(play.standing(view, rules), side)
        self.aggression *= _URGENCY if self.is_behind else 1
        self._pulls: dict[str, float] = {}
        self._worths: dict[tuple[str, float, float], float] = {}

    @abstractmethod
    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        """The combat between these strengths here, by the rules' own figures."""

    @cached_property
    def beside(self) -> defaultdict[str, float]:
        """The enemy's strength next to each place."""
        beside = defaultdict[str, float](float)
        for at, strength in self.enemy.items():
            for near in self.ways.get(at, ()):
                beside[near] += strength
        return beside

    @cached_property
    def in_reach(self) -> set[str]:
        """The places that the enemy could enter in his next turn."""
        edge = set(self.enemy) if self.caution else set()
        seen = set(edge)
        for _ in range(self.reach):
            beyond = {near for at in edge for near in self.ways.get(at, ())} - seen
            seen |= beyond
            edge = {at for at in beyond if not self.own.get(at)}
        return seen

    def gain(self, at: str, strength: float, route: Sequence[str], handicap: float = 0) -> float:
        """What it gains to march so much strength along a route. `handicap` aids a defender."""
        to = route[-1]
        gain = self.change(at, -strength) + self.change(to, strength, handicap)
        for passed in route[:-1]:
            if passed in self.points and not self.own[passed] and passed not in self.enemy:
                gain += self.left_empty(passed, self.side) - self.worth(passed, 0)
        return gain + strength * (self.pull(to) - self.pull(at))

    def change(self, at: str, strength: float, handicap: float = 0) -> float:
        """What it gains to add so much strength to a place, or take it away."""
        own = self.own[at]
        return self.worth(at, round(own + strength, 6), handicap) - self.worth(at, own)

    def worth(self, at: str, strength: float, handicap: float = 0) -> float:
        """What it is worth to end the moves with so much strength here."""
        key = at, strength, handicap
        if key not in self._worths:
            self._worths[key] = self._worth(at, strength, handicap)
        return self._worths[key]

    def _worth(self, at: str, strength: float, handicap: float) -> float:
        if strength <= 0:
            return self.left_empty(at, None if at in self.enemy else self.held.get(at))
        if at in self.enemy:
            return self.attack(at, strength, handicap)
        return self.exposed(at, strength, self.beside[at])

    def left_empty(self, at: str, holder: str | None) -> float:
        """What a place is worth with none of the side's troops in it."""
        points = self.points.get(at, 0)
        if holder == self.side:
            return points * (_OPEN if points and at in self.in_reach else 1)
        return -points if holder or at in self.enemy else 0.0

    def attack(self, at: str, strength: float, handicap: float = 0) -> float:
        """What it is worth to attack the enemy here."""
        defending = self.enemy[at] + self.joins * self.beside[at] + handicap
        lead, wins, loses = self.prospects(at, strength, defending)
        gain = self._cost(lead, wins, defending) - self._cost(0, loses, strength)
        taken = self.exposed(at, strength, self.beside[at] + self.enemy[at] / 2)
        spoils = wins * taken - (1 - wins) * self.points.get(at, 0)
        return gain + spoils + 2 * (self.aggression - 1)

    def defence(self, at: str, strength: float) -> float:
        """What it is worth to meet the attack on this place with so much strength."""
        lead, loses, _ = self.prospects(at, self.enemy.get(at, 0), strength)
        return self.points.get(at, 0) * (1 - 2 * loses) - self._cost(lead, loses, strength)

    def exposed(self, at: str, strength: float, threat: float) -> float:
        """What it is worth to stand here while an enemy of that strength can attack."""
        points = self.points.get(at, 0)
        if not threat or not self.caution:
            return points
        near = fsum(self.own.get(one, 0) for one in self.ways.get(at, ())) if self.joins else 0
        lead, loses, _ = self.prospects(at, _STRIKES * threat, strength + self.joins * near / 2)
        if lead <= 0:  # the enemy will not attack, so nothing is gained from him either
            loses, lead = loses / 2, 0
        return points - self.caution * (2 * points * loses + self._cost(lead, loses, strength))

    def _cost(self, lead: float, chance_of_retreat: float, strength: float) -> float:
        return self.per_loss * (lead + chance_of_retreat * strength * self.retreat_cost)

    def pull(self, at: str) -> float:
        """The worth of a point of strength here, for being near what is lacking or in danger."""
        if at not in self._pulls:
            steps = distances(self.ways).get(at, {})
            farthest = self.turns_left * self.pace
            pulls = (
                points * self.fade ** steps[goal]
                for goal, points in self.wanted.items()
                if steps.get(goal, farthest + 1) <= farthest
            )
            self._pulls[at] = self.attraction * self.aggression * fsum(pulls)
        return self._pulls[at]

    @cached_property
    def wanted(self) -> dict[str, float]:
        """The objectives that it lacks or must guard, and the enemy too if it is behind."""
        wanted = {
            at: points
            for at, points in self.points.items()
            if self.held.get(at) != self.side or self.beside[at] or at in self.enemy
        }
        for at, strength in self.enemy.items() if self.is_behind else ():
            wanted[at] = wanted.get(at, 0) + self.per_loss * strength * self.quarry
        return wanted
