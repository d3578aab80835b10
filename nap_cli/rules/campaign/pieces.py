"""What a unit is worth when the game does not say."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import frozen

from nap_cli.game.campaign.pieces import CombatValue, Unit, UnitType


@frozen
class Pieces:
    RULE: ClassVar[str] = "campaign.pieces"
    cv: Mapping[UnitType, CombatValue]

    def cv_of(self, unit: Unit) -> int:
        return self.cv[unit.type] if unit.cv is None else unit.cv
