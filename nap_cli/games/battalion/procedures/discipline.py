"""The discipline test."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion.procedures import command
from nap_cli.games.battalion.procedures.command import InRangeOf
from nap_cli.games.battalion.procedures.units import OneUnit, unit_in_play
from nap_cli.games.battalion.state import BattalionGame, Discipline, RosterEntry, Vigour
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    discipline: Annotated[Discipline, "The unit's discipline"] = "experienced"
    vigour: Annotated[Vigour, "Its subcommander's vigour"] = 0
    command: InRangeOf = "subcommander"
    independent: Annotated[bool, "It belongs to no brigade"] = False
    recovering: Annotated[bool, "The test is to recover"] = False
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    passed: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.discipline"
    passes_on: Mapping[Discipline, Annotated[int, Between(0, 9)]]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tests its discipline ({})", facts.name, facts.discipline)
    if facts.recovering and facts.command == "none":
        referee.refuse(f"{facts.name} cannot recover out of command (battalion.command).")
    takes_vigour = not (facts.independent or facts.recovering or facts.discipline == "irregular")
    roll = referee.tally()
    roll.add(
        facts.vigour, "Subcommander's vigour", when=takes_vigour and facts.command == "subcommander"
    )
    roll.add(
        referee.rules[command.Rules].discipline_test, "Out of command", when=facts.command == "none"
    )
    roll.add_umpires()
    passed = referee.at_least(d(6), rules.passes_on[facts.discipline], "passes", plus=roll)
    referee.say("It passes." if passed else "It fails.")
    return Outcome(passed)


def unit_facts(scene: Scene[BattalionGame, Any], entry: RosterEntry) -> Known:
    """What the game knows for any test by this unit."""
    brigade = scene.game.brigade_of(entry)
    return {
        "vigour": brigade.vigour if brigade else 0,
        "command": command.command_of(scene.game, entry, scene.rules),
        "independent": brigade is None,
        "name": entry.name,
    }


def gather(scene: Scene[BattalionGame, OneUnit]) -> Known:
    entry = unit_in_play(scene, scene.names.unit)
    return unit_facts(scene, entry) | {"discipline": entry.unit.is_.discipline}


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="passed", gather=gather)
