"""Whether an enemy is to a unit's front, on its flank or in its rear."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion import positions
from nap_cli.games.battalion.procedures.units import bases_of, unit_in_play
from nap_cli.games.battalion.state import Bases, BattalionGame, Formation, RosterEntry, UnitId
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.rulebook.rulebook import Rulebook

ALL_FRONT = {"square": "A square", "limbered": "Limbered artillery"}


@frozen
class Facts:
    bases: Annotated[Bases, "The enemy's bases"] = 4
    behind: Annotated[int, Between(0, 12), "Enemy bases wholly behind the front line"] = 0
    directly_ahead: Annotated[bool, "Some part is ahead, between the flank lines"] = False
    directly_behind: Annotated[bool, "Some part is behind, between the flank lines"] = False
    formation: Annotated[Formation, "The unit's own formation"] = "line"
    unit: Annotated[str, CONTEXT] = "the unit"
    enemy: Annotated[str, CONTEXT] = "the enemy"

    def __attrs_post_init__(self) -> None:
        if self.behind > self.bases:
            raise ValueError(f"The enemy has {self.bases} bases, so {self.behind} is too many.")


@frozen
class Outcome:
    arc: Literal["front", "flank", "rear"]
    flanking: bool
    directly_ahead: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.arc"
    share_behind: Annotated[Fraction, Between(0, 1)]


def is_flanking(facts: Facts, rules: Rules) -> bool:
    enough = facts.behind >= rules.share_behind * facts.bases
    return enough and not facts.directly_ahead and facts.formation not in ALL_FRONT


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Where {} stands to {}", facts.enemy, facts.unit)
    if facts.formation in ALL_FRONT:
        referee.say("{} has only a front.", ALL_FRONT[facts.formation])
    else:
        referee.say("Bases wholly behind the front line: {} of {}.", facts.behind, facts.bases)
        referee.say("{} part is directly ahead.", "Some" if facts.directly_ahead else "No")
    if not is_flanking(facts, rules):
        referee.say("It is to the front: an attack from there is frontal.")
        return Outcome("front", False, facts.directly_ahead)
    if facts.directly_behind:
        referee.say("It is flanking, in the rear, which counts the same as the flank.")
        return Outcome("rear", True, False)
    referee.say("It is flanking.")
    return Outcome("flank", True, False)


@frozen
class Names:
    unit: Annotated[UnitId, "the unit whose front and flanks count"]
    enemy: Annotated[UnitId, "the other unit"]


def arc_facts(unit: RosterEntry, enemy: RosterEntry, rules: Rulebook) -> Known:
    known: Known = {
        "bases": bases_of(enemy.unit, rules),
        "formation": unit.unit.formation_now,
        "unit": unit.name,
        "enemy": enemy.name,
    }
    if lacking := positions.missing_position(unit, enemy):
        return known if unit.unit.formation_now in ALL_FRONT else known | {"behind": lacking}
    ahead, behind, bases = positions.bearing(unit, enemy, rules)
    return known | {"directly_ahead": ahead, "directly_behind": behind, "behind": bases}


def gather(scene: Scene[BattalionGame, Names]) -> Known:
    unit, enemy = scene.names.unit, scene.names.enemy
    check_different(unit, enemy)
    return arc_facts(unit_in_play(scene, unit), unit_in_play(scene, enemy), scene.rules)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="arc", gather=gather)
