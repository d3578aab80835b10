"""What the machine likes to buy."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.economy.catalogue import Piece
from nap_cli.games.campaign.state.pieces import Arm
from nap_cli.records.annotations import Between, Count


@frozen
class Temper:
    RULE: ClassVar[str] = "economy.doctrine"
    aggression: Count
    caution: Count
    shares: Mapping[Arm, Annotated[int, Between(1, 99)]]
    favourites: Mapping[Arm, tuple[Piece, ...]]
    units_for_a_general: Count
    units_for_a_train: Count
    sea_powers: tuple[str, ...]
