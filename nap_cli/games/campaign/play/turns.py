"""Whose turn it is in a led campaign, and whose pieces move in it."""

from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.decision import Advance
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.games.campaign.state.diplomacy import (
    is_major,
    members,
    side_of,
    wars_of,
    with_its_minors,
)
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.political_points import has_points
from nap_cli.games.campaign.state.progress import SIDES
from nap_cli.records.annotations import Count

RULE = "campaign.order-of-play"


@frozen
class OrderOfPlay:
    RULE: ClassVar[str] = RULE
    minor_activations: Count


def with_finished(game: Campaign, key: str) -> Campaign:
    """The game once this nation or force has had its say in the phase."""
    return with_progress(game, finished=(*progress(game).finished, key))


def silently(**fields: Any) -> Advance:
    """A step from one part of the month to another, which needs no report."""
    return Advance(RULE, "", lambda game: with_progress(game, **{"finished": (), **fields}))


def deciding_for(game: Campaign, nation: str) -> str:
    """The side that decides for a nation. For a neutral, it is the side that it does not fight."""
    if (side := side_of(game, nation)) in SIDES:
        return str(side)
    fights_first = any(side_of(game, enemy) == SIDES[0] for enemy in wars_of(game, nation))
    return SIDES[fights_first]


def turn_takers(game: Campaign) -> list[str]:
    """The controlled major nations in order, and then a minor one for a side that has none."""
    takers = [key for key in MAJOR_NATIONS if has_points(game, key) and side_of(game, key) in SIDES]
    for side in SIDES:
        if not any(side_of(game, key) == side for key in takers):
            takers += [key for key in members(game, side) if not is_major(game, key)][:1]
    return takers


def next_taker(game: Campaign, after: str | None) -> str | None:
    """The nation whose turn follows this one's, or the first. None when all have had theirs."""
    ranks = list(dict.fromkeys([*MAJOR_NATIONS, *game.nations]))
    start = ranks.index(after) + 1 if after in ranks else 0
    takers = turn_takers(game)
    return next((key for key in ranks[start:] if key in takers), None)


def movers(game: Campaign) -> list[str]:
    """The nation whose turn it is, with its side's minor nations if it is that side's first."""
    nation = progress(game).nation or ""
    side = side_of(game, nation)
    first = next((key for key in turn_takers(game) if side_of(game, key) == side), None)
    return with_its_minors(game, nation) if first == nation else [nation]
