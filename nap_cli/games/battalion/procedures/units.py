"""What a description means, and fielding regular infantry as irregular."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.battalion.state import (
    Bases,
    BattalionGame,
    Description,
    RosterEntry,
    Unit,
    UnitId,
)
from nap_cli.records.annotations import CONTEXT
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Units:
    RULE: ClassVar[str] = "battalion.units"
    bases: Mapping[Literal["small", "large", "artillery"], Bases]
    advanced_rules: bool


@frozen
class OneUnit:
    unit: Annotated[UnitId, "the unit"]


def bases_of(unit: Unit, rules: Rulebook) -> int:
    kind: Any = "artillery" if unit.is_.arm == "artillery" else unit.is_.size
    return unit.bases or rules[Units].bases[kind]


def unit_in_play(scene: Scene[BattalionGame, Any], key: str) -> RosterEntry:
    """The unit, with a refusal if it is not there to act."""
    entry = scene.game[key]
    if entry.unit.broken:
        scene.refuse(f"{entry.name} has broken and is off the table (battalion.disrupt).")
    elif entry.unit.arrives:
        scene.refuse(f"{entry.name} arrives in turn {entry.unit.arrives} (battalion.phase).")
    return entry


@frozen
class Facts:
    unit: Annotated[Description, "The unit, in words"] = Description()
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    unit: Description


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    referee.title("{} is fielded as irregular", facts.name)
    if facts.unit.arm == "artillery":
        raise Refusal("Artillery is always experienced (battalion.units).")
    objections = []
    if not referee.rules[Units].advanced_rules:
        objections.append("This is an advanced rule: set the house rule battalion.advanced_rules.")
    if facts.unit.arm != "infantry" or facts.unit.discipline == "irregular":
        objections.append(f"{facts.name} is not regular infantry (battalion.field-irregular).")
    referee.refuse(*objections)
    irregular = facts.unit._replace(discipline="irregular")
    referee.say("It is {}, in open order for the whole game.", irregular.plain())
    return Outcome(irregular)


def gather(scene: Scene[BattalionGame, OneUnit]) -> Known:
    entry, now = scene.game[scene.names.unit], scene.game.sequence
    if now and (now.turn, now.phase) != (1, "reaction") and not entry.unit.arrives:
        scene.refuse(f"{entry.name} is already in the field (battalion.field-irregular).")
    return {"unit": entry.unit.is_, "name": entry.name}


def apply(scene: Scene[BattalionGame, OneUnit], _: Facts, outcome: Outcome) -> BattalionGame:
    return scene.game.with_unit(scene.names.unit, is_=outcome.unit, formation=None)


PROCEDURE = Procedure(
    "battalion.field-irregular", resolve=resolve, headline="unit", gather=gather, apply=apply
)
