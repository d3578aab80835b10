"""Plain data into typed records: lenient about spelling, strict about meaning.

Every fault is collected with its path, so that a file's errors come all at once.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args, get_origin

from cattrs import BaseConverter

from nap_cli.records import scalars
from nap_cli.records.annotations import (
    EMPTY,
    Aliases,
    Between,
    Field,
    Record,
    Refers,
    fields_of,
    is_record,
    is_scalar,
    per_type,
    shape_of,
)
from nap_cli.records.vocabulary import Grows
from nap_cli.text.english import between_commas, quoted
from nap_cli.text.matching import slug, suggestion

T = TypeVar("T")
Path = tuple[str | int, ...]
Reader = Callable[[Any, Any], Any]

# Past this many faults in one list or mapping, more would only cost time.
_MOST_PROBLEMS = 100


class Problem(NamedTuple):
    path: Path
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


_ids: ContextVar[Ids | None] = ContextVar("ids", default=None)


def read(annotation: type[T] | Any, data: object, ids: Ids | None = None) -> T:
    """`data` as that type. Raises Invalid with every problem."""
    token = None if ids is _ids.get() else _ids.set(ids)
    try:
        value: T = _reader(annotation)(data, annotation)
        return value
    except ValueError as fault:
        raise Invalid(_problems(fault)) from None
    finally:
        if token:
            _ids.reset(token)


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def is_players_own(key: str) -> bool:
    return key == "notes" or key.startswith("x-")


def _problems(fault: ValueError, *under: str | int) -> list[Problem]:
    found = fault.problems if isinstance(fault, Invalid) else [Problem((), str(fault))]
    return [problem._replace(path=(*under, *problem.path)) for problem in found]


class _RecordReader:
    def __init__(self, cls: type, defaults: object = None) -> None:
        self.cls = cls
        self.fields = {field.key: field for field in fields_of(cls)}
        self.spellings = {slug(key): field for key, field in self.fields.items()}
        self.required = [field for field in self.fields.values() if field.required]
        self.keeps_own = issubclass(cls, Record)
        self.defaults = {
            field.attribute: getattr(defaults, field.attribute)
            for field in (self.fields.values() if defaults else ())
        }
        # Filled as keys are met, so that unused parts of a game cost nothing.
        self.readers: dict[str, tuple[str, Reader]] = {}

    def __call__(self, value: Any, _: object = None) -> Any:
        if type(value) is not dict and isinstance(value, self.cls):
            return value
        data = value if type(value) is dict else self._as_mapping(value)
        values: dict[str, Any] = {}
        problems: list[Problem] = []
        for key, item in data.items():
            known = self.readers.get(key) or self._other_key(key, data, values, problems)
            if known and item is not None:
                try:
                    values[known[0]] = known[1](item, None)
                except ValueError as fault:
                    values[known[0]] = None
                    problems += _problems(fault, key)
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

    def _other_key(
        self, key: str, data: Mapping[str, Any], values: dict[str, Any], problems: list[Problem]
    ) -> tuple[str, Reader] | None:
        field = self.spellings.get(slug(str(key)))
        if field and field.is_context:
            if isinstance(data[key], ContextValue):
                values[field.attribute] = data[key].value
                return None
        elif field and key == field.key:
            self.readers[key] = (field.attribute, _field_reader(field))
            return self.readers[key]
        elif field:
            if field.key in data or field.attribute in values:
                problems.append(Problem((key,), f"says {field.key} a second time.", at_key=True))
            return (field.attribute, _field_reader(field))
        elif self.keeps_own and is_players_own(key):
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

    def read_list(value: Any, _: object) -> tuple[Any, ...]:
        if isinstance(value, str) and splits:
            value = between_commas(value)
        elif not isinstance(value, list | tuple):
            value = [value]
        items, problems = [], list[Problem]()
        for index, item in enumerate(value):
            try:
                items.append(read_item(item, item_type))
            except ValueError as fault:
                problems += _problems(fault, index)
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

    def read_mapping(value: Any, _: object) -> dict[Any, Any]:
        if not isinstance(value, Mapping):
            raise ValueError(f"must be a mapping of names to values, not {quoted(value)}.")
        items, seen, problems, ids = {}, set[str](), list[Problem](), _ids.get()
        for key, item in value.items():
            if ids and base is not Any and is_players_own(key):
                continue
            if item is None and not holds_records and base is not Any:
                continue
            try:
                name = read_key(ids.canonical(key) if ids else key, key_type)
                if slug(str(name)) in seen:
                    raise ValueError("is here twice, spelled differently.")
                seen.add(slug(str(name)))
                items[name] = read_item(item, item_type)
            except ValueError as fault:
                problems += _problems(fault, key)
                if len(problems) > _MOST_PROBLEMS:
                    break
        if problems:
            raise Invalid(problems)
        return items

    return read_mapping


def _bounded(inner: Reader, limits: Between) -> Reader:
    low, high = limits.low, limits.high

    def read_bounded(value: Any, annotation: object) -> Any:
        found = inner(value, annotation)
        if type(found) is not int and isinstance(found, tuple | dict):
            if not low <= len(found) <= high:
                raise ValueError(f"must have from {low} to {high} entries, not {len(found)}.")
        elif not low <= found <= high:
            raise ValueError(f"must be from {low} to {high}, not {found}.")
        return found

    return read_bounded


def _reference(sections: tuple[str, ...]) -> Reader:
    def read_reference(value: Any, _: object) -> str:
        ids = _ids.get()
        return ids.resolve(scalars.text(value), sections) if ids else scalars.text(value)

    return read_reference


@per_type
def _reader(annotation: Any) -> Reader:
    shape = shape_of(annotation)
    inner: Reader
    if (refers := shape.note(Refers)) and refers.sections:
        inner = _reference(refers.sections)
    elif get_origin(shape.base) is Literal:
        aliases = shape.note(Aliases)
        inner = scalars.one_of(
            get_args(shape.base), aliases.meanings if aliases else EMPTY, shape.note(Grows)
        )
    else:
        inner = _converter.get_structure_hook(shape.base)
    if limits := shape.note(Between):
        inner = _bounded(inner, limits)
    if shape.optional:
        return lambda value, annotation: None if value is None else inner(value, annotation)
    return inner


def _scalar_reader(cls: Any) -> Reader:
    return lambda value, _: value if isinstance(value, cls) else cls.parse(value)


def _is_a(origin: type) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is origin


_converter = BaseConverter()
_converter.register_structure_hook(int, scalars.whole_number)
_converter.register_structure_hook(bool, scalars.yes_or_no)
_converter.register_structure_hook(str, scalars.text)
_converter.register_structure_hook(Fraction, scalars.exact_number)
_converter.register_structure_hook_factory(is_record, lambda cls: _RecordReader(cls))
_converter.register_structure_hook_factory(is_scalar, _scalar_reader)
_converter.register_structure_hook_factory(_is_a(tuple), _list_reader)
_converter.register_structure_hook_factory(_is_a(Mapping), _mapping_reader)
