"""Puts things into a game and takes them out: any kind that the game's types describe."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args, get_origin

from nap_cli.documents.read.parser import Document
from nap_cli.errors import FactError, UsageError
from nap_cli.gamefile.load import InvalidGame, game_types_of, patched, words_in
from nap_cli.gamefile.paths import as_list, with_value, written_at
from nap_cli.gamefile.typed_values import own_value
from nap_cli.records.annotations import fields_of, is_record, shape_of
from nap_cli.records.dump import saved
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Invalid, is_players_own, read
from nap_cli.records.scalars import whole_number
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.session.get_set import Edit
from nap_cli.text.english import quoted, titled
from nap_cli.text.matching import find, key_like, slug, suggestion


class Kind(NamedTuple):
    record: type
    section: str
    inner: str | None = None  # the list within one of the section's entries, such as its units
    homes: tuple[tuple[str, ...], ...] = ()  # or the keys down to each mapping that holds them


def kinds(document: Document, overlay: Sequence[HouseRule] = ()) -> dict[str, Kind]:
    """By singular name: force, region, unit and so on."""
    found: dict[str, Kind] = {}
    for base in game_types_of(document, overlay).values():
        for section in fields_of(base.state):
            if record := _held_by(section.shape.base, Mapping):
                found[singular(section.key)] = Kind(record, section.key)
    for outer in list(found.values()):
        for field in fields_of(outer.record):
            if record := _held_by(field.shape.base, tuple):
                found.setdefault(singular(field.key), Kind(record, outer.section, field.key))
        for record, home in _mappings_within(outer.record, (outer.section,)):
            kind = found.setdefault(singular(home[-1]), Kind(record, outer.section, home[-1]))
            if kind.record is record and kind.inner:
                found[singular(home[-1])] = kind._replace(homes=(*kind.homes, home))
    return found


def _mappings_within(record: type, above: tuple[str, ...]) -> Iterator[tuple[type, Any]]:
    for field in fields_of(record):
        if inner := _held_by(field.shape.base, Mapping):
            yield inner, (*above, field.key)
            yield from _mappings_within(inner, (*above, field.key))


def holders(data: Any, home: Sequence[str], path: tuple[str, ...] = ()) -> Iterator[Any]:
    """The path to each mapping at that depth, and its entries."""
    data = data if isinstance(data, dict) else {}
    key = key_like(home[0], data) or home[0]
    entries = data.get(key) or {}
    if len(home) == 1:
        yield (*path, key), entries
    else:
        for name in names_in(entries):
            entry = entries[name]
            yield from holders(entry, home[1:], (*path, key, name))


def _holder(document: Document, kind: Kind, name: str) -> tuple[tuple[str, ...], dict[str, Any]]:
    found = {p[-2]: (p, held) for home in kind.homes for p, held in holders(document.data, home)}
    among = " or ".join(dict.fromkeys(home[-2] for home in kind.homes))
    return found[find(name, {key: titled(key) for key in found}, f"the {among}")]


def _held_by(base: Any, container: type) -> type | None:
    if get_origin(base) is not container:
        return None
    item = shape_of(get_args(base)[container is Mapping]).base
    return item if is_record(item) else None


_SAME_IN_PLURAL = frozenset({"corps"})  # the English word, not the ruleset


def singular(plural: str) -> str:
    if plural.endswith("ies"):
        return slug(plural[:-3] + "y")
    return slug(plural if plural in _SAME_IN_PLURAL else plural.removesuffix("s"))


def kind_named(
    document: Document, word: str, overlay: Sequence[HouseRule] = ()
) -> tuple[str, Kind, str, dict[str, Any]]:
    known = kinds(document, overlay)
    name = slug(word) if slug(word) in known else singular(slug(word))
    if name not in known:
        raise UsageError(f"This game has no {quoted(word)}.{suggestion(name, known)}")
    key = key_like(known[name].section, document.data) or known[name].section
    return name, known[name], key, document.data.get(key) or {}


def names_in(entries: Mapping[str, Any]) -> dict[str, str]:
    return {
        key: str((isinstance(entry, dict) and entry.get("name")) or titled(key))
        for key, entry in entries.items()
        if not is_players_own(key)
    }


def adding(word: str, name: str, description: str, values: Mapping[str, object]) -> Edit:
    """`name` is the new thing's id, or for a unit or the like, the id of what it joins."""

    def edit(document: Document, overlay: Sequence[HouseRule]) -> tuple[object, str]:
        noun, kind, section, entries = kind_named(document, word, overlay)
        if kind.homes:
            key, _, words = description.partition(" ")
            if not key:
                raise UsageError(f"Give what it joins, then its id: nap add {noun} OWNER ID")
            path, held = _holder(document, kind, name)
            _check_new_id(noun, key, held)
            held = {**held, key: _entry(kind.record, words, values, words_in(document, overlay))}
            return with_value(document.data, path, held), f"Added {noun} {key} to {path[-2]}"
        entry = _entry(kind.record, description, values, words_in(document, overlay))
        if kind.inner is None:
            _check_new_id(noun, name, entries)
            return with_value(document.data, (section, name), entry), f"Added {noun} {name}"
        owner = find(name, names_in(entries), f"the {section}")
        inner, items = _items(entries[owner], kind.inner)
        data = with_value(document.data, (section, owner, inner), [*items, entry])
        return data, f"Added {description or noun} to {owner}"

    return edit


def _check_new_id(noun: str, key: str, entries: Mapping[str, Any]) -> None:
    if not slug(key).strip("-") or is_players_own(key):
        raise UsageError(f"{quoted(key)} cannot be an id: notes and x- keys are your own remarks.")
    if existing := key_like(key, entries):
        raise UsageError(f"There is already a {noun} {quoted(existing)}.")


def _items(owner: Any, inner: str) -> tuple[str, list[Any]]:
    key = key_like(inner, owner or {}) or inner
    return key, as_list((owner or {}).get(key))


def _entry(record: type, description: str, values: Mapping[str, object], words: HouseWords) -> Any:
    """The new entry, checked and in the file's own spelling."""
    try:
        values = {
            k: own_value(v) if is_players_own(k) and isinstance(v, str) else v
            for k, v in values.items()
        }
        if description:
            expand = getattr(record, "expand", None)
            values = {**(expand(description) if expand else {"name": description}), **values}
        return saved(read(record, values, words))
    except ValueError as fault:
        raise FactError(str(fault)) from None


def removing(word: str, name: str, which: str, count: int | None) -> Edit:
    def edit(document: Document, overlay: Sequence[HouseRule]) -> tuple[object, str]:
        noun, kind, section, entries = kind_named(document, word, overlay)
        if kind.homes:
            path, held = _holder(document, kind, name)
            if not which:
                raise UsageError(f"Say which to remove.{suggestion('', held)}")
            key = find(which, names_in(held), f"its {path[-1]}")
            return with_value(document.data, (*path, key), None), f"Removed {key} from {path[-2]}"
        key = find(name, names_in(entries), f"the {section}")
        if kind.inner is None:
            if which or count:
                raise UsageError(f"A {noun} is removed whole: nap remove {noun} {key}")
            data = with_value(document.data, (section, key), None)
            return _without_mentions(document, data, key, overlay), f"Removed {noun} {key}"
        inner, items = _items(entries[key], kind.inner)
        left = _taken_from(items, kind.record, which, count, words_in(document, overlay))
        return with_value(
            document.data, (section, key, inner), left
        ), f"Removed {noun} {which} from {key}"

    return edit


def _without_mentions(document: Document, data: Any, key: str, overlay: Sequence[HouseRule]) -> Any:
    """Lists that name it, such as borders, drop it. Any other mention stays, as an error."""
    try:
        patched(document, data, ascii_only=False, overlay=overlay)
    except InvalidGame as invalid:
        paths = [problem.path for _, problem in invalid.problems]
        for path in sorted((p for p in paths if p and isinstance(p[-1], int)), reverse=True):
            if slug(str(written_at(data, path))) == slug(key):
                data = with_value(data, path, None)
    return data


def _taken_from(
    items: list[Any], record: type, which: str, count: int | None, words: HouseWords
) -> list[Any]:
    try:
        typed: list[Any] = [read(record, item, words) for item in items]
    except Invalid as invalid:
        raise FactError(str(invalid)) from None
    labels = [str(getattr(t, "name", None) or getattr(t, "type", n)) for n, t in enumerate(typed)]
    if not which:
        raise UsageError(f"Say which to remove.{suggestion('', labels)}")
    if which.isascii() and which.isdigit() and whole_number(which[:9]) < len(items):
        matches = [int(which[:9])]
    else:
        label = find(which, {label: label for label in labels}, "its entries")
        matches = [at for at, other in enumerate(labels) if other == label]
    wanted, left = count or 1, list(items)
    present = sum(getattr(typed[at], "count", 1) for at in matches)
    if wanted > present:
        raise FactError(f"There are only {present} of {labels[matches[0]]}, not {wanted}.")
    for at in reversed(matches):
        held = getattr(typed[at], "count", 1)
        taken, wanted = min(wanted, held), max(0, wanted - held)
        if taken == held:
            del left[at]
        elif taken:
            entry = items[at] if isinstance(items[at], dict) else saved(typed[at])
            left[at] = entry | {key_like("count", entry) or "count": held - taken}
    return left
