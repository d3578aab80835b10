"""Finds the order of play that leads a game, or says why there is none."""

from collections.abc import Sequence
from typing import Any

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Play, Standing
from nap_cli.engine.play.runner import Rules
from nap_cli.errors import Refusal
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest, procedure
from nap_cli.records.dump import Json
from nap_cli.rulebook.catalog import own_rulesets
from nap_cli.rulebook.rulebook import Rulebook


def whole_game(game: Game) -> tuple[str, Play[Any]] | None:
    """The ruleset whose state has a `victory`, and its order of play."""
    for base, state in game.states.items():
        if getattr(state, "victory", None) and (play := manifest(base).play):
            return base, play.value
    return None


def open_battle(game: Game) -> tuple[str, Play[Any]] | None:
    """A part of a game that is under way by itself, in a game that is not led."""
    for name in dict.fromkeys([*own_rulesets(), *game.rulesets]):
        declared = manifest(name)
        state = game.states.get(declared.extends or "")
        if state and declared.play and not state.play and declared.play.value.is_open(state):
            return base_of(name), declared.play.value
    return None


def can_be_led(game: Game) -> bool:
    """Whether any of the game's rulesets has an order of play."""
    return any(manifest(base).play for base in game.states)


def base_and_position(
    game: Game, rules: Rulebook | None = None, *, whole: bool = False
) -> tuple[str, Position]:
    """The ruleset that owns the led state, and its position in memory.

    Unless `whole`, an open battle in a game that is not led stands alone.
    """
    found = (None if whole else open_battle(game)) or whole_game(game)
    if found is None:
        raise Refusal(why_not_led(game))
    base, play = found
    return base, Position.led(Rules(play, rules or game.rules, procedure), game.states[base])


def position_of(game: Game, rules: Rulebook | None = None, *, whole: bool = False) -> Position:
    """The game as a led position, in memory."""
    return base_and_position(game, rules, whole=whole)[1]


def standing_report(play: Play[Any], state: Any, rules: Rulebook) -> list[Json]:
    """Each side's score, line by line."""
    return _scores(play, state, play.standing(state, rules))


def standings(play: Play[Any], state: Any, rules: Rulebook) -> Json:
    """The sides' scores, and the nations' too if any nation has a seat of its own."""
    report = {"standing": standing_report(play, state, rules)}
    if state.play and state.play.seats.keys() & play.nations(state).keys():
        report["nations_standing"] = _scores(play, state, play.nations_standing(state, rules))
    return report


def _scores(play: Play[Any], state: Any, standing: Sequence[Standing]) -> list[Json]:
    return [
        {
            "side": one.side,
            "name": play.side_name(state, one.side),
            "score": one.score,
            "lines": [{"points": points, "reason": reason} for points, reason in one.lines],
        }
        for one in standing
    ]


def result_report(position: Position) -> Json:
    """How a finished game ended, for scripts and in a sentence."""
    result = position.result
    assert result
    if result.winner:
        verdict = f"{position.side_name(result.winner)} wins. {result.reason}"
    else:
        verdict = f"It is a draw. {result.reason}"
    told: Json = {"winner": result.winner, "reason": result.reason, "scores": {**result.scores}}
    return {
        "result": told | ({"nations": {**result.nations}} if result.nations else {}),
        "verdict": verdict,
        **standings(position.play, position.state, position.rules.book),
    }


def why_not_led(game: Game) -> str:
    """Why nap cannot lead a game, with a `victory` to paste if that is all it lacks."""
    for base, state in game.states.items():
        if play := manifest(base).play:
            return (
                "This game has no victory section, so it has no end and nap cannot lead it. "
                f"Paste this into {game.document.source}, and change it as you like:\n\n"
                f"{play.value.example_victory(state)}"
            )
    return " ".join(manifest(base).cannot_lead for base in game.states)
