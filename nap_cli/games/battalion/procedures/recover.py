"""Shedding disruption."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion.procedures import discipline, disrupt
from nap_cli.games.battalion.procedures.command import InRangeOf, command_of
from nap_cli.games.battalion.procedures.units import OneUnit, unit_in_play
from nap_cli.games.battalion.state import BattalionGame, Discipline, Disruption
from nap_cli.games.battalion.turns import check_turn
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    discipline: Annotated[Discipline, "The unit's discipline"] = "experienced"
    disruption: Annotated[Disruption, "The disruption that it has"] = 1
    command: InRangeOf = "subcommander"
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    passed: bool
    disruption: int


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.recover"
    points: Disruption


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tries to recover", facts.name)
    if not facts.disruption:
        referee.refuse(f"{facts.name} has no disruption to remove (battalion.recover).")
    test = discipline.Facts(
        facts.discipline, command=facts.command, recovering=True, name=facts.name
    )
    if not referee.call(discipline.PROCEDURE, test, with_umpires=True).passed:
        referee.say("Its disruption stays at {}.", facts.disruption)
        return Outcome(False, facts.disruption)
    left = max(0, facts.disruption - rules.points)
    referee.say("Its disruption falls from {} to {}.", facts.disruption, left)
    return Outcome(True, left)


def gather(scene: Scene[BattalionGame, OneUnit]) -> Known:
    game, entry = scene.game, unit_in_play(scene, scene.names.unit)
    check_turn(scene, entry.army, "activation")
    if game.sequence and entry.key in game.sequence.recovered:
        scene.refuse(f"{entry.name} has already tried this turn (battalion.recover).")
    return {
        "discipline": entry.unit.is_.discipline,
        "disruption": entry.unit.disruption,
        "command": command_of(game, entry, scene.rules),
        "name": entry.name,
    }


def apply(scene: Scene[BattalionGame, OneUnit], _: Facts, outcome: Outcome) -> BattalionGame:
    key = scene.names.unit
    left = disrupt.Outcome(outcome.disruption, scene.game[key].unit.broken)
    return disrupt.with_disruption(scene.game, key, left, scene.rules).with_action_noted(
        "recovered", key
    )


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="passed", gather=gather, apply=apply)
