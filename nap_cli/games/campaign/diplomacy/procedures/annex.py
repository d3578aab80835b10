"""A nation's troops try to make a minor nation's region, or an ownerless one, submit."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.diplomacy import minors
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.procedures import alliances, territory
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.meeting import units_of
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, other_side, wars_of, why_no_side
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import land_borders, with_region
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.occupation import forces_in, invaders
from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.games.campaign.state.political_points import (
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Facts:
    units: Annotated[int, Between(1, 999), "The annexer's units there"] = 1
    general: Annotated[bool, "It has a general there"] = False
    neighbour: Annotated[bool, "It owns a region next to it"] = False
    revolt: Annotated[bool, "The region is in revolt"] = False
    at_war: Annotated[bool, "The annexer is at war"] = False
    name: Annotated[str, CONTEXT] = "The nation"
    place: Annotated[str, CONTEXT] = "a region"


@frozen
class Outcome:
    submitted: bool


@frozen
class Strength:
    units: Count
    bonus: int


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.annex"
    cost: Count
    needed: int
    strengths: tuple[Strength, ...]
    general: int
    neighbour: int
    revolt: int
    at_war: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} annexes {}, for {}", facts.name, facts.place, points_text(rules.cost))
    reached = [one.bonus for one in rules.strengths if facts.units >= one.units]
    bonus = referee.tally()
    bonus.add(max(reached, default=0), "{} there", counted(facts.units, "unit"), when=bool(reached))
    bonus.add(rules.general, "A general there", when=facts.general)
    bonus.add(rules.neighbour, "It owns a region next to it", when=facts.neighbour)
    bonus.add(rules.revolt, "In revolt", when=facts.revolt)
    bonus.add(rules.at_war, "The annexer is at war", when=facts.at_war)
    bonus.add_umpires()
    submits = referee.at_least(d(6), rules.needed, "makes it submit", plus=bonus)
    referee.say("It submits." if submits else "It resists, and joins the other side.")
    return Outcome(submits)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that annexes"]
    region: Annotated[RegionId, "the region"]


def why_not(game: Campaign, rules: Rulebook, nation: str, place: str) -> list[str]:
    """Why a nation may not annex this region."""
    reasons = minors.why_not_free(game, place) + why_no_side(game, nation)
    name, region = name_in(game.nations, nation), name_in(game.regions, place)
    if all(force.size == 0 for force in minors.troops_in(game, nation, [place])):
        reasons.append(f"{name} has no units in {region}.")
    elif invaders(game, nation, place):
        reasons.append(f"{name} must first drive the enemy from {region}.")
    return reasons + why_cannot_pay(game, nation, rules[Rules].cost)


def facts_of(game: Campaign, nation: str, place: str) -> Known:
    """What counts towards the roll."""
    regions, forces = game.regions or {}, minors.troops_in(game, nation, [place])
    return {
        "units": units_of(forces) or 1,
        "general": any(force.generals for force in forces),
        "neighbour": any(regions[at].owner == nation for at in land_borders(game)[place]),
        "revolt": regions[place].revolt,
        "at_war": bool(wars_of(game, nation)),
        "name": name_in(game.nations, nation),
        "place": name_in(regions, place),
    }


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, place = scene.game, scene.names.nation, scene.names.region
    check_listed(scene, DIPLOMACY, why_not(game, scene.rules, nation, place))
    return facts_of(game, nation, place)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    nation, place, rules = scene.names.nation, scene.names.region, scene.rules[Rules]
    outcome, game = resolve(facts, rules, referee), paid(scene.game, nation, rules.cost)
    if outcome.submitted:
        game = with_region(game, place, revolt=False)
        names = territory.ControlNames(place, nation)
        return outcome, perform(referee, territory.CONTROL, game, names)[1]
    levy = minors.roll_levy(referee, north_africa=(game.regions or {})[place].north_africa)
    minor, game = minors.with_levy(game, place, other_side(game, nation), levy, referee)
    game = alliances.with_wars(game, minor, [nation])
    for key, force in forces_in(game, place).items():
        if force.nation == nation:
            origin = force.from_ if force.moved else None
            game = with_force(game, key, evolve(force, attacking=True, from_=origin))
    referee.say("There is a battle in {}.", facts.place)
    return outcome, apply_consequences(scene, game)


PROCEDURE = GameProcedure(
    Rules.RULE,
    change=change,
    rules=Rules,
    resolve=resolve,
    choices=[ports.SORTIE],
    headline="submitted",
    gather=gather,
)
