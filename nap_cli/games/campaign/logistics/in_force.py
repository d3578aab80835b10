"""The refusal that all of logistics shares."""

from typing import Any

from nap_cli.engine.procedure import Scene
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import check_playing


def check_in_force(scene: Scene[Campaign, Any]) -> None:
    """Refuse in a game that is over, or that does not play logistics."""
    check_playing(scene)
    if not scene.game.lists(LOGISTICS):
        scene.refuse("This game does not list logistics in its rules.")
