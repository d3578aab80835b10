"""Whether an army's losses end the game."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion.state import ArmyId, BattalionGame
from nap_cli.games.battalion.turns import check_turn
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count


@frozen
class Facts:
    units: Annotated[Count, "The army's units, broken ones included"]
    broken: Annotated[Count, "Those that have broken"] = 0
    name: Annotated[str, CONTEXT] = "the army"

    def __attrs_post_init__(self) -> None:
        if self.broken > self.units:
            raise ValueError(f"An army of {self.units} units cannot have {self.broken} broken.")


@frozen
class Outcome:
    tested: bool
    holds: bool


@frozen
class Test:
    from_losses: Annotated[Fraction, Between(0, 1)]
    holds_on: Annotated[int, Between(0, 9)]
    each_further_loss: Annotated[int, Between(-9, 9)]


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.army-morale"
    test: Test


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Morale of {}: {} of {} units broken", facts.name, facts.broken, facts.units)
    tests_from = max(1, ceil(rules.test.from_losses * facts.units))
    if facts.broken < tests_from:
        referee.say("It holds. There is no test until it has lost {}.", tests_from)
        return Outcome(False, True)
    roll = referee.tally()
    further = facts.broken - tests_from
    roll.add(further * rules.test.each_further_loss, "Units broken beyond {}", tests_from)
    roll.add_umpires()
    holds = referee.at_least(d(6), rules.test.holds_on, "holds", plus=roll)
    referee.say("It holds." if holds else "The army breaks, and the game is over.")
    return Outcome(True, holds)


@frozen
class Names:
    army: Annotated[ArmyId, "the army that tests"]


def army_losses(game: BattalionGame, side: str) -> Known:
    units = [entry.unit for entry in game.roster() if entry.army == side]
    broken = sum(unit.broken for unit in units)
    return {"units": len(units), "broken": broken, "name": name_in(game.armies, side)}


def gather(scene: Scene[BattalionGame, Names]) -> Known:
    check_turn(scene, None, None)
    if scene.game.sequence:
        scene.warn("nap battalion phase makes this test itself, as each status phase begins.")
    return army_losses(scene.game, scene.names.army)


def apply(scene: Scene[BattalionGame, Names], _: Facts, outcome: Outcome) -> BattalionGame:
    return scene.game if outcome.holds else scene.game.with_army(scene.names.army, broken=True)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="holds", gather=gather, apply=apply)
