"""The besiegers' monthly roll to take a fort."""

from typing import Annotated

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.rules import forts
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.forts import HIGHEST_LEVEL, FortRules
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import with_region
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.pieces import RegionId
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count


@frozen
class Facts:
    level: Annotated[int, Between(1, HIGHEST_LEVEL), "The fort's level"] = 1
    artillery: Annotated[Count, "The besiegers' artillery units"] = 0
    months: Annotated[Count, "The months that they have already spent there"] = 0
    place: Annotated[str, CONTEXT] = "a fort"


@frozen
class Outcome:
    fallen: bool


def resolve(facts: Facts, rules: FortRules, referee: Referee) -> Outcome:
    referee.title("The siege of {}", facts.place)
    bonus = referee.tally()
    if facts.artillery:
        most = rules.most_artillery
        bonus.add(
            min(facts.artillery, most), "Artillery units: {}, {} at most", facts.artillery, most
        )
    if facts.months:
        bonus.add(facts.months * rules.each_month, "Months already spent: {}", facts.months)
    bonus.add(facts.level * rules.each_level, "A fort of level {}", facts.level)
    bonus.add_umpires()
    plus = bonus.close("added to the die, which must come to {}", rules.falls_on)
    needed = max(rules.falls_on - plus, rules.always_fails + 1)
    fallen = referee.at_least(d(6), needed, "takes the fort")
    referee.say("The fort falls, and is razed." if fallen else "The fort holds out.")
    return Outcome(fallen)


def facts_of(game: Campaign, place: str) -> Facts:
    """The siege of a fort as the game has it. Units that it does not list count as no artillery."""
    units = [unit for force in forts.besiegers(game, place) for unit in force.units or ()]
    return Facts(
        min((game.regions or {})[place].fortification, HIGHEST_LEVEL),
        min(999, sum(unit.count for unit in units if unit.arm == "artillery")),
        min(999, forts.months_spent(game, place)),
        name_in(game.regions, place),
    )


@frozen
class Names:
    region: Annotated[RegionId, "the region of the fort"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, place = scene.game, scene.names.region
    check_listed(scene, LOGISTICS)
    if game.regions is None:
        raise Refusal("The game has no regions. Leave the name out and give flags.")
    if reason := forts.why_no_siege_roll(game, place):
        if not game.regions[place].fortification:
            raise Refusal(reason)
        scene.refuse(reason)
    facts = facts_of(game, place)
    unlisted = any(force.units is None for force in forts.besiegers(game, place))
    uncounted = Unknown("The game does not list the besiegers' units", decides=True)
    return {
        "level": facts.level,
        "artillery": uncounted if unlisted else facts.artillery,
        "months": facts.months if game.date else Unknown("The game has no date", decides=True),
        "place": facts.place,
    }


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, place = scene.game, scene.names.region
    if outcome.fallen:
        game = with_region(game, place, fortification=0, besieged_since=None, siege_rolled=None)
    else:
        game = with_region(game, place, siege_rolled=game.date)
    return apply_consequences(scene, game)


PROCEDURE = Procedure(
    FortRules.RULE, resolve=resolve, headline="fallen", gather=gather, apply=apply
)
