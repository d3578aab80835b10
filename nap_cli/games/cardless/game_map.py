"""The provinces, armies and fleets, for drawing."""

from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.state_updates import name_in


def game_map(game: CardlessGame) -> GameMap:
    places = {
        key: Place(
            name_in(game.provinces, key),
            province.garrison and name_in(game.powers, province.garrison),
            is_sea=province.sea,
            coordinates=province.coordinates,
            side=province.garrison and name_in(game.powers, province.garrison),
        )
        for key, province in game.provinces.items()
    }
    coasts = {
        frozenset((key, other)): "port"
        for key, near in game.borders.items()
        for other in near
        if key in places and other in places and places[key].is_sea != places[other].is_sea
    }
    counters = {}
    for key, army in game.armies.items():
        name, power = name_in(game.armies, key), name_in(game.powers, army.power)
        counters[key] = Counter(name, power, army.at, len(army.units or ()))
    for key, fleet in game.navy.items():
        name, power = name_in(game.navy, key), name_in(game.powers, fleet.power)
        counters[key] = Counter(name, power, fleet.at, detail="fleet")
    return GameMap(places, game.borders, counters, "units", coasts)
