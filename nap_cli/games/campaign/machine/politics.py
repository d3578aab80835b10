"""What doctrine thinks of each political action."""

from nap_cli.engine.order import Order
from nap_cli.games.campaign.diplomacy.procedures import annex, court, recruit, suppress
from nap_cli.games.campaign.state.diplomacy import at_war, members, nation_of, side_of, wars_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.geography import home_regions, land_borders
from nap_cli.games.common.graph import distances
from nap_cli.rulebook.rulebook import Rulebook

_WORTH_COURTING = 10  # the highest roll that it will try for
_STRONG_HAND = 4  # the units with which it annexes or suppresses
_AN_ARMY = 9  # the units that are too many to be tied down by a revolt
_KEPT_BACK = 2  # the points that it saves for courting or a war
_NEIGHBOURS = 2  # the steps between two homelands within which a war is worth joining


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
    """Doctrine's liking for an action. It takes none that is worth nothing."""
    target, neutrals = action.names[-1], courtable(game, rules, nation)
    to_spare = nation_of(game, nation).political_points > _KEPT_BACK or not neutrals
    match action.procedure.partition(".")[2]:
        case "declare":
            is_near = target == "france" or _are_neighbours(game, nation, target)
            return 9.0 + 5 * is_near if _wants_war(game, nation, target) else -1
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
            return 1.0 + helps if to_spare and not facts["north_africa"] else 0.0
        case "foment":
            return 1.0 if to_spare else 0.0
    return -1


def _wants_war(game: Campaign, nation: str, target: str) -> bool:
    """It joins its side's wars on France and on its neighbours, or any if it has none yet."""
    friends = members(game, side_of(game, nation))
    is_sides_war = any(at_war(game, friend, target) for friend in friends)
    if not wars_of(game, nation):
        return is_sides_war or target == "france"
    return is_sides_war and (target == "france" or _are_neighbours(game, nation, target))


def _are_neighbours(game: Campaign, one: str, other: str) -> bool:
    steps, theirs = distances(land_borders(game)), home_regions(game, other)
    far = _NEIGHBOURS + 1
    return any(steps[at].get(to, far) < far for at in home_regions(game, one) for to in theirs)
