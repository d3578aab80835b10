"""Typed values as plain data, for reports and for the game file."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from nap_cli.documents.read.scalars import SpeltFloat, SpeltInt
from nap_cli.records.annotations import IF_SET, Record, fields_of, is_record, is_scalar, per_type

Json = dict[str, Any]

_ALREADY_PLAIN = frozenset({str, int, bool, float, type(None), SpeltInt, SpeltFloat})


def number(value: int | Fraction) -> int | float:
    whole, parts = value.as_integer_ratio()
    return whole if parts == 1 else whole / parts


def plain(value: Any) -> Any:
    """As a report shows it: every field but the context."""
    return value if type(value) in _ALREADY_PLAIN else _plain_converter(type(value))(value)


@per_type
def _plain_converter(cls: type) -> Callable[[Any], Any]:
    if cls is Fraction:
        return number
    if issubclass(cls, str):
        return str
    if is_scalar(cls):
        return lambda value: value.plain()
    if issubclass(cls, Mapping):
        return lambda value: {str(key): plain(item) for key, item in value.items()}
    if not is_record(cls):
        return lambda value: [plain(item) for item in value]
    reported = [(field.key, field.attribute) for field in fields_of(cls) if not field.is_context]
    optional = [field for field in fields_of(cls) if IF_SET in field.shape.notes]

    def record(value: object) -> Json:
        data = {}
        for key, attribute in reported:
            item = getattr(value, attribute)
            data[key] = item if type(item) in _ALREADY_PLAIN else plain(item)
        for field in optional:
            if getattr(value, field.attribute) == field.default:
                del data[field.key]
        return data

    return record


def saved(value: Any) -> Any:
    """As the game file holds it: without defaults, with the players' own keys."""
    if type(value) in _ALREADY_PLAIN:
        return value
    if isinstance(value, Fraction):
        return number(value) if Fraction(str(number(value))) == value else str(value)
    if isinstance(value, str) or is_scalar(type(value)):
        return plain(value)
    if isinstance(value, Mapping):
        return {str(key): saved(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [saved(item) for item in value]
    data = {
        field.key: saved(item)
        for field in fields_of(type(value))
        if (item := getattr(value, field.attribute)) != field.default
    }
    return data | dict(value.own) if isinstance(value, Record) else data
