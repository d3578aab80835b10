"""A game's map as a ruleset hands it over, to be drawn or walked."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Place(NamedTuple):
    name: str
    owner: str | None = None  # as the players call it
    terrain: str | None = None
    marks: Sequence[str] = ()  # such as "capital"
    is_sea: bool = False
    coordinates: Sequence[Fraction] | None = None  # degrees north and east
    side: str | None = None  # the side that holds it, as its counters name it


class Counter(NamedTuple):
    """A piece, as it stands on the map."""

    name: str
    side: str
    at: str | None
    strength: int | None = None  # None for a leader alone, or where it is hidden
    detail: str = ""


class GameMap(NamedTuple):
    places: Mapping[str, Place]
    borders: Mapping[str, tuple[str, ...]]
    counters: Mapping[str, Counter]
    strength: str  # what a counter's number counts, such as "units"
    crossings: Mapping[frozenset[str], str]  # the borders of a special kind, such as "river"
