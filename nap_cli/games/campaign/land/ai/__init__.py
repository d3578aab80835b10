"""Doctrine: how nap plays a side of a land battle."""

from nap_cli.games.campaign.land.ai.lanes import LaneDoctrine
from nap_cli.games.campaign.land.ai.line import Doctrine, LineDoctrine
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.line import Line


def doctrine_for(board: Board) -> Doctrine:
    """The doctrine that plays both sides on this board."""
    return LineDoctrine(board) if isinstance(board, Line) else LaneDoctrine(board)
