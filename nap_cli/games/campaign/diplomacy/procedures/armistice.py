"""Two major nations agree to end their war."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.procedures import alliances
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.homecoming import sent_home
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, at_war, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.campaign.state.political_points import (
    has_tried,
    paid,
    points_text,
    why_cannot_pay,
    with_try,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count
from nap_cli.rulebook.rulebook import Rulebook

ANSWER = Choice(
    "answer",
    "Whether the other nation agrees",
    among=Literal["accept", "refuse"],
    says="{} armistice",
)


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.armistice"
    cost: Count


@frozen
class Names:
    nation: Annotated[NationId, "the nation that offers it"]
    enemy: Annotated[NationId, "the nation that must agree"]


@frozen
class Outcome:
    agreed: bool


def why_not(game: Campaign, rules: Rulebook, nation: str, enemy: str) -> list[str]:
    """Why a nation may not offer this armistice."""
    name, other = name_in(game.nations, nation), name_in(game.nations, enemy)
    if not at_war(game, nation, enemy):
        return [f"{name} is not at war with {other}."]
    reasons = [
        why for key in (nation, enemy) for why in why_cannot_pay(game, key, rules[Rules].cost)
    ]
    pairs = (nation, enemy), (enemy, nation)
    if any(has_tried(game, [one], "armistice", two) for one, two in pairs):
        reasons.append(f"{name} and {other} have had their one offer this month.")
    return reasons


def gather(scene: Scene[Campaign, Names]) -> Known:
    names = scene.names
    return check_listed(
        scene, DIPLOMACY, why_not(scene.game, scene.rules, names.nation, names.enemy)
    )


def change(scene: Scene[Campaign, Names], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, nation, enemy = scene.game, scene.names.nation, scene.names.enemy
    name, other = name_in(game.nations, nation), name_in(game.nations, enemy)
    referee.title("{} offers {} an armistice", name, other)
    advice = "accept" if nation_of(game, enemy).capital_lost else "refuse"
    question = "{} offers {} an armistice:"
    answer = referee.choose(
        ANSWER, ("accept", "refuse"), advice, question, name, other, owner=enemy
    )
    game = with_try(game, nation, "armistice", enemy)
    if answer == "refuse":
        referee.say("{} refuses, and nothing is paid.", other)
        return Outcome(False), game
    cost = scene.rules[Rules].cost
    referee.say("{} agrees, and each pays {}.", other, points_text(cost))
    before = game = paid(paid(game, nation, cost), enemy, cost)
    game = alliances.at_peace_with(game, nation, [enemy], referee)

    def must_leave(guest: str, owner: str | None) -> bool:
        return owner is not None and at_war(before, guest, owner) and not at_war(game, guest, owner)

    return Outcome(True), apply_consequences(scene, sent_home(game, must_leave, referee))


PROCEDURE = GameProcedure(
    Rules.RULE, change=change, rules=Rules, choices=[ANSWER], headline="agreed", gather=gather
)
