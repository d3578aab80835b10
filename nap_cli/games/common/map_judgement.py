"""How the machine judges a game on a map: what each place is worth, and who is winning."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from nap_cli.games.common import estimate
from nap_cli.games.common.graph import Borders
from nap_cli.games.common.map_score import MapScore, S
from nap_cli.rulebook.rulebook import Rulebook

_SUDDEN = 40  # the worth of the last place that a sudden victory lacks


class MapJudgement(MapScore[S]):
    weights: Sequence[float] = ()  # of `estimate.features`, as benchmarks/fit.py finds them
    fade = estimate.FADE

    @abstractmethod
    def ways(self, state: S) -> Borders:
        """Each place's neighbours."""

    @abstractmethod
    def strengths(self, state: S, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        """How strong each side is in each place, as doctrine reckons it. A view gives a guess."""

    def moving_side(self, state: S) -> str | None:
        """The side whose turn it is, where a turn has a half for each."""
        return None

    def freshness(self, state: S, side: str) -> float:
        """How much wear a side can still take, where its strength does not show that."""
        return 0.0

    def moves_left(self, state: S) -> int:
        """How often each piece may move again, after this turn."""
        return self.turns_left(state)

    def sudden_stakes(self, state: S) -> Iterator[tuple[str, str, float]]:
        """Each side that can win at once, a place that it needs, and what that is worth."""
        holders = self.holders(state)
        for entry in self.victory(state).sudden:
            side, places = self._side(state, entry.side), self._known(state, entry.holds)
            lacking = [at for at in places if holders.get(at) != side]
            for at in lacking or places:
                yield side, at, _SUDDEN / max(1, len(lacking)) ** 2

    def prizes(self, state: S) -> dict[str, float]:
        """What each place is worth to doctrine: its points, and more if it wins at once."""
        points: dict[str, float] = dict(self.objectives(state))
        for _, at, stake in self.sudden_stakes(state):
            points[at] = points.get(at, 0) + stake
        return points

    def features(self, state: S, rules: Rulebook) -> list[float]:
        """What `weights` weigh, in a game of two sides."""
        first, second = self.sides(state)
        strengths, holders = self.strengths(state, rules), self.holders(state)
        ours, theirs = (one.score for one in self.standing(state, rules))
        return estimate.features(
            (strengths[first], strengths[second]),
            self.ways(state),
            self.prizes(state),
            {at: 1 if side == first else -1 for at, side in holders.items()},
            lead=ours - theirs,
            freshness=self.freshness(state, first) - self.freshness(state, second),
            to_move={first: 1, second: -1}.get(self.moving_side(state) or "", 0),
            turns_left=self.turns_left(state),
            fade=self.fade,
        )

    def estimate(self, state: S, rules: Rulebook) -> Mapping[str, float] | None:
        if not self.weights:
            return None
        chance = estimate.chance(self.weights, self.features(state, rules))
        return dict(zip(self.sides(state), (chance, 1 - chance), strict=True))
