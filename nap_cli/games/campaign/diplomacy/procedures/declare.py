"""A major nation declares war on another."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.procedures import alliances
from nap_cli.games.campaign.rules.graces import why_grace_forbids_war
from nap_cli.games.campaign.state.diplomacy import (
    DIPLOMACY,
    are_friends,
    at_war,
    is_major,
    is_seated_neutral,
    members,
    nation_of,
    other_side,
    side_of,
    why_no_side,
)
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_listed, with_nation
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.campaign.state.political_points import (
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.declare"
    cost: Count
    to_join: Count


@frozen
class Names:
    nation: Annotated[NationId, "the nation that declares war"]
    target: Annotated[NationId, "the major nation that it attacks"]


@frozen
class Outcome:
    cost: int


def _side_at_war(game: Campaign, nation: str, target: str) -> str | None:
    """The nation's side. A neutral that has a seat joins the one that opposes its target."""
    return other_side(game, target) if is_seated_neutral(game, nation) else side_of(game, nation)


def cost_of(game: Campaign, rules: Rulebook, nation: str, target: str) -> int:
    """The points that this war costs to declare."""
    friends = members(game, side_of(game, nation))
    joins = any(at_war(game, friend, target) for friend in friends)
    return rules[Rules].to_join if joins else rules[Rules].cost


def why_not(game: Campaign, rules: Rulebook, nation: str, target: str) -> list[str]:
    """Why a nation may not declare this war."""
    name, other = name_in(game.nations, nation), name_in(game.nations, target)
    if not is_major(game, target) or nation_of(game, target).eliminated:
        return [f"{other} is not a major nation in the game."]
    if at_war(game, nation, target):
        return [f"{name} is already at war with {other}."]
    if are_friends(game, nation, target):
        return [f"{other} is on {name}'s own side."]
    reasons = why_grace_forbids_war(game, rules, nation, target)
    if not is_seated_neutral(game, nation):
        reasons = why_no_side(game, nation) + reasons
    elif (side := _side_at_war(game, nation, target)) is None:
        reasons.append(f"{name} is neutral, and may declare war only on a nation of a side.")
    elif any(at_war(game, friend, nation) for friend in members(game, side)):
        reasons.append(f"{name} is at war with a nation of the side that it would join.")
    return reasons + why_cannot_pay(game, nation, cost_of(game, rules, nation, target))


def gather(scene: Scene[Campaign, Names]) -> Known:
    names = scene.names
    return check_listed(
        scene, DIPLOMACY, why_not(scene.game, scene.rules, names.nation, names.target)
    )


def change(scene: Scene[Campaign, Names], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, nation, target = scene.game, scene.names.nation, scene.names.target
    cost = cost_of(game, scene.rules, nation, target)
    referee.title("{} goes to war", name_in(game.nations, nation))
    referee.say("It pays {}.", points_text(cost))
    forfeited = tuple(evolve(grace, forfeited=True) for grace in nation_of(game, nation).graces)
    game = with_nation(paid(game, nation, cost), nation, graces=forfeited)
    if is_seated_neutral(game, nation):
        game = alliances.joined(game, nation, _side_at_war(game, nation, target), referee)
    game = alliances.joined(game, target, other_side(game, nation), referee)
    return Outcome(cost), alliances.at_war_with(game, nation, target, referee)


PROCEDURE = GameProcedure(Rules.RULE, change=change, rules=Rules, headline="cost", gather=gather)
