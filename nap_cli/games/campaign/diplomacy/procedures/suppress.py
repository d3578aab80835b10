"""The owner of a region tries to end its revolt."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.diplomacy import minors
from nap_cli.games.campaign.procedures import territory
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.meeting import units_of
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.armies import with_force, with_losses
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.occupation import forces_in, invaders
from nap_cli.games.campaign.state.pieces import RegionId
from nap_cli.games.campaign.state.political_points import has_tried, with_try
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Facts:
    units: Annotated[Count, "The owner's units there"] = 2
    enemy_units: Annotated[Count, "The enemy's units there"] = 0
    spain: Annotated[bool, "The region is in Spain"] = False
    name: Annotated[str, CONTEXT] = "The owner"
    place: Annotated[str, CONTEXT] = "a region"


@frozen
class Outcome:
    suppressed: bool
    lost: int


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.suppress"
    fewest_units: Count
    needed: int
    in_spain: int
    failure_costs: Count


def _why_too_few(rules: Rules, units: int) -> list[str]:
    if units >= rules.fewest_units:
        return []
    return [f"It takes {counted(rules.fewest_units, 'unit')} to put down a revolt, not {units}."]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tries to end the revolt in {}", facts.name, facts.place)
    referee.refuse(*_why_too_few(rules, facts.units))
    bonus = referee.tally()
    bonus.add(facts.units, "Its units there")
    bonus.add(-facts.enemy_units, "The enemy's units there", when=facts.enemy_units > 0)
    bonus.add_umpires()
    if facts.spain:
        most = rules.needed - rules.in_spain
        bonus.at_most(most, f"In Spain the die itself must show {rules.in_spain} or more")
    if referee.at_least(d(6), rules.needed, "ends the revolt", plus=bonus):
        referee.say("The revolt is over.")
        return Outcome(True, 0)
    lost = min(facts.units, rules.failure_costs)
    referee.say("It fails, and loses {}.", counted(lost, "unit"))
    return Outcome(False, lost)


@frozen
class Names:
    region: Annotated[RegionId, "the region in revolt"]


def why_not(game: Campaign, rules: Rulebook, place: str) -> list[str]:
    """Why the owner of this region may not try to end a revolt in it."""
    region, name = (game.regions or {})[place], name_in(game.regions, place)
    if not (region.revolt and region.owner):
        return [f"{name} is not in revolt against an owner."]
    if has_tried(game, [region.owner], "suppress", place):
        return [f"There has already been a try in {name} this month."]
    units = facts_of(game, place)["units"]
    return [] if isinstance(units, Unknown) else _why_too_few(rules[Rules], units)


def facts_of(game: Campaign, place: str) -> Known:
    """What counts towards the roll."""
    region = (game.regions or {})[place]
    owner = region.owner or ""
    return {
        "units": units_of(minors.troops_in(game, owner, [place])),
        "enemy_units": units_of(invaders(game, owner, place)),
        "spain": region.homeland == "spain",
        "name": name_in(game.nations, owner),
        "place": name_in(game.regions, place),
    }


def gather(scene: Scene[Campaign, Names]) -> Known:
    check_listed(scene, DIPLOMACY, why_not(scene.game, scene.rules, scene.names.region))
    return facts_of(scene.game, scene.names.region)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    game, place = scene.game, scene.names.region
    outcome, owner = resolve(facts, scene.rules[Rules], referee), (game.regions or {})[place].owner
    if owner is None:
        raise Refusal(f"{facts.place} has no owner.")
    game = with_try(game, owner, "suppress", place)
    for key, force in forces_in(game, place).items():
        if force.nation == owner and force.size != 0:
            game = with_force(game, key, evolve(force, moved=True))
    for _ in range(outcome.lost):
        game = _without_weakest(game, scene.rules[Pieces], owner, place)
    if outcome.suppressed and (game.regions or {})[place].revolt:
        _, game = perform(referee, territory.REVOLT, game, territory.RevoltNames(place), end=True)
    return outcome, apply_consequences(scene, game)


def _without_weakest(game: Campaign, pieces: Pieces, owner: str, place: str) -> Campaign:
    units = [
        (pieces.cv_of(unit), key, index)
        for key, force in forces_in(game, place).items()
        if force.nation == owner
        for index, unit in enumerate(force.units or ())
    ]
    if not units:
        return game
    _, key, index = min(units)
    return with_losses(game, key, [index], [])


PROCEDURE = GameProcedure(
    Rules.RULE, change=change, rules=Rules, resolve=resolve, headline="suppressed", gather=gather
)
