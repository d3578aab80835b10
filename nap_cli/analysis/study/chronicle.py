"""What one game is noted for as it is played: its battles, its key places and its score."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from attrs import frozen

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Applied
from nap_cli.gamefile.change_words import battle_procedures
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any
from nap_cli.text.english import titled

NOBODY = "none"


@frozen
class GameOutcome:
    winner: str
    reason: str
    turns: int
    scores: Mapping[str, int]
    losses: Mapping[str, int]
    battles: int
    sea_battles: int
    battles_at: Mapping[str, int]
    held: Mapping[str, str]
    taken: Mapping[str, int]


class Scenario(NamedTuple):
    """What is the same in every game of a study."""

    sides: Mapping[str, str]  # their names, by id
    places: Mapping[str, str]  # the names of all places and seas, by id
    seas: Collection[str]
    key_places: Mapping[str, str]  # who holds each objective and capital at the start
    points: Mapping[str, int]
    battles: Collection[str]  # the ids of the procedures that are battles

    @classmethod
    def of(cls, game: Game, start: Position) -> "Scenario":
        play, state = start.play, start.state
        drawn = found.places if (found := map_if_any(game)) else {}
        holders = play.key_holders(state)
        key_places = {at: holders.get(at, NOBODY) for at in play.key_places(state)}
        names = {at: place.name for at, place in drawn.items()}
        return cls(
            {side: titled(side) for side in start.sides},
            names | {at: titled(at) for at in key_places if at not in names},
            {at for at, place in drawn.items() if place.is_sea},
            key_places,
            {at: points for at, (points, _) in play.objectives_held(state).items()},
            battle_procedures(game),
        )


class Chronicle:
    """It is told of every order in one game."""

    def __init__(self, scenario: Scenario, start: Position) -> None:
        self.scenario, self.play, self.book = scenario, start.play, start.rules.book
        self.battles = Counter[str]()
        self.scores: dict[int, Mapping[str, int]] = {}  # at the end of each turn
        self.taken = dict.fromkeys(scenario.key_places, 0)
        self._untaken = dict(scenario.key_places)
        self._turn = self.play.turn(start.state)
        self._last: Applied | None = None

    def note(self, applied: Applied, after: Any) -> None:
        play, self._last = self.play, applied
        is_battle = applied.outcome is not None and applied.rule in self.scenario.battles
        if is_battle and (place := play.battle_place(applied)) is not None:
            self.battles[place] += 1
        if self._untaken and play.may_change_hands(applied.before, after):
            holders = play.key_holders(after)
            for at in [at for at, side in self._untaken.items() if holders.get(at, NOBODY) != side]:
                is_by_arrival = at in play.reinforced(applied.before, after)
                self.taken[at] = play.turn(after) if is_by_arrival else self._turn
                del self._untaken[at]
        if (turn := play.turn(after)) != self._turn:
            standing = play.standing(after, self.book)
            self.scores[self._turn], self._turn = {one.side: one.score for one in standing}, turn

    def close(self, end: Position, turns: int) -> GameOutcome:
        result, holders = end.result, self.play.key_holders(end.state)
        assert result
        self.scores = {turn: scores for turn, scores in self.scores.items() if turn < turns}
        self.scores[turns] = result.scores
        at_sea = sum(count for at, count in self.battles.items() if at in self.scenario.seas)
        return GameOutcome(
            winner=result.winner or NOBODY,
            reason=self.play.how_ended(end.state, self._last),
            turns=turns,
            scores=result.scores,
            losses=self.play.losses(end.state),
            battles=self.battles.total() - at_sea,
            sea_battles=at_sea,
            battles_at=dict.fromkeys(self.scenario.places, 0) | self.battles,
            held={at: holders.get(at, NOBODY) for at in self.scenario.key_places},
            taken=self.taken,
        )
