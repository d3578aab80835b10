"""The brigades and the ground of a game about terrain and formations."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, cast, get_args

from attrs import evolve, field, frozen

from nap_cli.engine.ruleset import GameType
from nap_cli.games.brigade.routes import without_filler_words
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.state_updates import with_fields
from nap_cli.games.common.unit_descriptions import described
from nap_cli.records.annotations import Aliases, Between, Record, Refers
from nap_cli.records.load import KeyPath, Problem
from nap_cli.text.english import quoted, titled
from nap_cli.text.matching import slug, suggestion

Troops = Literal[
    "infantry",
    "cavalry",
    "cossacks",
    "mounted-skirmishers",
    "artillery",
    "battalion-gun",
    "skirmishers",
    "general",
]
Formation = Literal["line", "column", "square", "open-order", "limbered"]
Morale = Literal["steady", "retreating", "routing"]
Ranks = Annotated[int, Between(1, 12)]
Year = Annotated[int, Between(1700, 1900)]
GroundClass = Literal["open", "rough", "built-up", "steep", "obstacle", "difficult"]

_EXAMPLES: dict[GroundClass, str] = {
    "open": "field fields road gentle-hill brook shallow-brook hedge low-hedge",
    "rough": "wood woods light-woods grove orchard river small-river deep-stream high-hill",
    "built-up": "farm village town",
    "steep": "steep-hill steep-slope",
    "obstacle": "fence wall stream",
}
FEATURES = {word: ground for ground, words in _EXAMPLES.items() for word in words.split()}
Ground = Annotated[GroundClass, Aliases(FEATURES)]

ROUGH = ("rough", "built-up", "steep")
FOOT = ("infantry", "skirmishers")
HORSE = ("cavalry", "cossacks", "mounted-skirmishers")


def ground_called(word: str, pieces: Mapping[str, GroundClass]) -> tuple[str, GroundClass]:
    """A terrain piece of the game, a kind of feature or a class of ground: its id and class."""
    known = {**{name: name for name in get_args(GroundClass)}, **FEATURES, **pieces}
    spellings = {without_filler_words(name): name for name in pieces} | {
        slug(name): name for name in known
    }
    key = spellings.get(slug(word))
    if key is None:
        raise ValueError(f"{quoted(word)} is no ground that nap knows.{suggestion(word, known)}")
    return key, cast(GroundClass, known[key])


@frozen
class Unit(Record):
    troops: Troops = "infantry"
    formation: Formation = "line"
    name: str | None = None
    morale: Morale = "steady"
    ranks: Ranks = 2
    rate: Distance | None = None
    in_: str | None = None  # a terrain piece or a class of ground
    road: bool = False
    recruits: bool = False
    on_the_move: bool = False  # still marching up to its brigade
    unformed: bool = False
    failed_line: bool = False  # recruits who are unformed until the turn ends
    test_due: bool = False

    @classmethod
    def expand(cls, text: str) -> dict[str, object]:
        vocabulary = {
            "troops": get_args(Troops),
            "formation": get_args(Formation),
            "morale": get_args(Morale),
            "recruits": ("recruits",),
            "unformed": ("unformed",),
        }
        words = described(text, vocabulary)
        return {quality: word == quality or word for quality, word in words.items()}


@frozen
class Brigade(Record):
    nation: str | None = None
    name: str | None = None
    excellent_chief: bool = False
    excellent_brigadier: bool = False
    units: Mapping[str, Unit] = field(factory=dict)


class Member(NamedTuple):
    key: str
    brigade: str
    unit: Unit

    @property
    def name(self) -> str:
        return self.unit.name or titled(self.key)

    @property
    def path(self) -> KeyPath:
        return ("brigades", self.brigade, "units", self.key)


@frozen
class BrigadeGame:
    year: Year | None = None
    turn: Annotated[int, Between(1, 999)] = 1
    terrain: Mapping[str, Ground] = field(factory=dict)
    brigades: Mapping[str, Brigade] = field(factory=dict)

    def members(self) -> Iterator[Member]:
        for owner, brigade in self.brigades.items():
            yield from (Member(key, owner, unit) for key, unit in brigade.units.items())

    def __getitem__(self, key: str) -> Member:
        return {member.key: member for member in self.members()}[key]

    def ground_under(self, unit: Unit) -> GroundClass:
        """Whatever nobody has classed is open."""
        return ground_called(unit.in_, self.terrain)[1] if unit.in_ else "open"

    def effective_ground(self, unit: Unit) -> GroundClass:
        """The ground that counts, since a unit on a road is in the open."""
        return "open" if unit.road else self.ground_under(unit)

    def is_unformed_by_ground(self, unit: Unit) -> bool:
        """Whether it is cavalry that the ground keeps unformed."""
        return unit.troops == "cavalry" and self.effective_ground(unit) in ROUGH

    def is_unformed(self, unit: Unit) -> bool:
        return unit.unformed or unit.failed_line or self.is_unformed_by_ground(unit)

    def with_unit(self, key: str, **fields: Any) -> Self:
        owner = self[key].brigade
        units = with_fields(self.brigades[owner].units, key, **fields)
        return evolve(self, brigades=with_fields(self.brigades, owner, units=units))


UnitId = Annotated[str, Refers(among=lambda game: {m.key: m.name for m in game.members()})]


@frozen
class OneUnit:
    unit: Annotated[UnitId, "the unit"]


def _check(game: BrigadeGame) -> Iterator[Problem]:
    for piece, ground in game.terrain.items():
        if slug(piece) in get_args(GroundClass) and slug(piece) != ground:
            yield Problem(("terrain", piece), "this id is a class of ground.", at_key=True)
    seen = set()
    for member in game.members():
        if slug(member.key) in seen:
            yield Problem(member.path, "a unit of another brigade has this id.", at_key=True)
        seen.add(slug(member.key))
        try:
            game.ground_under(member.unit)
        except ValueError as fault:
            yield Problem((*member.path, "in"), str(fault))


GAME_TYPE = GameType(BrigadeGame, check=_check)
