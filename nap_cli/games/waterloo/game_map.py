"""The locations and pieces of 1815, for drawing."""

from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import WaterlooGame
from nap_cli.text.english import titled


def game_map(game: WaterlooGame) -> GameMap:
    locations = game.locations or {}
    places = {
        key: Place(name_in(locations, key), coordinates=one.coordinates)
        for key, one in locations.items()
    }
    rivers = {
        frozenset((key, other)): "river"
        for key, one in locations.items()
        for other in one.across_river
    }
    counters = {
        key: Counter(name_in(game.commanders, key), titled(one.side), one.at, detail="commander")
        for key, one in game.commanders.items()
    }
    for key, corps in game.corps.items():
        name, arm = name_in(game.corps, key), "cavalry" if corps.cavalry else ""
        counters[key] = Counter(name, titled(corps.side), corps.at, game.cohesion_of(corps), arm)
    return GameMap(places, game.ways(), counters, "cohesion", rivers)
