"""What one side may know of a game, a report or a journal entry.

A ruleset with secrets has a module `view` with `sides(state)` and `view(state, side)`.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from nap_cli.engine.plain import Json
from nap_cli.engine.words import find
from nap_cli.errors import UsageError
from nap_cli.rules import world_of
from nap_cli.umpire.games import Game

_PUBLIC = ("procedure", "title", "saved", "dry_run")


def _viewer(world: str) -> ModuleType | None:
    name = f"nap_cli.rules.{world}.view"
    return import_module(name) if find_spec(name) else None


def side_named(game: Game, typed: str) -> str:
    viewers = [(_viewer(world), state) for world, state in game.states.items()]
    sides = {side: side for viewer, state in viewers if viewer for side in viewer.sides(state)}
    if not sides:
        raise UsageError("This game has no secrets, so --as has no meaning in it.")
    return find(typed, sides, "this game's sides")


def seen_game(game: Game, side: str | None) -> Game:
    if side is None:
        return game
    side = side_named(game, side)
    states = {
        world: viewer.view(state, side) if (viewer := _viewer(world)) else state
        for world, state in game.states.items()
    }
    return game._replace(states=states)


def seen_state(game: Game, ruleset: str, side: str | None) -> Any:
    return seen_game(game, side).states[world_of(ruleset)]


def seen_report(report: Json, side: str, before: Game, after: Game) -> Json:
    """A ruling with no step hidden from this side is open to it. Any other shows only its steps."""
    side = side_named(before, side)

    def seen(entries: list[Json]) -> list[Json]:
        return [entry for entry in entries if side in entry.get("seen_by", [side])]

    is_open = seen(report["steps"]) == report["steps"]
    shown = {k: v for k, v in report.items() if k != "seed" and (is_open or k in _PUBLIC)}
    lists = ("steps", "dice", "cards", "choices", "not_applied")
    shown |= {key: seen(report[key]) for key in lists if key in report}
    return shown | {"changes": seen_game(before, side).changes_to(seen_game(after, side))}
