"""A nation stirs up a revolt in one of the other side's conquests."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.procedures import territory
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, is_major, other_side, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.games.campaign.state.political_points import (
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Facts:
    homeland: Annotated[bool, "It is a major nation's home region"] = False
    name: Annotated[str, CONTEXT] = "The nation"
    place: Annotated[str, CONTEXT] = "a region"


@frozen
class Outcome:
    revolt: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.foment"
    cost: Count
    needed: int
    homeland: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} stirs up {}, for {}", facts.name, facts.place, points_text(rules.cost))
    bonus = referee.tally()
    bonus.add(rules.homeland, "A major nation's home region", when=facts.homeland)
    bonus.add_umpires()
    rises = referee.at_least(d(6), rules.needed, "raises a revolt", plus=bonus)
    referee.say("It revolts." if rises else "It stays quiet.")
    return Outcome(rises)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that foments it"]
    region: Annotated[RegionId, "the region"]


def why_not(game: Campaign, rules: Rulebook, nation: str, place: str) -> list[str]:
    """Why a nation may not foment a revolt in this region."""
    region, name = (game.regions or {})[place], name_in(game.regions, place)
    if region.homeland == region.owner:
        return [f"{name} is not a region that its owner holds outside its homeland."]
    if side_of(game, region.owner) != (other_side(game, nation) or ""):
        return [f"The other side does not own {name}."]
    if region.revolt:
        return [f"{name} is already in revolt."]
    return why_cannot_pay(game, nation, rules[Rules].cost)


def facts_of(game: Campaign, nation: str, place: str) -> Known:
    """What counts towards the roll."""
    return {
        "homeland": is_major(game, (game.regions or {})[place].homeland or ""),
        "name": name_in(game.nations, nation),
        "place": name_in(game.regions, place),
    }


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, place = scene.game, scene.names.nation, scene.names.region
    check_listed(scene, DIPLOMACY, why_not(game, scene.rules, nation, place))
    return facts_of(game, nation, place)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    rules = scene.rules[Rules]
    outcome, game = resolve(facts, rules, referee), paid(scene.game, scene.names.nation, rules.cost)
    if outcome.revolt:
        _, game = perform(
            referee, territory.REVOLT, game, territory.RevoltNames(scene.names.region)
        )
    return outcome, game


PROCEDURE = GameProcedure(
    Rules.RULE, change=change, rules=Rules, resolve=resolve, headline="revolt", gather=gather
)
