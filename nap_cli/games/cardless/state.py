"""The cardless game's part of the game file."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from nap_cli.engine.play.progress import Progress
from nap_cli.engine.ruleset import GameType
from nap_cli.games.common.arrivals import Arrives, MapPiece, with_arrivals
from nap_cli.games.common.coordinates import Coordinates
from nap_cli.games.common.graph import Borders, borders, per_map
from nap_cli.games.common.victory import Victory
from nap_cli.records.annotations import Between, Count, Record, Refers
from nap_cli.records.load import Problem

Unit = Literal[
    "infantry", "cavalry", "artillery", "special-infantry", "special-cavalry", "special-artillery"
]
Units = Annotated[tuple[Unit, ...], Between(0, 200)]
Phase = Literal["auction", "spring", "summer", "autumn", "winter"]
Purse = Annotated[int, Between(0, 9999)]
PowerId = Annotated[str, Refers("powers")]
ProvinceId = Annotated[str, Refers("provinces")]
ArmyId = Annotated[str, Refers("armies")]


@frozen
class Power(Record):
    name: str | None = None
    sols: Purse | None = None
    politics: Purse | None = None
    barracks: Units | None = None
    allies: tuple[PowerId, ...] = ()


@frozen
class Province(Record):
    """A land province or a sea."""

    name: str | None = None
    sea: bool = False
    garrison: PowerId | None = None
    adjacent: tuple[ProvinceId, ...] | None = None
    coordinates: Coordinates = None


@frozen
class Army(MapPiece):
    power: PowerId
    at_: ProvinceId = field(alias="at")
    name: str | None = None
    commander: str | None = None
    units: Units | None = None
    spent: bool = False
    arrives: Annotated[Arrives, "The year in which it comes on to the map"] = None


@frozen
class Fleet(MapPiece):
    power: PowerId
    at_: ProvinceId = field(alias="at")
    name: str | None = None
    spent: bool = False
    arrives: Annotated[Arrives, "The year in which it comes on to the map"] = None


@frozen
class Declaration(Record):
    attacker: PowerId
    defender: PowerId


@frozen
class CardlessProgress(Progress):
    first_year: Annotated[int, "The year in which play began"] = 1
    lost: Annotated[Mapping[str, int], "The losses that each power has taken"] = field(factory=dict)
    helps: Annotated[
        Mapping[str, Literal["attacker", "defender", "nobody"]],
        "What each third power does in the next battle",
    ] = field(factory=dict)
    withdrawing: Annotated[tuple[str, ...], "The pieces that have just left a battle"] = ()


@per_map
def _borders(provinces: Mapping[str, Province]) -> Borders:
    return borders({key: province.adjacent for key, province in provinces.items()})


@frozen
class CardlessGame:
    PIECES: ClassVar = ("armies", "navy")

    powers: Mapping[str, Power]
    provinces: Mapping[str, Province] = field(factory=dict)
    year: Annotated[int, Between(1, 9999)] = 1
    phase: Phase = "spring"
    turn_track: tuple[PowerId, ...] = ()
    to_act: PowerId | None = None
    passes: Count = 0  # in a row
    upkeep_paid: tuple[PowerId, ...] = ()
    armies: Mapping[str, Army] = field(factory=dict)
    navy: Mapping[str, Fleet] = field(factory=dict)
    declared: Mapping[ProvinceId, Declaration] = field(factory=dict)
    victory: Annotated[Victory | None, "Its last_turn is a year"] = None
    play: Annotated[CardlessProgress | None, "Kept by nap play"] = None

    @property
    def pieces(self) -> dict[str, Army | Fleet]:
        return {**self.armies, **self.navy}

    @property
    def present(self) -> dict[str, Army | Fleet]:
        """The pieces that are on the map."""
        return {key: piece for key, piece in self.pieces.items() if piece.at}

    @property
    def order(self) -> tuple[str, ...]:
        return self.turn_track or tuple(self.powers)

    @property
    def acting(self) -> str:
        return self.to_act or self.order[0]

    @property
    def borders(self) -> Borders:
        return _borders(self.provinces)

    def pieces_in(self, place: str) -> dict[str, Army | Fleet]:
        """What can fight there: fleets at sea, and on land the armies that are not empty."""
        if self.provinces[place].sea:
            return {key: fleet for key, fleet in self.navy.items() if fleet.at == place}
        return {k: army for k, army in self.armies.items() if army.at == place and army.units != ()}

    def powers_in(self, place: str) -> list[str]:
        return list(dict.fromkeys(piece.power for piece in self.pieces_in(place).values()))

    def lapsed_battles(self) -> list[str]:
        """Where a battle is declared, and one of its sides is no longer there."""
        return [
            place
            for place, battle in self.declared.items()
            if not {battle.attacker, battle.defender} <= {*self.powers_in(place)}
        ]

    def are_enemies(self, one: str, other: str) -> bool:
        """An alliance needs naming on one side only."""
        allied = other in self.powers[one].allies or one in self.powers[other].allies
        return one != other and not allied


def arrived(game: CardlessGame) -> CardlessGame:
    """The game with every army and fleet on the map that is due by this year."""
    return with_arrivals(game, game.year)


def _check(game: CardlessGame) -> Iterator[Problem]:
    if not game.powers:
        yield Problem(("powers",), "list at least one power")
    if game.turn_track and sorted(game.turn_track) != sorted(game.powers):
        yield Problem(("turn_track",), "must list every power once")
    if game.phase == "winter" and game.upkeep_paid and {*game.powers} <= {*game.upkeep_paid}:
        yield Problem(("upkeep_paid",), "all have paid, so the phase must be next year's auction")
    for key in game.navy:
        if key in game.armies:
            yield Problem(("navy", key), "an army has this id too")
    for place, battle in game.declared.items():
        if battle.attacker == battle.defender:
            yield Problem(("declared", place), "a power cannot fight itself")


GAME_TYPE = GameType(CardlessGame, check=_check, with_rules=lambda game, *_: arrived(game))
