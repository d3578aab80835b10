"""The 1806 game's part of the game file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from nap_cli.engine.play.progress import Progress
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.arrivals import Arrives, MapPiece, arrival_problems, with_arrivals
from nap_cli.games.common.coordinates import Coordinates
from nap_cli.games.common.graph import Borders, per_map, steady_borders
from nap_cli.games.common.sides import TwoSides, side_problems
from nap_cli.games.common.state_updates import name_in, names_in
from nap_cli.games.common.victory import Victory
from nap_cli.records.annotations import (
    LISTS_WORDS,
    VIEW_ONLY,
    Between,
    Count,
    OwnList,
    Record,
    Refers,
)
from nap_cli.records.load import Problem
from nap_cli.text.matching import find, slug

PARTS = ("france", "prussia")  # the printed sides, by which the rules' numbers go

Part = Annotated[str, OwnList("", PARTS)]
Nation = Annotated[str, OwnList("sides", PARTS)]
Stage = Literal["events", "retreat", "pursuit"]
AreaId = Annotated[str, Refers("areas")]
Points = Annotated[int, Between(0, 99)]
Bonus = Annotated[int, Between(-9, 9)]
Change = Annotated[int, Between(-99, 99)]


@frozen
class Area(Record):
    name: str | None = None
    woods: bool = False
    citadel: bool = False
    control: Nation | None = None
    victory: bool = False
    pursuit: bool = True
    deployment: Nation | None = None
    zone: str | None = None  # a stretch of country that the setup names, such as ilm-saale
    adjacent: tuple[AreaId, ...] | None = None
    coordinates: Coordinates = None


@frozen
class Piece(MapPiece):
    """A vedette, or an enemy block in a view, is no more than this."""

    nation: Nation
    name: str | None = None
    at_: AreaId | None = field(default=None, alias="at")
    spent: bool = False
    arrives: Arrives = field(default=None, kw_only=True)


@frozen
class Commander(Piece):
    bonus: Bonus = 0
    move_bonus: Bonus = 0


@frozen
class Corps(Piece):
    infantry: Points | None = None
    cavalry: Points | None = None
    fatigue: Points = 0
    bonus: Bonus = 0
    move_bonus: Bonus = 0

    @property
    def is_counted(self) -> bool:
        return self.infantry is not None or self.cavalry is not None

    @property
    def strength(self) -> int:
        return (self.infantry or 0) + (self.cavalry or 0)


@frozen
class Pile(Record):
    """A side's deck is whatever is in neither of these, so the file holds no future draw."""

    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()


@frozen
class Combat(Record):
    """A combat that has been declared and is not over."""

    area: AreaId
    attacker: Nation
    fighting: tuple[str, ...] = ()  # both sides' corps and commanders
    moving: bool = False
    stage: Stage = "events"
    chosen: tuple[Nation, ...] = ()  # who has had the chance of an event in this stage
    events: Mapping[Nation, Change] = field(factory=dict)  # combat cards added or taken
    loser: Nation | None = None
    retreat: Change = 0  # connections still owed
    route: tuple[AreaId, ...] = ()
    pursuit: Change = 0  # fatigue that events add to it


@frozen
class Rest(Record):
    """What a side has secretly settled for the coming recovery."""

    cards: Annotated[Mapping[str, str], "The card that each corps takes"] = field(factory=dict)
    cavalry: Annotated[tuple[str, ...], "Corps that lose cavalry if they waste away"] = ()


@frozen
class CorpsProgress(Progress):
    active: Annotated[Nation | None, "Whose operation it is; else the first side's"] = None
    passed: Annotated[tuple[Nation, ...], "Who is done for the turn"] = ()
    to_draw: Annotated[tuple[Nation, ...], "Who has yet to draw this turn's cards"] = ()
    resting: Annotated[Mapping[Nation, Rest], "Under fog"] = field(factory=dict)


@per_map
def _connections(areas: Mapping[str, Area] | None) -> Borders:
    return steady_borders(tuple((key, area.adjacent) for key, area in (areas or {}).items()))


@frozen
class CorpsGame(TwoSides):
    PIECES: ClassVar = ("commanders", "corps", "vedettes")

    sides: Annotated[
        tuple[Nation, ...], Between(2, 2), LISTS_WORDS, "The first takes France's part"
    ] = PARTS
    turn: Count = 1
    fog_of_war: bool = False
    view_of: Annotated[str, OwnList("sides", PARTS, (PUBLIC,))] | None = None
    deploying: tuple[Nation, ...] = ()
    rested: tuple[Nation, ...] = ()  # sides that have played their cards in this recovery
    victory_points: Mapping[Nation, Count] = field(factory=dict)
    areas: Mapping[str, Area] | None = None
    commanders: Mapping[str, Commander] = field(factory=dict)
    corps: Mapping[str, Corps] = field(factory=dict)
    vedettes: Mapping[str, Piece] = field(factory=dict)
    blocks: Annotated[Mapping[str, Piece], VIEW_ONLY] = field(factory=dict)
    block_numbers: Mapping[Nation, Mapping[str, tuple[Count, ...]]] = field(factory=dict)
    retreat_axes: Mapping[AreaId, Mapping[Nation, AreaId]] = field(factory=dict)
    cards: Mapping[Nation, Pile] = field(factory=dict)
    combat: Combat | None = None
    victory: Victory | None = None
    play: Annotated[CorpsProgress | None, "Kept by nap play"] = None

    @property
    def deciding(self) -> Nation:
        """In a led game: the side that is to deploy, to recover, or else to make an operation."""
        return (self.deploying or self.to_rest or (self.operating,))[0]

    @property
    def operating(self) -> Nation:
        return (self.play and self.play.active) or self.sides[0]

    @property
    def is_recovery_due(self) -> bool:
        return bool(self.rested or (self.play and len(set(self.play.passed)) == len(self.sides)))

    @property
    def to_rest(self) -> tuple[Nation, ...]:
        """Who has yet to settle its recovery under fog: each side that shows a spent block."""
        if not (self.play and self.fog_of_war and self.is_recovery_due):
            return ()
        blocks = (*self.pieces.values(), *self.blocks.values())
        spent = {one.nation for one in blocks if one.spent and one.at}
        done = *self.rested, *self.play.resting
        return tuple(side for side in self.sides if side in spent and side not in done)

    @property
    def pieces(self) -> dict[str, Piece]:
        return {**self.commanders, **self.corps, **self.vedettes}

    @property
    def connections(self) -> Borders:
        return _connections(self.areas)

    def part_of(self, side: Nation) -> Part:
        return PARTS[self.sides.index(side)]

    def ways(self, area: str) -> tuple[str, ...] | None:
        """Its neighbours; None if the game does not say. `adjacent: []` means that it has none."""
        described = (self.areas or {}).get(area)
        return self.connections.get(area) or (described.adjacent if described else None)

    def area_named(self, word: str) -> str:
        """With no list of areas any word is one, spelt as the game already spells it."""
        if self.areas:
            return word if word in self.areas else find(word, self.places(), "this game's areas")
        axes = (to for here in self.retreat_axes.values() for to in here.values())
        return next((key for key in (*self.places(), *axes) if slug(key) == slug(word)), slug(word))

    def place(self, area: str) -> str:
        return name_in(self.areas, area)

    def name(self, piece: str) -> str:
        return name_in(self.pieces, piece)

    def places(self) -> dict[str, str]:
        if self.areas:
            return names_in(self.areas)
        used = sorted({p.at for p in (*self.pieces.values(), *self.blocks.values()) if p.at})
        return {key: self.place(key) for key in used}

    def names(self, nation: Nation | None = None) -> dict[str, str]:
        pieces = self.pieces
        return {k: name_in(pieces, k) for k, p in pieces.items() if nation in (None, p.nation)}

    def is_contested(self, area: str) -> bool:
        return all(standing(self.corps, area, nation) for nation in self.sides)


def standing(section: Mapping[str, Piece], area: str, nation: Nation) -> list[str]:
    return [key for key, piece in section.items() if piece.at == area and piece.nation == nation]


def _check(game: CorpsGame) -> Iterator[Problem]:
    yield from side_problems(game.sides)
    yield from arrival_problems(game)
    seen: dict[str, str] = {}
    for section in game.PIECES:
        for key in getattr(game, section):
            if (other := seen.setdefault(slug(key), section)) != section:
                yield Problem((section, key), f"this id is in {other} too.", at_key=True)
    if game.blocks and not game.view_of:
        yield Problem(("blocks",), "belongs only in a file that nap view wrote.", at_key=True)
    if game.combat and game.combat.stage != "events" and not game.combat.loser:
        yield Problem(("combat",), "loser is missing, though the cards have been drawn.")


GAME_TYPE = GameType(CorpsGame, check=_check, with_rules=lambda game, *_: with_arrivals(game))
