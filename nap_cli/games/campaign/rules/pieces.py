"""What a unit is worth when the game does not say, and how many an army may hold."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.diplomacy import are_friends, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Arm, CombatValue, Force, Unit, UnitType
from nap_cli.records.annotations import Between, Count


@frozen
class Pieces:
    RULE: ClassVar[str] = "campaign.pieces"
    cv: Mapping[UnitType, CombatValue]
    arms: Mapping[UnitType, Arm]

    def cv_of(self, unit: Unit) -> int:
        return self.cv[unit.type] if unit.cv is None else unit.cv


@frozen
class Raise:
    since: Month
    units: Count


@frozen
class ArmySize:
    RULE: ClassVar[str] = "campaign.army-size"
    units: Annotated[int, Between(1, 999)]
    allies: tuple[Raise, ...]
    berthier: Count

    def limit(self, game: Campaign, force: Force) -> int:
        """The most units that this force may hold."""
        limit = self.units
        if game.date and not are_friends(game, force.nation, "france"):
            limit = max([limit, *(step.units for step in self.allies if game.date >= step.since)])
        if has_napoleon(force) and "berthier" in nation_of(game, force.nation).cards:
            limit += self.berthier
        return limit

    def excess(self, game: Campaign, force: Force, name: str) -> list[str]:
        """The reason to refuse a force that is too large, if it is."""
        if (force.size or 0) <= self.units or (force.size or 0) <= self.limit(game, force):
            return []
        return [f"{name} may hold {self.limit(game, force)} units, not {force.size}."]
