"""The victors take turns at the land of a nation that has surrendered."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.graces import PeaceRules, graces_in_force
from nap_cli.games.campaign.rules.homecoming import all_home
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of, with_region
from nap_cli.games.campaign.state.nations import check_listed, with_nation
from nap_cli.games.campaign.state.occupation import with_owner
from nap_cli.games.campaign.state.peace import Congress, Grace
from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.games.campaign.state.political_points import (
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

Action = Literal["annex", "restore", "pass"]


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.congress"
    conquest: Count
    restoring: Count
    most_restored: Annotated[int, Between(1, 9)]
    home_region: Count


@frozen
class Names:
    nation: Annotated[NationId, "the victor whose turn it is"]
    action: Annotated[Action, "annex, restore or pass"]
    regions: Annotated[tuple[RegionId, ...], "the region to annex, or those to give back"] = ()


@frozen
class Outcome:
    cost: int
    finished: bool


def _congress(game: Campaign) -> Congress:
    if game.congress is None:
        raise Refusal("No congress is under way. One follows nap diplomacy peace.")
    return game.congress


def _lands(game: Campaign, *, home: bool) -> list[str]:
    loser, regions = _congress(game).loser, (game.regions or {}).items()
    return [key for key, one in regions if one.owner == loser and (one.homeland == loser) == home]


def cost_of(game: Campaign, rules: Rulebook, action: str, places: Sequence[str]) -> int:
    """The points that an action costs."""
    if action != "annex":
        return rules[Rules].restoring if action == "restore" else 0
    is_home = set(places) <= set(_lands(game, home=True))
    return rules[Rules].home_region if is_home else rules[Rules].conquest


def why_not(
    game: Campaign, rules: Rulebook, nation: str, action: str, places: Sequence[str]
) -> list[str]:
    """Why a nation may not take this action at the congress."""
    congress = _congress(game)
    if congress.waiting[:1] != (nation,):
        return [f"It is not {name_in(game.nations, nation)}'s turn at the congress."]
    if action == "pass":
        return ["A pass names no region."] if places else []
    loser, most = name_in(game.nations, congress.loser), rules[Rules].most_restored
    if not 1 <= len(set(places)) == len(places) <= (most if action == "restore" else 1):
        return [f"Name one region to annex, or up to {most} to give back."]
    reasons = why_cannot_pay(game, nation, cost_of(game, rules, action, places))
    if set(places) <= set(_lands(game, home=False)):
        return reasons
    if action == "restore" or places[0] not in _lands(game, home=True):
        return [f"Name a region that {loser} owns outside its homeland."]
    return reasons + _why_no_home_region(game, nation, places[0])


def _why_no_home_region(game: Campaign, nation: str, place: str) -> list[str]:
    congress, regions, reasons = _congress(game), game.regions or {}, []
    if congress.loser != "spain" and _lands(game, home=False):
        reasons.append("A home region goes only when no other is left.")
    if congress.loser != "spain" and nation in congress.took_home:
        reasons.append(f"{name_in(game.nations, nation)} has had its one home region.")
    if regions[place].capital and not all(regions[at].capital for at in _lands(game, home=True)):
        reasons.append("A capital goes last.")
    return reasons


def legal_actions(game: Campaign, rules: Rulebook) -> list[tuple[Action, tuple[str, ...]]]:
    """All that the victor whose turn it is may do, but pass."""
    conquests, nation = _lands(game, home=False), _congress(game).waiting[0]
    actions: list[tuple[Action, tuple[str, ...]]] = []
    actions += [("annex", (at,)) for at in conquests + _lands(game, home=True)]
    for count in range(1, rules[Rules].most_restored + 1):
        actions += [("restore", places) for places in combinations(conquests, count)]
    return [action for action in actions if not why_not(game, rules, nation, *action)]


def with_next_victor(game: Campaign, referee: Referee) -> Campaign:
    """The game once the next victor that can act is up, or else once the congress has closed."""
    while (congress := _congress(game)).waiting:
        if game.regions and legal_actions(game, referee.rules):
            referee.say("{} is next at the congress.", name_in(game.nations, congress.waiting[0]))
            return game
        game = evolve(game, congress=evolve(congress, waiting=congress.waiting[1:]))
    return _closed(evolve(game, congress=None), congress, referee)


def _closed(game: Campaign, congress: Congress, referee: Referee) -> Campaign:
    loser, name = congress.loser, name_in(game.nations, congress.loser)
    game = all_home(game, loser, referee)
    if not capitals_of(game, loser) and any(
        one.ceded and one.homeland == loser for one in (game.regions or {}).values()
    ):
        referee.say("{} has no capital left, and is out of the game.", name)
        for key in [key for key, force in game.forces.items() if force.nation == loser]:
            game = with_force(game, key, None)
        return with_nation(game, loser, eliminated=True)
    if congress.since is None:
        referee.warn("The game has no date, so nap cannot count the months of the grace.")
        return game
    months = referee.rules[PeaceRules].grace_months
    referee.say("The peace is made, and {} has a grace of {}.", name, counted(months, "month"))
    side = side_of(game, next(iter(congress.victors), None))
    graces = (*graces_in_force(game, loser, months), Grace(congress.since, congress.victors, side))
    return with_nation(game, loser, graces=graces)


def gather(scene: Scene[Campaign, Names]) -> Known:
    names = scene.names
    reasons = why_not(scene.game, scene.rules, names.nation, names.action, names.regions)
    return check_listed(scene, DIPLOMACY, reasons)


def change(scene: Scene[Campaign, Names], _: NoFacts, referee: Referee) -> tuple[Outcome, Campaign]:
    game, names = scene.game, scene.names
    nation, action, places = names.nation, names.action, names.regions
    congress, cost = _congress(game), cost_of(game, scene.rules, action, places)
    name, waiting = name_in(game.nations, nation), [k for k in congress.waiting if k != nation]
    referee.title("{} at the congress on {}", name, name_in(game.nations, congress.loser))
    if action == "pass":
        referee.say("It passes, for good.")
    else:
        referee.say("It pays {}.", points_text(cost))
        waiting.append(nation)
    for place in places if action != "pass" else ():
        region = (game.regions or {})[place]
        owner = nation if action == "annex" else region.homeland or nation
        game = with_owner(game, place, owner)
        referee.say("{} passes to {}.", name_in(game.regions, place), name_in(game.nations, owner))
        if action == "restore":
            game = with_region(game, place, revolt=False, ceded=False)
            game = with_nation(game, owner, eliminated=False)
        elif region.homeland == congress.loser:
            congress = evolve(congress, took_home=(*congress.took_home, nation))
            revolt = region.revolt or congress.loser == "spain"
            game = with_region(game, place, ceded=region.capital, revolt=revolt)
    game = evolve(paid(game, nation, cost), congress=evolve(congress, waiting=tuple(waiting)))
    game = with_next_victor(game, referee)
    return Outcome(cost, game.congress is None), apply_consequences(scene, game)


PROCEDURE = GameProcedure(Rules.RULE, change=change, rules=Rules, gather=gather)
