"""What doctrine thinks of each political action."""

from nap_cli.engine.order import Order
from nap_cli.games.campaign.diplomacy.procedures import annex, court, recruit, suppress
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state.diplomacy import (
    at_war,
    is_major,
    members,
    nation_of,
    side_of,
    wars_of,
)
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.geography import home_regions, land_borders
from nap_cli.games.campaign.state.turn_order import movers_of
from nap_cli.games.common.graph import distances
from nap_cli.rulebook.rulebook import Rulebook

SAVING = 0.99  # what it is worth to keep its points instead

_WORTH_COURTING = 10  # the highest roll that it will try for
_STRONG_HAND = 4  # the units with which it annexes or suppresses
_AN_ARMY = 9  # the units that are too many to be tied down by a revolt
_KEPT_BACK = 2  # the points that it saves for courting or a war
_NEIGHBOURS = 2  # the steps from its land within which a nation takes an interest


def leaning(game: Campaign, rules: Rulebook, nation: str, target: str) -> int:
    """What the nation must roll to court the target."""
    return court.leaning_of(game, nation, target) or rules[court.Rules].leaning


def courtable(game: Campaign, rules: Rulebook, nation: str) -> list[str]:
    """The neutral major nations that might join this one's side."""
    nations = game.nations
    return [
        key
        for key in MAJOR_NATIONS
        if (one := nations.get(key)) and not (one.side or one.minor or one.graces or one.eliminated)
        if leaning(game, rules, nation, key) <= _WORTH_COURTING
    ]


def worth(game: Campaign, rules: Rulebook, nation: str, action: Order) -> float:
    """Doctrine's liking for an action. It takes none that is worth less than `SAVING`."""
    target, neutrals = action.names[-1], courtable(game, rules, nation)
    to_spare = nation_of(game, nation).political_points > _KEPT_BACK or not neutrals
    match action.procedure.partition(".")[2]:
        case "declare":
            return 9.0 + 5 * (target == "france") if _wants_war(game, nation, target) else -1
        case "spy":
            will_court = any(not court.why_not(game, rules, nation, key) for key in neutrals)
            return 6.0 if will_court else -1
        case "court":
            return 4.9 - leaning(game, rules, nation, target) / 10 if target in neutrals else 0.0
        case "suppress":
            facts = suppress.facts_of(game, target)
            return 3.0 if _STRONG_HAND <= facts["units"] - facts["enemy_units"] < _AN_ARMY else -1
        case "annex":
            units = annex.facts_of(game, nation, target)["units"]
            return 1.5 if to_spare and units >= _STRONG_HAND else -0.5
        case "recruit":
            facts = recruit.facts_of(game, nation, target)
            helps = facts["general"] + facts["troops"] + 2 * facts["revolt"]
            # A levy beyond the sea could never reach the war.
            is_near = _is_near(game, nation, target) and not facts["north_africa"]
            return 1.0 + helps if to_spare and is_near else 0.0
        case "foment":
            return 1.0 if to_spare and _hurts_enemy(game, nation, target) else 0.0
    return -1


def _wants_war(game: Campaign, nation: str, target: str) -> bool:
    """It joins its side's war on France. It fights a neighbour if it leads, or has no other war."""
    side = side_of(game, nation)
    is_sides_war = any(at_war(game, friend, target) for friend in members(game, side))
    is_free = not any(is_major(game, enemy) for enemy in wars_of(game, nation))
    if target == "france":
        return is_sides_war or is_free
    is_free = is_free or movers_of(game, side)[:1] == [nation]
    return is_sides_war and is_free and _are_neighbours(game, nation, target)


def _is_near(game: Campaign, nation: str, place: str) -> bool:
    """Whether the nation has land or troops near a region."""
    steps = distances(land_borders(game))[place]
    troops = (force.at or "" for force in game.forces.values() if force.nation == nation)
    return any(steps.get(at, FAR) <= _NEIGHBOURS for at in (*home_regions(game, nation), *troops))


def _hurts_enemy(game: Campaign, nation: str, place: str) -> bool:
    """Whether a revolt there would be an enemy's trouble, and within the nation's reach."""
    owner = (game.regions or {})[place].owner or ""
    return at_war(game, nation, owner) and _is_near(game, nation, place)


def _are_neighbours(game: Campaign, one: str, other: str) -> bool:
    steps, theirs = distances(land_borders(game)), home_regions(game, other)
    far = _NEIGHBOURS + 1
    return any(steps[at].get(to, far) < far for at in home_regions(game, one) for to in theirs)
