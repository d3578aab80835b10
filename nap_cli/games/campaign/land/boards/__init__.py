"""The two boards that a land battle is fought on."""

from nap_cli.games.campaign.land.battle.state import Fight
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.lanes import Lanes
from nap_cli.games.campaign.land.boards.line import Line
from nap_cli.rulebook.rulebook import Rulebook


def board_for(fight: Fight, rules: Rulebook) -> Board:
    """Set the battle's units out on the board that it is fought on."""
    return Line(fight, rules) if fight.board == "line" else Lanes(fight, rules)
