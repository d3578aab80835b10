"""Close combat: each side's dice, and a stand-in for what they do."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion import positions
from nap_cli.games.battalion.procedures import arc, command, disrupt
from nap_cli.games.battalion.procedures.units import Units, bases_of, unit_in_play
from nap_cli.games.battalion.state import (
    ESPRITS,
    Bases,
    BattalionGame,
    Description,
    Disruption,
    RosterEntry,
    Tactics,
    Unit,
    UnitId,
)
from nap_cli.games.battalion.turns import check_turn
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.records.annotations import CONTEXT, Between

Dice = Annotated[int, Between(-9, 9)]

MOST_DICE = 200


@frozen
class Fighter:
    is_: Annotated[Description, "The unit, in words"] = Description()
    disruption: Annotated[Disruption, "Its disruption"] = 0
    out_of_command: Annotated[bool, "No officer is in range"] = False
    bases: Annotated[Bases | None, "Its bases, if not 4 for small or 6 for large"] = None
    tactics: Annotated[Tactics | None, "Its subcommander's, by the advanced rules"] = None


class UnitNames(NamedTuple):
    attacker: str = "Attacker"
    defender: str = "Defender"


@frozen
class Facts:
    attacker: Fighter = Fighter()
    defender: Fighter = Fighter()
    flanking: Annotated[bool, "The attack is on the flank or rear"] = False
    cast: Annotated[UnitNames, CONTEXT] = UnitNames()


@frozen
class SideResult:
    dice: int
    disruption: int
    broken: bool


@frozen
class Outcome:
    winner: Literal["attacker", "defender"]
    attacker: SideResult
    defender: SideResult


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.combat"
    dice: Mapping[Literal["per_base", "least"], Annotated[int, Between(0, 9)]]
    bonus: Mapping[Literal["esprit", "guard", "shock", "lancers", "flanking"], Dice]
    tactics: Mapping[Literal["poor", "good"], Dice]
    result: Mapping[Literal["hits_on", "most_disruption", "falls_back"], Disruption]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, defender, cast = facts.attacker, facts.defender, facts.cast
    referee.title("Combat: {} against {}", cast.attacker, cast.defender)
    referee.heading("{}: {}", cast.attacker, attacker.is_.plain())
    attack = _dice(attacker, defender, rules, referee, attacking=True, flanking=facts.flanking)
    referee.heading("{}: {}", cast.defender, defender.is_.plain())
    defence = _dice(defender, attacker, rules, referee)

    hits_on = rules.result["hits_on"]
    scored = referee.hits(d(6), attack, hits_on, "{}, hitting on {}", cast.attacker, hits_on)
    taken = referee.hits(d(6), defence, hits_on, "{}, hitting on {}", cast.defender, hits_on)
    won = scored > taken
    loser, name = (defender, cast.defender) if won else (attacker, cast.attacker)
    points = min(abs(scored - taken), rules.result["most_disruption"])
    guns_lost = loser.is_.arm == "artillery"
    blow = disrupt.Facts(points, loser.disruption, loser.is_, loser.bases, guns_lost, name)
    with referee.folded():
        hurt = referee.call(disrupt.PROCEDURE, blow)
    fate = "is removed"
    if not hurt.broken:
        takes = f"takes {points} disruption and " if points else ""
        fate = f"{takes}falls back {rules.result['falls_back']} BW"
    advance = "; the attacker may advance" if won else ""
    referee.say("Hits {} to {}. {} {}{}.", scored, taken, name, fate, advance)
    if won:
        beaten = SideResult(defence, hurt.disruption, hurt.broken)
        return Outcome("attacker", SideResult(attack, attacker.disruption, False), beaten)
    beaten = SideResult(attack, hurt.disruption, hurt.broken)
    return Outcome("defender", beaten, SideResult(defence, defender.disruption, False))


def _dice(
    side: Fighter,
    other: Fighter,
    rules: Rules,
    referee: Referee,
    attacking: bool = False,
    flanking: bool = False,
) -> int:
    own, enemy, bonus = side.is_, other.is_, rules.bonus
    bases = bases_of(Unit(own, bases=side.bases), referee.rules)
    dice = referee.tally()
    dice.add(bases * rules.dice["per_base"], "{} bases", bases)
    if own.esprit and enemy.esprit:
        higher = ESPRITS.index(own.esprit) > ESPRITS.index(enemy.esprit)
        dice.add(bonus["esprit"], "Higher esprit", when=higher)
    dice.add(bonus["guard"], "Guard", when="guard" in own.traits)
    shock = "shock" in own.traits and enemy.arm == "cavalry"
    dice.add(bonus["shock"], "Shock cavalry against cavalry", when=shock)
    lances = "lancers" in own.traits and enemy.arm == "infantry"
    dice.add(bonus["lancers"], "Lancers against infantry", when=lances)
    dice.add(bonus["flanking"], "On the flank or rear", when=flanking)
    if side.tactics in ("poor", "good") and referee.rules[Units].advanced_rules:
        dice.add(rules.tactics[side.tactics], "Subcommander's {} tactics", side.tactics)
    dice.add(referee.rules[command.Rules].combat_dice, "Out of command", when=side.out_of_command)
    dice.add_umpires(side="attacker" if attacking else "defender")
    dice.at_least(rules.dice["least"], "The fewest that a unit rolls")
    dice.at_most(MOST_DICE, "The most that nap rolls")
    return dice.close("Dice")


@frozen
class Names:
    attacker: Annotated[UnitId, "the unit that charged"]
    defender: Annotated[UnitId, "the unit that it charged"]


def gather(scene: Scene[BattalionGame, Names]) -> Known:
    attacker = unit_in_play(scene, scene.names.attacker)
    defender = unit_in_play(scene, scene.names.defender)
    check_different(attacker.key, defender.key)
    check_turn(scene, None, "combat")
    if attacker.army == defender.army:
        scene.refuse(f"{attacker.name} and {defender.name} are friends (battalion.combat).")
    if scene.game.sequence and attacker.key in scene.game.sequence.attacked:
        scene.refuse(f"{attacker.name} has already attacked in this phase (battalion.combat).")
    flanking = _flanking(scene, attacker, defender)
    return {
        "attacker": _fighter(scene, attacker),
        "defender": _fighter(scene, defender),
        "flanking": False if defender.unit.formation_now in arc.ALL_FRONT else flanking,
        "cast": UnitNames(attacker.name, defender.name),
    }


def _flanking(
    scene: Scene[BattalionGame, Names], attacker: RosterEntry, defender: RosterEntry
) -> bool | Unknown:
    if lacking := positions.missing_position(attacker, defender, decides=False):
        return lacking
    if positions.gap(attacker, defender, scene.rules):
        if attacker in scene.game.chargers_of(defender):
            return Unknown(f"The game does not say where the charge of {attacker.name} struck")
        scene.refuse(f"{attacker.name} does not touch {defender.name} (battalion.measure).")
    seen = arc.Facts(**arc.arc_facts(defender, attacker, scene.rules))
    return arc.is_flanking(seen, scene.rules[arc.Rules])


def _fighter(scene: Scene[BattalionGame, Names], entry: RosterEntry) -> Known:
    officer = command.command_of(scene.game, entry, scene.rules)
    brigade = scene.game.brigade_of(entry)
    return {
        "is": entry.unit.is_,
        "disruption": entry.unit.disruption,
        "out_of_command": officer if isinstance(officer, Unknown) else officer == "none",
        "bases": entry.unit.bases,
        "tactics": brigade.tactics if brigade and officer != "none" else None,
    }


def apply(scene: Scene[BattalionGame, Names], _: Facts, outcome: Outcome) -> BattalionGame:
    attacker, defender = scene.names.attacker, scene.names.defender
    game = scene.game.with_unit(attacker, charging=None).with_action_noted("attacked", attacker)
    for key, fate in ((attacker, outcome.attacker), (defender, outcome.defender)):
        game = disrupt.with_disruption(
            game, key, disrupt.Outcome(fate.disruption, fate.broken), scene.rules
        )
    return game


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="winner", gather=gather, apply=apply)
