"""A nation tries to win over a minor nation, or a region with no owner."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.diplomacy import minors
from nap_cli.games.campaign.diplomacy.two_dice import wins_over
from nap_cli.games.campaign.logistics import spies
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, side_of, why_no_side
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import with_region
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.campaign.state.occupation import with_owner
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.campaign.state.political_points import (
    paid,
    points_text,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count, Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


@frozen
class Facts:
    revolt: Annotated[bool, "It is in revolt"] = False
    general: Annotated[bool, "The recruiter has a general there"] = False
    admiral: Annotated[bool, "The recruiter has an admiral in its port"] = False
    troops: Annotated[bool, "The recruiter has units there"] = False
    north_africa: Annotated[bool, "It is in North Africa"] = False
    spy: spies.SpyFact = False
    name: Annotated[str, CONTEXT] = "The nation"
    target: Annotated[str, CONTEXT] = "a minor nation"


@frozen
class Outcome:
    joined: bool
    infantry: int
    cavalry: int
    artillery: int


@frozen
class Rules:
    RULE: ClassVar[str] = "diplomacy.recruit"
    cost: Count
    needed: int
    revolt: int
    general: int
    admiral: int
    troops: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} recruits {}, for {}", facts.name, facts.target, points_text(rules.cost))
    bonus = referee.tally()
    bonus.add(rules.revolt, "In revolt", when=facts.revolt)
    bonus.add(rules.general, "A general there", when=facts.general)
    bonus.add(rules.admiral, "An admiral in its port", when=facts.admiral)
    bonus.add(rules.troops, "Units there", when=facts.troops)
    spies.add_bonus(bonus, referee, facts.spy)
    if not wins_over(referee, bonus, rules.needed):
        referee.say("It stays out.")
        return Outcome(False, *minors.Levy())
    levy = minors.roll_levy(referee, north_africa=facts.north_africa)
    referee.say("It comes over, with {}.", counted(sum(levy), "unit"))
    return Outcome(True, *levy)


def _targets(game: Campaign) -> dict[str, str]:
    nations = {key: name_in(game.nations, key) for key in game.nations}
    return nations | {key: name_in(game.regions, key) for key in game.regions or {}}


@frozen
class Names:
    nation: Annotated[NationId, "the nation that recruits"]
    target: Annotated[str, Refers(among=_targets), "the minor nation, or the region for its levy"]


def levy_region(game: Campaign, target: str) -> str:
    """The region that was named, or else the first that the named nation owns."""
    regions = game.regions or {}
    owned = (key for key, region in regions.items() if region.owner == target)
    if (place := target if target in regions else next(owned, None)) is None:
        raise Refusal(f"{name_in(game.nations, target)} owns no region on the map.")
    return place


def why_not(game: Campaign, rules: Rulebook, nation: str, place: str) -> list[str]:
    """Why a nation may not recruit the owner of this region, or the region itself."""
    reasons = minors.why_not_free(game, place) + why_no_side(game, nation)
    return reasons + why_cannot_pay(game, nation, rules[Rules].cost)


def facts_of(game: Campaign, nation: str, place: str) -> Known:
    """What counts towards the roll, in any of the minor nation's regions."""
    regions, lands = game.regions or {}, minors.lands_of(game, place)
    forces, owner = minors.troops_in(game, nation, lands), regions[place].owner
    fleets = [one for at in lands for one in sea_map.fleets_at(game, at).values()]
    return {
        "revolt": any(regions[at].revolt for at in lands),
        "general": any(force.generals for force in forces),
        "admiral": any(fleet.admirals for fleet in fleets if fleet.nation == nation),
        "troops": any(force.size != 0 for force in forces),
        "north_africa": regions[place].north_africa,
        "name": name_in(game.nations, nation),
        "target": name_in(game.nations, owner) if owner else name_in(regions, place),
    }


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, place = (
        scene.game,
        scene.names.nation,
        levy_region(scene.game, scene.names.target),
    )
    check_listed(scene, DIPLOMACY, why_not(game, scene.rules, nation, place))
    return facts_of(game, nation, place) | spies.spy_fact(scene, nation)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    game, nation, place = (
        scene.game,
        scene.names.nation,
        levy_region(scene.game, scene.names.target),
    )
    rules = scene.rules[Rules]
    outcome = resolve(facts, rules, referee)
    game = paid(spies.without_network(game, nation) if facts.spy else game, nation, rules.cost)
    if not outcome.joined:
        return outcome, game
    levy = minors.Levy(outcome.infantry, outcome.cavalry, outcome.artillery)
    _, game = minors.with_levy(game, place, side_of(game, nation), levy, referee)
    for at in minors.lands_of(game, place):
        game = with_owner(game, at, nation)
        game = with_region(game, at, revolt=False)
    return outcome, apply_consequences(scene, game)


PROCEDURE = GameProcedure(
    Rules.RULE, change=change, rules=Rules, resolve=resolve, headline="joined", gather=gather
)
