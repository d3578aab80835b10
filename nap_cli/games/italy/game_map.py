"""The areas and pieces of 1796, for drawing."""

from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy.queries import arms_of
from nap_cli.games.italy.state import ItalyGame
from nap_cli.text.english import titled


def game_map(game: ItalyGame) -> GameMap:
    areas = game.areas or {}
    places = {
        key: Place(
            name_in(areas, key),
            terrain=area.terrain,
            marks=[f"{titled(area.supply)}'s supply"] if area.supply else [],
            coordinates=area.coordinates,
        )
        for key, area in areas.items()
    }
    bridges = {
        frozenset((key, other)): "destroyed bridge"
        for key, area in areas.items()
        for other in area.destroyed_bridges
    }
    counters = {
        key: Counter(name_in(game.leaders, key), titled(one.nation), one.at, detail="leader")
        for key, one in game.leaders.items()
    }
    for key, unit in game.units.items():
        name, side = name_in(game.units, key), titled(unit.nation)
        counters[key] = Counter(name, side, unit.at, unit.strength, arms_of(unit))
    return GameMap(places, game.roads(), counters, "strength points", bridges)
