"""A unit that has destroyed enemies may come out of the battle the better for it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land.from_game import check_may_change, refuse_if_fighting
from nap_cli.games.campaign.land.terms import D100
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.armies import split_entry, with_force, with_units, without_units
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Arm, CombatValue, Percent
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted
from nap_cli.text.matching import find, slug


@frozen
class Facts:
    arm: Annotated[Arm, "The unit's arm"] = "infantry"
    cv: Annotated[CombatValue, "Its combat value"] = 0
    kills: Annotated[int, Between(0, 99), "The enemy units that it destroyed"] = 0
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    cv: int


@frozen
class Rules:
    RULE: ClassVar[str] = "land.experience"
    chance: Mapping[Arm, Percent]
    elite: CombatValue


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} rolls for experience, with {}", facts.name, counted(facts.kills, "kill"))
    if facts.cv >= rules.elite:
        referee.say("At CV {} it is elite, and does not roll.", facts.cv)
        return Outcome(facts.cv)
    chance = referee.tally()
    chance.add(rules.chance[facts.arm], "{}", facts.arm.capitalize())
    chance.add_umpires()
    if any(referee.at_most(D100, chance, "raises its CV") for _ in range(facts.kills)):
        referee.say("It rises to CV {}.", facts.cv + 1)
        return Outcome(facts.cv + 1)
    referee.say("It stays at CV {}.", facts.cv)
    return Outcome(facts.cv)


def with_veteran(game: Campaign, key: str, index: int, cv: int) -> Campaign:
    """The game with one unit of that entry of a force at a new CV."""
    force = game.forces[key]
    units = force.units or ()
    veteran = evolve(units[index], cv=cv, count=1)
    if any(evolve(unit, count=1) == veteran for unit in units):
        units = with_units(without_units(units, [index]), [veteran])
    else:
        units = split_entry(units, index, veteran)
    return with_force(game, key, evolve(force, units=units))


@frozen
class Names:
    force: Annotated[ForceId, "the unit's force"]
    unit: Annotated[str, "the unit's name or type, such as infantry or infantry-cv-3"]


def _chosen(scene: Scene[Campaign, Names]) -> int:
    name = name_in(scene.game.forces, scene.names.force)
    units = scene.game.forces[scene.names.force].units
    if not units:
        raise Refusal(f"The game lists no units for {name}.")
    entries: dict[str, int] = {}
    for index, unit in enumerate(units):
        kind = f"{unit.type}-skirmishers" if unit.skirmishers else unit.type
        kind = f"{kind}-cv-{scene.rules[Pieces].cv_of(unit)}"
        entries.setdefault(slug(unit.name or kind), index)
    return entries[find(scene.names.unit, {key: key for key in entries}, f"the units of {name}")]


def gather(scene: Scene[Campaign, Names]) -> Known:
    check_may_change(scene, scene.names.force)
    index = _chosen(scene)
    unit = (scene.game.forces[scene.names.force].units or ())[index]
    name = unit.name or unit.type.replace("-", " ").capitalize()
    return {"arm": unit.arm, "cv": scene.rules[Pieces].cv_of(unit), "name": name}


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    refuse_if_fighting(scene.game, scene.names.force)
    if outcome.cv == facts.cv:
        return scene.game
    return with_veteran(scene.game, scene.names.force, _chosen(scene), outcome.cv)


EXPERIENCE = Procedure(Rules.RULE, resolve=resolve, headline="cv", gather=gather, apply=apply)
