"""What an admiral adds to the naval rules."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Percent


@frozen
class AdmiralRules:
    RULE: ClassVar[str] = "logistics.admirals"
    who_fires: Percent
    intercepting: Percent
    evading: Percent


def has_admiral(game: Campaign, fleets: Iterable[str]) -> bool:
    """Whether any of these fleets has an admiral, in a game where he counts."""
    return game.lists(LOGISTICS) and any((game.fleets or {})[key].admirals for key in fleets)
