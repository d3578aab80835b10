"""What every game on a map shares: who holds what, the score, and how the game ends."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Protocol, TypeVar

from nap_cli.engine.play.progress import GameResult, Progress, with_progress
from nap_cli.engine.play.protocol import Applied, Ending, Play, Standing
from nap_cli.games.common import estimate
from nap_cli.games.common.graph import Borders
from nap_cli.games.common.victory import Victory
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, note_used
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import key_like, suggestion

_INVENTED = UsedOverride("stand_ins", "victory", "victory", "the scenario's length and objectives")
_SUDDEN = 12  # the worth of the last place that a sudden victory lacks


class MapState(Protocol):
    @property
    def victory(self) -> Victory | None: ...
    @property
    def play(self) -> Progress | None: ...


S = TypeVar("S", bound=MapState)


class MapPlay(Play[S]):
    """A game with a `victory` section. Subclasses say where the troops are and what a loss is."""

    loss: str  # what is counted, such as "strength point"
    weights: Sequence[float] = ()  # of `estimate.features`, as benchmarks/fit.py finds them

    @abstractmethod
    def places(self, state: S) -> Mapping[str, str]:
        """The name of every place on the map, by id."""

    @abstractmethod
    def ways(self, state: S) -> Borders:
        """Each place's neighbours."""

    @abstractmethod
    def strengths(self, state: S, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        """How strong each side is in each place, as doctrine reckons it. A view gives a guess."""

    @abstractmethod
    def troops(self, state: S) -> Mapping[str, Collection[str | None]]:
        """Where each side has troops. Leaders alone are none."""

    @abstractmethod
    def inflicted(self, state: S, applied: Applied) -> Mapping[str, int]:
        """The losses that each side scores for this order."""

    @abstractmethod
    def open_play(self, state: S, rules: Rulebook) -> S:
        """Add an empty `play` section, and whatever else the order of play needs."""

    def move_on(self, state: S, rules: Rulebook, applied: Applied) -> S:
        """Move the order of play on after an order."""
        return state

    def clock(self, state: S) -> Any:
        """The turn, in the terms of `victory.last_turn`."""
        return self.turn(state)

    def turns_left(self, state: S) -> int:
        """The turns that follow this one."""
        return int(self.victory(state).last_turn - self.clock(state))

    def moving_side(self, state: S) -> str | None:
        """The side whose turn it is, where a turn has a half for each."""
        return None

    def freshness(self, state: S, side: str) -> float:
        """How much wear a side can still take, where its strength does not show that."""
        return 0.0

    def are_enemies(self, state: S, one: str, other: str) -> bool:
        return one != other

    def passed_through(self, applied: Applied) -> Iterable[str]:
        """The places that the ordering side's troops marched through without stopping."""
        return ()

    def own_points(self, state: S, side: str) -> Iterable[tuple[int | None, str]]:
        """The points that the ruleset itself gives a side, each with its reason."""
        return ()

    def hides_inflicted(self, view: S, side: str) -> bool:
        """Whether this view lacks the count of the losses that a side has inflicted."""
        return False

    def holders(self, state: S) -> Mapping[str, str]:
        """The side that holds each objective. A ruleset with a mark of its own overrides this."""
        return state.play.held if state.play else self._taken(state, {})

    def keeps_holders(self) -> bool:
        """Whether `play.held` must remember who was last in each objective."""
        return type(self).holders is MapPlay.holders

    def ended(self, state: S, rules: Rulebook, applied: Applied | None) -> GameResult | None:
        """The result, if the game has just ended. `applied` is None as play begins."""
        left = [side for side, places in self.troops(state).items() if places]
        if len(left) <= 1:
            if not left:
                return self.won_by(state, rules, (), "No side has any troops left.")
            return self.won_by(state, rules, left, "No other side has troops left.")
        return self.ended_with_turn(state, rules, applied)

    def ended_with_turn(
        self, state: S, rules: Rulebook, applied: Applied | None
    ) -> GameResult | None:
        """The result, if a turn has just ended with a sudden victory, or was the last."""
        victory, now = self.victory(state), self.clock(state)
        if applied and now == self.clock(applied.before):
            return None
        sudden = self._sudden_victors(state) if applied else {}
        if len(sudden) == 1:
            return self.won_by(state, rules, sudden, "It holds {}.".format(*sudden.values()))
        if sudden:
            reason = "Several sides hold the places that win, so the score decides."
            return self.won_by(state, rules, sudden, reason)
        if now > victory.last_turn:
            reason = "The last turn is over, and the score decides."
            return self.won_by(state, rules, self.sides(state), reason)
        return None

    def _sudden_victors(self, state: S) -> dict[str, str]:
        """Each side that holds places which win at once, and their names."""
        holders, sudden = self.holders(state), {}
        for entry in self.victory(state).sudden:
            side, places = self._side(state, entry.side), self._known(state, entry.holds)
            if len(places) == len(entry.holds) and all(holders.get(at) == side for at in places):
                sudden[side] = listed(self.places(state)[at] for at in places)
        return sudden

    def how_ended(self, state: S, last: Applied | None) -> Ending:
        if sum(map(bool, self.troops(state).values())) <= 1:
            return "destroyed"
        return self.how_turn_ended(state)

    def how_turn_ended(self, state: S) -> Ending:
        """Why `ended_with_turn` gave a result."""
        return "sudden" if self._sudden_victors(state) else "last-turn"

    def key_holders(self, state: S) -> Mapping[str, str]:
        return self.holders(state)

    def victory(self, state: S) -> Victory:
        """The scenario's terms. If they are invented, the report that uses them says so."""
        assert state.victory
        if state.victory.stand_in:
            note_used([_INVENTED])
        return state.victory

    def objectives(self, state: S) -> dict[str, int]:
        """The points for each objective that is on the map, by its id there."""
        points = self.victory(state).objectives
        return {at: points[typed] for typed in points for at in self._known(state, [typed])}

    def objectives_held(self, view: S) -> Mapping[str, tuple[int, str | None]]:
        points, holders = self.objectives(view), self.holders(view)
        places = self._known(view, self.victory(view).places)
        return {at: (points.get(at, 0), holders.get(at)) for at in places}

    def prizes(self, state: S) -> dict[str, float]:
        """What each place is worth to doctrine: its points, and more if it wins at once."""
        points: dict[str, float] = dict(self.objectives(state))
        holders = self.holders(state)
        for entry in self.victory(state).sudden:
            side, places = self._side(state, entry.side), self._known(state, entry.holds)
            lacking = [at for at in places if holders.get(at) != side]
            for at in lacking or places:
                points[at] = points.get(at, 0) + _SUDDEN / max(1, len(lacking)) ** 2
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
        )

    def estimate(self, state: S, rules: Rulebook) -> Mapping[str, float] | None:
        if not self.weights:
            return None
        chance = estimate.chance(self.weights, self.features(state, rules))
        return dict(zip(self.sides(state), (chance, 1 - chance), strict=True))

    def begin(self, state: S, rules: Rulebook) -> S:
        held = self.holders(state) if self.keeps_holders() else {}
        state = with_progress(self.open_play(state, rules), held=held)
        return with_progress(state, result=self.ended(state, rules, None))

    def after(self, state: S, rules: Rulebook, applied: Applied) -> S:
        state = self.move_on(state, rules, applied)
        assert state.play
        held, inflicted = state.play.held, state.play.inflicted
        if self.keeps_holders():
            passed = dict.fromkeys(self.passed_through(applied), applied.side or "")
            held = self._taken(state, {**held, **passed} if applied.side else held)
        for side, losses in self.inflicted(state, applied).items():
            if losses:
                inflicted = {**inflicted, side: inflicted.get(side, 0) + losses}
        if held != state.play.held or inflicted is not state.play.inflicted:
            state = with_progress(state, held=held, inflicted=inflicted)
        result = self.ended(state, rules, applied)
        return with_progress(state, result=result) if result else state

    def standing(self, view: S, rules: Rulebook) -> Sequence[Standing]:
        return [Standing(side, list(self._lines(view, side))) for side in self.sides(view)]

    def losses(self, state: S) -> Mapping[str, int]:
        """With two sides, each has lost what the other has inflicted."""
        inflicted, sides = state.play.inflicted if state.play else {}, self.sides(state)
        return {
            side: sum(inflicted.get(other, 0) for other in sides if other != side) for side in sides
        }

    def example_victory(self, state: S) -> str:
        from nap_cli.documents.emit import dump

        objectives = dict.fromkeys(list(self.places(state))[:2], 3)
        terms = {"last_turn": self.example_last_turn(state), "objectives": objectives}
        return dump({"victory": terms | {"per_loss": 1}}).rstrip()

    def example_last_turn(self, state: S) -> object:
        """A last turn to suggest, as the file would spell it."""
        return self.clock(state) + 5

    def warnings(self, state: S, rules: Rulebook) -> Iterator[str]:
        if (victory := state.victory) is None:
            return
        for typed in victory.places:
            if not self._known(state, [typed]):
                hint = suggestion(typed, self.places(state))
                yield f"victory: {quoted(typed)} is not on the map, so nobody can hold it.{hint}"
        sides = self.sides(state)
        for typed in dict.fromkeys([*victory.start, *(entry.side for entry in victory.sudden)]):
            if self._side(state, typed) not in sides:
                yield f"victory: {quoted(typed)} is not a side.{suggestion(typed, sides)}"

    def _lines(self, view: S, side: str) -> Iterator[tuple[int | None, str]]:
        victory, holders, names = self.victory(view), self.holders(view), self.places(view)
        for typed, points in victory.start.items():
            if self._side(view, typed) == side:
                yield points, "At the start"
        for at, points in self.objectives(view).items():
            if holders.get(at) == side:
                yield points, f"Holds {names[at]}"
        losses = view.play.inflicted.get(side, 0) if view.play else 0
        if victory.per_loss and self.hides_inflicted(view, side):
            yield None, "Losses inflicted, which are secret"
        elif victory.per_loss and losses:
            yield victory.per_loss * losses, f"{counted(losses, self.loss)} of the enemy's lost"
        yield from self.own_points(view, side)

    def _taken(self, state: S, held: Mapping[str, str]) -> dict[str, str]:
        """The holders, once each objective with one side's troops alone has passed to it."""
        assert state.victory
        troops, taken = self.troops(state), {}
        for at in self._known(state, state.victory.places):
            present = [side for side, places in troops.items() if at in places]
            contested = any(self.are_enemies(state, *pair) for pair in combinations(present, 2))
            stays = contested or not present or held.get(at) in present
            if holder := held.get(at) if stays else present[0]:
                taken[at] = holder
        return taken

    def _known(self, state: S, typed: Iterable[str]) -> list[str]:
        """The ids of these places, however they are spelt, leaving out any not on the map."""
        places = self.places(state)
        return [at for one in typed if (at := one if one in places else key_like(one, places))]

    def _side(self, state: S, typed: str) -> str:
        return key_like(typed, self.sides(state)) or typed
