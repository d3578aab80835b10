"""The two sides of a game that may give them names of its own."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.records.annotations import Refers
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import quoted, titled

_RESERVED = (UMPIRE, PUBLIC, "all", "none")
_ADJECTIVES = {"france": "French", "prussia": "Prussian", "austria": "Austrian", "allies": "Allied"}


def _names(game: Any) -> dict[str, str]:
    return {side: _ADJECTIVES.get(side, titled(side)) for side in game.sides}


SideName = Annotated[str, Refers(among=_names)]  # among a procedure's names


class TwoSides:
    """A state with `sides`. Each takes the part of the printed side in the same place."""

    __slots__ = ()
    sides: tuple[str, ...]

    def enemy_of(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first


def part_of(side: str, printed: Sequence[str], rules: Rulebook) -> str:
    """The printed side whose part this one takes, by which the rules' numbers know it."""
    own = rules.lists.get("sides", printed)
    return printed[own.index(side)] if side in own else side


def side_in(part: str, printed: Sequence[str], rules: Rulebook) -> str:
    """The game's own side that takes a printed side's part."""
    return rules.lists.get("sides", printed)[printed.index(part)]


def side_problems(sides: Sequence[str]) -> Iterator[Problem]:
    """What is wrong with the names of a game's sides."""
    if sides[0] == sides[1]:
        yield Problem(("sides",), "the two sides need different names.")
    for at, side in enumerate(sides):
        if side in _RESERVED or not side.replace("-", "").isalnum():
            yield Problem(("sides", at), f"no side can be called {quoted(side)}.")
