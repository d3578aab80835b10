"""A whole game as an experiment: played from the position in its file to the end."""

import json
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any

from attrs import frozen

from nap_cli.agents.playout import play_to_end
from nap_cli.agents.seats import DOCTRINE, read_seats
from nap_cli.analysis.experiment import Ways, portable
from nap_cli.analysis.group_by import in_order, key_maker
from nap_cli.engine.play.position import Position
from nap_cli.errors import Refusal, TooCostly, UsageError
from nap_cli.gamefile.check import faults_of, warnings_for
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game, InvalidGame, load
from nap_cli.gamefile.paths import locate
from nap_cli.gamefile.side_view import seen_game
from nap_cli.gamefile.typed_values import with_path_set
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride
from nap_cli.rulings.request import GameRequest
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, suggestion

NO_WINNER = "none"


@frozen
class GameOutcome:
    winner: str
    turns: int
    scores: Mapping[str, int]
    losses: Mapping[str, int]


class GameExperiment:
    runs_per_seed = 1

    def __init__(self, text: str, source: str, rules: Rulebook, seats: list[str], by: str | None):
        self.recipe = text, source, rules, seats, by
        game = load(text, source, (), rules.house_rules)
        self.start = position_of(game, rules, whole=True)
        sides = {side: side for side in self.start.sides}
        self.seats = dict.fromkeys(sides, DOCTRINE) | dict(read_seats(seats, sides))
        # A side's figure may be named either way round: scores.france, or france.score.
        field = by and re.sub(r"([^,\s]+)\.(score|losse)s?\b", r"\2s.\1", by)
        self.key = key_maker(GameOutcome, field)
        _check_sides(field, sides)
        players = listed(f"{side} by {seat}" for side, seat in self.seats.items())
        self.about: Json = {
            "title": f"{game.header.title or 'The game'}: {players}",
            "seats": self.seats,
            "given": [],
            "assumed": [],
            "warnings": warnings_for(game),
            **({"by": by} if by else {"headline": "winner"}),
        }
        self.marks: dict[UsedOverride, None] = {}
        self.overruled: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        text, source, rules, seats, by = self.recipe
        return GameExperiment, (text, source, portable(rules), seats, by)

    def ways(self) -> tuple[Ways, int]:
        raise TooCostly("A whole game has no exact odds. Try nap simulate game.")

    def player(self, random: Callable[[], float]) -> Callable[[], Hashable]:
        return lambda: self.key(self._play(random))

    def _play(self, random: Callable[[], float]) -> GameOutcome:
        rules, play = self.start.rules, self.start.play
        state = play.sample_hidden(self.start.state, rules.book, Random(random()))
        start = self.start if state is self.start.state else Position(rules, state)
        if (pending := state.play.pending) and not pending.procedure:
            raise Refusal("One side's view cannot be played on from the middle of a ruling.")
        end, turns = play_to_end(start, self.seats, random)
        assert end.result
        winner = end.result.winner or NO_WINNER
        return GameOutcome(winner, turns, end.result.scores, play.losses(end.state))

    def outcome(self, key: Any) -> Any:
        return json.loads(key)

    def rank(self, outcome: Any) -> Any:
        return in_order(outcome)


def game_experiment(request: GameRequest, game: Game | None, by: str | None) -> GameExperiment:
    """The experiment for the game as the request changes it, and as its side sees it."""
    if game is None:
        raise UsageError("There is no game to simulate. Start one with nap new, or give -g FILE.")
    game = seen_game(game, request.side)
    game = _edited(game, request.edits) if request.edits else game
    rules = game.rules.overlaid(request.house_rules)
    return GameExperiment(game.document.text, game.document.source, rules, [*request.seats], by)


def _edited(game: Game, edits: Sequence[tuple[str, object]]) -> Game:
    """The game with the varied values. A misspelt name must not pass for one with no effect."""
    known = {*map(str, faults_of(game)), *warnings_for(game)}
    adds_a_key = any(locate(game.document, path, game.overlay).written is None for path, _ in edits)
    try:
        for path, value in edits:
            game = game.with_data(with_path_set(game.document, path, value, game.overlay)[0])
        found = [*map(str, faults_of(game)), *(warnings_for(game) if adds_a_key else ())]
    except InvalidGame as invalid:
        found = [str(problem) for _, problem in invalid.problems]
        known = set()
    if faults := [fault for fault in found if fault not in known]:
        flags = " ".join(f"--vary {path}={value}" for path, value in edits)
        raise UsageError("\n".join([f"{flags} makes a game with a fault.", *faults[:2]]))
    return game


def _check_sides(by: str | None, sides: Mapping[str, str]) -> None:
    for side in re.findall(r"(?:scores|losses)\.([^,\s]+)", by or ""):
        if key_like(side, sides) is None:
            raise UsageError(f"--by: {quoted(side)} is not a side.{suggestion(side, sides)}")
