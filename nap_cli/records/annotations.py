"""What annotations say about facts, numbers and game state.

A field is `Annotated[type, notes...]`; a bare string among the notes is its help. Reading,
flags, completion and schemas all work from this one description.
"""

import functools
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import attrs

T = TypeVar("T")

EMPTY: Mapping[Any, Any] = MappingProxyType({})


def per_type(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """Caches a function of one class or annotation, which mypy does not know to be hashable."""
    return functools.cache(function)


class Between:
    """The least and the greatest number allowed; on a list, the least and greatest length."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high


class Aliases:
    """Other words for a Literal's values."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = meanings


class Refers:
    """The id of something in these sections of the game.

    For a procedure's names, `among` may instead give {id: name} for a game.
    """

    def __init__(
        self, *sections: str, among: Callable[[Any], Mapping[str, str]] | None = None
    ) -> None:
        self.sections, self.among = sections, among


class OwnList:
    """Text that is one of the words that a game lists under a top-level key, such as `sides`.

    Where the game lists none, it is one of `printed`. The words in `also` are always allowed.
    """

    def __init__(self, key: str, printed: tuple[str, ...], also: tuple[str, ...] = ()) -> None:
        self.key, self.printed, self.also = key, printed, also


class Mark:
    def __init__(self, name: str) -> None:
        self.name = name


CONTEXT = Mark("passed between gather, resolve and apply; never a flag, never reported")
UNSAVED = Mark("part of a state that the loader fills in; never in the file")
IF_SET = Mark("a fact of an optional ruleset; reported only when it is not at its default")
LISTS_WORDS = Mark("a top-level key whose entries are the words of an `OwnList`")
VIEW_ONLY = Mark("a section that only a side's view has; never imported")
COMMAS = Mark("several names in one position, with commas between")
FLAG = Mark("a name given as --flag VALUE, not by position")

Count = Annotated[int, Between(0, 999)]


@attrs.frozen
class Record:
    """Anything in a game file. It carries the players' own `x-` keys and `notes` with it."""

    own: Mapping[str, Any] = attrs.field(factory=dict, kw_only=True, hash=False, repr=False)

    def __repr__(self) -> str:
        """For records that pass `repr=False`, which saves a third of the time to make a class."""
        fields = (f"{one.key}={getattr(self, one.attribute)!r}" for one in fields_of(type(self)))
        return f"{type(self).__name__}({', '.join(fields)})"


class _Late(type):
    """Stands in an annotation for the class of the same name and module."""


def imported_late(module: str, name: str) -> Any:
    """For a section that many games lack: making its classes would slow every command."""
    return _Late(name, (), {"__module__": module})


class Shape(NamedTuple):
    """A type with its `Annotated` notes and `| None` taken off."""

    declared: Any
    notes: tuple[object, ...]
    optional: bool

    @property
    def base(self) -> Any:
        cls = self.declared
        return getattr(import_module(cls.__module__), cls.__name__) if type(cls) is _Late else cls

    def note(self, kind: type[T]) -> T | None:
        return next((note for note in reversed(self.notes) if isinstance(note, kind)), None)


class Field(NamedTuple):
    attribute: str
    key: str
    annotation: Any
    shape: Shape
    default: Any

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def help(self) -> str:
        return self.shape.note(str) or ""

    @property
    def is_context(self) -> bool:
        return CONTEXT in self.shape.notes


def shape_of(annotation: Any) -> Shape:
    notes: tuple[object, ...] = ()
    optional = False
    while True:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            annotation, notes = arguments[0], arguments[1:] + notes
        elif origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
            annotation, optional = arguments[arguments[0] is NoneType], True
        else:
            for own in (note for note in notes if isinstance(note, OwnList)):
                annotation = Literal[(*own.printed, *own.also)]
            return Shape(annotation, notes, optional)


def is_scalar(cls: Any) -> bool:
    """Whether this is a class such as a date, with `parse(value)` and `plain()` of its own."""
    return hasattr(cls, "parse") and hasattr(cls, "plain")


def is_record(cls: Any) -> bool:
    return isinstance(cls, type) and attrs.has(cls) and not is_scalar(cls)


@per_type
def fields_of(cls: type) -> tuple[Field, ...]:
    """A record's fields. `from_` is written `from`."""
    return tuple(
        Field(
            field.name,
            field.name.removesuffix("_"),
            field.type,
            shape_of(field.type),
            field.default.factory() if hasattr(field.default, "factory") else field.default,
        )
        for field in attrs.fields(cls)
        if not (field.name == "own" and issubclass(cls, Record))
        and UNSAVED not in shape_of(field.type).notes
    )


@per_type
def leaves_of(cls: type) -> dict[str, Field]:
    """Every fact that a player can give, by dotted path such as `attacker.cavalry`."""
    return dict(_leaves(cls, "", None))


def _leaves(cls: type, prefix: str, defaults: object) -> Iterator[tuple[str, Field]]:
    for field in fields_of(cls):
        if field.is_context:
            continue
        if isinstance(defaults, cls):
            field = field._replace(default=getattr(defaults, field.attribute))
        if is_record(field.shape.base):
            yield from _leaves(field.shape.base, f"{prefix}{field.key}.", field.default)
        else:
            yield prefix + field.key, field


def flag_for(path: str) -> str:
    return "--" + path.replace(".", "-").replace("_", "-")
