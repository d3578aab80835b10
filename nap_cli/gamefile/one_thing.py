"""All about one force, place or anything else that a game names."""

from collections.abc import Iterator, Mapping
from typing import Any

from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any, place_reports
from nap_cli.gamefile.status import status_of
from nap_cli.records.annotations import is_record
from nap_cli.records.diff import members
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import dotted
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled
from nap_cli.text.matching import find, slug


def status_of_one(game: Game, rules: Rulebook, typed: str) -> Json:
    """Its entry in the file, its row in the status, and what the map says of it."""
    game_map = map_if_any(game)
    things = dict(_things(game))
    called = {key: one.name for key, one in game_map.counters.items()} if game_map else {}
    # A hidden block goes by the name that the map gives it, with or without its #.
    typed = next(
        (
            k
            for k, name in called.items()
            if "#" in name and slug(name).replace("#", "") == slug(typed).replace("#", "")
        ),
        typed,
    )
    path = _meant(typed, things, [*game_map.counters, *game_map.places] if game_map else [])
    record, key = things[path], path[-1]
    report: Json = {
        "id": key,
        "name": getattr(record, "name", None)
        or (called.get(key) if hasattr(record, "at") else None)
        or titled(key),
        "path": dotted(path),
        "entry": saved(record),
    }
    for table in status_of(game, rules)["tables"]:
        for first, *cells in table["rows"]:
            if first in (key, report["name"]) and "status" not in report:
                report["status"] = dict(zip(table["columns"][1:], cells, strict=True))
    if game_map is None:
        return report
    places = place_reports(game, game_map)
    report["strength"] = game_map.strength
    if not hasattr(record, "at"):
        here = places.get(key) if hasattr(record, "coordinates") else None
        report |= here or {}
    else:
        here = report["place"] = places.get(record.at)
    report["nearby"] = [places[other] for other in here["neighbours"]] if here else []
    return report


def _things(game: Game) -> Iterator[tuple[tuple[str, ...], Any]]:
    for state in game.states.values():
        yield from _within(state, ())


def _within(record: Any, above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for section, entries in (members(record) or {}).items():
        for key, entry in entries.items() if isinstance(entries, Mapping) else ():
            if is_record(type(entry)):
                yield (*above, section, key), entry
                yield from _within(entry, (*above, section, key))


def _meant(typed: str, things: Mapping[tuple[str, ...], Any], mapped: list[str]) -> tuple[str, ...]:
    """Where two sections share an id, the first with a piece or a place has it. A path is exact."""
    by_id: dict[str, tuple[str, ...]] = {}
    on_map = set(mapped)
    for path, record in things.items():
        if slug(dotted(path)) == slug(typed):
            return path
        is_drawn = path[-1] in on_map and (hasattr(record, "at") or hasattr(record, "coordinates"))
        if is_drawn or path[-1] not in by_id:
            by_id[path[-1]] = path
    names = {key: getattr(things[path], "name", None) or key for key, path in by_id.items()}
    try:
        return by_id[find(typed, names, "the things in this game")]
    except UsageError:
        for path, record in things.items():
            if slug(typed) in _names_listed(record):
                return path
        raise


def _names_listed(record: Any) -> Iterator[str]:
    """Those of the generals of a force, and the like."""
    for value in (members(record) or {}).values():
        for item in value if isinstance(value, tuple) else ():
            if name := getattr(item, "name", None):
                yield slug(name)
