"""The game before and after each ruling of a journal entry, from the changes that it records."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from nap_cli.engine.dice_source import NothingRolled, no_randomness
from nap_cli.errors import NapError
from nap_cli.gamefile.led import whole_game
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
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
    """Where the journal lacks it, the entry is played again, if it still comes out the same."""
    if "progress_by_turn" in entry:
        return dict(entry["progress_by_turn"])
    from nap_cli.session.play.run import progress_by_turn
    from nap_cli.session.replay import led_again

    with suppress(NapError, NothingRolled, LookupError):
        if before and after:
            again = led_again(entry, before, no_randomness)
            now, then = again.position.state.play, after.states[again.runner.base].play
            is_as_long = len(again.runner.rulings) == len(entry["rulings"])
            if then and is_as_long and (now.held, now.inflicted) == (then.held, then.inflicted):
                return progress_by_turn(again.runner.rulings)
    return {}
