"""Notices which stand-ins and house rules a ruling reads, so that none goes unreported."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from nap_cli.records.annotations import fields_of, is_record
from nap_cli.text.matching import slug

T = TypeVar("T")


class UsedOverride(NamedTuple):
    """A number that is not the printed rule's."""

    kind: str  # "stand_ins" or "house_rules", as in a report
    rule: str
    path: str
    label: str


Marks = list[tuple[tuple[str, ...], UsedOverride]]

# An ordered set of what the running command has read.
in_use: ContextVar[dict[UsedOverride, None]] = ContextVar("in_use")


class tracking_overrides:
    """Gives the marks that are read inside the `with` block."""

    __slots__ = ("_token",)

    def __enter__(self) -> dict[UsedOverride, None]:
        used: dict[UsedOverride, None] = {}
        self._token = in_use.set(used)
        return used

    def __exit__(self, *_: object) -> None:
        in_use.reset(self._token)


def overrides_report(used: Iterable[UsedOverride]) -> dict[str, list[dict[str, str]]]:
    report: dict[str, list[dict[str, str]]] = {"stand_ins": [], "house_rules": []}
    for mark in used:
        report[mark.kind].append({"rule": mark.rule, "path": mark.path, "label": mark.label})
    return report


def note_used(marks: list[UsedOverride]) -> None:
    if marks and (used := in_use.get(None)) is not None:
        for mark in marks:
            used[mark] = None


def remembered(work_out: Callable[..., T]) -> Callable[..., T]:
    """Caches a function of the rules' numbers. Each call still notes the marks that it rests on."""

    @lru_cache(maxsize=1024)
    def with_marks(*arguments: Hashable) -> tuple[T, list[UsedOverride]]:
        with tracking_overrides() as used:
            return work_out(*arguments), list(used)

    def recall(*arguments: Hashable) -> T:
        value, marks = with_marks(*arguments)
        if marks:
            note_used(marks)
        return value

    return recall


def _watched_item(item: Any, key: object, marks: Marks) -> tuple[Any, list[UsedOverride]]:
    """The item, watched within, and the marks that merely reading it triggers."""
    here = [(path[1:], mark) for path, mark in marks if slug(path[0]) == slug(str(key))]
    divisible = isinstance(item, Mapping) or is_record(type(item))
    deeper = [(path, mark) for path, mark in here if path and divisible]
    return watched(item, deeper), [mark for path, mark in here if not (path and divisible)]


class _WatchedMapping(Mapping[Any, Any]):
    def __init__(self, mapping: Mapping[Any, Any], marks: Marks) -> None:
        self._entries = {key: _watched_item(item, key, marks) for key, item in mapping.items()}

    def __getitem__(self, key: Any) -> Any:
        item, marks = self._entries[key]
        if marks:
            note_used(marks)
        return item

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _noting_property(item: Any, marks: list[UsedOverride]) -> property:
    def get(_: object) -> Any:
        note_used(marks)
        return item

    return property(get)


def watched(value: Any, marks: Marks) -> Any:
    """`value`, such that reading a marked part of it notes the mark. Other parts cost nothing."""
    if not marks:
        return value
    if isinstance(value, Mapping):
        return _WatchedMapping(value, marks)
    cls = type(value)
    members: dict[str, Any] = {"__eq__": object.__eq__, "__hash__": object.__hash__}
    for field in fields_of(cls):
        item, triggered = _watched_item(getattr(value, field.attribute), field.key, marks)
        members[field.attribute] = _noting_property(item, triggered) if triggered else item
    return object.__new__(type(cls.__name__, (cls,), members))
