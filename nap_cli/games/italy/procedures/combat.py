"""A bombardment and up to two rounds decide who holds an area."""

from typing import Annotated, ClassVar, Literal

from attrs import define, evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.italy import forces, hits, leaders
from nap_cli.games.italy.forces import ROLES, Force, Names, Role
from nap_cli.games.italy.hits import Limits, Losses, Placing, Stack, Troops
from nap_cli.games.italy.leaders import Equals, Overrun, Rated
from nap_cli.games.italy.procedures import bombard
from nap_cli.games.italy.state import ItalyGame, Points, Rating, enemy_of
from nap_cli.games.italy.tables import Table, TerrainName, add_terrain
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted

LEADER = {
    r: Choice(f"{r}_leader", f"Which of the {r}'s equal leaders to use", among=leaders.LeaderId)
    for r in ROLES
}
HIT_ON = {
    r: Choice(f"{r}_hit_on", f"The {r}'s unit to take a hit", repeats=True, among=hits.UnitId)
    for r in ROLES
}
STANCE = {
    r: Choice(
        f"{r}_stance", f"The {r} after round 1: fight or retreat", among=Literal["fight", "retreat"]
    )
    for r in ROLES
}


@frozen
class LedForce(Force):
    tactical: Annotated[Rating, "Its senior leader's tactical rating; 0 with none"] = 0
    inflicted: Annotated[Points, "Hits that it inflicted in a bombardment already made"] = 0
    leaders: Equals = ()


@frozen
class Facts:
    attacker: LedForce = LedForce(name="The attacker")
    defender: LedForce = LedForce(name="The defender")
    initiative: Annotated[Role, "The side with the initiative, which wins a tie"] = "attacker"
    terrain: TerrainName = None
    bombardment: Annotated[bool, "The combat opens with the bombardment"] = True
    where: Annotated[str, CONTEXT] = ""


@frozen
class Fared(Losses):
    inflicted: int


@frozen
class Outcome:
    winner: Literal["attacker", "defender", "none"]
    decided_by: Literal["elimination", "retreat", "hits", "initiative"]
    rounds: int
    attacker: Fared
    defender: Fared
    overrun: tuple[Overrun, ...] = ()


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.combat"
    rounds: Annotated[int, Between(1, 9)]
    bombardment_counts: bool
    table: Table


@define
class Side:
    """A force as the combat goes on."""

    role: Role
    name: str
    leader: Rated
    units: Stack
    inflicted: int

    def standing(self, referee: Referee) -> list[Troops]:
        return hits.standing(self.units, referee.rules[Limits])

    def strength(self, referee: Referee) -> int:
        return sum(unit.strength for unit in self.standing(referee))

    def fared(self, referee: Referee) -> Fared:
        losses = hits.losses_of(self.units, referee)
        return Fared(losses.hits, losses.eliminated, self.units, self.inflicted)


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

    fought, yielding = 0, None
    while fought < rules.rounds and attacker.standing(referee) and defender.standing(referee):
        if fought and (yielding := _first_to_retreat(attacker, defender, referee)):
            break
        fought += 1
        referee.heading("Round {}", fought)
        on_defender = _fire(attacker, facts.terrain, rules, referee)
        on_attacker = _fire(defender, facts.terrain, rules, referee)
        _suffer(attacker, on_attacker, referee)
        _suffer(defender, on_defender, referee)

    left = [side for side in (attacker, defender) if side.standing(referee)]
    ending = fought, attacker.fared(referee), defender.fared(referee)
    if len(left) < 2:
        overrun = forces.overrun_if_alone(facts.attacker, attacker.units, referee)
        overrun += forces.overrun_if_alone(facts.defender, defender.units, referee)
        if not left:
            referee.say("Neither side has a unit left.")
            return Outcome("none", "elimination", *ending, overrun)
        referee.say("{} wins: no enemy unit is left.", left[0].name)
        return Outcome(left[0].role, "elimination", *ending, overrun)
    if yielding:
        winner = defender if yielding is attacker else attacker
        referee.say("{} breaks off and must retreat. {} wins.", yielding.name, winner.name)
        return Outcome(winner.role, "retreat", *ending)

    loser, winner = sorted(left, key=lambda side: (side.inflicted, side.role == facts.initiative))
    tied = winner.inflicted == loser.inflicted
    referee.say(
        "{} wins{}, {} to {}. {} must retreat.",
        winner.name,
        " by the initiative" if tied else "",
        counted(winner.inflicted, "hit"),
        loser.inflicted,
        loser.name,
    )
    return Outcome(winner.role, "initiative" if tied else "hits", *ending)


def _side(role: Role, force: LedForce, referee: Referee) -> Side:
    units = forces.mustered(force, role, referee)
    leader = leaders.in_charge(force.leaders, force.tactical, LEADER[role], referee)
    return Side(role, force.name, leader, units, force.inflicted)


def _bombard(attacker: Side, defender: Side, terrain: str | None, referee: Referee) -> None:
    both = Force(attacker.units, attacker.name), Force(defender.units, defender.name)
    shelling = referee.call(bombard.PROCEDURE, bombard.Facts(*both, terrain))
    attacker.units, defender.units = shelling.attacker.units, shelling.defender.units
    (attacker if shelling.fired == "attacker" else defender).inflicted += shelling.hits


def _fire(side: Side, terrain: str | None, rules: Rules, referee: Referee) -> int:
    plus, strength = referee.tally(), side.strength(referee)
    plus.add(side.leader.rating, "{}, tactical rating", side.leader.name)
    add_terrain(plus, terrain, "attack" if side.role == "attacker" else "defend", referee)
    if side.role == "attacker":
        plus.add_umpires()
    scored = rules.table.roll(strength, int(plus.total), referee, "{}, {} SP", side.name, strength)
    side.inflicted += scored
    return scored


def _suffer(side: Side, scored: int, referee: Referee) -> None:
    if scored:
        placing = Placing(HIT_ON[side.role], lambda unit: not unit.garrison)
        side.units = hits.place_hits(side.units, scored, placing, referee, f"{side.name} takes")


def _first_to_retreat(attacker: Side, defender: Side, referee: Referee) -> Side | None:
    for side, enemy in (defender, attacker), (attacker, defender):
        outmatched = enemy.strength(referee) >= 2 * side.strength(referee)
        can_leave = not all(unit.garrison for unit in side.standing(referee))
        beaten = can_leave and outmatched and enemy.inflicted > side.inflicted
        stance = referee.choose(
            STANCE[side.role],
            {"fight": "fight on"} | ({"retreat": "retreat"} if can_leave else {}),
            "retreat" if beaten else "fight",
            "{} chooses to:",
            side.name,
        )
        if stance == "retreat":
            return side
    return None


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, area = scene.game, scene.names.area
    known = forces.gather_forces(scene)
    combat = forces.combat_at(game, area, scene.names.attacker)
    for role, nation in zip(ROLES, (combat.attacker, enemy_of(combat.attacker)), strict=True):
        known[role] |= leaders.leadership(game, game.leaders_at(area, nation), "tactical")
        known[role]["inflicted"] = (combat.bombardment or {}).get(nation, 0)
    known["bombardment"] = combat.bombardment is None and scene.given.get("bombardment", True)
    if game.initiative is None:
        return known | {"initiative": Unknown("The game gives neither side the initiative", True)}
    return known | {"initiative": "attacker" if game.initiative == combat.attacker else "defender"}


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    combat = forces.combat_at(scene.game, scene.names.area, scene.names.attacker)
    loser = combat.attacker if outcome.winner == "defender" else enemy_of(combat.attacker)
    decided = evolve(combat, loser=loser, bombardment=None, retreated=())
    fates = (facts.attacker, outcome.attacker), (facts.defender, outcome.defender)
    is_over = outcome.decided_by == "elimination"
    return forces.after_fighting(scene, fates, outcome.overrun, None if is_over else decided)


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    choices=[bombard.TARGET, *LEADER.values(), *HIT_ON.values(), *STANCE.values()],
    headline="winner",
    names=Names,
    gather=gather,
    apply=apply,
)
