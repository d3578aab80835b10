"""Forts: their numbers, and who besieges them."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.occupation import faces_enemy, invaders
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Between, Count

HIGHEST_LEVEL = 3


@frozen
class FortRules:
    RULE: ClassVar[str] = "logistics.siege"
    falls_on: int
    always_fails: Annotated[int, Between(0, 6)]
    most_artillery: Count
    each_month: int
    each_level: int
    initiative_each_level: int


def besiegers(game: Campaign, place: str) -> list[Force]:
    """The enemy forces that have units before the region's fort."""
    region = (game.regions or {})[place]
    return invaders(game, region.owner, place) if region.fortification and region.owner else []


def months_spent(game: Campaign, place: str) -> int:
    """The months that the besiegers have already spent there."""
    since = (game.regions or {})[place].besieged_since
    return max(0, game.date.since(since)) if game.date and since else 0


def why_no_siege_roll(game: Campaign, place: str) -> str | None:
    """Why nobody may roll for this region's fort now, if nobody may."""
    region, name = (game.regions or {})[place], name_in(game.regions, place)
    if not region.fortification:
        return f"{name} has no fort."
    if not (forces := besiegers(game, place)):
        return f"No enemy of its owner has units in {name}."
    if place in game.battles or any(faces_enemy(game, force) for force in forces):
        return f"{name} has a defender, who must be fought first."
    if game.date and region.siege_rolled == game.date:
        return f"The besiegers of {name} have already rolled this turn."
    return None
