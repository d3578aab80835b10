"""The rosters and the sequence of a game measured in base widths."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from attrs import evolve, field, frozen

from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.distance import Point
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.games.common.unit_descriptions import described
from nap_cli.records.annotations import Between, Record, Refers
from nap_cli.records.load import KeyPath, Problem
from nap_cli.text.english import quoted, titled
from nap_cli.text.matching import slug, suggestion

Discipline = Literal["experienced", "amateur", "irregular"]
Formation = Literal["line", "column", "square", "open-order", "limbered"]
Phase = Literal["reaction", "combat", "activation", "status"]
Tactics = Literal["poor", "average", "good"]
Bases = Annotated[int, Between(1, 12)]
Disruption = Annotated[int, Between(0, 12)]
Facing = Annotated[Fraction, Between(-360, 360)]
Turn = Annotated[int, Between(1, 999)]
Vigour = Annotated[int, Between(-1, 1)]
ArmyId = Annotated[str, Refers("armies")]

ESPRITS = ("shaky", "reliable", "valiant")  # from worst to best
PHASES: tuple[Phase, ...] = get_args(Phase)
_TRAITS = ("guard", "shock", "pursuit", "lancers")
_VOCABULARY = {
    "esprit": ESPRITS,
    "discipline": get_args(Discipline),
    "size": ("small", "large"),
    "arm": ("infantry", "cavalry", "artillery"),
    **{trait: (trait,) for trait in _TRAITS},
}


class Description(NamedTuple):
    arm: str = "infantry"
    esprit: str | None = "reliable"
    discipline: Discipline = "experienced"
    size: str = "small"
    traits: tuple[str, ...] = ()

    @classmethod
    def parse(cls, value: object) -> Self:
        if not isinstance(value, str):
            raise ValueError(f"must be words such as valiant guard infantry, not {quoted(value)}.")
        words: dict[str, Any] = described(value, _VOCABULARY)
        traits = tuple(words.pop(trait) for trait in _TRAITS if trait in words)
        mounted = [trait for trait in traits if trait != "guard"]
        arm = words.setdefault("arm", "cavalry" if mounted else "infantry")
        if mounted and arm != "cavalry":
            raise ValueError(f"{mounted[0]} is a trait of cavalry, not of {arm}.")
        if arm == "artillery":
            if "esprit" in words or words.get("discipline", "experienced") != "experienced":
                raise ValueError("artillery has no esprit and is always experienced.")
            words["esprit"] = None
        return cls(traits=traits, **words)

    def plain(self) -> str:
        size = self.size if self.size == "large" else None
        arm = None if "lancers" in self.traits else self.arm
        return " ".join(filter(None, (size, self.esprit, self.discipline, *self.traits, arm)))

    def why_not_in(self, formation: Formation) -> str | None:
        """Why it cannot stand in that formation."""
        if self.discipline == "irregular" and formation != "open-order":
            return "Irregulars fight only in open order"
        if self.arm == "artillery" and formation not in ("line", "limbered"):
            return "Artillery is either in line or limbered"
        if self.arm != "artillery" and formation == "limbered":
            return "Only artillery limbers"
        return "Cavalry forms no square" if (self.arm, formation) == ("cavalry", "square") else None


@frozen
class Unit(Record):
    is_: Description = Description()
    name: str | None = None
    bases: Bases | None = None  # else by its size
    formation: Formation | None = None
    at: Point | None = None  # the middle of its front edge
    facing: Facing | None = None
    frontage: Bases | None = None  # else by its formation
    disruption: Disruption = 0
    smoke: bool = False
    charging: str | None = None
    arrives: Turn | None = None
    broken: bool = False

    @classmethod
    def expand(cls, text: str) -> dict[str, str]:
        return {"is": text}

    def __attrs_post_init__(self) -> None:
        if reason := self.is_.why_not_in(self.formation_now):
            raise ValueError(f"{reason}.")
        if self.disruption and self.is_.arm == "artillery":
            raise ValueError("artillery takes no disruption: it is whole or broken.")

    @property
    def formation_now(self) -> Formation:
        return self.formation or ("open-order" if self.is_.discipline == "irregular" else "line")

    @property
    def on_table(self) -> bool:
        return not self.broken and self.arrives is None


@frozen
class Brigade(Record):
    """A subcommander and his units."""

    name: str | None = None
    vigour: Vigour = 0
    tactics: Tactics = "average"
    at: Point | None = None
    units: Mapping[str, Unit] = field(factory=dict)


@frozen
class Army(Record):
    name: str | None = None
    commander: str | None = None
    at: Point | None = None  # the commander
    brigades: Mapping[str, Brigade] = field(factory=dict)
    units: Mapping[str, Unit] = field(factory=dict)  # the independent ones
    broken: bool = False


@frozen
class Sequence(Record):
    """Whose phase it is, and who has acted in it, in order."""

    turn: Turn
    side: ArmyId
    phase: Phase
    fired: tuple[str, ...] = ()
    reacted: tuple[str, ...] = ()
    attacked: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    halted: tuple[str, ...] = ()  # by a failed test
    recovered: tuple[str, ...] = ()
    over: bool = False


class RosterEntry(NamedTuple):
    """A unit and its place in the roster."""

    key: str
    army: str
    brigade: str | None
    unit: Unit

    @property
    def name(self) -> str:
        return self.unit.name or titled(self.key)

    @property
    def path(self) -> KeyPath:
        within = ("brigades", self.brigade) if self.brigade else ()
        return ("armies", self.army, *within, "units", self.key)


@frozen
class BattalionGame:
    armies: Annotated[Mapping[str, Army], Between(0, 2)] = field(factory=dict)
    sequence: Sequence | None = None

    def roster(self) -> Iterator[RosterEntry]:
        for side, army in self.armies.items():
            for leader, brigade in army.brigades.items():
                yield from (
                    RosterEntry(key, side, leader, unit) for key, unit in brigade.units.items()
                )
            yield from (RosterEntry(key, side, None, unit) for key, unit in army.units.items())

    def find(self, key: str) -> RosterEntry | None:
        return next((entry for entry in self.roster() if slug(entry.key) == slug(key)), None)

    def __getitem__(self, key: str) -> RosterEntry:
        if entry := self.find(key):
            return entry
        raise KeyError(key)

    def brigade_of(self, entry: RosterEntry) -> Brigade | None:
        return self.armies[entry.army].brigades[entry.brigade] if entry.brigade else None

    def enemies_of(self, entry: RosterEntry) -> list[RosterEntry]:
        return [
            other for other in self.roster() if other.army != entry.army and other.unit.on_table
        ]

    def chargers_of(self, entry: RosterEntry) -> list[RosterEntry]:
        target = slug(entry.key)
        return [e for e in self.enemies_of(entry) if slug(e.unit.charging or "") == target]

    @property
    def is_over(self) -> bool:
        ended = self.sequence is not None and self.sequence.over
        return ended or any(army.broken for army in self.armies.values())

    def with_army(self, side: str, **fields: Any) -> Self:
        return evolve(self, armies=with_fields(self.armies, side, **fields))

    def with_brigade(self, side: str, leader: str, **fields: Any) -> Self:
        brigades = with_fields(self.armies[side].brigades, leader, **fields)
        return self.with_army(side, brigades=brigades)

    def with_unit(self, key: str, **fields: Any) -> Self:
        entry = self[key]
        holder = self.brigade_of(entry) or self.armies[entry.army]
        units = with_fields(holder.units, entry.key, **fields)
        if entry.brigade:
            return self.with_brigade(entry.army, entry.brigade, units=units)
        return self.with_army(entry.army, units=units)

    def with_action_noted(self, done_list: str, key: str) -> Self:
        """Notes it in one of the sequence's lists, if the players keep the sequence."""
        if self.sequence is None or key in (done := getattr(self.sequence, done_list)):
            return self
        noted: dict[str, Any] = {done_list: (*done, key)}
        return evolve(self, sequence=evolve(self.sequence, **noted))


def unit_names(game: BattalionGame) -> dict[str, str]:
    return {entry.key: entry.name for entry in game.roster()}


def piece_names(game: BattalionGame) -> dict[str, str]:
    """Units and officers. A subcommander goes by his brigade's id, a commander by his army's."""
    names = unit_names(game)
    for side, army in game.armies.items():
        names |= {leader: name_in(army.brigades, leader) for leader in army.brigades}
        names[side] = army.commander or f"The commander of {name_in(game.armies, side)}"
    return names


UnitId = Annotated[str, Refers(among=unit_names)]


def _check(game: BattalionGame) -> Iterator[Problem]:
    paths: list[KeyPath] = [("armies", side) for side in game.armies]
    for side, army in game.armies.items():
        paths += [("armies", side, "brigades", leader) for leader in army.brigades]
    seen = set()
    for path in (*paths, *(entry.path for entry in game.roster())):
        if (key := slug(str(path[-1]))) in seen:
            yield Problem(path, "another army, brigade or unit has this id.", at_key=True)
        seen.add(key)
    for entry in game.roster():
        if (target := entry.unit.charging) and not game.find(target):
            hint = suggestion(target, unit_names(game))
            yield Problem((*entry.path, "charging"), f"{quoted(target)} is no unit.{hint}")


GAME_TYPE = GameType(BattalionGame, check=_check)
