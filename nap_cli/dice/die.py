"""A die, and the thing that throws one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple, Protocol


class Die(NamedTuple):
    """Equally likely faces: a range for a plain die, a tuple for any other."""

    name: str
    faces: Sequence[int]
    words: tuple[str, ...] = ()  # what each face shows, if that is no number


@lru_cache(maxsize=256)
def d(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


def with_faces(faces: Sequence[int]) -> Die:
    return Die("d{" + ",".join(map(str, faces)) + "}", tuple(faces))


class Reading(NamedTuple):
    """All that a rule needs of a roll of several dice, which a player may call in their place."""

    word: str
    score: Callable[[int], int]  # of each face


TOTAL = Reading("total", int)


@lru_cache(maxsize=64)
def hits_from(least: int) -> Reading:
    return Reading("hits", lambda face: face >= least)


class Called(list[int]):
    """Faces that fit a called total, or hits. The real ones are not known."""

    call = ""  # as in total=7


class Thrower(Protocol):
    """Where faces come from: nap's own dice, a seed, or the players."""

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        """The faces of `count` such dice."""
        ...


class RandomThrower:
    """Throws with a source of floats in [0, 1).

    `random()` is the one stream that Python promises to keep for a seed across versions.
    """

    def __init__(self, random: Callable[[], float]) -> None:
        self.random = random

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        faces, random = die.faces, self.random
        sides = len(faces)
        if count == 1:
            return [faces[floor(random() * sides)]]
        return [faces[floor(random() * sides)] for _ in range(count)]
