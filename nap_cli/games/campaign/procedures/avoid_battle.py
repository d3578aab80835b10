"""The defender tries to slip away."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules import meeting
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign, Terrain
from nap_cli.games.campaign.state.geography import is_friendly, region_of
from nap_cli.games.campaign.state.pieces import Command, RegionId
from nap_cli.records.annotations import CONTEXT, EMPTY, IF_SET, Between, Count

TO = Choice("to", "The region to escape to", among=RegionId, says="to {}")


class Labels(NamedTuple):
    """What the report calls the two forces, their generals and the place."""

    evader: str = "The defender"
    attacker: str = "the attacker"
    general: str = "Own general"
    enemy_general: str = "Enemy general"
    where: str = ""


@frozen
class Facts:
    terrain: Annotated[Terrain, "The region's terrain"] = "plains"
    command: Annotated[Command, "The evader's best general; 0 with none"] = 0
    enemy_command: Annotated[Command, "The best general of all the attackers; 0 with none"] = 0
    all_cavalry: Annotated[bool, "All the evader's units are cavalry"] = False
    friendly_region: Annotated[bool, "The evader's side controls the region"] = False
    units: Annotated[Count | None, "The evader's units; 0 for generals alone"] = None
    enemy_units: Annotated[Count | None, "The units of all the attackers"] = None
    other_units: Annotated[Count | None, IF_SET, "Other defenders' units that are still there"] = 0
    cornered: Annotated[bool, "There is no legal region to escape to"] = False
    exits: Annotated[Mapping[str, str], CONTEXT] = EMPTY  # doctrine's pick first
    cast: Annotated[Labels, CONTEXT] = Labels()


@frozen
class Outcome:
    result: Literal["escaped", "battle", "overrun"]
    to: str | None = None


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.avoid-battle"
    die: Annotated[int, Between(2, 100)]
    terrain: Mapping[Terrain, int]
    command_divisor: Annotated[int, Between(1, 100)]
    all_cavalry: int
    friendly_region: int
    always_escapes: int
    overrun_ratio: Annotated[int, Between(1, 100)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    cast = facts.cast
    referee.title("{} tries to avoid battle with {}{}", cast.evader, cast.attacker, cast.where)
    if facts.cornered:
        referee.say("There is no region to escape to, so no die is rolled.")
        return caught(facts, rules, referee)

    best = next(iter(facts.exits), None)
    to = referee.choose(TO, facts.exits, best, "Escape to:", owner="defender") if best else None
    way_out = f", to {facts.exits[to]}" if to else ""
    if facts.units == 0:
        referee.say("Generals alone escape without a roll{}.", way_out)
        return Outcome("escaped", to)

    own, enemy, by = facts.command, facts.enemy_command, rules.command_divisor
    needed = referee.tally()
    needed.add(rules.terrain[facts.terrain], "{}", facts.terrain.capitalize())
    needed.add_share(own, by, "{}, command {} ÷ {}", cast.general, own, by)
    needed.add_share(-enemy, by, "{}, command {} ÷ {}", cast.enemy_general, enemy, by)
    needed.add(rules.all_cavalry, "All cavalry", when=facts.all_cavalry)
    needed.add(rules.friendly_region, "Region controlled by its side", when=facts.friendly_region)
    needed.add_umpires()
    if referee.at_most(d(rules.die), needed, "escapes{}", way_out, natural=rules.always_escapes):
        referee.say("It escapes{}.", way_out)
        return Outcome("escaped", to)
    return caught(facts, rules, referee)


def caught(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if facts.units and facts.enemy_units and facts.other_units is not None:
        own, enemy = facts.units + facts.other_units, facts.enemy_units
        if enemy >= rules.overrun_ratio * own:
            referee.say("It fails. At {} to {} it is overrun and eliminated.", enemy, own)
            return Outcome("overrun")
    referee.say("It fails. There is a battle{}.", facts.cast.where)
    return Outcome("battle")


@frozen
class Names:
    evader: Annotated[ForceId, "the force that evades"]
    attacker: Annotated[ForceId, "the force that attacks"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, evader, attacker = scene.game, scene.names.evader, scene.names.attacker
    place = meeting.meeting_place(game, attacker, evader)
    where = meeting.in_place(game, place)

    meeting.check_meeting(scene, attacker, evader)
    met = meeting.sides(game, attacker, evader)
    own, enemy = meeting.ForceFacts(game, [evader]), meeting.ForceFacts(game, met.attackers)
    others = meeting.ForceFacts(game, met.defenders[1:]).units
    battle = meeting.battle_between(game, attacker, evader)
    if meeting.is_too_late_to_avoid(battle, evader):
        scene.refuse(f"It is too late to slip away: there is already a battle{where}.")
    elif game.forces[evader].attacking and not game.forces[attacker].attacking:
        scene.refuse(f"Only a defender may slip away, and {own.name} is attacking.")

    region, friendly = region_of(game, place), is_friendly(game, game.forces[evader].nation, place)
    exits = meeting.escape_routes(scene, attacker, evader, TO.name)
    generals = own.general or "Own general", enemy.general or "Enemy general"
    unmapped = Unknown("The game does not map this region")
    return {
        "terrain": region.terrain if region else unmapped,
        "command": own.command,
        "enemy_command": enemy.command,
        "all_cavalry": own.all_cavalry,
        "friendly_region": unmapped if friendly is None else friendly,
        "units": own.units,
        "enemy_units": enemy.units,
        **({"other_units": None if isinstance(others, Unknown) else others} if others != 0 else {}),
        "cornered": unmapped if exits is None else not exits,
        "exits": exits or {},
        "cast": Labels(own.name, enemy.name, *generals, where),
    }


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, evader = scene.game, scene.names.evader
    if outcome.result == "battle":
        return meeting.brought_to_battle(game, scene.names.attacker, evader)

    # Imported late: a force that stays where it is sets nothing else in motion.
    from nap_cli.games.campaign.rules.consequences import apply_consequences
    from nap_cli.games.campaign.rules.losses import destroyed, withdrawn

    if outcome.result == "overrun":
        return apply_consequences(scene, destroyed(game, evader, scene.rules))
    if outcome.to is None:
        scene.warn("The game cannot say where it went. Name the region with --to.")
    return apply_consequences(scene, withdrawn(game, evader, outcome.to))


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[TO], headline="result", gather=gather, apply=apply
)
