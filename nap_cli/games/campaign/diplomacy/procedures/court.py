"""A nation tries to bring a neutral major nation onto its side."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.play.progress import HUMAN
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.diplomacy.two_dice import wins_over
from nap_cli.games.campaign.logistics import spies
from nap_cli.games.campaign.procedures import alliances
from nap_cli.games.campaign.rules.graces import PeaceRules, graces_in_force
from nap_cli.games.campaign.state.diplomacy import (
    DIPLOMACY,
    at_war,
    is_major,
    is_seated_neutral,
    members,
    nation_of,
    player_of,
    side_of,
    why_no_side,
)
from nap_cli.games.campaign.state.game import Campaign, Leaning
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
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import slug

ANSWER = Choice(
    "answer",
    "Whether a nation that has a player of its own joins",
    among=Literal["accept", "decline"],
    says="{} offer",
)
_LIKELY = 7  # the highest leaning that 2d6 reach more often than not


@frozen
class Facts:
    leaning: Annotated[Leaning | None, "The 2d6 that it needs; else the usual 9"] = None
    spy: spies.SpyFact = False
    name: Annotated[str, CONTEXT] = "The nation"
    target: Annotated[str, CONTEXT] = "a neutral"


@frozen
class Outcome:
    joined: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.court"
    cost: Count
    leaning: Leaning


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} courts {}, for {}", facts.name, facts.target, points_text(rules.cost))
    bonus = referee.tally()
    spies.add_bonus(bonus, referee, facts.spy)
    joins = wins_over(referee, bonus, facts.leaning or rules.leaning)
    referee.say("It joins, and is at war with nobody yet." if joins else "It stays out.")
    return Outcome(joins)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that courts"]
    target: Annotated[NationId, "the neutral major nation"]


def leaning_of(game: Campaign, nation: str, target: str) -> int | None:
    """The target's leaning towards this nation's side, if the scenario gives one."""
    leanings = nation_of(game, target).leanings.items()
    return next((needed for side, needed in leanings if slug(side) == side_of(game, nation)), None)


def why_not(game: Campaign, rules: Rulebook, nation: str, target: str) -> list[str]:
    """Why a nation may not court this one."""
    name, wooed, side = (
        name_in(game.nations, target),
        nation_of(game, target),
        side_of(game, nation),
    )
    if player_of(game, target) and not is_seated_neutral(game, target):
        return [f"{name} has a side already."]
    is_taken = wooed.controlled and not player_of(game, target)
    if not is_major(game, target) or is_taken or wooed.eliminated:
        return [f"{name} is not an uncontrolled major nation."]
    friends = members(game, side)
    reasons = why_no_side(game, nation) + why_cannot_pay(game, nation, rules[Rules].cost)
    if any(at_war(game, friend, target) for friend in friends):
        reasons.append(f"{name} is at war with a nation of that side.")
    if has_tried(game, friends, "court", target):
        reasons.append(f"That side has already courted {name} this month.")
    for grace in graces_in_force(game, target, rules[PeaceRules].grace_months):
        if side != (grace.side or side_of(game, next(iter(grace.victors), None))):
            reasons.append(f"During its grace, only the side that defeated {name} may court it.")
    return reasons


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, target = scene.game, scene.names.nation, scene.names.target
    check_listed(scene, DIPLOMACY, why_not(game, scene.rules, nation, target))
    known: Known = {"name": name_in(game.nations, nation), "target": name_in(game.nations, target)}
    if leaning := leaning_of(game, nation, target):
        known["leaning"] = leaning
    return known | ({} if is_offer(game, target) else spies.spy_fact(scene, nation))


def is_offer(game: Campaign, target: str) -> bool:
    """Whether a human answers for this nation, so that no die is rolled."""
    return player_of(game, target) == HUMAN


def _offer(facts: Facts, rules: Rules, referee: Referee, target: str) -> Outcome:
    referee.title("{} courts {}, for {}", facts.name, facts.target, points_text(rules.cost))
    advice = "accept" if (facts.leaning or rules.leaning) <= _LIKELY else "decline"
    question, words = "{} asks {} to join its side:", (facts.name, facts.target)
    answer = referee.choose(ANSWER, ("accept", "decline"), advice, question, *words, owner=target)
    joins = answer == "accept"
    referee.say("It joins, and is at war with nobody yet." if joins else "It declines.")
    return Outcome(joins)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    game, nation, target = scene.game, scene.names.nation, scene.names.target
    rules = scene.rules[Rules]
    rolls = not is_offer(game, target)
    outcome = resolve(facts, rules, referee) if rolls else _offer(facts, rules, referee, target)
    game = with_try(paid(game, nation, rules.cost), nation, "court", target)
    game = spies.without_network(game, nation) if facts.spy and rolls else game
    if outcome.joined:
        game = alliances.joined(game, target, side_of(game, nation), referee)
    return outcome, game


PROCEDURE = GameProcedure(
    Rules.RULE,
    change=change,
    rules=Rules,
    resolve=resolve,
    choices=[ANSWER],
    headline="joined",
    gather=gather,
)
