"""Rallying a disordered unit, and recovering a routed one."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.from_game import OneUnit, unit_named
from nap_cli.games.campaign.land.recovery import RecoverRules
from nap_cli.games.campaign.land.terms import D100
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Arm, CombatValue, Command
from nap_cli.records.annotations import CONTEXT


@frozen
class RallyFacts:
    command: Annotated[Command, "Its commander's rating this round"] = 0
    arm: Annotated[Arm, "The unit's arm"] = "infantry"
    name: Annotated[str, CONTEXT] = "A disordered unit"


@frozen
class RallyOutcome:
    rallied: bool


@frozen
class RallyRules:
    RULE: ClassVar[str] = "land.rally"
    each_command: int
    cavalry: int


def rally(facts: RallyFacts, rules: RallyRules, referee: Referee) -> RallyOutcome:
    referee.title("{} tries to rally", facts.name)
    chance = referee.tally()
    chance.add(rules.each_command * facts.command, "Command {}", facts.command)
    chance.add(rules.cavalry, "Cavalry", when=facts.arm == "cavalry")
    chance.add_umpires()
    rallied = referee.at_most(D100, chance, "rallies")
    referee.say("It is steady again." if rallied else "It stays disordered.")
    return RallyOutcome(rallied)


def gather_rally(scene: Scene[Campaign, OneUnit]) -> Known:
    _, army, unit = unit_named(scene, scene.names.unit)
    if unit.state != "disordered":
        scene.refuse(f"Only a disordered unit rallies, and {unit.label} is {unit.state}.")
    return {"command": army.command, "arm": unit.arm, "name": unit.label}


RALLY = Procedure(RallyRules.RULE, resolve=rally, headline="rallied", gather=gather_rally)


@frozen
class RecoverFacts:
    command: Annotated[Command, "Its commander's full rating"] = 0
    cv: Annotated[CombatValue, "The unit's combat value"] = 0
    name: Annotated[str, CONTEXT] = "A routed unit"


@frozen
class RecoverOutcome:
    recovered: bool


def recover(facts: RecoverFacts, rules: RecoverRules, referee: Referee) -> RecoverOutcome:
    referee.title("{} tries to recover", facts.name)
    chance = referee.tally()
    chance.add(rules.each_command * facts.command, "Command {}", facts.command)
    chance.add(rules.each_cv * facts.cv, "CV {}", facts.cv)
    chance.add_umpires()
    recovered = referee.at_most(D100, chance, "recovers")
    fate = "returns to the reserve" if recovered else "stays routed"
    referee.say("It {}. The try costs {} command this round.", fate, rules.command_cost)
    return RecoverOutcome(recovered)


def gather_recover(scene: Scene[Campaign, OneUnit]) -> Known:
    _, army, unit = unit_named(scene, scene.names.unit)
    if unit.state != "routed":
        scene.refuse(f"Only a routed unit is recovered, and {unit.label} is {unit.state}.")
    return {"command": army.rating, "cv": unit.cv, "name": unit.label}


RECOVER = Procedure(RecoverRules.RULE, resolve=recover, headline="recovered", gather=gather_recover)
