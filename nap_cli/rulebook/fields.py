"""A piece's field, a fact or a counter: how it is declared, and what it may hold."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import attrs

from nap_cli.formulas.kinds import FLAG, NUMBER, TEXT, UNKNOWN, Kind
from nap_cli.formulas.values import Unworkable, name_key, shown, truth, whole
from nap_cli.records import annotations
from nap_cli.records.annotations import Between
from nap_cli.records.house_words import Grows
from nap_cli.records.scalars import whole_number
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, suggestion

_FLAGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_FORMS = '0, false, "", {from: 0, to: 6} or {one_of: [line, column]}'
_LARGEST = 10**18 - 1


class Field(NamedTuple):
    name: str
    kind: Kind
    default: Any
    annotation: Any
    limits: tuple[int, int] | None = None
    attribute: str = ""  # of a ruleset's own field, on its record

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    def held(self, value: Any) -> Any:
        """A formula's value as this field holds it: rounded down, and within its range."""
        if self.kind.flag:
            return truth(value)
        if self.kind.number:
            low, high = self.limits or (-_LARGEST, _LARGEST)
            found = whole(value)
            if not self.limits and not low <= found <= high:
                raise Unworkable(f"{self.name} may have at most 18 digits.")
            return max(low, min(found, high))
        if (word := key_like(shown(value), self.kind.words)) is None and not self.kind.text:
            choices = listed(self.kind.words, "or")
            raise Unworkable(f"{self.name} must be {choices}, not {quoted(shown(value))}.")
        return word or shown(value)

    def held_in(self, record: object) -> Any:
        return getattr(record, self.attribute or attribute_for(self.name))

    def of(self, record: object) -> Any:
        """As a formula reads it. One that a ruleset leaves unset is 0, or no text."""
        if (value := self.held_in(record)) is None:
            return 0 if self.kind.number else ""
        return str(value) if self.kind.is_word else value


NAME = Field("name", TEXT, None, str | None, attribute="name")


@lru_cache(maxsize=1024)
def attribute_for(name: str) -> str:
    """A record's key is its attribute less the last underscore, so no name can hide a method."""
    return unicodedata.normalize("NFKC", name) + "_"


def record_class(name: str, members: Iterable[tuple[str, Any, Any]], base: type = object) -> type:
    """An attrs class, from each member's attribute, annotation and default."""
    made = {
        key: attrs.field(default=default, type=of, kw_only=True) for key, of, default in members
    }
    return attrs.make_class(name, made, bases=(base,), frozen=True, slots=True, repr=False)


def member(field: Field, *notes: object) -> tuple[str, Any, Any]:
    annotation = Annotated[field.annotation, *notes] if notes else field.annotation
    return field.attribute or attribute_for(field.name), annotation, field.default


def read_fields(spots: Iterable[Spot]) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for spot in spots:
        if (name := spot.key.name()) and name_key(name) in found:
            spot.key.fault(f"{quoted(name)} is here twice.")
        elif name:
            found[name_key(name)] = _declared(name, spot) or Field(name, UNKNOWN, 0, Any)
    return found


def _declared(name: str, spot: Spot) -> Field | None:
    value = spot.value
    if isinstance(value, Mapping):
        is_words = spot.at("one_of").given
        keys = ("one_of", "default") if is_words else ("from", "to", "default", "one_of")
        if not spot.has_only(keys, "A field"):
            return None
        return _one_of(name, spot) if is_words else _range(name, spot)
    if isinstance(value, list):
        spot.fault(f"For one of these words, write {{one_of: [{', '.join(map(str, value))}]}}.")
    elif value is None:
        spot.fault(f"Say what {name} holds: {_FORMS}.")
    elif str(value).lower() in _FLAGS:
        return Field(name, FLAG, _FLAGS[str(value).lower()], bool)
    elif not isinstance(value, str) or re.fullmatch(r"[-+]?\d+", value):
        return Field(name, NUMBER, spot.read(whole_number, 0), int)
    elif ends := re.fullmatch(r"(?:from )?(-?\d+) ?(?:-|–|\.\.|to) ?(\d+)", value):
        spot.fault(f"For a number in that range, write {{from: {ends[1]}, to: {ends[2]}}}.")
    else:
        return Field(name, TEXT, value, str)
    return None


def _one_of(name: str, spot: Spot) -> Field | None:
    if not (words := spot.at("one_of").words()):
        return None
    typed = spot.at("default").text() or words[0]
    if (default := key_like(typed, words)) is None:
        spot.at("default").fault(f"{name} is never {quoted(typed)}.{suggestion(typed, words)}")
    return Field(name, Kind(words=words), default or words[0], Literal[words])


def _range(name: str, spot: Spot) -> Field | None:
    low, high = (spot.needs(k, "{from: 0, to: 6}").read(whole_number, None) for k in ("from", "to"))
    if low is None or high is None:
        return None
    default = spot.at("default").read(whole_number, low)
    if low > high:
        spot.fault(f"This range runs backwards. Write {{from: {high}, to: {low}}}.")
    elif not low <= default <= high:
        spot.at("default").fault(f"The default must be from {low} to {high}, not {default}.")
    return Field(name, NUMBER, default, Annotated[int, Between(low, high)], (low, high))


def rulesets_field(field: annotations.Field) -> Field | None:
    """A field of one of nap's own records, if it is a number, a flag or a word."""
    base, between = field.shape.base, field.shape.note(Between)
    limits = (between.low, between.high) if between else None
    values = get_args(base) if get_origin(base) is Literal else ()
    if values and all(type(one) is int for one in values):
        kind, limits = NUMBER, (min(values), max(values))
    elif values:
        kind = Kind(words=tuple(map(str, values)), text=bool(field.shape.note(Grows)))
    elif base in (int, Fraction, bool, str):
        kind = FLAG if base is bool else TEXT if base is str else NUMBER
    else:
        return None
    if field.required:
        return Field(field.key, kind, None, field.annotation | None, limits, field.attribute)
    return Field(field.key, kind, field.default, field.annotation, limits, field.attribute)
