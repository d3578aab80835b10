"""The 1796 game's part of the game file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from nap_cli.engine.play.progress import Progress
from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.arrivals import Arrives, MapPiece, arrival_problems, with_arrivals
from nap_cli.games.common.coordinates import Coordinates
from nap_cli.games.common.graph import Borders, borders, per_map
from nap_cli.games.common.sides import TwoSides, side_problems
from nap_cli.games.common.state_updates import name_in, names_in
from nap_cli.games.common.victory import Victory
from nap_cli.records.annotations import (
    LISTS_WORDS,
    Aliases,
    Between,
    Count,
    OwnList,
    Record,
    Refers,
)
from nap_cli.records.load import Problem
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

PARTS = ("france", "austria")  # the printed sides, by which the rules' numbers go

_ADJECTIVES = Aliases({"french": "france", "austrian": "austria"})
Part = Annotated[str, OwnList("", PARTS), _ADJECTIVES]
Nation = Annotated[str, OwnList("sides", PARTS), _ADJECTIVES]
Phase = Literal["command", "movement", "combat", "rally"]
AreaId = Annotated[str, Refers("areas")]
Points = Annotated[int, Between(0, 99)]
Rating = Annotated[int, Between(0, 9)]
Rank = Annotated[int, Between(1, 9)]

ARMY_RANK = 1


@frozen
class Area(Record):
    name: str | None = None
    roads: Annotated[tuple[AreaId, ...] | None, "Name a road at one end or at both"] = None
    destroyed_bridges: Annotated[tuple[AreaId, ...], "Roads whose bridge is down"] = ()
    terrain: Annotated[str | None, "A key of italy.terrain's modifiers"] = None
    supply: Annotated[Nation | None, "Whose supply area it is"] = None
    besieged: Annotated[bool | None, "Mantua only; else, while French units are there"] = None
    coordinates: Coordinates = None


@frozen
class Leader(MapPiece):
    nation: Nation
    name: str | None = None
    at_: AreaId | None = field(default=None, alias="at")
    rank: Annotated[Rank, "1 leads the army"] = 2
    formation: Annotated[str | None, "The formation he leads; else the one of his id"] = None
    strategic: Rating | None = None
    radius: Rating | None = None
    tactical: Rating | None = None
    from_: Annotated[AreaId | None, "Where he came from, if he has just moved"] = None
    tried_guns: Annotated[bool, "He has tried to march to the guns in this phase"] = False
    arrives: Arrives = None


@frozen
class Unit(MapPiece):
    nation: Nation
    name: str | None = None
    at_: AreaId | None = field(default=None, alias="at")
    formation: str | None = None
    infantry: Points | None = None
    cavalry: Points | None = None
    artillery: Points | None = None
    garrison: bool = False
    hits: Annotated[Points, "Cohesion hits"] = 0
    out_of_command: bool = False
    from_: Annotated[AreaId | None, "Where it came from, if it has just moved"] = None
    tried_guns: Annotated[bool, "It has tried to march to the guns in this phase"] = False
    tried_rally: Annotated[bool, "It has tried to rally in this turn"] = False
    arrives: Arrives = None

    @property
    def strength(self) -> int:
        return (self.infantry or 0) + (self.cavalry or 0) + (self.artillery or 0)


@frozen
class Combat(Record):
    """A combat that has begun and is not yet over."""

    attacker: Nation
    bombardment: Annotated[Mapping[Nation, Points] | None, "Hits that the guns inflicted"] = None
    loser: Nation | None = None
    retreated: Annotated[tuple[str, ...], "The loser's units, while they can be pursued"] = ()


@frozen
class ItalyProgress(Progress):
    attack: Annotated[AreaId | None, "Declared, while the defender marches to the guns"] = None
    at_risk: Annotated[tuple[str, ...], "A beaten side's leaders, who are still to roll"] = ()
    rallying: Annotated[Nation | None, "The side that has ordered all its units to rally"] = None
    rallied: Annotated[bool, "The side without the initiative has finished rallying"] = False


@per_map
def _roads(section: Mapping[str, Area] | None) -> Borders:
    areas = section or {}
    found = borders({k: (*(a.roads or ()), *a.destroyed_bridges) for k, a in areas.items()})
    return {k: near for k, near in found.items() if near or areas[k].roads is not None}


@frozen
class ItalyGame(TwoSides):
    PIECES: ClassVar = ("leaders", "units")

    sides: Annotated[
        tuple[Nation, ...], Between(2, 2), LISTS_WORDS, "The first takes France's part"
    ] = PARTS
    turn: Count = 1
    initiative: Nation | None = None
    phase: Annotated[Phase | None, "Leave it out, and nap enforces no order of play"] = None
    active: Annotated[Nation | None, "The side that is moving and attacking"] = None
    areas: Mapping[str, Area] | None = None
    leaders: Mapping[str, Leader] = field(factory=dict)
    units: Mapping[str, Unit] = field(factory=dict)
    combats: Annotated[Mapping[AreaId, Combat], "By area"] = field(factory=dict)
    victory: Victory | None = None
    play: Annotated[ItalyProgress | None, "Kept by nap play"] = None

    @property
    def pieces(self) -> dict[str, Leader | Unit]:
        return {**self.leaders, **self.units}

    @property
    def moving_side(self) -> Nation | None:
        return self.active or (self.initiative if self.phase else None)

    def roads(self) -> Borders:
        """Each area's neighbours. An area with no known road is left out, as unmapped."""
        return _roads(self.areas)

    def area(self, key: str) -> Area:
        return (self.areas or {}).get(key) or Area()

    def units_at(self, area: str | None, nation: Nation) -> dict[str, Unit]:
        return {k: u for k, u in self.units.items() if area and u.at == area and u.nation == nation}

    def leaders_at(self, area: str | None, nation: Nation) -> dict[str, Leader]:
        leaders = self.leaders.items()
        return {k: one for k, one in leaders if area and (one.at, one.nation) == (area, nation)}

    def held_by(self, nation: Nation) -> set[str]:
        """The areas that have the nation's units in them. Leaders hold nothing."""
        return {unit.at for unit in self.units.values() if unit.at and unit.nation == nation}

    def may_command(self, key: str, unit: Unit) -> bool:
        """Whether this leader leads the unit's army or its formation."""
        leader = self.leaders[key]
        own = slug(leader.formation or key) == slug(unit.formation or "")
        return leader.nation == unit.nation and (leader.rank == ARMY_RANK or own)


def places(game: ItalyGame) -> dict[str, str]:
    """The name of each area, by id. With no map, of those that pieces are in."""
    if game.areas:
        return names_in(game.areas)
    used = [piece.at for piece in game.pieces.values() if piece.at]
    return {key: name_in(game.areas, key) for key in [*used, *game.combats]}


def _problems(game: ItalyGame) -> Iterator[Problem]:
    yield from side_problems(game.sides)
    yield from arrival_problems(game)
    leaders = {slug(key) for key in game.leaders}
    for key in game.units:
        if slug(key) in leaders:
            yield Problem(("units", key), "a leader has this id too. Rename one.", at_key=True)
    if game.phase and not game.initiative:
        fault = f"the order of play needs initiative: {listed(game.sides, 'or')}."
        yield Problem(("phase",), fault)


GAME_TYPE = GameType(
    ItalyGame,
    frozenset({"mantua"}),
    _problems,
    lambda game, *_: with_arrivals(game),
)
