"""The areas and pieces of 1806, for drawing."""

from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.corps.blocks import block_name
from nap_cli.games.corps.state import Area, Corps, CorpsGame
from nap_cli.text.english import titled


def game_map(game: CorpsGame) -> GameMap:
    places = {key: _area(game.place(key), area) for key, area in (game.areas or {}).items()}
    kinds = {
        "commander": game.commanders,
        "": game.corps,
        "vedette": game.vedettes,
        "block": game.blocks,
    }
    counters = {}
    for kind, pieces in kinds.items():
        for key, piece in pieces.items():
            strength = None
            if isinstance(piece, Corps) and game.view_of in (None, piece.nation):
                strength = piece.strength or None
            detail = ", ".join(filter(None, [kind, "spent" if piece.spent else ""]))
            side = titled(piece.nation)
            name = block_name(key) if kind == "block" else name_in(pieces, key)
            counters[key] = Counter(name, side, piece.at, strength, detail)
    return GameMap(places, game.connections, counters, "strength points", {})


def _area(name: str, area: Area) -> Place:
    marks = ["citadel"] * area.citadel + ["victory area"] * area.victory
    owner, terrain = area.control and titled(area.control), "woods" if area.woods else None
    return Place(name, owner, terrain, marks, coordinates=area.coordinates, side=owner)
