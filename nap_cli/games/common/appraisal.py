"""What a march is worth to a side in an operational game, in points of the score."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import erf, fsum, sqrt
from operator import itemgetter
from typing import Any, NamedTuple

from nap_cli.games.common.graph import Route, distances
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Temper
from nap_cli.rulebook.rulebook import Rulebook

_BEST_OF_A_STACK = 3


class Prospects(NamedTuple):
    """A combat as the attacker may expect it."""

    dealt: float  # in losses
    taken: float
    wins: float
    loses: float

    @classmethod
    def normal(cls, dealt: float, taken: float, variance: float) -> "Prospects":
        """Where the side that inflicts more wins, and the difference has this variance."""
        spread, lead = sqrt(2 * max(variance, 0.01)), dealt - taken
        wins, loses = ((1 + erf((mean - 0.5) / spread)) / 2 for mean in (lead, -lead))
        return cls(dealt, taken, wins, loses)


class March(NamedTuple):
    """One force along one route."""

    stack: tuple[str, ...]
    at: str
    route: Route
    strength: float
    cost: float  # of the marching itself, in points
    edge: int = 0  # what it brings to a combat besides strength, in its game's own terms
    way: Any = None  # whatever its game needs to order it


class Appraisal(ABC):
    """One side's reading of its view. It knows the map only by its ways and its objectives."""

    # These are weights of doctrine's judgement, and no part of the rules. Each game has its own.
    # By steps from 1, how much of an enemy force may attack in its next turn, and the chance that
    # it takes an objective which is left empty.
    strikes: Sequence[float] = (1.0,)
    raids: Sequence[float] = (0.9, 0.6)
    joins = 0.0  # the share of the adjacent strength that is expected to join a defence
    depth = 1.0  # the losses that a point of strength can take
    retreat_cost = 0.0  # in losses, for each point of strength
    pace = 1  # the steps that a force makes in a turn
    attraction = 0.03  # of an objective, for each of its points and of the force's strength
    fade = 0.7  # what is left of that at each step from it
    quarry = 0.0  # the losses to hope for from each point of an enemy that it hunts down
    guard = 0.6  # the pull of an objective that is held but threatened
    urgency = 1.4  # how much more the objectives weigh with a side that is behind
    daring = 0.0  # and how much more the losses that it may inflict
    lasting = 0.5  # the least worth of holding an objective now, where only the end counts
    future = 0.2  # what a loss costs in each turn that is left, besides its points
    fear = 0.5  # the share of each threat that is felt, since the enemy cannot make them all
    stormed = 0.7  # and the share of the risk to an objective that it stands on
    menace = 0.3  # the worth of an attack that can be made in the next turn
    bother = 0.15  # what each step must gain, so that forces do not shuffle about
    fickle = 0.15  # in losses, for marching away from friends who have just come up, but to attack

    def __init__(
        self, play: MapPlay[Any], view: Any, rules: Rulebook, side: str, temper: Temper
    ) -> None:
        self.side, self.rules = side, rules
        self.ways, self.held = play.ways(view), play.holders(view)
        self.own, self.enemy = defaultdict[str, float](float), dict[str, float]()
        for other, places in play.strengths(view, rules).items():
            if other == side:
                self.own.update(places)
            elif play.are_enemies(view, side, other):
                for at, strength in places.items():
                    self.enemy[at] = self.enemy.get(at, 0) + strength
        self.occupied = frozenset(self.own)
        self.movers: Mapping[str, float] = self.enemy  # those of the enemy that will move again
        self.endurance: dict[str, float] = {}  # the losses that he can take in a place, if known
        self.joined: Collection[str | None] = ()  # where its troops have marched to in this turn
        self.turns_left = play.moves_left(view)
        self.aggression, self.caution = temper.aggression / 100, temper.caution / 100
        self.per_loss = max(view.victory.per_loss, 0) + self.future * min(3, self.turns_left)
        self.scores = {one.side: one.score for one in play.standing(view, rules)}
        self.is_behind = self.scores[side] < max(self.scores.values())
        weight = self.lasting + (1 - self.lasting) * 0.5 ** max(0, self.turns_left)
        weight *= self.urgency if self.is_behind else 1
        # What it gains by holding each place, and what it loses if another side does.
        self.prize = {at: weight * points for at, points in play.objectives(view).items()}
        self.peril = dict(self.prize)
        for winner, at, points in play.sudden_stakes(view):
            self.add_stake(at, *((points, 0) if winner == side else (0, points)))
        self._threats: dict[str | None, Mapping[str, float]] = {}
        self._raids: dict[tuple[str | None, str | None], Mapping[str, float]] = {}
        self._known: dict[object, float] = {}

    def add_stake(self, at: str, prize: float, peril: float) -> None:
        self.prize[at] = self.prize.get(at, 0) + prize
        self.peril[at] = self.peril.get(at, 0) + peril

    @abstractmethod
    def prospects(
        self, at: str, attacking: float, defending: float, edge: int, *, attacks: bool
    ) -> Prospects:
        """The combat between these strengths here. The side `attacks`, or else defends."""

    def ranked(self, marches: Iterable[March]) -> Iterator[tuple[float, March]]:
        """Each stack's best few marches, and the first march of each attack from several sides."""
        by_stack = defaultdict[tuple[str, ...], list[tuple[float, March]]](list)
        columns = defaultdict[str, dict[str, tuple[float, March]]](dict)
        for march in marches:
            toll, to = self.leaving(march), march.route[-1]
            by_stack[march.stack].append((toll + self.arriving(march), march))
            if to in self.enemy:
                best = columns[to].get(march.at)
                if not best or (march.strength, toll) > (best[1].strength, best[0]):
                    columns[to][march.at] = toll, march
        for found in by_stack.values():
            yield from sorted(found, key=itemgetter(0), reverse=True)[:_BEST_OF_A_STACK]
        for to, found_ in columns.items():
            yield from self._joint_attacks(to, list(found_.values()))

    def _joint_attacks(
        self, to: str, columns: list[tuple[float, March]]
    ) -> Iterator[tuple[float, March]]:
        """Once the first column has marched, the others gain by following it."""
        columns.sort(key=lambda column: -column[0] / column[1].strength)
        for count in range(2, len(columns) + 1):
            tolls, marches = zip(*columns[:count], strict=True)
            first = max(marches, key=lambda march: march.strength)
            strength, edge = fsum(m.strength for m in marches), max(m.edge for m in marches)
            yield fsum(tolls) + self.arriving(first._replace(strength=strength, edge=edge)), first

    def leaving(self, march: March) -> float:
        """All that a march gains or costs, but for what it meets at its end."""
        at, to, strength = march.at, march.route[-1], march.strength
        gain = self.change(at, -strength) + strength * (self.pull(to) - self.pull(at))
        gain -= march.cost + self.bother * len(march.route)
        if at in self.joined and to not in self.enemy:
            gain -= self.fickle * self.per_loss
        passed = tuple([one for one in march.route[:-1] if one in self.prize])
        entered = None if to in self.enemy or to in self.occupied else to
        return gain + self._unguarded(self._vacated(march), entered, passed) - self._as_it_stands

    def arriving(self, march: March) -> float:
        """What it gains by being at the end of its route."""
        to = march.route[-1]
        gain = self.change(to, march.strength, march.edge, self._vacated(march))
        return gain + (self.peril.get(to, 0) if to in self.enemy and to not in self.occupied else 0)

    def helping(self, at: str, strength: float, to: str) -> float:
        """What it gains when so much strength leaves one place for the combat at another."""
        own = self.own[to]
        worth = self.defence(to, own + strength) - self.defence(to, own)
        return worth + self.leaving(March((), at, (to,), strength, 0))

    def _vacated(self, march: March) -> str | None:
        return march.at if self.own[march.at] - march.strength < 1e-3 else None

    def change(self, at: str, strength: float, edge: int = 0, vacated: str | None = None) -> float:
        """What it gains to add so much strength to a place, or take it away."""
        own = self.own[at]
        return self._worth(at, own + strength, edge, vacated) - self._worth(at, own, 0, None)

    def _worth(self, at: str, strength: float, edge: int, vacated: str | None) -> float:
        if strength < 1e-3:
            return 0.0
        key = at, strength, edge, self.threats(vacated).get(at, 0)
        if (worth := self._known.get(key)) is None:
            worth = self._known[key] = self.worth(*key)
        return worth

    def worth(self, at: str, strength: float, edge: int, threat: float) -> float:
        """What it is worth to end the moves with so much strength here."""
        if at in self.enemy:
            return self.attack(at, strength, edge, threat)
        return self.standing(at, strength, edge, threat)

    def attack(self, at: str, strength: float, edge: int, threat: float) -> float:
        """What it is worth to attack the enemy here, with all that may follow in his turn."""
        gain, wins = self._attacking(at, strength, edge)
        answer = self.movers.get(at, 0) * (1 - wins / 2)
        return gain - self._danger(at, strength, edge, threat + answer, wins * self._stake(at))

    def storming(self, at: str, strength: float, edge: int = 0) -> float:
        """What it gains to attack an enemy that it might just stand beside."""
        threat = self.threats().get(at, 0)
        return self.attack(at, strength, edge, threat) - self.standing(at, strength, edge, threat)

    def _attacking(self, at: str, strength: float, edge: int) -> tuple[float, float]:
        """The worth of the combat alone, and the chance of winning it."""
        enemy = self.enemy[at]
        near = fsum([self.enemy.get(one, 0) for one in self.ways.get(at, ())]) if self.joins else 0
        odds = self.prospects(at, strength, enemy + self.joins * near, edge, attacks=True)
        most = self.endurance.get(at, self.depth * enemy) + self.depth * self.joins * near
        spoils = odds.wins * self._stake(at) - self.peril.get(at, 0)
        boldness = (self.aggression - 1) / 2 + self.daring * self.is_behind
        boldness *= self.per_loss * odds.dealt
        return self._exchange(odds, strength, enemy, most) + spoils + boldness, odds.wins

    def defence(self, at: str, strength: float) -> float:
        """What it is worth to meet the attack on this place with so much strength."""
        enemy = self.enemy.get(at, 0)
        odds = self.prospects(at, enemy, strength, 0, attacks=False)
        return -self._exchange(odds, enemy, strength) - odds.wins * self._stake(at)

    def standing(self, at: str, strength: float, edge: int, threat: float) -> float:
        """What it is worth to stand here without attacking, beside the enemy or not."""
        worth, stake = self.prize.get(at, 0), self._stake(at)
        if at in self.enemy:
            threat += self.movers.get(at, 0)
            if (holder := self.held.get(at)) != self.side:
                worth, stake = (-self.peril.get(at, 0), 0) if holder else (0, stake - worth)
        if self.turns_left > 0:
            near = (one for one in self.ways.get(at, ()) if one not in self.occupied)
            targets = (one for one in (at, *near) if one in self.enemy)
            gains = [
                self._attacking(one, strength, edge)[0] - self._forgone(one) for one in targets
            ]
            worth += self.menace * max([0, *gains])
        return worth - self._danger(at, strength, edge, threat, stake)

    def _forgone(self, at: str) -> float:
        """What a place with the enemy in it is worth, if it is never attacked."""
        holder = self.held.get(at)
        if holder == self.side:
            return self.prize.get(at, 0)
        return -self.peril.get(at, 0) if holder or at not in self.occupied else 0

    def _danger(self, at: str, strength: float, edge: int, threat: float, stake: float) -> float:
        """What the enemy would gain by attacking this place. He attacks only if he gains."""
        if not threat or not self.caution:
            return 0.0
        near = fsum([self.own.get(one, 0) for one in self.ways.get(at, ())]) if self.joins else 0
        odds = self.prospects(at, threat, strength + self.joins * near / 2, edge, attacks=False)
        gain = self._exchange(odds, threat, strength) * self.fear + odds.wins * stake * self.stormed
        return self.caution * max(0, gain)

    def _stake(self, at: str) -> float:
        return self.prize.get(at, 0) + self.peril.get(at, 0)

    def _exchange(
        self, odds: Prospects, attacking: float, defending: float, most: float | None = None
    ) -> float:
        """The attacker's gain in losses, retreats included. No force loses more than it has."""
        dealt = odds.dealt + odds.wins * defending * self.retreat_cost
        taken = odds.taken + odds.loses * attacking * self.retreat_cost
        dealt = min(dealt, self.depth * defending if most is None else most)
        return self.per_loss * (dealt - min(taken, self.depth * attacking))

    def threats(self, vacated: str | None = None) -> Mapping[str, float]:
        """The strength that may come against each place, if the side leaves one that it holds."""
        if vacated not in self._threats:
            if vacated and vacated not in self.threats():
                return self.threats()
            threats, barred = defaultdict[str, float](float), self.occupied - {vacated}
            for at, strength in self.movers.items():
                for near, share in self._reach([at], barred, self.strikes).items():
                    threats[near] += strength * share
            self._threats[vacated] = threats
        return self._threats[vacated]

    def _reach(
        self, starts: Collection[str], barred: Collection[str | None], shares: Sequence[float]
    ) -> dict[str, float]:
        """The share for each place by its steps from the nearest start. No way passes a bar."""
        found, edge, ways = dict[str, float](), starts, self.ways
        for share in shares:
            beyond = []
            for at in edge:
                for near in ways.get(at, ()):
                    if near not in found and near not in starts:
                        found[near] = share
                        if near not in barred:
                            beyond.append(near)
            edge = beyond
        return found

    def _unguarded(self, vacated: str | None, entered: str | None, passed: Route) -> float:
        """The worth of the objectives with none of the side's troops in them, after a march."""
        raided = self._raided(vacated, None)
        if entered in raided:
            raided = self._raided(vacated, entered)
        elif entered not in self.prize:
            entered = None
        key = vacated, entered, passed
        if (worth := self._known.get(key)) is None:
            worth = self._known[key] = fsum(
                [
                    self.left_empty(at, at in passed, min(1, self.caution * raided.get(at, 0)))
                    for at in self.prize
                    if at == vacated or (at != entered and at not in self.occupied)
                ]
            )
        return worth

    @cached_property
    def _as_it_stands(self) -> float:
        return self._unguarded(None, None, ())

    def _raided(self, vacated: str | None, entered: str | None) -> Mapping[str, float]:
        """The chance that the enemy may walk into each place, after a march."""
        if vacated and vacated not in self._raided(None, None):
            vacated = None
        if (found := self._raids.get((vacated, entered))) is None:
            barred = (self.occupied | {entered}) - {vacated}
            found = self._raids[vacated, entered] = self._reach(self.movers, barred, self.raids)
        return found

    def left_empty(self, at: str, is_passed: bool, risk: float) -> float:
        """What an objective is worth with none of the side's troops, and this risk of a raid."""
        holder = self.side if is_passed else self.held.get(at)
        if at in self.enemy or holder not in (None, self.side):
            return -self.peril[at]
        return (1 - risk) * (self.prize[at] if holder else 0) - risk * self.peril[at]

    def pull(self, at: str) -> float:
        """The worth of a point of strength here, for being near what is lacking or in danger."""
        if (pull := self._known.get(at)) is None:
            steps, farthest = distances(self.ways).get(at, {}), self.turns_left * self.pace
            pulls = [
                points * self.fade ** max(1, steps[goal])
                for goal, points in self.wanted.items()
                if steps.get(goal, farthest + 1) <= farthest and farthest
            ]
            pull = self._known[at] = self.attraction * self.aggression * fsum(pulls)
        return pull

    @cached_property
    def wanted(self) -> dict[str, float]:
        """The objectives that it lacks or must guard, and the enemy too if it is behind."""
        raided, wanted = self._raided(None, None), {}
        for at, prize in self.prize.items():
            if self.held.get(at) != self.side:
                wanted[at] = prize + self.peril[at] / 2
            elif at in raided or at in self.enemy:
                wanted[at] = self.guard * self._stake(at)
        for at, strength in self.enemy.items() if self.is_behind else ():
            wanted[at] = wanted.get(at, 0) + self.per_loss * strength * self.quarry
        return wanted
