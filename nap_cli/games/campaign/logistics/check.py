"""Faults in a game's forts and depots, for `nap check`."""

from collections.abc import Iterator

from nap_cli.games.campaign.rules.forts import HIGHEST_LEVEL
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    for place, region in (game.regions or {}).items():
        if region.fortification > HIGHEST_LEVEL:
            fault = f"a fort's level is {HIGHEST_LEVEL} at most, not {region.fortification}."
            yield Problem(("regions", place, "fortification"), fault)


def warnings(game: Campaign, rules: Rulebook) -> Iterator[str]:
    """What is valid, but can have no effect."""
    if game.date is None:
        yield "logistics: the game has no date, so no weather, siege or attrition falls due."
    for place, region in (game.regions or {}).items():
        if region.fortification and not region.owner:
            yield f"regions.{place}: it has no owner, so its fort serves nobody."
        if region.depots and not (region.depots_of or region.owner):
            yield f"regions.{place}: it has no owner and no depots_of, so its depot serves nobody."
