"""Checks of a 1796 game that need the rules' numbers."""

from collections.abc import Iterator

from nap_cli.errors import FactError
from nap_cli.games.common.arrivals import too_late
from nap_cli.games.common.lacking import faults_if_led
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy.hits import Limits, has_strength
from nap_cli.games.italy.queries import Siege
from nap_cli.games.italy.state import ItalyGame, places
from nap_cli.games.italy.tables import Terrain
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import quoted
from nap_cli.text.matching import key_like


def check(game: ItalyGame, rules: Rulebook) -> Iterator[Problem]:
    """Find units with too many hits, unknown terrain, and what a led game lacks."""
    for key, unit in game.units.items():
        if rules[Limits].hits_left(unit.hits, unit.garrison) <= 0:
            yield Problem(("units", key, "hits"), "so many eliminate the unit. Remove it.")
    for key, area in (game.areas or {}).items():
        try:
            if area.terrain:
                rules[Terrain].kind(area.terrain)
        except FactError as fault:
            yield Problem(("areas", key, "terrain"), str(fault))
    yield from faults_if_led(game, lacking(game))


def lacking(game: ItalyGame) -> Iterator[str]:
    """What the players may keep on their table only while they lead the game themselves."""
    if not game.initiative:
        yield "one side the initiative"
    roads = game.roads()
    for key, unit in game.units.items():
        if unit.at_ not in roads:
            yield f"{name_in(game.units, key)} an area with roads"
        if not has_strength(unit):
            yield f"{name_in(game.units, key)} its strength"
    for key, leader in game.leaders.items():
        if None in (leader.strategic, leader.radius, leader.tactical):
            yield f"{name_in(game.leaders, key)} his strategic, radius and tactical ratings"


def warnings(game: ItalyGame, rules: Rulebook) -> Iterator[str]:
    """The rules that cannot work with this game's own map and pieces."""
    yield from too_late(game)
    fortress = rules[Siege].fortress
    is_own = any(own.path == ("fortress",) for own in rules.changes_to(Siege.RULE))
    if is_own and game.areas and not key_like(fortress, [*game.areas, *places(game).values()]):
        yield f"{Siege.RULE}: {quoted(fortress)} is not on the map."
