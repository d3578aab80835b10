"""The bombardment: the side with more artillery fires before a combat."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy import forces, hits
from nap_cli.games.italy.forces import OTHER, ROLES, Force, Names, Role
from nap_cli.games.italy.hits import HitPlacement, Losses
from nap_cli.games.italy.leaders import Overrun
from nap_cli.games.italy.state import ItalyGame
from nap_cli.games.italy.tables import Table, TerrainName, add_terrain
from nap_cli.records.annotations import CONTEXT

TARGET = Choice(
    "target",
    "The unit to take a bombardment hit",
    repeats=True,
    among=hits.UnitId,
    says="bombard {}",
)


@frozen
class Facts:
    attacker: Force = Force(name="The attacker")
    defender: Force = Force(name="The defender")
    terrain: TerrainName = None
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    fired: Literal["attacker", "defender", "none"]
    hits: int
    attacker: Losses
    defender: Losses
    overrun: tuple[Overrun, ...]


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.bombard"
    table: Table
    spares_garrisons: bool


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Bombardment{}", facts.where)
    by_role: dict[Role, Force] = {"attacker": facts.attacker, "defender": facts.defender}
    units = {role: forces.checked_units(by_role[role], role, referee) for role in ROLES}
    guns = {role: sum(unit.artillery for unit in units[role]) for role in ROLES}
    if guns["attacker"] == guns["defender"]:
        referee.say("Neither side has more artillery, so no die is rolled.")
        attacker, defender = (hits.losses_of(units[role], referee) for role in ROLES)
        return Outcome("none", 0, attacker, defender, ())

    firer = max(ROLES, key=lambda role: guns[role])
    target, name = OTHER[firer], by_role[firer].name
    plus = referee.tally()
    if firer == "attacker":
        add_terrain(plus, facts.terrain, "bombard", referee)
    plus.add_umpires()
    scored = rules.table.roll(
        guns[firer] - guns[target],
        int(plus.total),
        referee,
        "{}, artillery {} to {}",
        name,
        guns[firer],
        guns[target],
    )
    placement = HitPlacement(
        TARGET, lambda unit: not (unit.garrison and rules.spares_garrisons), firer, by_enemy=True
    )
    units[target] = hits.place_hits(units[target], scored, placement, referee, f"{name} inflicts")
    overrun = forces.overrun_if_alone(by_role[target], units[target], referee)
    attacker, defender = (hits.losses_of(units[role], referee) for role in ROLES)
    return Outcome(firer, scored, attacker, defender, overrun)


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, area = scene.game, scene.names.area
    known = forces.gather_forces(scene)
    if area in game.combats and game.combats[area].bombardment is not None:
        scene.refuse(f"There has already been a bombardment at {name_in(game.areas, area)}.")
    return known


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    combat = forces.combat_at(scene.game, scene.names.area, scene.names.attacker)
    firer = combat.attacker if outcome.fired == "attacker" else scene.game.enemy_of(combat.attacker)
    combat = evolve(combat, bombardment={} if outcome.fired == "none" else {firer: outcome.hits})
    sides = outcome.attacker, outcome.defender
    is_over = any(side.eliminated == len(side.units) for side in sides)
    fates = (facts.attacker, outcome.attacker), (facts.defender, outcome.defender)
    return forces.after_fighting(scene, fates, outcome.overrun, None if is_over else combat)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[TARGET], headline="hits", gather=gather, apply=apply
)
