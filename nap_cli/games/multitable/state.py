"""One battle on several tables: their rounds and objectives, the corps and the divisions."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from attrs import evolve, field, frozen

from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.games.multitable.clock import Clock
from nap_cli.records.annotations import Aliases, Between, Record, Refers
from nap_cli.records.load import Problem
from nap_cli.text.matching import slug

Side = Literal["allies", "french"]
Holder = Literal["allies", "french", "none"]
Quarter = Literal["nw", "ne", "sw", "se"]
Place = Literal["nw", "ne", "sw", "se", "centre"]
_COMPASS = {
    f"{row}{gap}{column}": row[0] + column[0]
    for row in ("north", "south")
    for column in ("west", "east")
    for gap in ("", "-")
}
Sector = Annotated[Quarter, Aliases(_COMPASS)]
Round = Annotated[int, Between(1, 9999)]
Points = Annotated[int, Between(0, 9999)]
BoardId = Annotated[str, Refers("boards")]
DivisionId = Annotated[str, Refers("divisions")]

SIDES: tuple[Side, Side] = ("allies", "french")
HOME_ROW = {"allies": "s", "french": "n"}
_ALONG = {"west": 0, "centre": 1, "center": 1, "central": 1, "middle": 1, "east": 2}


def enemy_of(side: Side) -> Side:
    return "french" if side == "allies" else "allies"


@frozen
class Board(Record):
    """A table."""

    name: str | None = None
    round: Round = 1
    objectives: Mapping[str, Holder] = field(factory=dict)


@frozen
class Corps(Record):
    side: Side
    name: str | None = None
    table: BoardId | None = None
    reserve: bool = False


@frozen
class Entry(Record):
    """Where and when a division that is off the tables comes on."""

    table: BoardId
    round: Round
    sector: Sector | None = None
    flank: bool = False  # it marched from another table, not from the reserve


@frozen
class Division(Record):
    corps: Annotated[str, Refers("corps")]
    name: str | None = None
    arm: Literal["infantry", "cavalry"] = "infantry"
    morale: Annotated[int, Between(1, 999)] | None = None
    lost: Points = 0
    broken: bool = False
    table: BoardId | None = None  # else its corps'
    sector: Annotated[Place, Aliases(_COMPASS | {"center": "centre"})] | None = None
    orders: str | None = None
    release: Clock | None = None  # the hour for which this reserve division was named
    entry: Entry | None = None
    forced_march: bool = False

    def __attrs_post_init__(self) -> None:
        if self.morale is not None and self.lost > self.morale:
            raise ValueError(f"cannot have lost {self.lost} of {self.morale} morale points.")


@frozen
class MultitableGame:
    boards: Mapping[str, Board] = field(factory=dict)
    corps: Mapping[str, Corps] = field(factory=dict)
    divisions: Mapping[str, Division] = field(factory=dict)

    @property
    def west_to_east(self) -> list[str]:
        """The tables from west to east: by their ids if those say, or else as listed."""
        places = {key: _ALONG.get(slug(key), -1) for key in self.boards}
        return list(places) if -1 in places.values() else sorted(places, key=places.__getitem__)

    def name(self, key: str) -> str:
        return name_in(self.divisions, key)

    def side_of(self, key: str) -> Side:
        return self.corps[self.divisions[key].corps].side

    def of_side(self, side: Side) -> dict[str, Division]:
        return {
            key: division for key, division in self.divisions.items() if self.side_of(key) == side
        }

    def table_of(self, key: str) -> str | None:
        """Where it stands or waits; None while it marches between tables."""
        division = self.divisions[key]
        if division.entry and division.entry.flank:
            return None
        return division.table or self.corps[division.corps].table

    def in_reserve(self, key: str) -> bool:
        """Whether it belongs to the reserve corps and has yet to enter."""
        division = self.divisions[key]
        entered = division.release is not None and (not division.entry or division.entry.flank)
        return self.corps[division.corps].reserve and not entered

    def commanding_corps(self, key: str) -> str | None:
        """The corps whose headquarters is on the table that the division is on."""
        table, side = self.table_of(key), self.side_of(key)
        if self.in_reserve(key):
            return self.divisions[key].corps
        here = (
            k for k, c in self.corps.items() if (c.side, c.table, c.reserve) == (side, table, False)
        )
        return next(here, None) if table else None

    def due_on(self, table: str) -> list[str]:
        """The divisions that should have entered there by the table's present round."""
        return [
            key
            for key, division in self.divisions.items()
            if (entry := division.entry) and not division.broken
            if entry.table == table and entry.round <= self.boards[table].round
        ]

    def with_division(self, key: str, **fields: Any) -> Self:
        return evolve(self, divisions=with_fields(self.divisions, key, **fields))

    def with_board(self, key: str, **fields: Any) -> Self:
        return evolve(self, boards=with_fields(self.boards, key, **fields))


@frozen
class OneDivision:
    division: Annotated[DivisionId, "the division"]


def _check(game: MultitableGame) -> Iterator[Problem]:
    """Every rule here looks tables and corps up, so neither section may be left to the board."""
    for key, corps in game.corps.items():
        if slug(key) in SIDES:
            yield Problem(("corps", key), "this id is an army's.", at_key=True)
        if corps.table and corps.table not in game.boards:
            yield Problem(("corps", key, "table"), "is not in boards.")
    for key, division in game.divisions.items():
        if division.corps not in game.corps:
            yield Problem(("divisions", key, "corps"), "is not in corps.")
        if division.table and division.table not in game.boards:
            yield Problem(("divisions", key, "table"), "is not in boards.")
        if division.entry and division.entry.table not in game.boards:
            yield Problem(("divisions", key, "entry", "table"), "is not in boards.")
    seen = set()
    for table, board in game.boards.items():
        for key in board.objectives:
            if slug(key) in seen:
                path = ("boards", table, "objectives", key)
                yield Problem(path, "another table has an objective with this id.", at_key=True)
            seen.add(slug(key))


GAME_TYPE = GameType(MultitableGame, check=_check)
