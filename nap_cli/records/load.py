"""Plain data into typed records: lenient about spelling, strict about meaning.

Every fault is collected with its path, so that a file's errors come all at once.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args, get_origin

import attrs

from nap_cli.records import scalars
from nap_cli.records.annotations import (
    EMPTY,
    Aliases,
    Between,
    Field,
    OwnList,
    Record,
    Refers,
    Shape,
    fields_of,
    is_record,
    is_scalar,
    per_type,
    shape_of,
)
from nap_cli.records.house_words import Grows, HouseWords, allowed_words
from nap_cli.text.english import between_commas, quoted
from nap_cli.text.matching import slug, suggestion

T = TypeVar("T")
KeyPath = tuple[str | int, ...]

# Past this many faults in one list or mapping, more would only cost time.
_MOST_PROBLEMS = 100
_LISTS = list, tuple


class Problem(NamedTuple):
    path: KeyPath
    message: str
    at_key: bool = False

    def __str__(self) -> str:
        return f"{dotted(self.path)}: {self.message}" if self.path else self.message


class Invalid(ValueError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Ids:
    """The ids in a game's sections, against which references are checked."""

    def __init__(self, data: Mapping[str, Any], well_known: frozenset[str]) -> None:
        self.well_known = well_known
        self.sections = {slug(key): part for key, part in data.items() if isinstance(part, dict)}
        self._spellings: dict[tuple[str, ...], dict[str, str]] = {}

    def canonical(self, key: str) -> str:
        """Ids stay as written, but for those that the rules name, such as `France`."""
        return slug(key) if slug(key) in self.well_known else key

    def resolve(self, typed: str, sections: tuple[str, ...]) -> str:
        if sections not in self._spellings:
            parts = [self.sections.get(slug(section), EMPTY) for section in sections]
            keys = [key for part in parts for key in part if not is_players_own(key)]
            self._spellings[sections] = {slug(key): self.canonical(key) for key in keys}
        spellings = self._spellings[sections]
        if slug(sections[0]) not in self.sections:
            # The group keeps these on its board: the first spelling met stands for all.
            return spellings.setdefault(slug(typed), self.canonical(typed))
        if slug(typed) not in spellings:
            hint = suggestion(typed, spellings.values())
            raise ValueError(f"{quoted(typed)} is not in {' or '.join(sections)}.{hint}")
        return spellings[slug(typed)]


class _Names(NamedTuple):
    """What the data may name, besides what its types list."""

    words: HouseWords = EMPTY
    ids: Ids | None = None


Reader = Callable[[Any, _Names], Any]
_NO_NAMES = _Names()


def read(
    annotation: type[T] | Any, data: object, words: HouseWords = EMPTY, ids: Ids | None = None
) -> T:
    """`data` as that type. Raises Invalid with every problem."""
    try:
        value: T = _reader(annotation)(data, _Names(words, ids) if words or ids else _NO_NAMES)
    except ValueError as fault:
        raise Invalid(_problems_under(fault)) from None
    return value


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def is_players_own(key: str) -> bool:
    return key == "notes" or key.startswith("x-")


def _problems_under(fault: ValueError, *under: str | int) -> list[Problem]:
    found = fault.problems if isinstance(fault, Invalid) else [Problem((), str(fault))]
    return [problem._replace(path=(*under, *problem.path)) for problem in found]


class _RecordReader:
    def __init__(self, cls: type, defaults: object = None) -> None:
        self.cls = cls
        arguments = {one.name: one.alias for one in attrs.fields(cls)}
        self.fields = {f.key: f._replace(attribute=arguments[f.attribute]) for f in fields_of(cls)}
        self.spellings = {slug(key): field for key, field in self.fields.items()}
        self.required = [field for field in self.fields.values() if field.required]
        self.keeps_own = issubclass(cls, Record)
        self.defaults = {
            field.attribute: getattr(defaults, field.attribute)
            for field in (self.fields.values() if defaults else ())
        }
        # Filled as keys are met, so that unused parts of a game cost nothing.
        self.readers: dict[str, tuple[str, Reader]] = {}
        self.context = {key: one.attribute for key, one in self.fields.items() if one.is_context}

    def __call__(self, value: Any, names: _Names) -> Any:
        if type(value) is not dict and isinstance(value, self.cls):
            return value
        data = value if type(value) is dict else self._as_mapping(value)
        values: dict[str, Any] = {}
        problems: list[Problem] = []
        for key, item in data.items():
            if type(item) is ContextValue and key in self.context:
                values[self.context[key]] = item.value
                continue
            known = self.readers.get(key) or self._new_key(key, data, values, problems)
            if known and item is not None:
                try:
                    values[known[0]] = known[1](item, names)
                except ValueError as fault:
                    values[known[0]] = None
                    problems += _problems_under(fault, key)
        if self.defaults:
            values = self.defaults | values
        for field in self.required:
            if field.attribute not in values:
                problems.append(Problem((), f"{field.key} is missing."))
        if problems:
            raise Invalid(problems)
        return self.cls(**values)

    def _as_mapping(self, value: object) -> Mapping[str, Any]:
        if value is None or isinstance(value, Mapping):
            return value or EMPTY
        if isinstance(value, str) and (expand := getattr(self.cls, "expand", None)):
            return cast(Mapping[str, Any], expand(value))
        keys = ", ".join(self._public_keys()[:4])
        raise ValueError(f"must be a mapping with keys such as {keys}, not {quoted(value)}.")

    def _public_keys(self) -> list[str]:
        return [key for key, field in self.fields.items() if not field.is_context]

    def _new_key(
        self, key: str, data: Mapping[str, Any], values: dict[str, Any], problems: list[Problem]
    ) -> tuple[str, Reader] | None:
        field = self.fields.get(key) or self.spellings.get(slug(str(key)))
        field = None if field and field.is_context else field
        if field and key == field.key:
            self.readers[key] = (field.attribute, _field_reader(field))
            return self.readers[key]
        if field:
            if field.key in data or field.attribute in values:
                problems.append(Problem((key,), f"says {field.key} a second time.", at_key=True))
            return (field.attribute, _field_reader(field))
        if self.keeps_own and is_players_own(key):
            values.setdefault("own", {})[key] = data[key]
            return None
        if len(problems) < _MOST_PROBLEMS:
            hint = suggestion(str(key), self._public_keys())
            problems.append(Problem((key,), f"unknown key.{hint}", at_key=True))
        return None


class ContextValue(NamedTuple):
    """A context fact on its way in. Nothing that a player types can be one."""

    value: object


def _field_reader(field: Field) -> Reader:
    if is_record(field.shape.base) and isinstance(field.default, field.shape.base):
        return _RecordReader(field.shape.base, field.default)
    return _reader(field.annotation)


def _list_reader(annotation: Any) -> Reader:
    item_type = get_args(annotation)[0]
    read_item = _reader(item_type)
    base = shape_of(item_type).base
    splits = not is_scalar(base) and get_origin(base) is not tuple

    def read_list(value: Any, names: _Names) -> tuple[Any, ...]:
        if not isinstance(value, _LISTS):
            value = between_commas(value) if splits and isinstance(value, str) else [value]
        items = []
        problems: list[Problem] = []
        for index, item in enumerate(value):
            try:
                items.append(read_item(item, names))
            except ValueError as fault:
                problems += _problems_under(fault, index)
                if len(problems) > _MOST_PROBLEMS:
                    break
        if problems:
            raise Invalid(problems)
        return tuple(items)

    return read_list


def _mapping_reader(annotation: Any) -> Reader:
    key_type, item_type = get_args(annotation)
    read_key, read_item = _reader(key_type), _reader(item_type)
    base = shape_of(item_type).base
    holds_records = is_record(base)

    def read_mapping(value: Any, names: _Names) -> dict[Any, Any]:
        if not isinstance(value, Mapping):
            raise ValueError(f"must be a mapping of names to values, not {quoted(value)}.")
        items, seen, problems, ids = {}, set[str](), list[Problem](), names.ids
        for key, item in value.items():
            if ids and base is not Any and is_players_own(key):
                continue
            if item is None and not holds_records and base is not Any:
                continue
            try:
                name = read_key(ids.canonical(key) if ids else key, names)
                if slug(str(name)) in seen:
                    raise ValueError("is here twice, spelled differently.")
                seen.add(slug(str(name)))
                items[name] = read_item(item, names)
            except ValueError as fault:
                problems += _problems_under(fault, key)
                if len(problems) > _MOST_PROBLEMS:
                    break
        if problems:
            raise Invalid(problems)
        return items

    return read_mapping


def _bounded(inner: Reader, limits: Between) -> Reader:
    low, high = limits.low, limits.high

    def read_bounded(value: Any, names: _Names) -> Any:
        found = inner(value, names)
        if type(found) is not int and isinstance(found, (tuple, dict)):
            if not low <= len(found) <= high:
                raise ValueError(f"must have from {low} to {high} entries, not {len(found)}.")
        elif not low <= found <= high:
            raise ValueError(f"must be from {low} to {high}, not {found}.")
        return found

    return read_bounded


def _reference(sections: tuple[str, ...]) -> Reader:
    def read_reference(value: Any, names: _Names) -> str:
        typed = value if type(value) is str else scalars.text(value)
        return names.ids.resolve(typed, sections) if names.ids else typed

    return read_reference


@per_type
def _reader(annotation: Any) -> Reader:
    shape = shape_of(annotation)
    inner = _base_reader(shape)
    if limits := shape.note(Between):
        inner = _bounded(inner, limits)
    if shape.optional:
        return lambda value, names: None if value is None else inner(value, names)
    return inner


_SIMPLE: dict[Any, Reader] = {
    int: scalars.whole_number,
    bool: scalars.yes_or_no,
    str: scalars.text,
    Fraction: scalars.exact_number,
    float: lambda value, _: value if type(value) is float else float(scalars.exact_number(value)),
    Any: lambda value, _: value,
}


def _own_word_reader(shape: Shape, own: OwnList, aliases: Mapping[str, str]) -> Reader:
    @lru_cache(maxsize=8)
    def among(*allowed: str) -> Callable[[Any, HouseWords], object]:
        return scalars.one_of(
            allowed, {k: v for k, v in aliases.items() if v in allowed and k not in allowed}, None
        )

    def read_own_word(value: Any, names: _Names) -> object:
        try:
            return among(*allowed_words(shape, names.words))(value, EMPTY)
        except ValueError as fault:
            raise ValueError(f"{fault} A game may list its own under `{own.key}`.") from None

    return read_own_word


def _base_reader(shape: Shape) -> Reader:
    base, origin = shape.base, get_origin(shape.base)
    if (refers := shape.note(Refers)) and refers.sections:
        return _reference(refers.sections)
    if origin is Literal:
        aliases = found.meanings if (found := shape.note(Aliases)) else EMPTY
        if own := shape.note(OwnList):
            return _own_word_reader(shape, own, aliases)
        read_word = scalars.one_of(get_args(base), aliases, shape.note(Grows))
        return lambda value, names: read_word(value, names.words)
    if origin in (tuple, Mapping):
        return _list_reader(base) if origin is tuple else _mapping_reader(base)
    if is_scalar(base):
        return lambda value, _: value if isinstance(value, base) else base.parse(value)
    if is_record(base):
        return _RecordReader(base)
    if base not in _SIMPLE:
        raise TypeError(f"nap cannot read a field of type {base}: see docs/adding-a-procedure.md.")
    return _SIMPLE[base]
