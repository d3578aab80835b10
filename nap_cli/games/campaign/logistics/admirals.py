"""What an admiral adds to the naval rules."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.records.annotations import Between

Points = Annotated[int, Between(0, 100)]


@frozen
class AdmiralRules:
    RULE: ClassVar[str] = "logistics.admirals"
    who_fires: Points
    intercepting: Points
    evading: Points


def has_admiral(game: Campaign, fleets: Iterable[str]) -> bool:
    """Whether any of these fleets has an admiral, in a game where he counts."""
    return game.lists(LOGISTICS) and any((game.fleets or {})[key].admirals for key in fleets)
