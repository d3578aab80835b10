"""What one kind of ground does to one kind of unit."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import frozen

from nap_cli.games.brigade.state import Formation, GroundClass, Morale, Troops
from nap_cli.games.common.distance import Distance
from nap_cli.records.annotations import Between

Pace = Annotated[Fraction, Between(0, 9)]

FULL = Fraction(1)


@frozen
class Difficult:
    troops: tuple[Troops, ...]
    pace: Pace


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.move"
    rates: Mapping[Troops, Distance]
    pace: Mapping[Literal["rough", "obstacle"], Pace]
    difficult: Difficult


class Mover(NamedTuple):
    troops: Troops
    formation: Formation
    morale: Morale = "steady"


class Going(NamedTuple):
    pace: Fraction  # its share of the rate in the open; 0 where it may not enter
    why: str
    unforms: bool = False
    test: bool = False


def unhyphenated(word: str) -> str:
    return word.replace("-", " ")


def going(mover: Mover, ground: GroundClass, road: bool, rules: Rules) -> Going:
    troops = mover.troops
    if ground == "open":
        return Going(FULL, "")
    if (
        troops == "artillery"
        and ground != "obstacle"
        and not (road and mover.formation == "limbered")
    ):
        return Going(Fraction(0), f"artillery enters {ground} ground only limbered and on a road")
    if road:
        return Going(FULL, "a road counts as open")
    if ground == "difficult":
        if troops in rules.difficult.troops:
            return Going(rules.difficult.pace, "")
        return Going(Fraction(0), f"difficult ground is closed to {unhyphenated(troops)}")

    unforms = troops == "cavalry" and ground != "obstacle"
    if mover.morale != "steady":
        return Going(FULL, f"{mover.morale} units are not slowed", unforms)
    if troops in ("skirmishers", "general"):
        return Going(FULL, f"{troops.removesuffix('s')}s are not slowed")
    on_foot = troops in ("infantry", "battalion-gun")
    if ground == "steep" and on_foot and mover.formation in ("column", "open-order"):
        return Going(FULL, f"in {unhyphenated(mover.formation)}, after a formation test", test=True)
    return Going(rules.pace["obstacle" if ground == "obstacle" else "rough"], "", unforms)
