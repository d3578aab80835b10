"""Facts by dotted path, the form in which the game's and the players' are merged."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from nap_cli.errors import FactError
from nap_cli.records.annotations import fields_of, is_record, leaves_of, per_type
from nap_cli.records.diff import members
from nap_cli.records.load import ContextValue
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion


@per_type
def _layout(cls: type) -> dict[str, tuple[str, str]]:
    """For each dotted path, and its slug: the path, and whether it is a fact, group or context."""
    layout = {}
    for field in fields_of(cls):
        if field.is_context or not is_record(field.shape.base):
            layout[field.key] = field.key, "context" if field.is_context else "fact"
            continue
        layout[field.key] = field.key, "group"
        for path, kind in _layout(field.shape.base).values():
            layout[f"{field.key}.{path}"] = f"{field.key}.{path}", kind
    return layout | {slug(path): entry for path, entry in layout.items()}


def flattened(
    cls: type, facts: Mapping[str, Any], gathered: bool = False, prefix: str = ""
) -> dict[str, Any]:
    layout, flat = _layout(cls), {}
    for key, value in facts.items():
        typed = f"{prefix}{key}"
        path, kind = layout.get(typed) or layout.get(slug(typed)) or (typed, "")
        if kind == "fact":
            if value is not None or gathered:
                flat[path] = value
        elif kind == "context" and gathered:
            flat[path] = ContextValue(value)
        elif kind != "group":
            raise FactError(f"There is no fact {quoted(typed)}.{suggestion(typed, leaves_of(cls))}")
        elif type(value) is dict or isinstance(value, Mapping):
            flat |= flattened(cls, value, gathered, f"{path}.")
        elif gathered and is_record(type(value)):
            parts = {f.key: getattr(value, f.attribute) for f in fields_of(type(value))}
            flat |= flattened(cls, parts, gathered, f"{path}.")
        elif value is not None:
            raise FactError(f"{path} must be a mapping of facts, not {quoted(value)}.")
    return flat


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path, value in flat.items():
        if "." not in path:
            tree[path] = value
            continue
        groups, key = _parts(path)
        inner = tree
        for group in groups:
            inner = inner.setdefault(group, {})
        inner[key] = value
    return tree


@lru_cache(maxsize=1024)
def _parts(path: str) -> tuple[list[str], str]:
    *groups, key = path.split(".")
    return groups, key


def fact_at(facts: Any, path: str) -> Any:
    for key in path.split("."):
        facts = facts and (members(facts) or {}).get(key)
    return facts
