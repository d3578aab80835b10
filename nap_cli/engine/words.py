"""How a game's changes, turns and battles are told to its players."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from nap_cli.records.annotations import EMPTY

# Which of a ruling's notes tell what came of it.
NO_NOTE, LAST_NOTE, EVERY_NOTE, ALL_BUT_LAST = slice(0), slice(-1, None), slice(None), slice(-1)


class Headline(NamedTuple):
    """What the story tells of a ruling that is no battle, without its being unfolded."""

    notes: slice = NO_NOTE  # those that follow its title
    when: str = ""  # the field of its outcome that must be set, if any


class Words(NamedTuple):
    """A phrase's key is `section.field`, a section alone for a whole entry, or a top-level field.

    With `+` after it, it serves when that is set or added, and with `-`, when it is cleared or
    removed; with `=VALUE`, when it takes that value. A phrase may use {name}, {from} and {to}; {s},
    which is empty if {to} is 1; for a list, {change}, as in "gains 2 infantry", or {items} in both
    its `+` and its `-`; for a mapping of plain values, {key} or the dotted {path}; and for a
    record, its fields. One that starts with a capital, {name} or {key} is a sentence; any other
    follows the entry's name. An empty one keeps book-keeping quiet.
    """

    phrases: Mapping[str, str]
    turn: Callable[[Any], str] = lambda state: ""  # such as "Turn 3"
    battles: Collection[str] = ()  # the ids of the procedures that are battles
    in_battle: Callable[[Any], bool] = lambda state: False  # whether one is under way
    routine: Collection[str] = ()  # the keys that go unsaid in a led game, whose prompt says them
    events: Collection[str] = ()  # the keys that would be untrue of an edit or an undo: "is sunk"
    of_edits: Mapping[str, str] = EMPTY  # the phrases that serve only an edit or an undo
    marches: Collection[str] = ()  # the procedures whose own report says where the pieces went
    briefs: Mapping[str, slice] = EMPTY  # by procedure, the notes that the machine's turn tells
    names: Callable[[Any], Mapping[str, str]] = lambda state: EMPTY  # for ids with no `name`
    # From two states and an entry that is gone, the entry that it has merged into.
    merged_into: Callable[[Any, Any, Any], str | None] = lambda old, new, entry: None
    # The heading under which a dispatch tells each procedure, by its id or its ruleset's. An
    # empty one is for what is routine, and for marches, which the map tells.
    news: Mapping[str, str] = EMPTY
    own_news: Collection[str] = ()  # those that it tells only to the seat that ordered them
    headlines: Mapping[str, Headline] = EMPTY  # by procedure


def numbered_turn(state: Any) -> str:
    return f"Turn {state.turn}"
