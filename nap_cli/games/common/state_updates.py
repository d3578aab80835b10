"""New sections of a game from old ones, which are never changed in place."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from nap_cli.games.common.graph import per_map
from nap_cli.records.evolve import evolve
from nap_cli.text.english import titled

T = TypeVar("T")


def with_entry(section: Mapping[str, T] | None, key: str, entry: T | None) -> dict[str, T]:
    """The section with that entry added or replaced, or with None, removed."""
    if entry is None:
        return {other: value for other, value in (section or {}).items() if other != key}
    return {**(section or {}), key: entry}


def with_fields(section: Mapping[str, T] | None, key: str, **fields: Any) -> dict[str, T]:
    entry: Any = (section or {})[key]
    return with_entry(section, key, evolve(entry, **fields))


def with_pieces(game: T, keys: Iterable[str], **fields: Any) -> T:
    """These pieces changed alike, in any of the game's `PIECES`. One that has gone is skipped."""
    state: Any = game
    keys, changed = list(keys), {}
    if not keys:
        return game
    values, wanted = attrgetter(*fields), tuple(fields.values())
    wanted = wanted if wanted[1:] else wanted[0]  # as `values` gives them
    for name in state.PIECES:
        section = getattr(game, name)
        stale = [key for key in keys if key in section and values(section[key]) != wanted]
        if stale:
            changed[name] = {**section, **{key: evolve(section[key], **fields) for key in stale}}
    return evolve(state, **changed) if changed else game


@per_map
def names_in(section: Mapping[str, Any]) -> dict[str, str]:
    """The name of each entry of a section that seldom changes, such as the map."""
    return {key: name_in(section, key) for key in section}


def name_in(section: Mapping[str, Any] | None, key: str) -> str:
    """What the players call it: its `name`, or else its id."""
    return (section and getattr(section.get(key), "name", None)) or titled(key)
