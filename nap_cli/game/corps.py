"""The 1806 game's part of the game file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from nap_cli.engine.procedure import World
from nap_cli.engine.shapes import Between, Count, Record, Refers

Nation = Literal["france", "prussia"]
AreaId = Annotated[str, Refers("areas")]
Points = Annotated[int, Between(0, 99)]
Bonus = Annotated[int, Between(-9, 9)]


def enemy_of(nation: Nation) -> Nation:
    return "prussia" if nation == "france" else "france"


@frozen
class Area(Record):
    name: str | None = None
    woods: bool = False
    citadel: bool = False
    control: Nation | None = None
    victory: bool = False
    adjacent: tuple[AreaId, ...] | None = None


@frozen
class Commander(Record):
    nation: Nation
    name: str | None = None
    at: AreaId | None = None
    bonus: Bonus = 0


@frozen
class Corps(Record):
    nation: Nation
    name: str | None = None
    at: AreaId | None = None
    infantry: Points | None = None
    cavalry: Points | None = None
    fatigue: Points = 0
    bonus: Bonus = 0
    spent: bool = False


@frozen
class Pile(Record):
    """A side's deck is whatever is in neither of these, so the file holds no future draw."""

    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()


@frozen
class CorpsGame:
    turn: Count = 1
    areas: Mapping[str, Area] | None = None
    commanders: Mapping[str, Commander] = field(factory=dict)
    corps: Mapping[str, Corps] = field(factory=dict)
    cards: Mapping[Nation, Pile] = field(factory=dict)


WORLD = World(CorpsGame)
