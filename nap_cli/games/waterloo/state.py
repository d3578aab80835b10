"""The 1815 game's part of the game file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple

from attrs import evolve, field, frozen

from nap_cli.engine.play.progress import Progress
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.arrivals import Arrives, MapPiece, arrival_problems, with_arrivals
from nap_cli.games.common.coordinates import Coordinates
from nap_cli.games.common.graph import Borders, borders, per_map
from nap_cli.games.common.sides import TwoSides, side_problems
from nap_cli.games.common.state_updates import name_in, names_in
from nap_cli.games.common.victory import Victory
from nap_cli.records.annotations import (
    LISTS_WORDS,
    UNSAVED,
    Aliases,
    Between,
    Count,
    OwnList,
    Record,
    Refers,
)
from nap_cli.records.load import Problem
from nap_cli.text.english import titled
from nap_cli.text.matching import slug

PARTS = ("france", "allies")  # the printed sides
PRINTED_ARMIES = {"french": 0, "anglo-allied": 1, "prussian": 1}  # with the side of each

Army = Annotated[
    str, OwnList("armies", (*PRINTED_ARMIES,)), Aliases({"france": "french", "prussia": "prussian"})
]
Side = Annotated[str, OwnList("sides", PARTS), Aliases({"french": "france", "allied": "allies"})]
LocationId = Annotated[str, Refers("locations")]
Cohesion = Annotated[int, Between(1, 99)]
Points = Annotated[int, Between(0, 99)]
Rating = Annotated[int, Between(0, 9)]


_SIDE_NAMES = {"france": "the French side", "allies": "the Allied side"}


def side_name(side: Side) -> str:
    """The side within a sentence."""
    return _SIDE_NAMES.get(side) or titled(side)


@frozen
class OwnArmy(Record):
    side: Side


@frozen
class Location(Record):
    name: str | None = None
    adjacent: Annotated[tuple[LocationId, ...] | None, "Name a way at one end or at both"] = None
    across_river: Annotated[tuple[LocationId, ...], "Adjacent too, but over a river"] = ()
    coordinates: Coordinates = None


@frozen
class Commander(MapPiece):
    army: Army
    name: str | None = None
    at_: LocationId | None = field(default=None, alias="at")
    tactical: Rating | None = None
    moves: Annotated[Points, "Made in this turn"] = 0
    from_: Annotated[LocationId | None, "Where he has just come from"] = None
    arrives: Arrives = None
    side: Annotated[str, UNSAVED] = ""


@frozen
class Corps(MapPiece):
    army: Army
    name: str | None = None
    leader: str | None = None
    at_: LocationId | None = field(default=None, alias="at")
    cavalry: bool = False
    tactical: Rating | None = None
    cards: Rating | None = None
    reduced_cards: Annotated[Rating | None, "Its cards at or below the mark"] = None
    track: Annotated[Cohesion | None, "Its cohesion when full"] = None
    mark: Annotated[Points | None, "Else half the track, rounded down"] = None
    cohesion: Annotated[Cohesion | None, "Else full"] = None
    moves: Annotated[Points, "Made in this turn"] = 0
    from_: Annotated[LocationId | None, "Where it has just come from"] = None
    tried_reinforcing: bool = False
    arrives: Arrives = None
    side: Annotated[str, UNSAVED] = ""

    @property
    def halfway(self) -> int:
        return (self.track or 0) // 2 if self.mark is None else self.mark


@frozen
class WaterlooProgress(Progress):
    attack: Annotated[LocationId | None, "Declared, while the defender calls for help"] = None


@per_map
def _ways(locations: Mapping[str, Location] | None) -> Borders:
    known = locations or {}
    found = borders({k: (*(one.adjacent or ()), *one.across_river) for k, one in known.items()})
    return {k: near for k, near in found.items() if near or known[k].adjacent is not None}


@per_map
def _rivers(locations: Mapping[str, Location] | None) -> Borders:
    return borders({key: one.across_river for key, one in (locations or {}).items()})


class Presence(NamedTuple):
    """Where the corps are."""

    troops: Mapping[Side, frozenset[str | None]]  # with None for any that are off the map
    held: Mapping[Side, frozenset[str]]
    contested: frozenset[str]


_NOWHERE = frozenset[str]()


@per_map
def presence(corps: Mapping[str, Corps]) -> Presence:
    places: dict[Side, list[Any]] = defaultdict(list)
    for one in corps.values():
        places[one.side].append(one.at)
    troops, held = {}, {}
    for side in places:
        troops[side] = at = frozenset(places[side])
        held[side] = at - {None} if None in at else at
    return Presence(
        troops, held, frozenset.intersection(*held.values()) if len(held) > 1 else _NOWHERE
    )


@frozen
class WaterlooGame(TwoSides):
    PIECES: ClassVar = ("commanders", "corps")

    sides: Annotated[tuple[Side, ...], Between(2, 2), LISTS_WORDS, "The first moves first"] = PARTS
    armies: Annotated[Mapping[Army, OwnArmy], LISTS_WORDS, "In place of the printed three"] = field(
        factory=dict
    )
    turn: Count = 1
    active: Annotated[Side | None, "Who is moving; without it nap enforces no order"] = None
    hidden_tracks: Annotated[bool, "Each side's cohesion is hidden from the other"] = False
    view_of: Annotated[
        Annotated[str, OwnList("sides", PARTS, (PUBLIC,))] | None,
        "Set by nap view: the other side's cohesion is left out",
    ] = None
    locations: Mapping[str, Location] | None = None
    commanders: Mapping[str, Commander] = field(factory=dict)
    corps: Mapping[str, Corps] = field(factory=dict)
    fought: Annotated[tuple[LocationId, ...], "Where the moving side has had its combat"] = ()
    victory: Victory | None = None
    play: Annotated[WaterlooProgress | None, "Kept by nap play"] = None

    @property
    def pieces(self) -> dict[str, Commander | Corps]:
        return {**self.commanders, **self.corps}

    @property
    def deciding(self) -> Side:
        """In a led game: the moving side, or the defender of an attack that has been declared."""
        moving = self.active or self.sides[0]
        return self.enemy_of(moving) if self.play and self.play.attack else moving

    def ways(self) -> Borders:
        """Only the locations that have a known neighbour, so that the others count as unmapped."""
        return _ways(self.locations)

    def rivers(self) -> Borders:
        return _rivers(self.locations)

    def corps_at(self, place: str, side: Side) -> dict[str, Corps]:
        return {k: c for k, c in self.corps.items() if c.at == place and c.side == side}

    def commanders_at(self, place: str, side: Side) -> dict[str, Commander]:
        everyone = self.commanders.items()
        return {k: c for k, c in everyone if c.at == place and c.side == side}

    def held_by(self, side: Side) -> frozenset[str]:
        """The locations with its corps in them. Commanders hold nothing."""
        return presence(self.corps).held.get(side, _NOWHERE)

    def contested(self) -> frozenset[str]:
        """The locations with corps of both sides."""
        return presence(self.corps).contested

    def cards_of(self, corps: Corps) -> int | None:
        """The cards that a corps brings now: its full ones, unless it is known to be reduced."""
        reduced = is_reduced(self.cohesion_of(corps), corps.halfway)
        return corps.reduced_cards if reduced else corps.cards

    def is_hidden(self, corps: Corps) -> bool:
        return self.view_of not in (None, corps.side)

    def cohesion_of(self, corps: Corps) -> int | None:
        """None if it is hidden, or if the players keep it on their own sheets."""
        return None if self.view_of and self.is_hidden(corps) else corps.cohesion or corps.track


def is_reduced(cohesion: int | None, mark: int) -> bool:
    """Whether a corps is known to be at or below its mark, and so brings its reduced cards."""
    return cohesion is not None and 0 < cohesion <= mark


def places(game: WaterlooGame) -> dict[str, str]:
    """The name of each location: those on the map, or with no map, those in use."""
    if game.locations:
        return names_in(game.locations)
    used = [piece.at for piece in game.pieces.values() if piece.at]
    return {key: name_in(None, key) for key in used}


def _problems(game: WaterlooGame) -> Iterator[Problem]:
    yield from side_problems(game.sides)
    yield from arrival_problems(game)
    commanders = {slug(key) for key in game.commanders}
    for key, corps in game.corps.items():
        if slug(key) in commanders:
            yield Problem(("corps", key), "a commander has this id too. Rename one.", at_key=True)
        for part, value in ("cohesion", corps.cohesion), ("mark", corps.mark):
            if corps.track and (value or 0) > corps.track:
                yield Problem(("corps", key, part), f"is above its track of {corps.track}.")
        if corps.cards is not None and (corps.reduced_cards or 0) > corps.cards:
            yield Problem(("corps", key, "reduced_cards"), f"is above its {corps.cards} cards.")


def _as_loaded(game: WaterlooGame, *_: object) -> WaterlooGame:
    """With each piece on its army's side, and on the map if it is due."""
    sides = {army: game.sides[part] for army, part in PRINTED_ARMIES.items()}
    sides |= {army: own.side for army, own in game.armies.items()}
    commanders = {key: evolve(one, side=sides[one.army]) for key, one in game.commanders.items()}
    corps = {key: evolve(one, side=sides[one.army]) for key, one in game.corps.items()}
    return with_arrivals(evolve(game, commanders=commanders, corps=corps))


GAME_TYPE = GameType(WaterlooGame, frozenset({"ghent"}), _problems, _as_loaded)
