"""Pieces that flags describe, in a ruling on a game that has its own."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, TypeVar

from attrs import evolve

from nap_cli.engine.procedure import Scene

T = TypeVar("T")


def numbered(pieces: Iterable[T], noun: str) -> list[T]:
    """The pieces, with a number for the `id` and `name` of each that has none."""
    given: Iterable[Any] = pieces
    return [
        one if one.id else evolve(one, id=str(number), name=f"{noun} {number}")
        for number, one in enumerate(given, 1)
    ]


def all_in_game(pieces: Iterable[Any], scene: Scene[Any, Any], kind: str) -> bool:
    """Whether the pieces are the game's. If flags gave them, warn that the file is unchanged."""
    if all(map(attrgetter("id"), pieces)):
        return True
    warning = f"{kind} given by flag are not the game's, so record their fate by hand."
    if warning not in scene.warnings:
        scene.warn(warning)
    return False
