"""Who seizes the initiative before a battle, and how badly the other is surprised."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.logistics import spies
from nap_cli.games.campaign.procedures import battle_size
from nap_cli.games.campaign.rules.forts import FortRules
from nap_cli.games.campaign.rules.meeting import (
    battle_between,
    battle_key,
    check_meeting,
    in_place,
    main_body,
    meeting_place,
    possible_leaders,
    sides,
)
from nap_cli.games.campaign.state.armies import combined
from nap_cli.games.campaign.state.battles import (
    OTHER,
    Battle,
    Board,
    Effect,
    ForceId,
    Initiative,
    Role,
    Winner,
)
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import in_supply, is_friendly, region_of
from nap_cli.games.campaign.state.logistics import fort_for
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import CONTEXT, IF_SET, Between, Count
from nap_cli.text.english import counted

STANCE = Choice(
    "stance", "Whether the winner will attack or defend", among=Literal["attack", "defend"]
)


@frozen
class Side:
    general: Annotated[int, Between(0, 9), "Its general's bonus: 0, 2, 3 or 4"] = 0
    cavalry: Annotated[Count, "Cavalry units, heavy cavalry left out"] = 0
    french: Annotated[bool, "It is French"] = False
    friendly_region: Annotated[bool, "Its side controls the region, with no revolt"] = False
    in_supply: Annotated[bool, "It traces a supply line"] = False
    units: Annotated[Count | None, "All its units"] = 1
    fort: Annotated[int, Between(0, 3), IF_SET, "With logistics: the level of its fort"] = 0
    spy: spies.SpyFact = False
    name: Annotated[str, CONTEXT] = ""
    general_name: Annotated[str, CONTEXT] = "General"


@frozen
class Facts:
    year: Annotated[int, Between(1, 9999), "The year"] = 1805
    attacker: Side = Side()
    defender: Side = Side()
    where: Annotated[str, CONTEXT] = ""
    on_lanes: Annotated[bool, CONTEXT] = False  # where nobody deploys in secret


@frozen
class Outcome:
    winner: Winner
    margin: int
    effect: Effect
    routed: int | None
    attacks: Role


Surprise = Literal["secret-setup", "open-setup", "tactical-surprise", "strategic-surprise"]


@frozen
class Historical:
    nation: str
    bonus: int
    since: Month | None = None


@frozen
class Band:
    margin: int
    routed: Annotated[Fraction, Between(0, 1)] = Fraction(0)


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.initiative"
    dice: Annotated[int, Between(1, 10)]
    general: int
    historical: Mapping[str, Historical]
    each_cavalry: int
    french: int
    french_from: int
    french_until: int
    friendly_region: int
    in_supply: int
    effects: Mapping[Surprise, Band]

    def surprise(self, margin: int) -> Surprise:
        """The effect of the highest band that the margin reaches."""
        effect: Surprise = "secret-setup"
        highest = None
        for name, band in self.effects.items():
            if band.margin <= margin and (highest is None or band.margin >= highest):
                effect, highest = name, band.margin
        return effect


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, defender = facts.attacker.name or "Attacker", facts.defender.name or "Defender"
    referee.title("Initiative{}: {} against {}", facts.where, attacker, defender)
    referee.heading("{}", attacker)
    lead = bonus(facts.attacker, facts.year, rules, referee, umpires=True)
    referee.heading("{}", defender)
    lead -= bonus(facts.defender, facts.year, rules, referee, umpires=False)
    lead += referee.roll(d(6), rules.dice, "{}", attacker)
    lead -= referee.roll(d(6), rules.dice, "{}", defender)
    level = "Neither side is surprised." if facts.on_lanes else "Both deploy in secret."
    even: Effect = "none" if facts.on_lanes else "secret-setup"
    if lead == 0:
        referee.say("A tie: {} attacks. {}", attacker, level)
        return Outcome("none", 0, even, 0, "attacker")

    winner: Role = "attacker" if lead > 0 else "defender"
    victor, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    margin, units = abs(lead), getattr(facts, OTHER[winner]).units
    effect = rules.surprise(margin)
    share = rules.effects[effect].routed
    routed = 0 if not share else None if units is None else ceil(share * units)
    if effect == "secret-setup":
        referee.say("{} wins by {}. {}", victor, margin, level)
    else:
        units_routed = f"{share} of its units" if routed is None else counted(routed, "unit")
        surprise = f", with {units_routed} routed" if share else ""
        referee.say(
            "{} wins by {}. {} deploys first and in view{}.", victor, margin, loser, surprise
        )

    usual = "attack" if winner == "attacker" else "defend"
    stance = referee.choose(
        STANCE, ("attack", "defend"), usual, "{} chooses to:", victor, owner=winner
    )
    attacks = winner if stance == "attack" else OTHER[winner]
    return Outcome(winner, margin, even if effect == "secret-setup" else effect, routed, attacks)


def bonus(side: Side, year: int, rules: Rules, referee: Referee, *, umpires: bool) -> int:
    years = rules.french_from, rules.french_until
    total = referee.tally()
    total.add(side.general, "{}", side.general_name)
    total.add(side.cavalry * rules.each_cavalry, "Cavalry units: {}", side.cavalry)
    total.add(
        rules.french, "French, {} to {}", *years, when=side.french and years[0] <= year <= years[1]
    )
    total.add(rules.friendly_region, "Friendly region", when=side.friendly_region)
    total.add(rules.in_supply, "In supply", when=side.in_supply)
    if side.fort:
        each = referee.rules[FortRules].initiative_each_level
        total.add(side.fort * each, "Fort of level {}", side.fort)
    spies.add_bonus(total, referee, side.spy)
    total.add_umpires(side="attacker" if umpires else "defender")
    return total.close("added to its dice")


@frozen
class Names:
    attacker: Annotated[ForceId, "the moving side's main body"]
    defender: Annotated[ForceId, "the force that it meets"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, attacker, defender = scene.game, scene.names.attacker, scene.names.defender
    place = meeting_place(game, attacker, defender)
    where = in_place(game, place)
    check_meeting(scene, attacker, defender)
    rules, met = scene.rules[Rules], sides(game, attacker, defender)
    if battle := battle_between(game, attacker, defender):
        mover, holder = (name_in(game.forces, key) for key in (battle.attacker, battle.defender))
        if battle.attacker not in met.attackers or battle.defender not in met.defenders:
            scene.refuse(f"In the battle{where}, {mover} attacks and {holder} defends.")
        elif battle.initiative:
            scene.refuse(f"The initiative{where} has already been rolled.")
    if attacker not in possible_leaders(game, met.attackers):
        scene.refuse(why_not_main_body(game, attacker))
    bodies = main_body(game, met.attackers, attacker), met.defenders
    return {
        "year": game.date.year if game.date else Unknown("The game has no date"),
        "attacker": side_facts(game, bodies[0], place, rules)
        | _spy_fact(scene, "attacker", bodies[0]),
        "defender": side_facts(game, bodies[1], place, rules)
        | _spy_fact(scene, "defender", bodies[1]),
        "where": where,
        "on_lanes": _board(scene, battle, bodies) == "lanes",
    }


def _spymaster(game: Campaign, keys: Sequence[str]) -> str:
    nations = [game.forces[key].nation for key in keys]
    return spies.spymaster(game, nations) or nations[0]


def _spy_fact(scene: Scene[Campaign, Names], role: Role, keys: Sequence[str]) -> Known:
    return spies.spy_fact(scene, _spymaster(scene.game, keys), f"{role}.spy")


def _board(
    scene: Scene[Campaign, Names], battle: Battle | None, bodies: Sequence[Sequence[str]]
) -> Board:
    if battle and battle.board:
        return battle.board
    fewer = min(sum(scene.game.forces[key].size or 0 for key in keys) for keys in bodies)
    return scene.rules[battle_size.Rules].board_for(fewer)


def why_not_main_body(game: Campaign, force: str) -> str:
    name = name_in(game.forces, force)
    return f"{name} came by forced march, so another group must be the main body."


def side_facts(game: Campaign, keys: Sequence[str], place: str | None, rules: Rules) -> Known:
    forces = [game.forces[key] for key in keys]
    force, name = combined(forces), name_in(game.forces, keys[0])
    bonuses = [
        (general_bonus(game, own, one, rules), one.name)
        for own in forces
        for one in own.generals or ()
    ]
    best, general_name = max(bonuses, key=lambda pair: pair[0], default=(0, None))
    region, friendly = region_of(game, place), is_friendly(game, force.nation, place)
    supplied = in_supply(game, force, place)
    unmapped = Unknown(f"The map does not show how {name} stands")
    return {
        "general": Unknown(f"The game lists no general for {name}")
        if force.generals is None
        else best,
        "cavalry": Unknown(f"The game does not list the units of {name}", decides=True)
        if force.units is None
        else scouting_cavalry(force.units),
        "french": force.nation == "france",
        "friendly_region": unmapped
        if region is None or friendly is None
        else friendly and not region.revolt,
        "in_supply": unmapped if supplied is None else supplied,
        "units": force.size,
        **({"fort": fort} if (fort := fort_for(game, force.nation, place)) else {}),
        "name": name,
        "general_name": general_name or "General",
    }


def scouting_cavalry(units: Sequence[Unit]) -> int:
    return sum(u.count for u in units if u.arm == "cavalry" and u.type != "heavy-cavalry")


def general_bonus(game: Campaign, force: Force, general: General, rules: Rules) -> int:
    if general.initiative is not None:
        return general.initiative
    for name in rules.historical:
        if general.is_called(name) and (famous := rules.historical[name]).nation == force.nation:
            in_time = famous.since is None or (game.date is not None and game.date >= famous.since)
            return famous.bonus if in_time else rules.general
    return rules.general


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, attacker, defender = scene.game, scene.names.attacker, scene.names.defender
    key = battle_key(game, attacker, defender)
    rolled = Initiative(
        outcome.winner, outcome.margin, outcome.effect, outcome.attacks, outcome.routed
    )
    met = sides(game, attacker, defender)
    bodies = main_body(game, met.attackers, attacker), met.defenders
    for side, keys in zip((facts.attacker, facts.defender), bodies, strict=True):
        if side.spy:
            game = spies.without_network(game, _spymaster(game, keys))
    battle = game.battles.get(key)
    if battle is None or (battle.attacker, battle.defender) != (attacker, defender):
        battle = Battle(attacker, defender, own=battle.own if battle else {})
    battle = evolve(battle, initiative=rolled)
    return evolve(game, battles=with_entry(game.battles, key, battle))


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[STANCE], headline="winner", gather=gather, apply=apply
)
