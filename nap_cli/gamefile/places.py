"""A game's map as reports: all of it, a part of it, and the way between two places."""

from nap_cli.engine.game_map import GameMap
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.change_words import turn_of
from nap_cli.gamefile.led import whole_game
from nap_cli.gamefile.load import Game
from nap_cli.games import manifest
from nap_cli.games.common.graph import shortest_way, steps_from
from nap_cli.records.dump import Json, plain
from nap_cli.text.english import listed, titled
from nap_cli.text.matching import find, slug

_MOST_AROUND = 18  # places two steps away are shown only while they fit a screen


def map_if_any(game: Game) -> GameMap | None:
    for base, state in game.states.items():
        if (drawn := manifest(base).map) and (found := drawn.value(state)).places:
            return found
    return None


def map_of(game: Game) -> GameMap:
    if found := map_if_any(game):
        return found
    if any(manifest(base).map for base in game.states):
        raise Refusal("This game's file lists no places, so it has no map.")
    raise Refusal(f"A game of {listed(game.rulesets)} has no map.")


def place_meant(game_map: GameMap, typed: str) -> str:
    """The place with this name, or else the one where the piece with this name stands."""
    places = {key: place.name for key, place in game_map.places.items()}
    pieces = {key: one.name for key, one in game_map.counters.items() if one.at in places}
    try:
        return find(typed, places, "the places on the map")
    except UsageError as no_place:
        try:
            return str(game_map.counters[find(typed, pieces, "the pieces")].at)
        except UsageError:
            raise no_place from None


def _unaliased(game: Game, typed: str) -> str:
    """The id of the piece that has this nickname, such as its general's name; else the word."""
    for base, state in game.states.items():
        if (play := manifest(base).play) and (key := play.value.nicknames(state).get(slug(typed))):
            return key
    return typed


def map_report(game: Game, around: str | None = None) -> Json:
    """Each place with its neighbours and forces, or only those near one place."""
    game_map = map_of(game)
    centre, shown = None, list(game_map.places)
    if around is not None:
        centre = place_meant(game_map, _unaliased(game, around))
        steps = steps_from([centre], game_map.borders)
        reach = 2 if sum(far <= 2 for far in steps.values()) <= _MOST_AROUND else 1
        shown = [key for key in shown if steps.get(key, reach + 1) <= reach]
    places = place_reports(game, game_map)
    return {
        "title": game.header.title,
        "turn": turn_of(game),
        "around": centre,
        "strength": game_map.strength,
        "sides": _sides(game, game_map),
        "names": {key: place.name for key, place in game_map.places.items()},
        "places": [places[key] for key in shown],
    }


def _sides(game: Game, game_map: GameMap) -> list[str]:
    """In the order of play where there is one, so that each keeps its colour as pieces go."""
    sides = dict.fromkeys(one.side for one in game_map.counters.values())
    led = whole_game(game)
    in_order = map(titled, led[1].sides(game.states[led[0]])) if led else ()
    return list(dict.fromkeys(filter(sides.__contains__, in_order)) | sides)


def place_reports(game: Game, game_map: GameMap) -> dict[str, Json]:
    """All that the map says of each place, by id."""
    led = whole_game(game)
    objectives = led[1].objectives_held(game.states[led[0]]) if led else {}
    reports = {}
    for key, place in game_map.places.items():
        near = [other for other in game_map.borders.get(key, ()) if other in game_map.places]
        kinds = {other: game_map.crossings.get(frozenset((key, other))) for other in near}
        reports[key] = {
            "id": key,
            "name": place.name,
            "owner": place.owner,
            "side": place.side,
            "terrain": place.terrain,
            "marks": list(place.marks),
            "sea": place.is_sea,
            "coordinates": plain(place.coordinates),
            "objective": None,
            "neighbours": near,
            "crossings": {other: kind for other, kind in kinds.items() if kind},
            "forces": [],
        }
        if key in objectives:
            points, side = objectives[key]
            reports[key]["objective"] = {"points": points, "held_by": side}
            reports[key]["side"] = side and (place.side or titled(side))
    for key, counter in game_map.counters.items():
        if counter.at in reports:
            reports[counter.at]["forces"].append({"id": key} | counter._asdict())
    return reports


def route_report(game: Game, start: str, end: str) -> Json:
    """The way with the fewest steps. It keeps to the land, or to the sea, wherever it can."""
    game_map = map_of(game)
    places, borders = game_map.places, game_map.borders
    first, last = (place_meant(game_map, _unaliased(game, one)) for one in (start, end))
    by_sea = places[first].is_sea or places[last].is_sea
    way = shortest_way(
        borders, first, last, lambda at: at in places and places[at].is_sea == by_sea
    )
    way = way or shortest_way(borders, first, last, places.__contains__)
    if not way:
        raise Refusal(f"No way leads from {places[first].name} to {places[last].name}.")
    reports = place_reports(game, game_map)
    return {"route": way, "steps": len(way) - 1, "places": [reports[key] for key in way]}
