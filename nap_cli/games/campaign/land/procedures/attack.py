"""One unit attacks another: skirmishers, square, the hit, its effect, and the attacker's order."""

from functools import cache, lru_cache
from typing import ClassVar, Literal

from attrs import frozen

from nap_cli.engine.modifiers import Tally
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land.attack_facts import Facts, Target
from nap_cli.games.campaign.land.from_game import TwoUnits, unit_named
from nap_cli.games.campaign.land.procedures import square
from nap_cli.games.campaign.land.terms import D100, State
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Arm, Percent

Effect = Literal["destroyed", "routed", "loses a level", "no effect"]


@frozen(cache_hash=True)
class Outcome:
    square: bool
    hit: bool
    target: State
    attacker: Literal["steady", "disordered"]


@frozen
class OnLine:
    each_command: int
    same_neighbour: int
    other_neighbour: int


@frozen
class OnLanes:
    each_command: int
    stackmate: int
    most_stackmates: int
    other_arm: int
    most_other_arms: int
    long_range: int
    overhead: int


@frozen
class Row:
    """The highest modified roll for each effect."""

    destroyed: int
    loses_level: int
    routed: int = 0


@frozen
class Effects:
    always_destroys: Percent
    each_cv: int
    cavalry_on_disordered: int
    fire_on_square: int
    artillery_on_square: Row
    infantry_on_square: Row
    artillery: Row
    other: Row


@frozen
class Rules:
    RULE: ClassVar[str] = "land.attack"
    hits_on: int
    always_hits: Percent
    target_tired: int
    target_disordered: int
    each_cv: int
    line: OnLine
    lanes: OnLanes
    skirmishers: int
    infantry_on_cavalry: int
    cavalry_on_infantry: int
    cavalry_on_disordered: int
    artillery_on_cavalry: int
    fire_on_square: int
    cavalry_on_square: int
    from_square: int
    attacker_disordered: int
    effects: Effects
    disorder: Percent
    disorder_against_square: Percent


_EFFECTS = {
    "destroyed": "It destroys.",
    "routed": "It routs.",
    "loses a level": "It costs a level.",
    "no effect": "It has no effect.",
}
_BANDS = "Destroys to {0} or a natural 1-{1}, costs a level to {3}"
_BANDS_WITH_ROUT = "Destroys to {0} or a natural 1-{1}, routs to {2}, costs a level to {3}"
_FATES = {
    "steady": "The target is unharmed.",
    "disordered": "The target is disordered.",
    "routed": "The target is routed.",
    "destroyed": "The target is destroyed.",
}


_outcome = cache(Outcome)  # there are few, and a battle makes hundreds


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, target = facts.attacker, facts.target
    arm, foot = attacker.arm, target.arm == "infantry"
    if referee.explaining:
        referee.title("{} attacks {}", attacker.name or arm.capitalize(), target.name or target.arm)
    if facts.range > 1 and facts.board == "lanes" and arm != "artillery":
        referee.refuse(f"Only artillery reaches two areas, and the attacker is {arm}.")

    exposed = not target.skirmishers if foot else target.arm == "artillery"
    skirmish = exposed and attacker.skirmishers and arm == "infantry"
    disordered = target.disordered or skirmish
    if skirmish and not target.disordered:
        referee.say("Skirmishers disorder the target.")

    in_square = foot and target.in_square
    if foot and arm == "cavalry" and not in_square:
        name = target.name or "The infantry"
        charged = square.Facts(target.cv, target.command, target.tired, disordered, name)
        in_square = referee.call(square.SQUARE, charged).formed
        referee.heading("To hit")

    shift = referee.tally()
    shift.add(rules.target_tired, "Target tired", when=target.tired)
    shift.add(rules.target_disordered, "Target disordered", when=disordered)
    shift.add(-rules.each_cv * attacker.cv, "Attacker's CV {}", attacker.cv)
    shift.add(rules.each_cv * target.cv, "Target's CV {}", target.cv)
    add_position(shift, facts, rules)
    shift.add(rules.skirmishers, "Skirmishers", when=skirmish)
    add_arms(shift, rules, arm, target.arm, in_square, disordered)
    shift.add(
        rules.from_square, "Attacker in square", when=attacker.in_square and arm == "infantry"
    )
    shift.add(rules.attacker_disordered, "Attacker disordered", when=attacker.disordered)
    shift.add_umpires(lower_is_better=True)
    hit = referee.at_most(D100, rules.hits_on, "hits", plus=shift, natural=rules.always_hits)
    referee.say("A hit." if hit else "A miss.")

    state: State = "disordered" if disordered else "steady"
    if hit:
        effect = roll_effect(arm, target, in_square, disordered, rules.effects, referee)
        if effect == "loses a level":
            state = "routed" if disordered else "disordered"
        elif effect != "no effect":
            state = effect

    shaken = attacker.disordered
    if arm != "artillery" and not shaken:
        risk = rules.disorder_against_square if arm == "cavalry" and in_square else rules.disorder
        shaken = referee.at_most(D100, risk, "disorders the attacker")
        referee.say("The attacker is disordered." if shaken else "The attacker keeps its order.")
    unchanged = target.disordered and state == "disordered"
    referee.say("The target stays disordered." if unchanged else _FATES[state])
    return _outcome(in_square, hit, state, "disordered" if shaken else "steady")


def add_position(shift: Tally, facts: Facts, rules: Rules) -> None:
    """Command, support and range, which differ between the boards."""
    attacker, target = facts.attacker, facts.target
    lead = attacker.command - target.command
    each = rules.line.each_command if facts.board == "line" else rules.lanes.each_command
    shift.add(each * lead, "Command {} against {}", attacker.command, target.command, when=lead > 0)
    if facts.board == "line":
        line, same, other = rules.line, target.same_neighbours, target.other_neighbours
        shift.add(line.same_neighbour * same, "Neighbours of the target's arm: {}", same)
        shift.add(line.other_neighbour * other, "Neighbours of another arm: {}", other)
        return
    lanes, mates = rules.lanes, target.stackmates
    support = lanes.stackmate * min(mates, lanes.most_stackmates)
    shift.add(support, "Other units in the target's area: {}", mates)
    if facts.range == 1:
        own, theirs = attacker.other_arms, target.other_arms
        each, most = lanes.other_arm, lanes.most_other_arms
        shift.add(-each * min(own, most), "Other arms with the attacker: {}", own)
        shift.add(each * min(theirs, most), "Other arms with the target: {}", theirs)
    else:
        shift.add(lanes.long_range, "Range 2")
        if facts.overhead:
            shift.add(lanes.overhead, "Firing over friends")


def add_arms(
    shift: Tally, rules: Rules, arm: Arm, against: Arm, in_square: bool, disordered: bool
) -> None:
    if in_square and arm == "cavalry":
        shift.add(rules.cavalry_on_square, "Cavalry against a square")
    elif in_square:
        shift.add(rules.fire_on_square, "Fire on a square")
    elif against == "cavalry" and arm == "infantry":
        shift.add(rules.infantry_on_cavalry, "Infantry against cavalry")
    elif against == "cavalry" and arm == "artillery":
        shift.add(rules.artillery_on_cavalry, "Artillery against cavalry")
    elif against == "infantry" and arm == "cavalry" and disordered:
        shift.add(rules.cavalry_on_disordered, "Cavalry against disordered infantry")
    elif against == "infantry" and arm == "cavalry":
        shift.add(rules.cavalry_on_infantry, "Cavalry against infantry not in square")


def roll_effect(
    arm: Arm, target: Target, in_square: bool, disordered: bool, rules: Effects, referee: Referee
) -> Effect:
    fired_on = in_square and arm != "cavalry"
    ridden_down = arm == "cavalry" and target.arm == "infantry" and disordered and not in_square
    if arm == "artillery":
        row = rules.artillery_on_square if fired_on else rules.artillery
    else:
        row = rules.infantry_on_square if fired_on else rules.other
    shift = referee.tally()
    shift.add(rules.each_cv * target.cv, "Target's CV {}", target.cv)
    shift.add(rules.cavalry_on_disordered, "Cavalry on disordered infantry", when=ridden_down)
    shift.add(rules.fire_on_square, "Fire on a square", when=fired_on)
    always, destroys, routs, costs = (
        rules.always_destroys,
        row.destroyed,
        row.routed,
        row.loses_level,
    )
    plus = shift.close(_BANDS_WITH_ROUT if routs else _BANDS, destroys, always, routs, costs)
    effects = _by_face(always, plus, destroys, routs, costs)
    effect = referee.read(D100, 1, effects.__getitem__, "Effect of the hit")
    referee.say(_EFFECTS[effect])
    return effect


@lru_cache(maxsize=256)
def _by_face(always: int, plus: int, destroys: int, routs: int, costs: int) -> dict[int, Effect]:
    """Doctrine weighs thousands of attacks, and they share a few dozen of these."""

    def effect(face: int) -> Effect:
        if face <= always or face + plus <= destroys:
            return "destroyed"
        if face + plus <= routs:
            return "routed"
        return "loses a level" if face + plus <= costs else "no effect"

    return {face: effect(face) for face in D100.faces}


def gather(scene: Scene[Campaign, TwoUnits]) -> Known:
    from nap_cli.games.campaign.land.boards import board_for

    fight, army, unit = unit_named(scene, scene.names.attacker)
    same_fight, enemy, target = unit_named(scene, scene.names.target)
    if same_fight.key != fight.key or enemy.role == army.role:
        raise Refusal(f"{unit.label} and {target.label} are not enemies in one battle.")
    board = board_for(fight, scene.rules)
    target = fight.foe(army).units[target.id]
    if target not in board.targets(army, unit):
        raise Refusal(f"{unit.label} cannot reach {target.label} from where it stands.")
    facts = board.attack_facts(army, unit, target)
    return {
        key: getattr(facts, key) for key in ("board", "range", "overhead", "attacker", "target")
    }


ATTACK = Procedure(Rules.RULE, resolve=resolve, headline="target", gather=gather)
