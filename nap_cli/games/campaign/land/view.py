"""A secret deployment: what the other side may not see, and a guess that fits what it does."""

from collections.abc import Mapping
from typing import Any, get_args

from attrs import evolve

from nap_cli.games.campaign.land.ai import doctrine_for
from nap_cli.games.campaign.land.battle.saved_state import as_saved, taken_up, unchecked
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.state.battles import Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import with_fields
from nap_cli.rulebook.rulebook import Rulebook


def hides_deployment(game: Campaign) -> bool:
    """Whether the sides of some battle are deploying in secret."""
    return bool(_secret_areas(game))


def deployment_view(game: Campaign, area: str, role: str) -> Campaign:
    """The game as one side of a battle sees it: the enemy's units are all still in reserve."""
    if area not in _secret_areas(game):
        return game
    fight = unchecked(game, area)
    for enemy in (one for one in get_args(Role) if one != role):
        for piece in fight.side(enemy).pieces:
            piece.at, piece.square, piece.braced, piece.skirmish_order = None, False, False, False
        if fight.turn == enemy:
            fight.selected = None
    return _with_fight(game, area, as_saved(fight, None))


def sample_deployment(view: Campaign, rules: Rulebook) -> Campaign:
    """The view with an enemy that has already deployed in secret placed as doctrine would."""
    for area in _secret_areas(view):
        fight = taken_up(view, area, rules)
        board, army = board_for(fight, rules), fight.side(fight.first)
        if fight.phase == "deploy" and fight.turn != fight.first and not board.fielded(army):
            doctrine = doctrine_for(board)
            while (order := doctrine.fill(army)) and order.piece:
                board.put(army, order.piece, order.to)
            view = _with_fight(view, area, as_saved(fight, None))
    return view


def _secret_areas(game: Campaign) -> list[str]:
    return [key for key, one in game.battles.items() if one.fight and one.fight.get("secret")]


def _with_fight(game: Campaign, area: str, fight: Mapping[str, Any]) -> Campaign:
    return evolve(game, battles=with_fields(game.battles, area, fight=fight))
