"""JSON Schema for any type that `load` can read, in its usual spelling."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

from nap_cli.records.annotations import (
    Aliases,
    Between,
    OwnList,
    Record,
    Shape,
    fields_of,
    is_record,
    shape_of,
)
from nap_cli.records.dump import Json, plain

PLAYERS_OWN: Json = {"^(x-.*|notes)$": {}}

_SIMPLE: dict[Any, Any] = {
    int: "integer",
    bool: "boolean",
    str: ["string", "number"],  # an id such as 1805
    Fraction: ["number", "string"],
}


def schema_of(annotation: Any) -> Json:
    shape = shape_of(annotation)
    schema = _base_schema(shape)
    if limits := shape.note(Between):
        low, high = _LIMITS.get(get_origin(shape.base), ("minimum", "maximum"))
        schema |= {low: limits.low, high: limits.high}
    if shape.optional:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return schema | ({"description": shape.note(str)} if shape.note(str) else {})


_LIMITS: dict[Any, tuple[str, str]] = {
    tuple: ("minItems", "maxItems"),
    Mapping: ("minProperties", "maxProperties"),
}


def _base_schema(shape: Shape) -> Json:
    base, arguments = shape.base, get_args(shape.base)
    if get_origin(base) is Literal:
        aliases = shape.note(Aliases)
        words = [*arguments, *(aliases.meanings if aliases else ())]
        return {"type": "string", "examples": words} if shape.note(OwnList) else {"enum": words}
    if get_origin(base) is tuple:
        return {"type": "array", "items": schema_of(arguments[0])}
    if get_origin(base) is Mapping:
        entries = {
            "patternProperties": PLAYERS_OWN,
            "additionalProperties": schema_of(arguments[1]),
        }
        return {"type": ["object", "null"], **entries}
    if is_record(base):
        record = record_schema(base)
        return {"anyOf": [record, {"type": "string"}]} if hasattr(base, "expand") else record
    return {"type": _SIMPLE[base]} if base in _SIMPLE else {}


def record_schema(cls: type) -> Json:
    fields = [field for field in fields_of(cls) if not field.is_context]
    properties = {field.key: schema_of(field.annotation) for field in fields}
    for field in fields:
        if not field.required and field.default and not is_record(field.shape.base):
            properties[field.key]["default"] = plain(field.default)
    required = [field.key for field in fields if field.required]
    schema: Json = {"type": "object" if required else ["object", "null"], "properties": properties}
    schema |= {"required": required} if required else {}
    schema |= {"patternProperties": PLAYERS_OWN} if issubclass(cls, Record) else {}
    return schema | {"additionalProperties": False}
