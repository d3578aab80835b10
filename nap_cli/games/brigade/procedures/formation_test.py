"""The formation test, which is all stand-in."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.state import BrigadeGame, Morale, OneUnit
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    morale: Annotated[Morale, "Whether it is retreating or routing"] = "steady"
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    tested: bool
    unformed: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.formation-test"
    passes_on: Annotated[int, Between(1, 7)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} takes a formation test", facts.name)
    if facts.morale != "steady":
        referee.say("A {} unit does not test.", facts.morale)
        return Outcome(False, False)
    roll = referee.tally()
    roll.add_umpires()
    passed = referee.at_least(d(6), rules.passes_on, "passes", plus=roll)
    referee.say("It passes." if passed else "It fails, and is unformed.")
    return Outcome(True, not passed)


def gather(scene: Scene[BrigadeGame, OneUnit]) -> Known:
    member = scene.game[scene.names.unit]
    unit = member.unit
    if scene.game.is_unformed_by_ground(unit) and not unit.test_due:
        scene.refuse(f"{member.name} is cavalry in rough ground, so unformed (brigade.move).")
    return {"morale": unit.morale, "name": member.name}


def apply(scene: Scene[BrigadeGame, OneUnit], _: Facts, outcome: Outcome) -> BrigadeGame:
    unit = scene.game[scene.names.unit].unit
    # A test that the ground forced can only cost a unit its order, not restore it.
    stays_unformed = unit.unformed and (unit.test_due or not outcome.tested)
    unformed = outcome.unformed or stays_unformed
    return scene.game.with_unit(scene.names.unit, test_due=False, unformed=unformed)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="unformed", gather=gather, apply=apply)
