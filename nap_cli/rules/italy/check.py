"""Faults in a 1796 game that only its rules' numbers can show."""

from collections.abc import Iterator

from nap_cli.engine.reading import Problem
from nap_cli.engine.rulebook import Rulebook
from nap_cli.errors import FactError
from nap_cli.game.italy import ItalyGame
from nap_cli.rules.italy.hits import Limits
from nap_cli.rules.italy.tables import Terrain


def check(game: ItalyGame, rules: Rulebook) -> Iterator[Problem]:
    for key, unit in game.units.items():
        if rules[Limits].spare(unit.hits, unit.garrison) <= 0:
            yield Problem(("units", key, "hits"), "so many eliminate the unit. Remove it.")
    for key, area in (game.areas or {}).items():
        try:
            if area.terrain:
                rules[Terrain].kind(area.terrain)
        except FactError as fault:
            yield Problem(("areas", key, "terrain"), str(fault))
