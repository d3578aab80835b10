"""Checks of a 1796 game that need the rules' numbers."""

from collections.abc import Iterator

from nap_cli.errors import FactError
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.state import ItalyGame
from nap_cli.games.italy.tables import Terrain
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: ItalyGame, rules: Rulebook) -> Iterator[Problem]:
    """Find units with too many hits, and unknown terrain."""
    for key, unit in game.units.items():
        if rules[Limits].hits_left(unit.hits, unit.garrison) <= 0:
            yield Problem(("units", key, "hits"), "so many eliminate the unit. Remove it.")
    for key, area in (game.areas or {}).items():
        try:
            if area.terrain:
                rules[Terrain].kind(area.terrain)
        except FactError as fault:
            yield Problem(("areas", key, "terrain"), str(fault))
