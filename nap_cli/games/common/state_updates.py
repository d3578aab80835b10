"""New sections of a game from old ones, which are never changed in place."""

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import evolve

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


def name_in(section: Mapping[str, Any] | None, key: str) -> str:
    """What the players call it: its `name`, or else its id."""
    return getattr((section or {}).get(key), "name", None) or titled(key)
