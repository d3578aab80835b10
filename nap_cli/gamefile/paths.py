"""Dotted paths into a game, such as `nations.spain.treasury`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, get_args, get_origin

from nap_cli.documents.read.parser import Document
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game, Header, game_types_of, words_in
from nap_cli.records.annotations import Field, fields_of, is_record, shape_of
from nap_cli.records.diff import members
from nap_cli.records.dump import saved
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Invalid, is_players_own, read
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.text.english import between_commas, counted, quoted
from nap_cli.text.matching import key_like, slug, suggestion


class Place(NamedTuple):
    data: Any  # the whole file's, with any shorthand on the way here written out
    keys: tuple[str | int, ...]  # as the file spells them
    annotation: Any  # Any within the players' own keys and house rules
    written: Any  # None if the file leaves it out
    is_new_id: bool = False

    def __str__(self) -> str:
        return ".".join(map(str, self.keys))

    def inner(self, key: str | int, annotation: Any, written: Any) -> "Place":
        return Place(self.data, (*self.keys, key), annotation, written)

    def written_as(self, written: object) -> "Place":
        return self._replace(data=with_value(self.data, self.keys, written), written=written)


def locate(document: Document, path: str, overlay: Sequence[HouseRule] = ()) -> Place:
    """Follows the game's types, so it works on a game that has faults too."""
    words = path.split(".")
    if not all(word.strip() for word in words):
        raise UsageError(f"Write a path like nations.spain.treasury, not {quoted(path)}.")
    # A fault in a club's rules must not stand in the way of mending them.
    kinds = {} if slug(words[0]) == "house-rules" else game_types_of(document, overlay)
    classes = [Header, *(base.state for base in kinds.values())]
    top = [field for cls in classes for field in fields_of(cls)]
    place = _into_record(Place(document.data, (), Header, document.data), top, words.pop(0))
    while words:
        base = shape_of(place.annotation).base
        if place.is_new_id:
            raise missing(place)
        if is_record(base):
            place = _spelled_out(place, words_in(document, overlay))
            place = _into_record(place, fields_of(base), words.pop(0))
        elif get_origin(base) is tuple or isinstance(place.written, list):
            place = _into_list(place.written_as(as_list(place.written)), base, words.pop(0))
        elif get_origin(base) is Mapping or (
            base is Any and isinstance(place.written, dict | None)
        ):
            place = _into_mapping(place, base, words)
        else:
            raise UsageError(f"{place} is a single value, with no {quoted(words[0])} in it.")
    return place


def as_list(written: object) -> list[Any]:
    """A list that the file may give as one entry, or as words between commas."""
    if isinstance(written, str):
        return between_commas(written)
    return written if isinstance(written, list) else [] if written is None else [written]


def _spelled_out(place: Place, words: HouseWords) -> Place:
    """A record that the file gives as text, such as `6 infantry`."""
    with suppress(Invalid):
        if isinstance(place.written, str):
            return place.written_as(saved(read(place.annotation, place.written, words)))
    return place


def missing(place: Place) -> UsageError:
    parent, word = place._replace(keys=place.keys[:-1]), str(place.keys[-1])
    siblings = written_at(place.data, parent.keys) or ()
    return UsageError(f"There is no {quoted(word)} in {parent}.{suggestion(word, siblings)}")


def written_at(data: Any, keys: Sequence[str | int]) -> Any:
    for key in keys:
        data = as_list(data)[key] if isinstance(key, int) else (data or {}).get(key)
    return data


def _entries(place: Place) -> dict[str, Any]:
    return place.written if isinstance(place.written, dict) else {}


def _into_record(place: Place, fields: Any, word: str) -> Place:
    entries = _entries(place)
    if is_players_own(word):
        return place.inner(word, Any, entries.get(word))
    field: Field | None = next((f for f in fields if slug(f.key) == slug(word)), None)
    key = key_like(word, entries)
    if field is None and key is None:
        hint = suggestion(word, [f.key for f in fields])
        raise UsageError(f"There is no {quoted(word)} in {str(place) or 'a game'}.{hint}")
    key = key or (field.key if field else word)
    return place.inner(key, field.annotation if field else Any, entries.get(key))


def _into_list(place: Place, base: Any, word: str) -> Place:
    items = place.written
    names = [slug(str(item.get("name"))) if isinstance(item, dict) else None for item in items]
    if word.isascii() and word.isdigit() and len(word) < 9 and int(word) < len(items):
        index = int(word)
    elif slug(word) in names:
        index = names.index(slug(word))
    else:
        size = counted(len(items), "entry", "entries")
        raise UsageError(f"{place} has {size}, numbered from 0; there is no {quoted(word)}.")
    return place.inner(index, (get_args(base) or (Any,))[0], items[index])


def _into_mapping(place: Place, base: Any, words: list[str]) -> Place:
    entries, inner = _entries(place), (get_args(base) or (Any,))[-1]
    names = {
        str(entry["name"]): key
        for key, entry in entries.items()
        if isinstance(entry, dict) and entry.get("name")
    }
    # An id may hold dots of its own, as St. Petersburg does.
    for length in range(len(words), 0, -1):
        word = ".".join(words[:length])
        if key := key_like(word, entries) or names.get(key_like(word, names) or ""):
            del words[:length]
            return place.inner(key, Any if is_players_own(key) else inner, entries[key])
    word = words.pop(0)
    inner = Any if is_players_own(word) else inner
    return place.inner(word, inner, None)._replace(is_new_id=is_record(shape_of(inner).base))


def value_at(game: Game, place: Place) -> Any:
    """The typed value there, defaults included. None if there is none."""
    if any(isinstance(key, str) and is_players_own(key) for key in place.keys):
        return place.written
    value: Any = {}
    for state in (game.header, *game.states.values()):
        value |= members(state)
    for key in place.keys:
        if isinstance(key, int):
            value = value[key] if key < len(value or ()) else None
        else:
            inner = members(value) or {}
            value = inner.get(key if key in inner else key_like(key, inner))
    return value


def with_value(data: Any, keys: tuple[str | int, ...], value: object) -> Any:
    """A copy of the file's data with that value there; None takes the entry out."""
    if not keys:
        return value
    key = keys[0]
    if isinstance(key, int):
        data = as_list(data)
        inner = with_value(data[key], keys[1:], value)
        return [*data[:key], *([] if inner is None else [inner]), *data[key + 1 :]]
    entries = dict(data) if isinstance(data, dict) else {}
    if value is None and (len(keys) == 1 or key not in entries):
        entries.pop(key, None)
    else:
        entries[key] = with_value(entries.get(key), keys[1:], value)
    return entries
