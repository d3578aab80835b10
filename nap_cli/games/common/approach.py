"""Brings pieces to a place for a what-if, however far off they are."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from nap_cli.games.common.graph import Borders, shortest_way
from nap_cli.games.common.state_updates import with_pieces

T = TypeVar("T")


def came_from(borders: Borders, start: str | None, place: str) -> str | None:
    """The last place before this one on the shortest way to it."""
    way = shortest_way(borders, start, place) if start in borders and start else []
    return way[-2] if way[1:] else start


def with_troops(keys: Iterable[str], pieces: Mapping[str, Any], troops: Iterable[str]) -> list[str]:
    """These pieces. Leaders alone stand for all of their side's `troops` that are with them."""
    keys, troops = list(keys), list(troops)
    if any(key in troops for key in keys):
        return keys
    return keys + [key for key in troops if any(pieces[key].at == pieces[one].at for one in keys)]


def marched_in(game: T, keys: Iterable[str], place: str, borders: Borders) -> T:
    """The game with these of its `pieces` there, each having come by the shortest way."""
    state: Any = game
    for key in keys:
        if (start := state.pieces[key].at) != place:
            game = with_pieces(game, [key], at=place, from_=came_from(borders, start, place))
    return game
