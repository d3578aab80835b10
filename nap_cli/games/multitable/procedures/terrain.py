"""The ford, and the fortified side of a redoubt."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.yes_no import permits, upheld
from nap_cli.games.multitable.state import MultitableGame, OneDivision
from nap_cli.games.multitable.timetable import check_on_table
from nap_cli.records.annotations import Between

Modifier = Annotated[int, Between(-9, 9)]
Formation = Literal["line", "column", "square", "open-order", "limbered"]


@frozen
class Facts:
    action: Annotated[Literal["ford", "fire", "charge"], "Cross the ford, or attack a redoubt"]
    troops: Annotated[Literal["infantry", "cavalry", "artillery"], "What does so"] = "infantry"
    formation: Annotated[Formation | None, "At the ford, its formation; else column"] = None
    crossing: Annotated[int | None, Between(0, 99), "Units already in the ford"] = None
    rate: Annotated[Distance | None, "At the ford, its usual move"] = None
    ammunition: Annotated[
        Literal["round-shot", "canister", "shell"] | None, "What the guns fire; else round shot"
    ] = None
    open_side: Annotated[bool | None, "The attack is not across the fortified side"] = None


@frozen
class Outcome:
    allowed: bool
    pace: Fraction | None = None  # in the ford, its share of its usual rate
    distance: Fraction | None = None  # in the unit of the rate
    fire: int = 0
    defender_melee: int = 0


@frozen
class Rules:
    RULE: ClassVar[str] = "multitable.terrain"
    ford_pace: Annotated[Fraction, Between(0, 1)]
    ford_units: Annotated[int, Between(1, 99)]
    artillery_fire: Modifier
    infantry_fire: Modifier
    defending_infantry: Modifier


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    troops = facts.troops.capitalize()
    if facts.action == "ford":
        referee.title("{} at the ford", troops)
        return _ford(facts, rules, referee)
    side = "open" if facts.open_side else "fortified"
    referee.title("{} {}s at a redoubt's {} side", troops, facts.action, side)
    if facts.open_side:
        referee.say("Yes, and the redoubt has no effect.")
        return Outcome(True)
    return _redoubt(facts, rules, referee)


def _ford(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    objections = {
        "Only cavalry and infantry cross": facts.troops == "artillery",
        "A unit crosses only in column": facts.formation not in (None, "column"),
        f"It takes {rules.ford_units} units at a time": (facts.crossing or 0) >= rules.ford_units,
    }
    if not permits(referee, upheld(objections, Rules.RULE)):
        return Outcome(False, Fraction(0), facts.rate and Fraction(0))
    far = facts.rate and Distance(facts.rate.amount * rules.ford_pace, facts.rate.unit)
    how = "" if facts.formation else " in column,"
    referee.say("Yes,{} at {} of its rate{}.", how, rules.ford_pace, f": {far}" if far else "")
    return Outcome(True, rules.ford_pace, far and far.amount)


def _redoubt(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    fires, guns = facts.action == "fire", facts.troops == "artillery"
    objections = {
        "Only round shot may be fired": fires
        and guns
        and facts.ammunition in ("canister", "shell"),
        f"{facts.troops.capitalize()} cannot charge it": not fires and facts.troops != "infantry",
    }
    if not permits(referee, upheld(objections, Rules.RULE)):
        return Outcome(False)
    total = referee.tally()
    if not fires:
        total.add(rules.defending_infantry, "Infantry behind the fortified side")
        total.add_umpires(lower_is_better=True)
        bonus = total.close("The defender's modifier in the melee")
        referee.say("Yes, it may charge.")
        return Outcome(True, defender_melee=bonus)
    total.add(rules.artillery_fire if guns else rules.infantry_fire, "Fortified side")
    total.add_umpires()
    modifier = total.close("The modifier to its fire")
    referee.say("Yes, it may fire round shot." if guns else "Yes, it may fire.")
    return Outcome(True, fire=modifier)


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    game, key = scene.game, scene.names.division
    check_on_table(scene, key, Rules.RULE)
    central = game.west_to_east[len(game.boards) // 2] if game.boards else None
    if scene.given.get("action") == "ford" and game.table_of(key) not in (None, central):
        scene.refuse(f"The ford is on the {central} table, and {game.name(key)} is not.")
    # A division's guns are its own, so naming other troops is no what-if.
    return {"troops": scene.given.get("troops", game.divisions[key].arm)}


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="allowed", gather=gather)
