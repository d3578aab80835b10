"""A bombardment and up to two rounds decide who holds an area."""

from typing import Annotated, ClassVar, Literal

from attrs import define, evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.italy import forces, hits, leaders
from nap_cli.games.italy.forces import ROLES, Force, Names, Role
from nap_cli.games.italy.hits import HitPlacement, Limits, Losses, Stack, Troops
from nap_cli.games.italy.leaders import Overrun, RatedLeader, SeniorLeaders
from nap_cli.games.italy.procedures import bombard
from nap_cli.games.italy.state import ItalyGame, Points, Rating
from nap_cli.games.italy.tables import Table, TerrainName, add_terrain
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted

LEADER = {
    r: Choice(
        f"{r}_leader",
        f"Which of the {r}'s equal leaders to use",
        among=leaders.LeaderId,
        says=leaders.LED_BY,
    )
    for r in ROLES
}
HIT_ON = {
    r: Choice(
        f"{r}_hit_on",
        f"The {r}'s unit to take a hit",
        repeats=True,
        among=hits.UnitId,
        says="hit on {}",
    )
    for r in ROLES
}
STANCE = {
    r: Choice(
        f"{r}_stance", f"The {r} after round 1: fight or retreat", among=Literal["fight", "retreat"]
    )
    for r in ROLES
}


@frozen
class ForceWithLeader(Force):
    tactical: Annotated[Rating, "Its senior leader's tactical rating; 0 with none"] = 0
    inflicted: Annotated[Points, "Hits that it inflicted in a bombardment already made"] = 0
    leaders: SeniorLeaders = ()


@frozen
class Facts:
    attacker: ForceWithLeader = ForceWithLeader(name="The attacker")
    defender: ForceWithLeader = ForceWithLeader(name="The defender")
    initiative: Annotated[Role, "The side with the initiative, which wins a tie"] = "attacker"
    terrain: TerrainName = None
    bombardment: Annotated[bool, "The combat opens with the bombardment"] = True
    where: Annotated[str, CONTEXT] = ""


@frozen
class SideResult(Losses):
    inflicted: int


@frozen
class Outcome:
    winner: Literal["attacker", "defender", "none"]
    decided_by: Literal["elimination", "retreat", "hits", "initiative"]
    rounds: int
    attacker: SideResult
    defender: SideResult
    overrun: tuple[Overrun, ...] = ()


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.combat"
    rounds: Annotated[int, Between(1, 9)]
    bombardment_counts: bool
    table: Table


@define
class Side:
    """One force's state during the combat."""

    role: Role
    name: str
    leader: RatedLeader
    units: Stack
    inflicted: int

    def survivors(self, referee: Referee) -> list[Troops]:
        return hits.survivors(self.units, referee.rules[Limits])

    def strength(self, referee: Referee) -> int:
        return sum(unit.strength for unit in self.survivors(referee))

    def result(self, referee: Referee) -> SideResult:
        losses = hits.losses_of(self.units, referee)
        return SideResult(losses.hits, losses.eliminated, self.units, self.inflicted)


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    title = "{} attacks {}{}" if facts.where else "Combat"
    referee.title(title, facts.attacker.name, facts.defender.name, facts.where)
    attacker = _side("attacker", facts.attacker, referee)
    defender = _side("defender", facts.defender, referee)
    if referee.explaining:
        referee.revise(
            evolve(
                facts,
                attacker=evolve(facts.attacker, tactical=attacker.leader.rating),
                defender=evolve(facts.defender, tactical=defender.leader.rating),
            )
        )
    if facts.bombardment:
        _bombard(attacker, defender, facts.terrain, referee)
    if not rules.bombardment_counts:
        attacker.inflicted = defender.inflicted = 0

    fought, retreating = 0, None
    while fought < rules.rounds and attacker.survivors(referee) and defender.survivors(referee):
        if fought and (retreating := _first_to_retreat(attacker, defender, referee)):
            break
        fought += 1
        referee.heading("Round {}", fought)
        on_defender = _fire(attacker, facts.terrain, rules, referee)
        on_attacker = _fire(defender, facts.terrain, rules, referee)
        _take_hits(attacker, on_attacker, referee)
        _take_hits(defender, on_defender, referee)

    left = [side for side in (attacker, defender) if side.survivors(referee)]
    ending = fought, attacker.result(referee), defender.result(referee)
    if len(left) < 2:
        overrun = forces.overrun_if_alone(facts.attacker, attacker.units, referee)
        overrun += forces.overrun_if_alone(facts.defender, defender.units, referee)
        if not left:
            referee.say("Neither side has a unit left.")
            return Outcome("none", "elimination", *ending, overrun)
        referee.say("{} wins: no enemy unit is left there.", left[0].name)
        return Outcome(left[0].role, "elimination", *ending, overrun)
    if retreating:
        winner = defender if retreating is attacker else attacker
        referee.say("{} breaks off and must retreat. {} wins.", retreating.name, winner.name)
        return Outcome(winner.role, "retreat", *ending)

    loser, winner = sorted(left, key=lambda side: (side.inflicted, side.role == facts.initiative))
    tied = winner.inflicted == loser.inflicted
    referee.say(
        "{} wins by the initiative, {} to {}. {} must retreat."
        if tied
        else "{} wins, {} to {}. {} must retreat.",
        winner.name,
        counted(winner.inflicted, "hit"),
        loser.inflicted,
        loser.name,
    )
    return Outcome(winner.role, "initiative" if tied else "hits", *ending)


def _side(role: Role, force: ForceWithLeader, referee: Referee) -> Side:
    units = forces.checked_units(force, role, referee)
    leader = leaders.choose_leader(force.leaders, force.tactical, LEADER[role], referee, role)
    return Side(role, force.name, leader, units, force.inflicted)


def _bombard(attacker: Side, defender: Side, terrain: str | None, referee: Referee) -> None:
    both = Force(attacker.units, attacker.name), Force(defender.units, defender.name)
    bombardment = referee.call(bombard.PROCEDURE, bombard.Facts(*both, terrain))
    attacker.units, defender.units = bombardment.attacker.units, bombardment.defender.units
    (attacker if bombardment.fired == "attacker" else defender).inflicted += bombardment.hits


def _fire(side: Side, terrain: str | None, rules: Rules, referee: Referee) -> int:
    """Roll one side's die for a round, and give the hits that it inflicts."""
    plus, strength = referee.tally(), side.strength(referee)
    plus.add(side.leader.rating, "{}, tactical rating", side.leader.name)
    add_terrain(plus, terrain, "attack" if side.role == "attacker" else "defend", referee)
    plus.add_umpires(side=side.role)
    scored = rules.table.roll(strength, int(plus.total), referee, "{}, {} SP", side.name, strength)
    side.inflicted += scored
    return scored


def _take_hits(side: Side, scored: int, referee: Referee) -> None:
    if scored:
        placement = HitPlacement(HIT_ON[side.role], lambda unit: not unit.garrison, side.role)
        side.units = hits.place_hits(side.units, scored, placement, referee, f"{side.name} takes")


def _first_to_retreat(attacker: Side, defender: Side, referee: Referee) -> Side | None:
    """Ask the defender and then the attacker whether to retreat, and give the one that does."""
    for side, enemy in (defender, attacker), (attacker, defender):
        outmatched = enemy.strength(referee) >= 2 * side.strength(referee)
        can_leave = not all(unit.garrison for unit in side.survivors(referee))
        beaten = can_leave and outmatched and enemy.inflicted > side.inflicted
        stance = referee.choose(
            STANCE[side.role],
            {"fight": "fight on"} | ({"retreat": "retreat"} if can_leave else {}),
            "retreat" if beaten else "fight",
            "{} chooses to:",
            side.name,
            owner=side.role,
        )
        if stance == "retreat":
            return side
    return None


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, area = scene.game, scene.names.area
    known = forces.gather_forces(scene)
    combat = forces.combat_at(game, area, scene.names.attacker)
    for role, nation in zip(
        ROLES, (combat.attacker, scene.game.enemy_of(combat.attacker)), strict=True
    ):
        known[role] |= leaders.leader_facts(game, game.leaders_at(area, nation), "tactical")
        known[role]["inflicted"] = (combat.bombardment or {}).get(nation, 0)
    known["bombardment"] = combat.bombardment is None and scene.given.get("bombardment", True)
    if game.initiative is None:
        return known | {"initiative": Unknown("The game gives neither side the initiative", True)}
    return known | {"initiative": "attacker" if game.initiative == combat.attacker else "defender"}


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    combat = forces.combat_at(scene.game, scene.names.area, scene.names.attacker)
    loser = (
        combat.attacker if outcome.winner == "defender" else scene.game.enemy_of(combat.attacker)
    )
    decided = evolve(combat, loser=loser, bombardment=None, retreated=())
    fates = (facts.attacker, outcome.attacker), (facts.defender, outcome.defender)
    is_over = outcome.decided_by == "elimination"
    return forces.after_fighting(scene, fates, outcome.overrun, None if is_over else decided)


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[bombard.TARGET, *LEADER.values(), *HIT_ON.values(), *STANCE.values()],
    headline="winner",
    gather=gather,
    apply=apply,
)
