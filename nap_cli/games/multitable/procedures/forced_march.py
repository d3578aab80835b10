"""A reserve's move, doubled until it nears the enemy."""

from fractions import Fraction
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.scale import converted, with_conversion
from nap_cli.games.multitable.state import MultitableGame, OneDivision
from nap_cli.games.multitable.timetable import check_on_table
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    rate: Annotated[Distance, "Its usual move"]
    enemy: Annotated[Distance | None, "To the enemy that it marches at; else far off"] = None
    name: Annotated[str, CONTEXT] = "A reserve division"


@frozen
class Outcome:
    distance: Fraction  # in `unit`, which is the rate's
    unit: str
    continues: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.forced-march"
    times: Annotated[int, Between(1, 9)]
    until: Distance


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    rate, unit = facts.rate.amount, facts.rate.unit or "cm"
    referee.title("{}: a forced march at {} × {}", facts.name, rules.times, facts.rate)
    forced, continues = rate * rules.times, True
    if facts.enemy:
        enemy, limit = (
            converted(d, unit, referee.rules).amount for d in (facts.enemy, rules.until)
        )
        referee.say("The enemy is {} away.", with_conversion(facts.enemy, referee.rules, unit))
        continues = forced < enemy - limit
        forced = max(Fraction(0), min(forced, enemy - limit))
    rest = rate - forced / rules.times
    if rest and forced:
        parts = Distance(forced, unit), Distance(rest, unit)
        referee.say("{} at the forced march, then {} at its usual rate.", *parts)
    ends = "" if continues else f" Within {rules.until} of the enemy, its forced march is over."
    referee.say("It may move {}.{}", Distance(forced + rest, unit), ends)
    return Outcome(forced + rest, unit, continues)


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    key = scene.names.division
    check_on_table(scene, key, Rules.RULE)
    if not scene.game.divisions[key].forced_march:
        scene.refuse(f"{scene.game.name(key)} is not on a forced march (multitable.forced-march).")
    return {"name": scene.game.name(key)}


def apply(scene: Scene[MultitableGame, OneDivision], _: Facts, outcome: Outcome) -> MultitableGame:
    return scene.game.with_division(scene.names.division, forced_march=outcome.continues)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="distance", gather=gather, apply=apply)
