"""Which units face attrition, and what the country and the season do to them."""

from typing import ClassVar

from attrs import frozen

from nap_cli.games.campaign.rules.calendar import Calendar, MonthNumber
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends, is_major, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import region_of
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.records.annotations import Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class AttritionRules:
    RULE: ClassVar[str] = "logistics.attrition"
    out_of_supply: Count
    harsh: Count
    russian_winter: Count
    harsh_homelands: tuple[str, ...]
    winter_rounds: tuple[MonthNumber, ...]


def exposed_entries(game: Campaign, force: Force) -> list[int]:
    """The indexes of the force's units that roll: no partisans, and none of a minor nation."""
    if not is_major(game, force.nation):
        return []
    return [index for index, unit in enumerate(force.units or ()) if unit.type != "partisans"]


def is_harsh(game: Campaign, rules: Rulebook, nation: str, place: str | None) -> bool:
    """Whether a region is harsh country for this nation's units."""
    region = region_of(game, place)
    if region is None or region.homeland == nation:
        return False
    if not (region.north_africa or region.homeland in rules[AttritionRules].harsh_homelands):
        return False
    return region.revolt or _is_other_side(game, nation, region.owner)


def _is_other_side(game: Campaign, nation: str, other: str | None) -> bool:
    if other is None or are_friends(game, nation, other):
        return False
    return are_enemies(game, nation, other) or nation_of(game, other).side is not None


def is_russian_winter(game: Campaign, rules: Rulebook, place: str | None, turn: Month) -> bool:
    """Whether a region is in Russia, and this turn's round is one of the winter's."""
    region = region_of(game, place)
    if region is None or region.homeland != "russia":
        return False
    return any(rules[Calendar].holds(turn, month) for month in rules[AttritionRules].winter_rounds)
