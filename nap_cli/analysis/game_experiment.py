"""A whole game as an experiment: played from the position in its file to the end."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from time import perf_counter
from typing import Any

from nap_cli.analysis.chunks import Chunk, Played
from nap_cli.analysis.experiment import Ways, portable
from nap_cli.analysis.group_by import in_order, key_maker
from nap_cli.analysis.lineup import Lineup, guessed
from nap_cli.analysis.study.chronicle import Chronicle, GameOutcome, Scenario
from nap_cli.analysis.study.findings import study_of
from nap_cli.analysis.study.tally import Tally
from nap_cli.engine.dice_source import seeded
from nap_cli.errors import Refusal, TooCostly, UsageError
from nap_cli.gamefile.check import faults_of, warnings_for
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game, InvalidGame, load
from nap_cli.gamefile.paths import locate
from nap_cli.gamefile.side_view import seen_game
from nap_cli.gamefile.typed_values import with_path_set
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, tracking_overrides
from nap_cli.rulings.request import GameRequest, Seating
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, slug, suggestion

_SEEDS = 10**9


class GameExperiment:
    runs_per_seed = 1

    def __init__(
        self, text: str, source: str, rules: Rulebook, seats: list[Seating], by: str | None
    ):
        self.recipe = text, source, rules, seats, by
        game = load(text, source, (), rules.house_rules)
        self.start = position_of(game, rules, whole=True)
        play, state = self.start.play, self.start.state
        self.lineup = Lineup(seats, game, self.start)
        self.seats = self.lineup.names
        # A side's figure may be named either way round: scores.france, or france.score.
        field = by and re.sub(r"([^,\s]+)\.(score|losse)s?\b", r"\2s.\1", by)
        # The rest is tallied apart, since hardly two games are alike in every field.
        self.key = key_maker(GameOutcome, field or "winner,reason")
        self.scenario = Scenario.of(game, self.start)
        _check_keys(field or "", self.scenario)
        self.title = game.header.title or "The game"
        self.about: Json = {
            "title": shared_title([self]),
            "seats": self.seats,
            "given": [],
            "assumed": [],
            "warnings": warnings_for(game),
            **({"by": by} if by else {"headline": "winner"}),
        }
        if play.sample_hidden(state, rules, Random(0)) is not state:
            self.about["guessed"] = True
        self.marks: dict[UsedOverride, None] = {}
        self.overruled: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        text, source, rules, seats, by = self.recipe
        return GameExperiment, (text, source, portable(rules), seats, by)

    def ways(self) -> tuple[Ways, int]:
        raise TooCostly("A whole game has no exact odds. Try nap simulate game.")

    def player(self, random: Callable[[], float]) -> Callable[[], Hashable]:
        return lambda: self.key(self.play(int(random() * _SEEDS))[0])

    def play(self, seed: int) -> tuple[GameOutcome, Mapping[int, Mapping[str, int]]]:
        """The game that `nap play --seed` plays, and its score at the end of each turn."""
        start = guessed(self.start, Random(f"guess {seed}"))
        chronicle = Chronicle(self.scenario, start)
        end, turns = self.lineup.play(start, seed, chronicle.note)
        return chronicle.close(end, turns), chronicle.scores

    def outcome(self, key: Any) -> Any:
        return json.loads(key)

    def rank(self, outcome: Any) -> Any:
        return in_order(outcome)


def shared_title(experiments: Sequence[Any]) -> str:
    """The game's title, and those seats that are the same in every case."""
    first = experiments[0]
    seats = [
        f"{side} by {seat}"
        for side, seat in first.seats.items()
        if all(other.seats.get(side) == seat for other in experiments)
    ]
    return str(first.title) + (f": {listed(seats)}" if seats else "")


def play_games(experiments: Sequence[GameExperiment], chunk: Chunk) -> Played:
    """A study's games have seeds in a row, short enough to type and for a spreadsheet to keep."""
    started, first_seed = perf_counter(), int(seeded(chunk.seed).random() * _SEEDS)
    counts, tallies = Counter[tuple[Any, ...]](), [Tally() for _ in experiments]
    marks: list[dict[UsedOverride, None]] = [{} for _ in experiments]
    records: list[tuple[int, Json]] = []
    for run in chunk.runs:
        outcomes = []
        for experiment, tally, used in zip(experiments, tallies, marks, strict=True):
            try:
                with tracking_overrides() as noted:
                    outcome, scores = experiment.play(first_seed + run)
            except Refusal as refusal:
                return Played(chunk, Counter(), marks, perf_counter() - started, refusal)
            used |= noted
            tally.add(outcome, scores)
            outcomes.append(outcome)
            if chunk.keeps_records:
                which = {"compared": len(outcomes) > 1} if experiments[1:] else {}
                records.append(
                    (run, {"seed": first_seed + run, **which, "outcome": plain(outcome)})
                )
        if experiments[1:]:
            tallies[1].add_gains(outcomes[1], outcomes[0])
        counts[tuple(map(experiments[0].key, outcomes))] += 1
    return Played(chunk, counts, marks, perf_counter() - started, tallies=tallies, records=records)


def add_studies(
    figures: Sequence[Json], experiments: Sequence[Any], tallies: Sequence[Tally]
) -> None:
    """Give each set of figures its `study`, and the mean of each number that varies in any."""
    seen = defaultdict[str, set[int]](set)
    for tally in tallies:
        for name, counts in tally.named("number").items():
            seen[name].update(value for value, _ in counts)
    for found, experiment, tally in zip(figures, experiments, tallies, strict=True):
        found["study"] = study = study_of(experiment.scenario, tally)
        if "means" in found:
            found["means"] = {
                name: mean for name, mean in study["means"].items() if len(seen[name]) > 1
            }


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
        values = listed(f"{path}={value}" for path, value in edits)
        raise UsageError("\n".join([f"With {values}, the game has a fault.", *faults[:2]]))
    return game


def _check_keys(by: str, scenario: Scenario) -> None:
    a_side = scenario.sides, "--by: {} is not a side."
    a_key_place = scenario.key_places, "--by: {} is no objective or capital."
    kinds = {"scores": a_side, "losses": a_side, "held": a_key_place, "taken": a_key_place}
    if scenario.places:
        kinds["battles-at"] = scenario.places, "--by: {} is not on the map."
    for name in by.split(","):
        field, _, key = name.strip().partition(".")
        if key and slug(field) in kinds:
            known, fault = kinds[slug(field)]
            if key_like(key, known) is None:
                raise UsageError(fault.format(quoted(key)) + suggestion(key, known))
