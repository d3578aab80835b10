"""What a formula works with: exact numbers, words, pieces, cards, and tuples as lists."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any

from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import slug

Number = int | Fraction
# Every name's value, by its key. A field of the pieces is one tuple, with a place for each piece.
Values = dict[str, Any]

MOST_DIGITS = 30
MOST_ITEMS = 10_000
_TOO_BIG = 10**MOST_DIGITS
_EXACT = frozenset({int, Fraction})


class Unworkable(Exception):
    """A formula cannot be worked out with these values. Whoever knows its line reports it."""


class Piece:
    """One of the pieces in a ruling. Its fields change, so they are kept among the values."""

    __slots__ = ("id", "index", "name", "section", "told")

    def __init__(self, index: int, section: str, id: str, name: str, told: str) -> None:
        self.index, self.section, self.id, self.name = index, section, id, name
        self.told = told  # as a sentence calls it


class Card:
    __slots__ = ("fields", "name")

    def __init__(self, name: str, fields: Mapping[str, object]) -> None:
        self.name, self.fields = name, {**fields, "name": name}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name as it is looked up: in any case, and with hyphens, spaces or underscores."""
    return slug(name).strip("-").replace("-", "_")


def column_key(field: str) -> str:
    """Where the values keep this field of every piece."""
    return "." + name_key(field)


def shown(value: Any) -> str:
    if type(value) is str or type(value) is int:
        return str(value)
    if type(value) is tuple:
        return listed(map(shown, value)) or "none"
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is Piece:
        return value.told
    if type(value) is Fraction and not 100 % value.denominator:
        return str(Decimal(value.numerator) / value.denominator)
    return value.name if type(value) is Card else str(value)


def told(value: Any) -> str:
    """As a report gives a field's value."""
    return ("yes" if value else "no") if type(value) is bool else shown(value) or "none"


def number(value: Any) -> Number:
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is bool:
        return int(value)
    what = "a list" if type(value) is tuple else quoted(shown(value))
    raise Unworkable(f"A number is needed here, but this came to {what}.")


def whole(value: Any) -> int:
    """Rounded down."""
    return value if type(value) is int else floor(number(value))


def within_limit(value: Number) -> Number:
    """The number, as an int if it is whole."""
    if type(value) is int and -_TOO_BIG < value < _TOO_BIG:
        return value
    above, below = value.as_integer_ratio()
    if not -_TOO_BIG < above < _TOO_BIG or below >= _TOO_BIG:
        raise Unworkable(f"A number may have at most {MOST_DIGITS} digits.")
    return above if below == 1 else value


def arithmetic(operation: Callable[[Any, Any], Number], left: Any, right: Any) -> Number:
    if type(left) not in _EXACT or type(right) not in _EXACT:
        left, right = number(left), number(right)
    try:
        return within_limit(operation(left, right))
    except ZeroDivisionError:
        raise Unworkable("This divides by zero.") from None


def truth(value: Any) -> bool:
    if type(value) is tuple:
        raise Unworkable("A list is neither true nor false. Count it with sum(...).")
    return bool(value)


def items(value: Any) -> tuple[Any, ...]:
    """A list's items. The 0 of a skipped step has none, and any other value is a list of one."""
    return value if type(value) is tuple else () if type(value) is int and not value else (value,)


def joined(parts: list[Any]) -> tuple[Any, ...]:
    """One list of these values. Any list among them gives its items."""
    found = tuple([item for one in parts for item in (one if type(one) is tuple else (one,))])
    if len(found) > MOST_ITEMS:
        raise Unworkable(f"A list may have at most {MOST_ITEMS:,} items.")
    return found


def same(left: Any, right: Any) -> bool:
    """Words match in any spelling, and a piece or a card matches its name."""
    if type(right) is str:
        left, right = right, left
    if type(left) is not str:
        return bool(left == right)
    if type(right) is Piece:
        return slug(left) in (slug(right.id), slug(right.name))
    return slug(left) == slug(right if type(right) is str else shown(right))


def among(value: Any, choices: Any) -> bool:
    return any(same(value, choice) for choice in items(choices))


def in_order(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: compare(number(left), number(right))


def item_by_item(compare: Callable[[Any, Any], bool], left: Any, right: Any) -> Any:
    """A list is compared an item at a time, and two lists in pairs, as far as the shorter goes."""
    if type(left) is tuple:
        if type(right) is tuple:
            return tuple(map(compare, left, right))
        return tuple([compare(item, right) for item in left])
    if type(right) is tuple:
        return tuple([compare(left, item) for item in right])
    return compare(left, right)


def comparer(
    of_numbers: Callable[[Any, Any], bool], of_any: Callable[[Any, Any], bool]
) -> Callable[[Any, Any], Any]:
    def compare(left: Any, right: Any) -> Any:
        if type(left) in _EXACT and type(right) in _EXACT:
            return of_numbers(left, right)
        return item_by_item(of_any, left, right)

    return compare


def item_at(value: Any, index: Any) -> Any:
    at, found = number(index), items(value)
    if type(at) is not int:
        raise Unworkable(f"An index must be a whole number, not {at}.")
    return found[at] if -len(found) <= at < len(found) else 0


def field_of(owner: Any, field: str, values: Values) -> Any:
    """`field` is a name's key. What a skipped step leaves has 0 in every field."""
    if type(owner) is Piece:
        if field in ("name", "id"):
            return getattr(owner, field)
        column = values.get("." + field)
        return column[owner.index] if column else 0
    if type(owner) is tuple:
        return tuple([field_of(item, field, values) for item in owner])
    return owner.fields.get(field, 0) if type(owner) is Card else 0


def _numbers(arguments: tuple[Any, ...]) -> list[Number]:
    return [number(item) for one in arguments for item in (one if type(one) is tuple else (one,))]


# Each function, and whether it takes several values.
FUNCTIONS: dict[str, tuple[Callable[..., Number], bool]] = {
    "min": (lambda *values: min(_numbers(values), default=0), True),
    "max": (lambda *values: max(_numbers(values), default=0), True),
    "sum": (lambda *values: within_limit(sum(_numbers(values))), True),
    "len": (lambda value: len(items(value)), False),
    "abs": (lambda value: max(number(value), -number(value)), False),
    "floor": (whole, False),
    "ceil": (lambda value: ceil(number(value)), False),
}
OPERATIONS: dict[str, Callable[[Any, Any], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lru_cache(maxsize=1024)(Fraction),  # making one is slow, and the same few recur
    "//": operator.floordiv,
    "%": operator.mod,
}
