"""A nation surrenders: it pays, leaves its wars, and faces the congress of its victors."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.diplomacy.procedures import congress
from nap_cli.games.campaign.procedures import alliances
from nap_cli.games.campaign.rules import capitals, insurrection
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.graces import PeaceRules
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, at_war, nation_of, wars_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.nations import check_listed, end_game, with_nation
from nap_cli.games.campaign.state.occupation import occupied_homeland
from nap_cli.games.campaign.state.peace import Congress
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.campaign.state.political_points import (
    gained,
    has_points,
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Names:
    nation: Annotated[NationId, "the nation that surrenders"]


@frozen
class Outcome:
    victors: tuple[str, ...]
    game_over: bool


def why_not(game: Campaign, rules: Rulebook, nation: str) -> list[str]:
    """Why a nation may not surrender. One that is defeated always may, and must."""
    name = name_in(game.nations, nation)
    if game.congress:
        return [f"The congress on {name_in(game.nations, game.congress.loser)} comes first."]
    if nation_of(game, nation).defeated:
        return []
    reasons = why_cannot_pay(game, nation, rules[PeaceRules].cost)
    if not wars_of(game, nation):
        reasons.append(f"{name} is not at war.")
    elif not occupied_homeland(game, nation):
        reasons.append(f"{name} cannot sue for peace until a home region is occupied.")
    return reasons


def by_seniority(game: Campaign, nation: str) -> list[list[str]]:
    """Its major enemies in groups, the longest at war first. The wars of the set-up tie."""
    enemies = [key for key in MAJOR_NATIONS if at_war(game, nation, key) and has_points(game, key)]
    later = [key for key in nation_of(game, nation).later_wars if key in enemies]
    groups = [[key for key in enemies if key not in later], *([key] for key in later)]
    return [group for group in groups if group]


def gather(scene: Scene[Campaign, Names]) -> Known:
    return check_listed(scene, DIPLOMACY, why_not(scene.game, scene.rules, scene.names.nation))


def change(scene: Scene[Campaign, Names], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, loser, rules = scene.game, scene.names.nation, scene.rules[PeaceRules]
    name, groups = name_in(game.nations, loser), by_seniority(game, loser)
    victors = tuple(key for group in groups for key in group)
    referee.title("{} surrenders", name)
    if loser == "france":
        penalty = scene.rules[capitals.Rules].french_penalty
        referee.say("The game is over, and France loses {} victory points.", penalty)
        return Outcome(victors, True), end_game(game, "France has surrendered", loser, penalty)
    referee.say("It pays {}, or owes them.", points_text(rules.cost))
    game = paid(game, loser, rules.cost)
    for group, points in zip(groups, rules.gains, strict=False):
        for victor in group:
            referee.say("{} gains {}.", name_in(game.nations, victor), points_text(points))
            game = gained(game, victor, points)
    if first := next(iter([*victors, *wars_of(game, loser)]), None):
        referee.say("The victors' side scores {}.", counted(rules.victory_points, "victory point"))
        score = nation_of(game, first).victory_points + rules.victory_points
        game = with_nation(game, first, victory_points=score)
    game = evolve(game, congress=Congress(loser, victors, victors, since=game.date))
    if loser == "spain" and not insurrection.is_broken(game, scene.rules):
        game = insurrection.with_partisan_nation(game, scene.rules)
    game = with_nation(alliances.out_of_the_war(game, loser, referee), loser, defeated=False)
    return Outcome(victors, False), apply_consequences(
        scene, congress.with_next_victor(game, referee)
    )


PROCEDURE = GameProcedure(PeaceRules.RULE, change=change, rules=PeaceRules, gather=gather)
