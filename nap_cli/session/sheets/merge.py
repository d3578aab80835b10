"""Lays the rows of sheets over a game's data, and blames each fault on its cell."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from nap_cli.documents.read.nodes import Document
from nap_cli.engine.names import reference_of
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.errors import FileError, UsageError
from nap_cli.gamefile.load import InvalidGame, load, patched, words_in
from nap_cli.gamefile.paths import written_at
from nap_cli.gamefile.side_view import hides, owner_of, sides_of, view_data
from nap_cli.gamefile.typed_values import own_value
from nap_cli.records.annotations import Field, is_scalar
from nap_cli.records.dump import Json, saved
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Invalid, KeyPath, Problem, is_players_own, read
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.session.add_remove import holders, names_in, singular
from nap_cli.session.sheets.cells import cell_for, data_for
from nap_cli.session.sheets.headed import (
    Row,
)
from nap_cli.session.sheets.sections import (
    Keys,
    Section,
    own_columns,
)
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import find, key_like, slug

_MOST_TOLD = 10
_NOTHING = ("-", "--", "–", "—", "NA", "N/A", "n/a")  # as printed tables and R leave a cell empty


class Merger:
    def __init__(
        self, document: Document, sections: Mapping[str, Section], overlay: Sequence[HouseRule]
    ) -> None:
        self.document, self.sections, self.overlay = document, sections, overlay
        self.words = words_in(document, overlay)
        self.data: Any = _unshared(document.data)
        self.rows: dict[KeyPath, Row] = {}  # the row that gave each entry
        self.lists: dict[Keys, tuple[Any, list[Any]]] = {}  # each one replaced: as it was, and is
        self.spellings: dict[Keys, dict[str, str]] = {}
        self.faults: list[str] = []
        self.views = _views(document, overlay)

    def take(self, section: Section, row: Row, defaults: Mapping[str, str]) -> None:
        """`defaults` are for the keys that neither the row nor the game has."""
        where: KeyPath
        try:
            path, holder = self._holder(section, row)
            if section.is_single:
                where, entry = path, holder.get(path[-1]) or {}
                holder[path[-1]] = entry
            elif section.is_list:
                listed_now = self.lists.setdefault(path, (holder.get(path[-1]), []))[1]
                holder[path[-1]], where = listed_now, (*path, len(listed_now))
                listed_now.append(entry := {})
            else:
                held = holder[path[-1]] = holder.get(path[-1]) or {}
                where = (*path, key := self._id(path, held, row))
                entry = _as_mapping(section.record, held.get(key), self.words)
            if (earlier := self.rows.setdefault(where, row)) is not row:
                raise UsageError(f"{quoted(where[-1])} is here twice: see {earlier.place()}.")
        except UsageError as error:
            self.faults.append(f"{row.place()}: {error}")
            return
        fields = own_columns(section, self.sections)
        ranks = {key: rank for rank, key in enumerate(fields)}  # not the order of the columns
        cells = {k: v for k, v in row.cells.items() if not _is_nothing(fields.get(k), v)}
        lacking = {k: v for k, v in defaults.items() if k in fields and not key_like(k, entry)}
        cells = lacking | cells
        for key, text in sorted(cells.items(), key=lambda cell: ranks.get(cell[0], len(ranks))):
            try:
                if is_players_own(key):
                    _set_own(entry, key, text, row.damage(key))
                elif key in fields and not self._is_as_seen(where, fields[key], text):
                    _set(entry, fields[key], text, row.damage(key), self.words)
            except ValueError as fault:
                self.faults.append(f"{row.place(key)}: {fault}")
        # An entry in a short form keeps it, unless it has changed.
        if not (section.is_list or section.is_single):
            key = str(where[-1])
            if key not in held or not _same(section.record, held[key], entry, self.words):
                held[key] = entry

    def _is_as_seen(self, where: KeyPath, field: Field, text: str) -> bool:
        """Whether a cell is as a side's export has it. Writing that back would erase secrets."""
        if not self.views or isinstance(where[-1], int):  # the rows of a list replace it whole
            return False
        entries = (written_at(view, where) for view in self.views)
        seen = (one[field.key] for one in entries if isinstance(one, dict) and field.key in one)
        typed = data_for(text, field.annotation)
        return any(_same(field.annotation, one, typed, self.words) for one in seen)

    def _holder(self, section: Section, row: Row) -> tuple[Keys, dict[str, Any]]:
        """The path of the row's mapping or list, and the entry that has it."""
        cells = row.cells
        homes = [home for home in section.homes if not home[1:] or singular(home[-2]) in cells]
        if not homes:
            raise UsageError(f"it needs its {listed(section.owners, 'or')}.")
        home, found = max(homes, key=len), {}
        for path, _ in holders(self.data, home):
            owners = zip(home, path[1::2], strict=False)
            outer = [(cells.get(singular(kind)), key) for kind, key in owners][:-1]
            if all(typed is None or slug(typed) == slug(key) for typed, key in outer):
                found[path[-2] if path[1:] else ""] = path
        names = {key: written_at(self.data, path[:-1]) for key, path in found.items()}
        key = (
            find(cells[singular(home[-2])], names_in(names), f"the {home[-2]}") if home[1:] else ""
        )
        parent = written_at(self.data, found[key][:-2]) if home[1:] else {}
        if home[1:] and not parent[key]:
            parent[key] = {}
        return found[key], parent[key] if home[1:] else self.data

    def _id(self, path: Keys, held: Mapping[str, Any], row: Row) -> str:
        """An entry that is there already keeps its id, however the sheet spells it."""
        if path not in self.spellings:
            names = names_in(held)
            self.spellings[path] = {slug(name): key for key, name in names.items()}
            self.spellings[path] |= {slug(key): key for key in names}
        cells, known = row.cells, self.spellings[path]
        typed = cells.get("id") or slug(cells.get("name", ""))
        if "id" in cells and (damage := row.damage("id")):
            raise UsageError(damage)
        if not slug(typed).strip("-") or is_players_own(typed):
            raise UsageError("it needs an id or a name.")
        same = known.get(slug(typed), typed)
        key = same if "id" not in cells or slug(same) == slug(typed) else typed
        known[slug(key)] = key
        return key

    def check(self) -> None:
        """Raises with each fault's cell. A list that says what it said keeps its spelling."""
        for path, (was, now) in self.lists.items():
            section = self.sections[slug(path[-1]).replace("-", "_")]
            if was is not None and _same(tuple[section.record, ...], was, now, self.words):  # type: ignore[name-defined]
                written_at(self.data, path[:-1])[path[-1]] = was
        try:
            if not self.faults:
                patched(self.document, self.data, ascii_only=False, overlay=self.overlay)
        except InvalidGame as invalid:
            self.faults += [self._blamed(place, problem) for place, problem in invalid.problems]
        if self.faults:
            more = [f"And {len(self.faults) - _MOST_TOLD} more."] * (len(self.faults) > _MOST_TOLD)
            raise FileError("\n".join([*self.faults[:_MOST_TOLD], *more]))

    def _blamed(self, place: str, problem: Problem) -> str:
        for length in range(len(problem.path), 0, -1):
            if row := self.rows.get(problem.path[:length]):
                key = (
                    slug(str(problem.path[length])).replace("-", "_")
                    if problem.path[length:]
                    else None
                )
                return f"{row.place(key)}: {problem.message}"
        return f"{place}: {problem}"


def _is_nothing(field: Field | None, text: str) -> bool:
    """A name may be anything, and NA may be an id."""
    if field is None or text not in _NOTHING or field.key == "name":
        return False
    return text != "NA" or not (reference_of(field) or field.shape.base is str)


def _views(document: Document, overlay: Sequence[HouseRule]) -> list[Json]:
    """The game as each side and the public know it, if it loads and has secrets."""
    with suppress(FileError):
        game = load(document.text, document.source, overlay)
        if hides(game) and not owner_of(game):
            return [view_data(game, viewer) for viewer in (*sides_of(game), PUBLIC)]
    return []


def _unshared(data: Any) -> Any:
    """A copy in which an entry that YAML's anchors repeat can be changed by itself."""
    if isinstance(data, dict):
        return {key: _unshared(value) for key, value in data.items()}
    return [_unshared(item) for item in data] if isinstance(data, list) else data


def _as_mapping(record: type, entry: Any, words: HouseWords) -> dict[str, Any]:
    return entry if isinstance(entry, dict) else saved(read(record, entry, words)) if entry else {}


def _same(annotation: Any, one: object, other: object, words: HouseWords) -> bool:
    with suppress(Invalid):
        return bool(read(annotation, one, words) == read(annotation, other, words))
    return False


def _set(
    entry: dict[str, Any], field: Field, text: str, damage: str | None, words: HouseWords
) -> None:
    if damage and not is_scalar(field.shape.base):
        raise ValueError(damage)
    key, data = key_like(field.key, entry) or field.key, data_for(text, field.annotation)
    value = read(field.annotation, data, words)
    was = read(field.annotation, entry[key], words) if entry.get(key) is not None else field.default
    if was != value and not (reference_of(field) and slug(str(was)) == slug(str(value))):
        entry[key] = saved(value)


def _set_own(entry: dict[str, Any], key: str, text: str, damage: str | None) -> None:
    if damage:
        raise ValueError(damage)
    was = cell_for(entry.get(key))
    spellings = (
        [{True: "yes", False: "no"}[was]] if isinstance(was, bool) else [str(was), repr(was)]
    )
    if key not in entry or text not in (one.strip() for one in spellings):
        entry[key] = own_value(text)
