"""Whose turn it is in a led campaign, and whose pieces move and fight in it."""

from attrs import evolve

from nap_cli.engine.play.progress import progress
from nap_cli.games.campaign.state.diplomacy import (
    is_major,
    is_seated_neutral,
    members,
    nation_of,
    side_of,
    wars_of,
    with_its_minors,
)
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, SIDES, Campaign
from nap_cli.games.campaign.state.political_points import has_points
from nap_cli.games.campaign.state.progress import CampaignProgress


def deciding_for(game: Campaign, nation: str) -> str:
    """The side that decides for a nation.

    A neutral with a seat is a side of its own. Any other goes with the side that it does not fight.
    """
    if (side := side_of(game, nation)) in SIDES:
        return str(side)
    if is_seated_neutral(game, nation):
        return nation
    fights_first = any(side_of(game, enemy) == SIDES[0] for enemy in wars_of(game, nation))
    return SIDES[fights_first]


def movers_of(game: Campaign, side: str | None) -> list[str]:
    """The side's controlled major nations in the economy's order, or else its first minor one."""
    if side in MAJOR_NATIONS:  # a neutral's own turn, which goes on though it joins a side
        return [side] if has_points(game, side) else []
    own = members(game, side)
    majors = [key for key in MAJOR_NATIONS if key in own and has_points(game, key)]
    return majors or [key for key in own if not is_major(game, key)][:1]


def sides_in_turn(game: Campaign) -> list[str]:
    """The two sides, and then each neutral that has a seat."""
    seated = (key for key in MAJOR_NATIONS if is_seated_neutral(game, key))
    return [*SIDES, *(key for key in seated if not nation_of(game, key).eliminated)]


def all_movers(game: Campaign) -> list[str]:
    """The nations that have a move, in the economy's order."""
    movers = [key for side in sides_in_turn(game) for key in movers_of(game, side)]
    return [key for key in _in_order(game) if key in movers]


def _in_order(game: Campaign) -> list[str]:
    return list(dict.fromkeys([*MAJOR_NATIONS, *game.nations]))


def month_so_far(game: Campaign) -> CampaignProgress:
    """Where the month stands.

    Before 0.4.0 the nations of both sides moved in the economy's order, and the file named only
    the nation. In such a month those after it still have their move, with their side or after it.
    """
    now = progress(game)
    if now.side or not now.nation:
        return now
    order, side = _in_order(game), side_of(game, now.nation)
    moved = order[: order.index(now.nation) + 1] if now.nation in order else []
    played = [one for one in SIDES if one != side and set(movers_of(game, one)) <= set(moved)]
    return evolve(now, side=side, moved=tuple(moved), played=tuple(played))


def moving_nations(game: Campaign) -> list[str]:
    """The nation whose move it is, with its side's minor nations if it is that side's first."""
    nation = progress(game).nation or ""
    if progress(game).side == nation:
        return [nation]
    is_first = movers_of(game, side_of(game, nation))[:1] == [nation]
    return with_its_minors(game, nation) if is_first else [nation]


def fighting_nations(game: Campaign) -> list[str]:
    """The nations that attack and besiege in this turn: all of the side's that have a move."""
    if (side := month_so_far(game).side) in MAJOR_NATIONS:
        return [str(side)]
    return [key for key in members(game, side) if has_points(game, key) or not is_major(game, key)]


def has_turn_to_come(game: Campaign, nation: str) -> bool:
    """Whether the game is led, and the turn of this nation's side has not begun this month."""
    if not game.is_led or (side := side_of(game, nation)) not in SIDES:
        return False
    now, movers = month_so_far(game), movers_of(game, side)
    if now.phase != "opening" and now.side in (None, side):
        return False
    return bool(movers) and side not in now.played and movers[0] not in now.moved
