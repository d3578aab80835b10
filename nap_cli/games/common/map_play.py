"""The order of play of a game on a map, as far as all such games share it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping

from nap_cli.engine.play.progress import with_progress
from nap_cli.engine.play.protocol import Applied
from nap_cli.games.common.map_judgement import MapJudgement
from nap_cli.games.common.map_score import S
from nap_cli.games.common.victory import Victory
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion


class MapPlay(MapJudgement[S]):
    """After each order it counts the losses, passes on the objectives and looks for an end."""

    @abstractmethod
    def open_play(self, state: S, rules: Rulebook) -> S:
        """Add an empty `play` section, and whatever else the order of play needs."""

    def move_on(self, state: S, rules: Rulebook, applied: Applied) -> S:
        """Move the order of play on after an order."""
        return state

    def passed_through(self, applied: Applied) -> Iterable[str]:
        """The places that the ordering side's troops marched through without stopping."""
        return ()

    @abstractmethod
    def inflicted(self, state: S, applied: Applied) -> Mapping[str, int]:
        """The losses that each side scores for this order."""

    def begin(self, state: S, rules: Rulebook) -> S:
        held = self.holders(state) if self.keeps_holders() else {}
        state = with_progress(self.open_play(state, rules), held=held)
        return with_progress(state, result=self.ended(state, rules, None))

    def after(self, state: S, rules: Rulebook, applied: Applied) -> S:
        state = self.scored(self.move_on(state, rules, applied), applied)
        result = self.ended(state, rules, applied)
        return with_progress(state, result=result) if result else state

    def scored(self, state: S, applied: Applied) -> S:
        assert state.play
        held, inflicted = state.play.held, state.play.inflicted
        if self.keeps_holders():
            if applied.side and (through := self.passed_through(applied)):
                held = {**held, **dict.fromkeys(through, applied.side)}
            held = self._taken(state, held)
        for side, losses in self.inflicted(state, applied).items():
            if losses:
                inflicted = {**inflicted, side: inflicted.get(side, 0) + losses}
        if held != state.play.held or inflicted is not state.play.inflicted:
            state = with_progress(state, held=held, inflicted=inflicted)
        return state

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
        sudden = (entry.side for entry in victory.sudden)
        for typed in dict.fromkeys([*victory.start, *victory.held, *sudden]):
            if self._side(state, typed) not in sides:
                yield f"victory: {quoted(typed)} is not a side.{suggestion(typed, sides)}"
        yield from self._faults_in_held(victory)

    def _faults_in_held(self, victory: Victory) -> Iterator[str]:
        if victory.held and not self.keeps_holders():
            yield "victory.held: it has no effect, since this game's map says who holds a place."
            return
        seen = set[str]()
        for typed in (at for places in victory.held.values() for at in places):
            if not victory.counts(typed):
                hint = suggestion(typed, victory.places)
                yield f"victory.held: {quoted(typed)} is not an objective.{hint}"
            elif slug(typed) in seen:
                yield f"victory.held: {quoted(typed)} is given twice, and the later one counts."
            seen.add(slug(typed))
