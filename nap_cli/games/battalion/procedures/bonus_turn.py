"""Whether play goes on after the last turn."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion.state import Turn
from nap_cli.records.annotations import Between


@frozen
class Facts:
    turn: Annotated[Turn | None, "The turn that has ended; else the last"] = None


@frozen
class Outcome:
    plays_on: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.bonus-turn"
    turns: Turn
    plays_on: Annotated[int, Between(2, 13)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    turn = facts.turn or rules.turns
    referee.title("Is there a turn after turn {}?", turn)
    if turn < rules.turns:
        referee.say("Yes, with no roll: the game has {} turns.", rules.turns)
        return Outcome(True)
    needed = referee.tally()
    needed.add(rules.plays_on, "For a bonus turn")
    needed.add_umpires(lower_is_better=True)
    least = needed.close("Needed on the two players' dice together")
    plays_on = referee.read(d(6), 2, lambda total: total >= least, "One die for each player")
    referee.say("There is a bonus turn." if plays_on else "There is none: the game is over.")
    return Outcome(plays_on)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="plays_on")
