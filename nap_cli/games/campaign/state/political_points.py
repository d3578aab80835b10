"""Who has political action points, and how they are gained, spent and owed."""

from collections.abc import Iterable
from typing import Any

from nap_cli.games.campaign.state.diplomacy import is_major, nation_of
from nap_cli.games.campaign.state.game import Campaign, Nation
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import counted


def has_points(game: Campaign, nation: str) -> bool:
    """Only a controlled major nation has any."""
    return nation_of(game, nation).controlled and is_major(game, nation)


def after_gain(nation: Nation, points: int) -> dict[str, Any]:
    """The nation's fields once it has gained points, which pay off any debt first."""
    repaid = min(points, nation.political_debt)
    return {
        "political_points": min(999, nation.political_points + points - repaid),
        "political_debt": nation.political_debt - repaid,
    }


def gained(game: Campaign, nation: str, points: int) -> Campaign:
    """The game after a nation gains points."""
    return with_nation(game, nation, **after_gain(nation_of(game, nation), points))


def paid(game: Campaign, nation: str, cost: int) -> Campaign:
    """The game after a nation pays, and owes whatever it lacks."""
    payer = nation_of(game, nation)
    left = payer.political_points - cost
    debt = payer.political_debt + max(0, -left)
    return with_nation(game, nation, political_points=max(0, left), political_debt=debt)


def points_text(points: int) -> str:
    """`1 political point` or `2 political points`."""
    return counted(points, "political point")


def why_cannot_pay(game: Campaign, nation: str, cost: int) -> list[str]:
    """Why a nation cannot take an action of this cost."""
    name, has = name_in(game.nations, nation), nation_of(game, nation).political_points
    if not has_points(game, nation):
        return [f"{name} is not a controlled major nation, so it has no political points."]
    return [f"{name} has {points_text(has)}, and this costs {cost}."] if has < cost else []


def has_tried(game: Campaign, nations: Iterable[str], action: str, target: str) -> bool:
    """Whether any of these nations has made this try this month."""
    return any(f"{action} {target}" in nation_of(game, key).tried for key in nations)


def with_try(game: Campaign, nation: str, action: str, target: str) -> Campaign:
    """The game with a try that may be made only once a month marked as made."""
    return with_nation(game, nation, tried=(*nation_of(game, nation).tried, f"{action} {target}"))
