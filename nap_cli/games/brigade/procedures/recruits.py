"""Recruits try to form line."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.state import BrigadeGame, Member, OneUnit
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    name: Annotated[str, CONTEXT] = "Recruits"


@frozen
class Outcome:
    unformed: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "brigade.recruits"
    unformed_on: Annotated[int, Between(0, 6)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{}: a try at forming line", facts.name)
    roll = referee.tally()
    roll.add_umpires()
    if referee.at_least(d(6), rules.unformed_on + 1, "forms line", plus=roll):
        referee.say("They form line.")
        return Outcome(False)
    referee.say("They are unformed until the turn ends, and may try again in the next.")
    return Outcome(True)


def check_first_try(scene: Scene[BrigadeGame, OneUnit], member: Member) -> None:
    if member.unit.failed_line:
        scene.refuse(f"{member.name} failed to form line and waits a turn (brigade.recruits).")


def gather(scene: Scene[BrigadeGame, OneUnit]) -> Known:
    member = scene.game[scene.names.unit]
    if not member.unit.recruits:
        scene.refuse(f"{member.name} is not a unit of recruits (brigade.recruits).")
    if member.unit.formation == "line":
        scene.refuse(f"{member.name} is already in line (brigade.recruits).")
    check_first_try(scene, member)
    return {"name": member.name}


def apply(scene: Scene[BrigadeGame, OneUnit], _: Facts, outcome: Outcome) -> BrigadeGame:
    if outcome.unformed:
        return scene.game.with_unit(scene.names.unit, failed_line=True)
    return scene.game.with_unit(scene.names.unit, formation="line")


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="unformed", gather=gather, apply=apply)
