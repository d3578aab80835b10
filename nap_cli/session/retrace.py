"""The game before and after each ruling of a journal entry, from the changes that it records."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from nap_cli.engine.dice_source import NothingRolled, no_randomness
from nap_cli.engine.order import Order
from nap_cli.engine.play.protocol import Applied
from nap_cli.errors import NapError
from nap_cli.gamefile.led import base_and_position, whole_game
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import Invalid
from nap_cli.records.redo import with_changes


class Retraced(NamedTuple):
    """A game is None where it cannot be known."""

    ruling: Json
    before: Game | None
    after: Game | None
    has_score: bool  # the game after it has its `play` section, which keeps the running score


def retraced(entry: Json, before: Game | None, after: Game | None) -> Iterator[Retraced]:
    """An entry that is not of `nap play` is its own only ruling.

    A ruling's changes leave out the `play` section, which is known only as each turn ends.
    """
    rulings = entry.get("rulings", [entry])
    spans_turns = len({ruling.get("turn") for ruling in rulings}) > 1
    progress = _progress_by_turn(entry, before, after) if spans_turns else {}
    for ruling, following in pairwise(rulings):
        changes, play = ruling["changes"], None
        if following.get("turn") != ruling.get("turn"):
            play = progress.get(ruling.get("turn"))
            changes = [*changes, {"path": "play", "to": play}]
        game = before and _changed(before, changes)
        yield Retraced(ruling, before, game, play is not None)
        before = game
    if rulings:
        yield Retraced(rulings[-1], before, after, True)


def _changed(game: Game, changes: Sequence[Json]) -> Game | None:
    if led := whole_game(game):
        with suppress(Invalid, LookupError, ValueError):
            old = game.states[led[0]]
            new = with_changes(old, type(old), changes, game.rules.words)
            return game._replace(states={**game.states, led[0]: new})
    return None


def _progress_by_turn(entry: Json, before: Game | None, after: Game | None) -> Json:
    """Where the journal lacks it, it is worked out in a way that ends with the true score."""
    if "progress_by_turn" in entry:
        return dict(entry["progress_by_turn"])
    if before and after and (led := whole_game(after)) and (then := after.states[led[0]].play):
        for states_after in _played_again, _counted_again:
            with suppress(NapError, NothingRolled, Invalid, LookupError, ValueError):
                plays = [state.play for state in states_after(entry, before)]
                if (plays[-1].held, plays[-1].inflicted) == (then.held, then.inflicted):
                    turns = (ruling["turn"] for ruling in entry["rulings"])
                    ends = list(dict(zip(turns, plays, strict=True)).items())
                    return {turn: saved(play) for turn, play in ends[:-1]}
    return {}


def _played_again(entry: Json, before: Game) -> list[Any]:
    from nap_cli.session.replay import led_again

    return [ruling.after for ruling in led_again(entry, before, no_randomness).runner.rulings]


def _counted_again(entry: Json, before: Game) -> Iterator[Any]:
    """For rules that have changed since. It cannot see an objective that was marched through."""
    _, position = base_and_position(before, whole=True)
    state = position.state
    for ruling in entry["rulings"]:
        changed = with_changes(state, type(state), ruling["changes"], before.rules.words)
        done = Applied(Order(ruling["procedure"], (), {}), None, state)
        yield (state := position.play.scored(changed, done))
