"""How a game's changes, turns and battles are told to its players."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple


class Words(NamedTuple):
    """A phrase's key is `section.field`, a section alone for a whole entry, or a top-level field.

    With `+` after it, it serves when that is set or added, and with `-`, when it is cleared or
    removed. A phrase may use {name}, {from} and {to}. One that starts with a capital or {name} is
    a sentence; any other follows the entry's name. An empty one keeps book-keeping quiet.
    """

    phrases: Mapping[str, str]
    turn: Callable[[Any], str] = lambda state: ""  # such as "Turn 3"
    battles: Collection[str] = ()  # the ids of the procedures that are battles
    in_battle: Callable[[Any], bool] = lambda state: False  # whether one is under way


def numbered_turn(state: Any) -> str:
    return f"Turn {state.turn}"
