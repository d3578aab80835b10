"""Makes recorded changes again: the way back from `diff.changes` to a typed state."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from attrs import evolve, fields_dict

from nap_cli.records.annotations import EMPTY, fields_of, is_record, shape_of
from nap_cli.records.dump import Json
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import is_players_own, read


def with_changes(
    old: Any, annotation: Any, changes: Sequence[Json], words: HouseWords = EMPTY
) -> Any:
    """`old` after these changes, whose paths start inside it. What they leave alone is shared.

    Raises Invalid, LookupError or ValueError if they do not fit it.
    """
    if not changes:
        return old
    if not changes[0]["path"]:
        return None if (new := changes[0]["to"]) is None else read(annotation, new, words)
    if is_record(type(old)):
        return _record_with(old, changes, words)
    types = get_args(shape_of(annotation).base)  # none inside plain data, such as a battle's board
    if isinstance(old, Mapping):
        return _mapping_with(old, types or (str, Any), changes, words)
    if isinstance(old, tuple | list):
        return type(old)(_tuple_with(tuple(old), types[0] if types else Any, changes, words))
    raise LookupError(changes[0]["path"])


def _record_with(old: Any, changes: Sequence[Json], words: HouseWords) -> Any:
    """The players' own keys are left as they were."""
    fields, new = {field.key: field for field in fields_of(type(old))}, {}
    for key, inner in _by_key(changes, fields).items():
        if key in fields or not is_players_own(key):
            name, annotation = fields[key].attribute, fields[key].annotation
            argument = fields_dict(type(old))[name].alias or name
            new[argument] = with_changes(getattr(old, name), annotation, inner, words)
    return evolve(old, **new)


def _mapping_with(
    old: Mapping[Any, Any], types: tuple[Any, ...], changes: Sequence[Json], words: HouseWords
) -> dict[Any, Any]:
    new, keys = dict(old), {str(key): key for key in old}
    for text, inner in _by_key(changes, keys).items():
        key = keys[text] if text in keys else read(types[0], text, words)
        new[key] = with_changes(old.get(key), types[1], inner, words)
        if new[key] is None:
            del new[key]
    return new


def _tuple_with(
    old: tuple[Any, ...], item_type: Any, changes: Sequence[Json], words: HouseWords
) -> tuple[Any, ...]:
    new = list(old)
    for text, inner in _by_key(changes, {str(n): n for n in range(len(old))}).items():
        at = int(text)
        if inner[0]["path"] == "" and inner[0]["from"] is None:
            new.insert(at, with_changes(None, item_type, inner, words))
        elif (item := with_changes(old[at], item_type, inner, words)) is None:
            del new[at]
        else:
            new[at] = item
    return tuple(new)


def _by_key(changes: Sequence[Json], keys: Mapping[str, object]) -> dict[str, list[Json]]:
    """The changes under each key, with the rest of their paths. A key may have dots in it."""
    found: dict[str, list[Json]] = {}
    for change in changes:
        key = path = change["path"]
        while key and key not in keys:
            key = key.rpartition(".")[0]
        key = key or path
        found.setdefault(key, []).append(change | {"path": path[len(key) + 1 :]})
    return found
