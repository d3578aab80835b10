"""Infantry forms square against cavalry."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.from_game import OneUnit, unit_named
from nap_cli.games.campaign.land.terms import D100, by_command
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import CombatValue, Command
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    cv: Annotated[CombatValue, "The infantry's combat value"] = 0
    command: Annotated[Command, "Its commander's rating"] = 0
    tired: Annotated[bool, "It has attacked this round"] = False
    disordered: Annotated[bool, "It is disordered"] = False
    name: Annotated[str, CONTEXT] = "Infantry"


@frozen
class Outcome:
    formed: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "land.square"
    forms_on: int
    each_cv: int
    command_from: Annotated[Mapping[int, int], Between(1, 13)]
    tired: int
    disordered: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tries to form square", facts.name)
    bonus = referee.tally()
    bonus.add(rules.each_cv * facts.cv, "CV {}", facts.cv)
    bonus.add(by_command(rules.command_from, facts.command), "Command {}", facts.command)
    bonus.add(rules.tired, "Tired", when=facts.tired)
    bonus.add(rules.disordered, "Disordered", when=facts.disordered)
    bonus.add_umpires()
    formed = referee.at_least(D100, rules.forms_on, "forms square", plus=bonus)
    referee.say("It forms square." if formed else "It is caught out of square.")
    return Outcome(formed)


def gather(scene: Scene[Campaign, OneUnit]) -> Known:
    _, army, unit = unit_named(scene, scene.names.unit)
    if unit.arm != "infantry":
        scene.refuse(f"Only infantry forms square, and {unit.label} is {unit.arm}.")
    return {
        "cv": unit.cv,
        "command": army.command,
        "tired": unit.tired,
        "disordered": unit.state == "disordered",
        "name": unit.label,
    }


SQUARE = Procedure(Rules.RULE, resolve=resolve, headline="formed", gather=gather)
