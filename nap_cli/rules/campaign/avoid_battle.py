"""The defender tries to slip away."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee import Referee
from nap_cli.engine.shapes import CONTEXT, EMPTY, Between, Count
from nap_cli.game.campaign import geography
from nap_cli.game.campaign.battles import Battle, ForceId
from nap_cli.game.campaign.diplomacy import are_friends
from nap_cli.game.campaign.pieces import Force, RegionId
from nap_cli.game.campaign.state import Campaign, Terrain
from nap_cli.game.entries import name_in, with_entry
from nap_cli.rules.campaign.meeting import battle_key, check_meeting, meeting_place

Command = Annotated[int, Between(0, 12)]

TO = Choice("to", "The region to escape to", among=RegionId)


class Cast(NamedTuple):
    evader: str = "The defender"
    attacker: str = "the attacker"
    general: str = "Own general"
    enemy_general: str = "Enemy general"
    where: str = ""


@frozen
class Facts:
    terrain: Annotated[Terrain, "The region's terrain"] = "plains"
    command: Annotated[Command, "The evader's best general; 0 with none"] = 0
    enemy_command: Annotated[Command, "The attacker's best general; 0 with none"] = 0
    all_cavalry: Annotated[bool, "All the evader's units are cavalry"] = False
    friendly_region: Annotated[bool, "The evader's side controls the region"] = False
    units: Annotated[Count | None, "The evader's units; 0 for generals alone"] = None
    enemy_units: Annotated[Count | None, "The attacker's units"] = None
    cornered: Annotated[bool, "There is no legal region to escape to"] = False
    exits: Annotated[Mapping[str, str], CONTEXT] = EMPTY  # doctrine's pick first
    cast: Annotated[Cast, CONTEXT] = Cast()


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

    to = (
        referee.choose(TO, facts.exits, next(iter(facts.exits)), "Escape to:")
        if facts.exits
        else None
    )
    way_out = f", to {facts.exits[to]}" if to else ""
    if facts.units == 0:
        referee.say("Generals alone escape without a roll{}.", way_out)
        return Outcome("escaped", to)

    by = rules.command_divisor
    needed = referee.tally()
    needed.add(rules.terrain[facts.terrain], "{}", facts.terrain.capitalize())
    needed.add_share(facts.command, by, "{}, command {} ÷ {}", cast.general, facts.command, by)
    needed.add_share(
        -facts.enemy_command,
        by,
        "{}, command {} ÷ {}",
        cast.enemy_general,
        facts.enemy_command,
        by,
    )
    needed.add(rules.all_cavalry, "All cavalry", when=facts.all_cavalry)
    needed.add(rules.friendly_region, "Region controlled by its side", when=facts.friendly_region)
    needed.add_umpires()
    if referee.at_most(d(rules.die), needed, "escapes{}", way_out, natural=rules.always_escapes):
        referee.say("It escapes{}.", way_out)
        return Outcome("escaped", to)
    return caught(facts, rules, referee)


def caught(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if facts.units and facts.enemy_units and facts.enemy_units >= rules.overrun_ratio * facts.units:
        referee.say(
            "It fails. At {} to {} it is overrun and eliminated.", facts.enemy_units, facts.units
        )
        return Outcome("overrun")
    referee.say("It fails. There is a battle{}.", facts.cast.where)
    return Outcome("battle")


@frozen
class Names:
    evader: Annotated[ForceId, "the force that evades"]
    attacker: Annotated[ForceId, "the force that attacks"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, names = scene.game, scene.names
    evader, attacker = game.forces[names.evader], game.forces[names.attacker]
    own, enemy = name_in(game.forces, names.evader), name_in(game.forces, names.attacker)
    place = meeting_place(game, names.attacker, names.evader)
    where = f" in {name_in(game.regions, place)}" if place else ""
    check_meeting(scene, names.attacker, names.evader)
    battle = game.battles.get(battle_key(game, names.attacker, names.evader))
    if battle and (names.evader in battle.forces or battle.initiative or battle.size):
        scene.refuse(f"It is too late to slip away: there is already a battle{where}.")
    elif evader.attacking and not attacker.attacking:
        scene.refuse(f"Only a defender may slip away, and {own} is attacking.")

    region = geography.region_of(game, place)
    unmapped = Unknown("The game does not map this region")
    uncounted = Unknown(f"The game does not list the units of {own}, so no overrun is checked")
    exits = _exits(scene, place)
    return {
        "terrain": region.terrain if region else unmapped,
        "command": _command(evader, own),
        "enemy_command": _command(attacker, enemy),
        "all_cavalry": uncounted
        if evader.units is None
        else bool(evader.units) and all(unit.arm == "cavalry" for unit in evader.units),
        "friendly_region": are_friends(game, evader.nation, region.owner)
        if region and region.owner
        else unmapped,
        "units": uncounted if evader.size is None else evader.size,
        "enemy_units": Unknown(f"The game does not list the units of {enemy}")
        if attacker.size is None
        else attacker.size,
        "cornered": not exits if geography.has_known_borders(game, place) else unmapped,
        "exits": {key: name_in(game.regions, key) for key in exits},
        "cast": Cast(own, enemy, _general(evader, "Own"), _general(attacker, "Enemy"), where),
    }


def _exits(scene: Scene[Campaign, Names], place: str | None) -> list[str]:
    game = scene.game
    nation = game.forces[scene.names.evader].nation
    attacked_from = game.forces[scene.names.attacker].from_
    mapped = place is not None and geography.has_known_borders(game, place)
    if not scene.choices.get(TO.name):
        return [*geography.retreats(game, nation, str(place), attacked_from)] if mapped else []
    wanted = geography.region_named(game, scene.choices[TO.name][0])
    if mapped and wanted not in geography.land_borders(game)[str(place)]:
        scene.refuse(
            f"{name_in(game.regions, wanted)} does not adjoin {name_in(game.regions, str(place))}."
        )
    elif bar := geography.bar_to_retreat(game, nation, wanted, attacked_from):
        scene.refuse(f"It cannot escape there: {bar}.")
    return [wanted]


def _command(force: Force, name: str) -> int | Unknown:
    if force.generals is None:
        return Unknown(f"The game lists no general for {name}")
    if any(general.command is None for general in force.generals):
        return Unknown(f"A general of {name} has no command rating", decides=True)
    return force.commander.command or 0 if force.commander else 0


def _general(force: Force, whose: str) -> str:
    return (force.commander and force.commander.name) or f"{whose} general"


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, evader, attacker = scene.game, scene.names.evader, scene.names.attacker
    if outcome.result == "battle":
        key = battle_key(game, attacker, evader)
        battle = game.battles.get(key, Battle(attacker, evader))
        if evader not in battle.forces:
            battle = evolve(battle, with_defender=(*battle.with_defender, evader))
        return evolve(game, battles=with_entry(game.battles, key, battle))

    from nap_cli.rules.campaign.consequences import settled
    from nap_cli.rules.campaign.losses import destroyed, withdrawn

    if outcome.result == "overrun":
        return settled(scene, destroyed(game, evader, scene.rules))
    if outcome.to is None:
        scene.warn("The game cannot say where it went. Name the region with --to.")
    return settled(scene, withdrawn(game, evader, outcome.to))


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    choices=[TO],
    headline="result",
    names=Names,
    gather=gather,
    apply=apply,
)
