"""The score of a game on a map: who holds what, and how the game ends."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import Any, Protocol, TypeVar

from nap_cli.engine.play.progress import GameResult, Progress
from nap_cli.engine.play.protocol import Applied, Ending, Play, Standing, SuddenVictory
from nap_cli.games.common.arrivals import places_of_arrival
from nap_cli.games.common.victory import Victory
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, note_used
from nap_cli.text.english import counted, listed
from nap_cli.text.matching import key_like

_INVENTED = UsedOverride("stand_ins", "victory", "victory", "the scenario's length and objectives")


class MapState(Protocol):
    @property
    def victory(self) -> Victory | None: ...
    @property
    def play(self) -> Progress | None: ...


S = TypeVar("S", bound=MapState)


class MapScore(Play[S]):
    """A game with a `victory` section. Subclasses say where the troops are."""

    loss: str  # what is counted, such as "strength point"

    @abstractmethod
    def places(self, state: S) -> Mapping[str, str]:
        """The name of every place on the map, by id."""

    @abstractmethod
    def troops(self, state: S) -> Mapping[str, Collection[str | None]]:
        """Where each side has troops. Leaders alone are none."""

    def clock(self, state: S) -> Any:
        """The turn, in the terms of `victory.last_turn`."""
        return self.turn(state)

    def turns_left(self, state: S) -> int:
        """The turns that follow this one."""
        return int(self.victory(state).last_turn - self.clock(state))

    def last_turn(self, state: S) -> int:
        return self.turn(state) + self.turns_left(state)

    def are_enemies(self, state: S, one: str, other: str) -> bool:
        return one != other

    def own_points(self, state: S, side: str) -> Iterable[tuple[int | None, str]]:
        """The points that the ruleset itself gives a side, each with its reason."""
        return ()

    def hides_inflicted(self, view: S, side: str) -> bool:
        """Whether this view lacks the count of the losses that a side has inflicted."""
        return False

    def holders(self, state: S) -> Mapping[str, str]:
        """The side that holds each objective. A ruleset with a mark of its own overrides this."""
        return state.play.held if state.play else self._taken(state, self.first_holders(state))

    def first_holders(self, state: S) -> dict[str, str]:
        """Who holds what by the scenario's word, before any troops are counted."""
        assert state.victory
        return {
            at: side
            for typed, places in state.victory.held.items()
            if (side := self._side(state, typed)) in self.sides(state)
            for at in self._known(state, places)
        }

    def keeps_holders(self) -> bool:
        """Whether `play.held` must remember who was last in each objective."""
        return type(self).holders is MapScore.holders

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
        sudden = self._sudden_victors(state, applied) if applied else {}
        if len(sudden) == 1:
            return self.won_by(state, rules, sudden, "It holds {}.".format(*sudden.values()))
        if sudden:
            reason = "Several sides hold the places that win, so the score decides."
            return self.won_by(state, rules, sudden, reason)
        if now > victory.last_turn:
            reason = "The last turn is over, and the score decides."
            return self.won_by(state, rules, self.sides(state), reason)
        return None

    def _sudden_victors(self, state: S, last: Applied | None) -> dict[str, str]:
        """Each side that held places which win at once as the turn ended, and their names."""
        holders: dict[str, str | None] = dict(self.holders(state))
        if last:
            earlier = self.holders(last.before)
            holders |= {at: earlier.get(at) for at in self.reinforced(last.before, state)}
        won = (one for one in self._sudden_with(state, holders) if not one.lacking)
        return {one.side: listed(one.places) for one in won}

    def sudden_victories(self, view: S) -> Sequence[SuddenVictory]:
        return self._sudden_with(view, self.holders(view))

    def _sudden_with(self, view: S, holders: Mapping[str, str | None]) -> list[SuddenVictory]:
        names, found = self.places(view), []
        for entry in self.victory(view).sudden:
            side, places = self._side(view, entry.side), self._known(view, entry.holds)
            if len(places) == len(entry.holds):
                lacking = [names[at] for at in places if holders.get(at) != side]
                found.append(SuddenVictory(side, [names[at] for at in places], lacking))
        return found

    def terms(self, view: S, rules: Rulebook) -> Iterator[str]:
        victory, names = self.victory(view), self.places(view)
        last = self.last_turn(view)
        when = "" if victory.last_turn == last else f", {victory.last_turn}"
        end = f"turn {last}{when}" if last > 0 else victory.last_turn  # a free game may run past it
        yield f"The game ends with {end}. The highest score wins, and equals draw."
        for typed, points in victory.start.items():
            name = self.side_name(view, self._side(view, typed))
            yield f"{name} starts with {counted(points, 'point')}."
        if objectives := self.objectives(view):
            worth = listed(f"{points} for {names[at]}" for at, points in objectives.items())
            yield f"A side scores what it holds: {worth}."
        if points := victory.per_loss:
            yield f"Each {self.loss} that the enemy loses scores {counted(points, 'point')}."
        for one in self.sudden_victories(view):
            name = self.side_name(view, one.side)
            yield f"{name} wins at once if it holds {listed(one.places)} as a turn ends."
        yield from self.other_sudden_victories(view)
        yield from self.own_terms(view, rules)

    def own_terms(self, view: S, rules: Rulebook) -> Iterable[str]:
        """The ruleset's own ways to score, and to end the game."""
        return ["The last side with any troops wins at once."]

    def how_ended(self, state: S, last: Applied | None) -> Ending:
        if sum(map(bool, self.troops(state).values())) <= 1:
            return "destroyed"
        return self.how_turn_ended(state, last)

    def how_turn_ended(self, state: S, last: Applied | None = None) -> Ending:
        """Why `ended_with_turn` gave a result."""
        return "sudden" if self._sudden_victors(state, last) else "last-turn"

    def reinforced(self, before: S, after: S) -> Collection[str]:
        return places_of_arrival(before, after)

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

    def standing(self, view: S, rules: Rulebook) -> Sequence[Standing]:
        return [Standing(side, list(self._lines(view, side))) for side in self.sides(view)]

    def losses(self, state: S) -> Mapping[str, int]:
        """With two sides, each has lost what the other has inflicted."""
        inflicted, sides = state.play.inflicted if state.play else {}, self.sides(state)
        return {
            side: sum(inflicted.get(other, 0) for other in sides if other != side) for side in sides
        }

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
        entered = set(chain(*troops.values()))
        for at in self._known(state, state.victory.places):
            holder = held.get(at)
            if at in entered and not (holder and at in troops.get(holder, ())):
                present = [side for side in troops if at in troops[side]]
                pairs = combinations(present, 2)
                is_contested = any(self.are_enemies(state, *pair) for pair in pairs)
                holder = holder if is_contested else present[0]
            if holder:
                taken[at] = holder
        return taken

    def _known(self, state: S, typed: Sequence[str]) -> Sequence[str]:
        """The ids of these places, however they are spelt, leaving out any not on the map."""
        places = self.places(state)
        if all(map(places.__contains__, typed)):
            return typed
        return [at for one in typed if (at := one if one in places else key_like(one, places))]

    def _side(self, state: S, typed: str) -> str:
        return key_like(typed, self.sides(state)) or typed
