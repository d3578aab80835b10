"""The political points that a nation gains for its deeds, with no roll."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from attrs import frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capital_regions
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import captor, forces_in
from nap_cli.games.campaign.state.political_points import gained, has_points, points_text
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class PointRules:
    RULE: ClassVar[str] = "diplomacy.points"
    monthly_on: int
    award: Count
    pieces_destroyed: Count
    squadrons_beaten: Count
    squadrons_lost: Count
    napoleon_before: int


def _awarded(
    game: Campaign, rules: Rulebook, nations: Iterable[str], deed: str, tell: Callable[[str], None]
) -> Campaign:
    """The point goes to the first of the nations that can have any."""
    nation = next((key for key in nations if has_points(game, key)), None)
    if nation is None:
        return game
    points = rules[PointRules].award
    tell(f"{name_in(game.nations, nation)} gains {points_text(points)} for {deed}.")
    return gained(game, nation, points)


def for_land_battle(
    game: Campaign, nations: Sequence[str], won_major: bool, destroyed: int, referee: Referee
) -> Campaign:
    """The game with one side's points for a battle. Its leading nation comes first."""
    if not game.lists(DIPLOMACY):
        return game
    rules, tell = referee.rules, partial(referee.say, "{}")
    if won_major:
        game = _awarded(game, rules, nations, "winning a major battle", tell)
    if destroyed >= rules[PointRules].pieces_destroyed:
        game = _awarded(game, rules, nations, f"destroying {destroyed} of the enemy's pieces", tell)
    return game


def for_sea_battle(
    game: Campaign, nations: Sequence[str], beaten: int, lost: int, referee: Referee
) -> Campaign:
    """The game with the winner's point, if enough squadrons were beaten and enough lost."""
    if not game.lists(DIPLOMACY):
        return game
    rules = referee.rules[PointRules]
    if beaten < rules.squadrons_beaten or lost < rules.squadrons_lost:
        return game
    return _awarded(game, referee.rules, nations, "a victory at sea", partial(referee.say, "{}"))


def for_capitals(game: Campaign, rules: Rulebook, news: list[str]) -> Campaign:
    """The game with a point for each capital that is newly taken since its nation's last peace."""
    for key in capital_regions(game):
        region = (game.regions or {})[key]
        if not (region.captured_by and region.owner) or region.ceded:
            continue
        taken = nation_of(game, region.owner).capitals_taken
        if key not in taken:
            game = with_nation(game, region.owner, capitals_taken=(*taken, key))
            deed = f"taking {name_in(game.regions, key)}"
            game = _awarded(game, rules, [region.captured_by], deed, news.append)
    return game


def for_production(
    game: Campaign, rules: Rulebook, nation: str, tell: Callable[[str], None]
) -> Campaign:
    """The game with France's point for having Napoleon in a free Paris."""
    if not (nation == "france" and game.lists(DIPLOMACY) and game.date and game.regions):
        return game
    if game.date.year >= rules[PointRules].napoleon_before or "paris" not in game.regions:
        return game
    if captor(game, nation, "paris") or not any(
        map(has_napoleon, forces_in(game, "paris").values())
    ):
        return game
    return _awarded(game, rules, [nation], "having Napoleon in Paris", tell)
