"""The players' `notes` and `x-` keys, when several entries of a game become one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nap_cli.text.english import listed

Own = Mapping[str, Any]


def merged_keys(parts: Sequence[Own]) -> dict[str, Any]:
    """Every key of every part. Where they differ, the earliest has its way."""
    return {key: value for part in reversed(parts) for key, value in part.items()}


def clashes(names: Sequence[str], parts: Sequence[Own]) -> Iterator[str]:
    """A warning for each part that loses a value by the merge."""
    kept = merged_keys(parts)
    for name, part in zip(names, parts, strict=True):
        if lost := [key for key, value in part.items() if kept[key] != value]:
            yield f"Only the journal keeps the {listed(lost)} of {name}."
