"""What one side may know of a game."""

import re
from collections.abc import Mapping
from typing import Any

from nap_cli.engine.ruleset import View
from nap_cli.errors import FileError, NapError, Refusal, UsageError
from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import is_players_own
from nap_cli.text.english import titled
from nap_cli.text.matching import find


def view_of_ruleset(base: str) -> View | None:
    """How this ruleset's game keeps secrets, if it can."""
    view = manifest(base_of(base)).view
    return view.value if view else None


def _views(game: Game) -> list[tuple[View, Any]]:
    return [
        (found, state) for base, state in game.states.items() if (found := view_of_ruleset(base))
    ]


def sides_of(game: Game) -> list[str]:
    return list(dict.fromkeys(s for secrets, state in _views(game) for s in secrets.sides(state)))


def side_named(game: Game, typed: str) -> str:
    sides = {side: side for side in sides_of(game)}
    if not sides:
        raise UsageError("This game has no secrets, so --as has no meaning in it.")
    side = find(typed, sides, "this game's sides")
    for state in game.states.values():
        if (owner := getattr(state, "view_of", None)) not in (None, side):
            raise Refusal(f"This file is {titled(str(owner))}'s view, not {titled(side)}'s.")
    return side


def hides(game: Game) -> bool:
    return any(secrets.hides(state) for secrets, state in _views(game))


def projected(game: Game, side: str, tracked: bool = False) -> Game:
    """The side's states, but still with the master's text and the players' notes."""
    states = dict(game.states)
    for base, state in game.states.items():
        secrets = view_of_ruleset(base)
        if secrets and secrets.hides(state) and not getattr(state, "view_of", None):
            view = secrets.tracked if tracked and secrets.tracked else secrets.view
            states[base] = view(state, side)
    return game._replace(states=states)


def view_data(game: Game, side: str) -> Json:
    """Built afresh from the typed view, so no comment, spelling or layout carries over."""
    data = {"format": game.header.format} | saved(game.header)
    for state in projected(game, side_named(game, side)).states.values():
        data |= saved(state)
    return dict(_without_notes(data))


def view_text(game: Game, side: str) -> str:
    from nap_cli.documents.emit import dump

    return dump(view_data(game, side))


def seen_game(game: Game, side: str | None) -> Game:
    """The game as if it had been read from that side's view."""
    if side is None:
        return game
    side = side_named(game, side)
    return game.with_text(view_text(game, side)) if hides(game) else game


def seen_state(game: Game, ruleset: str, side: str | None) -> Any:
    seen = game if side is None else projected(game, side_named(game, side))
    return seen.states[base_of(ruleset)]


def seen_changes(before: Game, after: Game, side: str) -> list[Json]:
    old, new = (projected(game, side, tracked=True) for game in (before, after))
    changes = (
        _without_notes(change)
        for change in old.changes_to(new)
        if not any(map(is_players_own, change["path"].split(".")))
    )
    return [change for change in changes if change["from"] != change["to"]]


def seen_in_words(before: Game, after: Game, side: str, *, by_rule: bool = True) -> list[str]:
    old, new = (projected(game, side, tracked=True) for game in (before, after))
    return changes_in_words(old, new, by_rule=by_rule)


def _without_notes(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {k: _without_notes(v) for k, v in data.items() if not is_players_own(str(k))}
    return [_without_notes(item) for item in data] if isinstance(data, list) else data


def discreet(error: NapError) -> NapError:
    """The error as a side may hear it: a fault in a file is quoted with what stands there."""
    if isinstance(error, FileError) and (place := re.match(r"(.+?):\d+[:,]", str(error))):
        return FileError(
            f"{place[1]} has a fault, which may touch a secret. Whoever keeps it can find "
            "the fault by running this command without --as."
        )
    return error
