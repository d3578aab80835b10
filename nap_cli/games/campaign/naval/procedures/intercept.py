"""The enemy's squadrons in a sea try to catch whatever enters it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.logistics.admirals import AdmiralRules, has_admiral
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.fleets import FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.pieces import Percent
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, IF_SET, Count
from nap_cli.text.english import counted


@frozen
class Facts:
    enemy_squadrons: Annotated[Count, "The enemy's squadrons in the sea"] = 0
    channel: Annotated[bool, "The sea is the Channel"] = False
    title: Annotated[str, CONTEXT] = "The enemy tries to intercept"
    admiral: Annotated[bool, IF_SET, "With logistics: the fleet has an admiral"] = False
    enemy_admiral: Annotated[bool, IF_SET, "With logistics: the enemy has an admiral"] = False


@frozen
class Outcome:
    intercepted: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "naval.intercept"
    each_squadron: Percent
    each_in_channel: Percent
    independent_interception: bool


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{}", facts.title)
    if not facts.enemy_squadrons:
        referee.say("No enemy is there, so no die is rolled.")
        return Outcome(False)
    each = rules.each_in_channel if facts.channel else rules.each_squadron
    where = " in the Channel" if facts.channel else ""
    rolls = facts.enemy_squadrons if rules.independent_interception else 1
    together = facts.enemy_squadrons // rolls

    chance = referee.tally()
    chance.add(together * each, "{}{}, {}% each", counted(together, "enemy squadron"), where, each)
    if facts.enemy_admiral:
        chance.add(referee.rules[AdmiralRules].intercepting, "The enemy has an admiral")
    if facts.admiral:
        chance.add(-referee.rules[AdmiralRules].evading, "The fleet has an admiral")
    chance.add_umpires(lower_is_better=True)
    chance.at_most(100, "No more than 100%")
    if rolls == 1:
        intercepted = referee.at_most(d(100), chance, "intercepts")
    else:
        needed = chance.close("Each squadron rolls by itself")
        # Rolled one by one and no further than the first success, to keep the odds' branches few.
        intercepted = any(
            referee.at_most(d(100), needed, "intercepts, for squadron {}", number + 1)
            for number in range(rolls)
        )
    referee.say("It is intercepted." if intercepted else "It slips past.")
    return Outcome(intercepted)


@frozen
class Names:
    fleet: Annotated[FleetId, "the fleet that has entered the sea where it now is"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.fleet
    fleet, name = sea_map.fleet_of(game, key), name_in(game.fleets, key)
    check_playing(scene)
    if fleet.at is None:
        raise Refusal(sea_map.why_unplaced(game, key))
    if sea_map.is_port(game, fleet.at):
        raise Refusal(f"{name} is in port, where it cannot be attacked.")
    sea = sea_map.name_of(game, fleet.at)
    if fleet.at in game.sea_battles:
        scene.refuse(f"There is already a battle in {sea}.")
    enemies = sea_map.enemy_squadrons(game, fleet.nation, fleet.at)
    return {
        "enemy_squadrons": uncounted(sea) if enemies is None else enemies,
        "channel": sea_map.is_channel(fleet.at),
        "title": f"The enemy tries to intercept {name} in {sea}",
        **admirals_in(game, [key], fleet.at),
    }


def admirals_in(game: Campaign, keys: Sequence[str], sea: str) -> dict[str, bool]:
    """The facts of the admirals, where any count, as these fleets enter a sea."""
    enemies = sea_map.enemy_fleets(game, sea_map.fleet_of(game, keys[0]).nation, sea)
    sides = {"admiral": keys, "enemy_admiral": enemies}
    return {fact: True for fact, fleets in sides.items() if has_admiral(game, fleets)}


def uncounted(where: str) -> Unknown:
    return Unknown(f"The game does not count the enemy's squadrons in {where}", decides=True)


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    if not outcome.intercepted:
        return scene.game
    return sea_map.brought_to_battle(scene.game, scene.names.fleet, scene.warn)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, headline="intercepted", gather=gather, apply=apply
)
