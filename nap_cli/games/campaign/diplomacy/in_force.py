"""What every political action checks and keeps."""

from collections.abc import Iterable
from typing import Any

from nap_cli.engine.procedure import Known, Scene
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing, with_nation


def check(scene: Scene[Campaign, Any], reasons: Iterable[str] = ()) -> Known:
    """Refuse for these reasons, and in a game that is over or does not play diplomacy."""
    check_playing(scene)
    if not scene.game.lists(DIPLOMACY):
        scene.refuse("This game does not list diplomacy in its rules.")
    for reason in reasons:
        scene.refuse(reason)
    return {}


def has_tried(game: Campaign, nations: Iterable[str], action: str, target: str) -> bool:
    """Whether any of these nations has made this try this month."""
    return any(f"{action} {target}" in nation_of(game, key).tried for key in nations)


def with_try(game: Campaign, nation: str, action: str, target: str) -> Campaign:
    """The game with a try that may be made only once a month marked as made."""
    return with_nation(game, nation, tried=(*nation_of(game, nation).tried, f"{action} {target}"))
