"""What differs between two states of a game, and the file's data with only that changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from nap_cli.records.annotations import Record, fields_of, is_record
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import is_players_own
from nap_cli.text.matching import key_like


def members(value: Any) -> Mapping[Any, Any] | None:
    """What a record or a mapping holds, by key."""
    if isinstance(value, Mapping):
        return value
    if not is_record(type(value)):
        return None
    parts = {field.key: getattr(value, field.attribute) for field in fields_of(type(value))}
    return parts | dict(value.own) if isinstance(value, Record) else parts


def changes(old: Any, new: Any, path: str = "") -> Iterator[Json]:
    if old is new or old == new:
        return
    before, after = members(old), members(new)
    as_long = type(old) is type(new) is tuple and len(old) == len(new)
    if as_long and is_record(type(old[0])):
        before, after = dict(enumerate(old)), dict(enumerate(new))
    elif type(old) is type(new) is tuple and (index := _added_or_removed_at(old, new)) is not None:
        at, added = f"{path}.{index}", len(new) > len(old)
        yield {
            "path": at,
            "from": None if added else saved(old[index]),
            "to": saved(new[index]) if added else None,
        }
        return
    if before is None or after is None:
        yield {"path": path, "from": saved(old), "to": saved(new)}
        return
    for key in {**before, **after}:
        yield from changes(before.get(key), after.get(key), f"{path}.{key}" if path else str(key))


def _added_or_removed_at(old: tuple[Any, ...], new: tuple[Any, ...]) -> int | None:
    """The place of the one record that was put in or taken out, if that is all that happened."""
    shorter, longer = sorted((old, new), key=len)
    at = next((n for n, item in enumerate(shorter) if item != longer[n]), len(shorter))
    only = len(longer) == len(shorter) + 1 and shorter[at:] == longer[at + 1 :]
    return at if only and is_record(type(longer[at])) else None


def rebased(written: Any, old: Any, new: Any, tidy: bool) -> Any:
    """`written` is how the player wrote `old`. Parts that did not change keep their spelling.

    With `tidy`, a marker that is switched off again leaves the file.
    """
    if old is new or old == new:
        return written
    if type(old) is type(new) is tuple:
        if isinstance(written, list) and len(written) == len(old):
            return _rebased_list(written, old, new, tidy)
        return saved(new)
    before, after = members(old), members(new)
    if before is None or after is None or not isinstance(written, dict | None):
        return saved(new)
    result = dict(written or {})
    for key in {**before, **after}:
        was, now = before.get(key), after.get(key)
        if was is now or (was == now and (key in before) == (key in after)):
            continue
        spelling = str(key) if str(key) in result else key_like(str(key), result) or str(key)
        if now is None or (tidy and _is_off_by_default(new, key, now, result.get(spelling))):
            result.pop(spelling, None)
        else:
            result[spelling] = rebased(result.get(spelling), was, now, tidy)
    return result


def _is_off_by_default(record: Any, key: str, value: object, written: object) -> bool:
    if not is_record(type(record)) or not (value is False or value in ({}, ())):
        return False
    has_notes = isinstance(written, dict) and any(map(is_players_own, written))
    return not has_notes and any(
        f.key == key and f.default == value for f in fields_of(type(record))
    )


def _rebased_list(
    written: list[Any], old: tuple[Any, ...], new: tuple[Any, ...], tidy: bool
) -> list[Any]:
    unused = list(range(len(old)))
    sources: list[int | None] = []
    for item in new:
        sources.append(next((index for index in unused if old[index] == item), None))
        if sources[-1] is not None:
            unused.remove(sources[-1])
    result = []
    for item, source in zip(new, sources, strict=True):
        if source is None and (source := _closest_match(item, old, unused)) is not None:
            unused.remove(source)
        result.append(
            saved(item) if source is None else rebased(written[source], old[source], item, tidy)
        )
    return result


def _closest_match(item: Any, old: tuple[Any, ...], unused: list[int]) -> int | None:
    """The entry that this one is a changed form of."""
    if not is_record(type(item)) or not unused:
        return None
    return min(unused, key=lambda index: sum(1 for _ in changes(old[index], item)))
