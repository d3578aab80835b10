"""The part of an outcome that `--by` names."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_origin

from nap_cli.errors import UsageError
from nap_cli.records.annotations import fields_of, is_record, leaves_of
from nap_cli.records.dump import Json, plain
from nap_cli.text.english import quoted
from nap_cli.text.matching import key_like, slug, suggestion


def key_maker(outcome: type, by: str | None) -> Callable[[Any], str]:
    """From an outcome to the JSON of what counts in it. Several fields make an object."""
    encode = json.JSONEncoder(check_circular=False).encode
    if not by:
        return lambda value: encode(plain(value))
    paths = dict(_path(outcome, name.strip()) for name in by.split(","))
    if "," not in by:
        [path] = paths.values()
        return lambda value: encode(plain(_at(value, path)))
    return lambda value: encode({name: plain(_at(value, path)) for name, path in paths.items()})


def _path(outcome: type, typed: str) -> tuple[str, list[str]]:
    """The field's dotted name, and the attributes, keys and indexes that lead to it."""
    leaves = leaves_of(outcome)
    name = next(
        (leaf for leaf in leaves if slug(leaf.replace(".", "-")) == slug(typed.replace(".", "-"))),
        typed,
    )
    words, path, base = name.split("."), list[str](), outcome
    while words and is_record(base):
        fields = {field.key: field for field in fields_of(base) if not field.is_context}
        if (key := key_like(words[0], fields)) is None:
            break
        words, path, base = words[1:], [*path, fields[key].attribute], fields[key].shape.base
    indexed = get_origin(base) is tuple and words[:1] and words[0].isdecimal()
    if words and not indexed and get_origin(base) not in (Mapping, dict):
        raise UsageError(f"The outcome has no field {quoted(typed)}.{suggestion(typed, leaves)}")
    return name, path + words


def _at(value: Any, path: list[str]) -> Any:
    for word in path:
        if isinstance(value, Mapping):
            value = value.get(key_like(word, value))
        elif type(value) is tuple:
            value = value[int(word)] if word.isdecimal() and int(word) < len(value) else None
        else:
            value = getattr(value, word, None)
    return value


def flat(outcome: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each field of a plain outcome, by its dotted name."""
    for key, value in outcome.items():
        if isinstance(value, dict):
            yield from flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def field_of(outcome: Any, name: str | None) -> Any:
    for key in name.split(".") if name else ():
        outcome = outcome.get(key) if isinstance(outcome, dict) else None
    return outcome


def in_order(outcome: Any) -> Any:
    """A sort key for plain values of any kind."""
    kind = type(outcome)
    if kind is not dict and kind is not list:
        return (0, 0) if outcome is None else (2 if kind is str else 1, outcome)
    items = outcome.values() if kind is dict else outcome
    return 3, [(1, item) if type(item) is int else in_order(item) for item in items]


def is_number(value: object) -> bool:
    return type(value) in (int, float)
