"""A map from a list of pairs of places, one pair a row."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, get_origin

from nap_cli.documents.sheets.sheet import Line, Sheet
from nap_cli.engine.names import reference_of
from nap_cli.errors import FileError
from nap_cli.gamefile.paths import as_list
from nap_cli.records.annotations import fields_of
from nap_cli.records.load import is_players_own
from nap_cli.session.add_remove import names_in
from nap_cli.session.sheets.columns import Renames, bare_heading, is_row_numbers
from nap_cli.session.sheets.headed import AS_NOTES, Headed, Row, is_remark
from nap_cli.session.sheets.sections import Section
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, nearest, slug, suggestion

BORDERS = "borders"
BORDER_KEYS = ("from", "to", "kind")
_MEANINGS = {key: key for key in BORDER_KEYS} | AS_NOTES | {"source": "from", "target": "to"}
_NEIGHBOURS = ("adjacent", "roads")  # what games call a place's neighbours
_ALIKE, _MOST_COMPARED = 0.8, 50_000  # how like a slip is; the pairs of names to try
_PLAIN = ("", "road", "land", "plain", "normal", "open", "clear", *_NEIGHBOURS)


def place_sections(sections: Mapping[str, Section]) -> list[Section]:
    """Those that make up the map, the chief one first."""
    return [one for one in sections.values() if not one.owners and _way_key(one, one)]


def _way_key(here: Section, there: Section) -> str | None:
    """The list in which a place names a neighbour: of its own section, or as a port its sea."""
    for field in fields_of(here.record):
        refers = get_origin(field.shape.base) is tuple and reference_of(field)
        is_way = here is not there or field.key in _NEIGHBOURS
        if refers and is_way and there.name in refers.sections:
            return field.key
    return None


class Places:
    """The map in a game's data, which it changes. A game with none gets it from the pairs."""

    def __init__(self, data: dict[str, Any], sections: Sequence[Section]) -> None:
        self.data, self.sections = data, sections
        self.known: dict[str, tuple[Section, str]] = {}
        for section in reversed(sections):
            names = names_in(self._held(section))
            self.known |= {slug(name): (section, key) for key, name in names.items()}
            self.known |= {slug(key): (section, key) for key in names}
        self.mentions = Counter[str]()
        self.is_new = not self.known
        self.made: dict[tuple[str, str], Row] = {}  # by its path, with the row that first named it

    def take(self, row: Row) -> Iterator[str]:
        """Adds a row's borders, and yields its faults."""
        cells, key = row.cells, None
        try:
            if not {"from", "to"} <= cells.keys():
                raise ValueError("it needs two places.")
            here = self._place(row, key := "from", cells["from"])
            for name in filter(str.strip, cells["to"].split(";")):
                there = self._place(row, key := "to", name.strip())
                if there == here:
                    raise ValueError(f"{quoted(name)} cannot border on itself.")
                key = "kind" if "kind" in cells else None
                self._join(here, there, slug(cells.get("kind", "")).strip("-–—"))
        except ValueError as fault:
            yield f"{row.place(key)}: {fault}"

    def doubts(self) -> Iterator[str]:
        """A warning for each new place that is named once, and may be a slip for another."""
        rows = {key: row for (_, key), row in self.made.items()}
        once = [key for key in rows if self.mentions[key] == 1 and not re.search(r"\d", key)]
        for key in once[: _MOST_COMPARED // max(len(rows), 1)]:
            if close := nearest(key, (other for other in rows if other != key), _ALIKE):
                yield f"{rows[key].place()}: {quoted(key)} is new, but may be a slip for {close}."

    def _held(self, section: Section) -> dict[str, Any]:
        held = self.data.get(key_like(section.name, self.data))  # type: ignore[arg-type]
        return held if isinstance(held, dict) else {}

    def _place(self, row: Row, column: str, name: str) -> tuple[Section, str]:
        if damage := row.damage(column):
            raise ValueError(damage)
        key, section = slug(name), self.sections[0]
        self.mentions[key] += 1
        if key in self.known:
            return self.known[key]
        if not self.is_new or is_players_own(key) or not key.strip("-"):
            among = listed((one.name for one in self.sections), "or")
            raise ValueError(f"{quoted(name)} is not in {among}.{suggestion(name, self.known)}")
        home = key_like(section.name, self.data) or section.name
        self.data[home] = held = self._held(section)
        has_names = any(field.key == "name" for field in fields_of(section.record))
        held[key] = {"name": name} if has_names else {}
        self.made[home, key], self.known[key] = row, (section, key)
        return section, key

    def _join(self, one: tuple[Section, str], other: tuple[Section, str], kind: str) -> None:
        ends = [
            (here, key, there)
            for here, there in ((one, other), (other, one))
            if (key := _way_key(here[0], there[0]))
        ]
        if not ends:
            raise ValueError(f"{one[0].name} and {other[0].name} have no borders between them.")
        if kind not in _PLAIN:
            ends = [(here, _crossing(here[0], kind), there) for here, _, there in ends]
        for here, key, there in ends:
            if any(self.known.get(slug(str(name))) == there for name in self._ways(here, key)):
                return
        (section, place), key, there = ends[0]
        entry = self._held(section)[place] = self._held(section)[place] or {}
        if not isinstance(entry, dict):
            raise ValueError(f"the game's {quoted(place)} is no mapping of keys and values.")
        entry[key_like(key, entry) or key] = [*self._ways((section, place), key), there[1]]

    def _ways(self, place: tuple[Section, str], key: str) -> list[Any]:
        entry = self._held(place[0])[place[1]]
        return as_list(entry.get(key_like(key, entry))) if isinstance(entry, dict) else []


def _crossing(section: Section, kind: str) -> str:
    """The key for a border of a special kind, as `across_river` is for `river`."""
    keys = [field.key for field in fields_of(section.record) if field.key.startswith("across_")]
    if key := key_like(f"across-{kind.removeprefix('across-')}", keys):
        return key
    known = listed(["plain", *(key.removeprefix("across_") for key in keys)], "or")
    raise ValueError(f"a border of this game is {known}, not {quoted(kind)}.")


def pairs_in(sheet: Sheet, places: Places, renames: Renames) -> Headed:
    """The sheet with `from` and `to` over its two columns of places, whatever it calls them."""
    sheet.refuse_if_faulty()
    wide = (at for at, line in enumerate(sheet.lines) if line.filled[1:] and not is_remark(line))
    if (top := next(wide, None)) is None:
        raise FileError(f"{sheet.source}: a list of borders needs two places in each row.")
    head, *body = sheet.lines[top:]
    if not _is_heading(head, body, places):
        head, body = Line(head.number, []), [head, *body]
    cells = _with_ends_named(head, body, places, renames)
    lines = [Line(head.number, cells), *body]
    table = Headed(sheet._replace(lines=lines), _meaning, BORDER_KEYS, renames, {"to"}, top=0)
    table.pass_over([line for line in sheet.lines[:top] if _names_any(line, places)], "a title")
    if len(head.filled) == 2 and not any(_meaning(one) or renames.has(one) for one in head.filled):
        table.pass_over([head], "headings")  # it may be two places that border on nothing else
    return table


def _with_ends_named(
    head: Line, body: Sequence[Line], places: Places, renames: Renames
) -> list[str]:
    """The headings, with `from` and `to` over the likeliest of the columns that have no key."""
    width = max(len(line.cells) for line in (head, *body))
    cells = [head.cell(at) for at in range(width)]
    columns = [[line.cell(at) for line in body if not is_remark(line)] for at in range(width)]
    keys = [renames.key_for(head, at) for at in range(width)]
    keys = [_meaning(cells[at]) if key is None else key for at, key in enumerate(keys)]
    free = [at for at, key in enumerate(keys) if key is None and any(columns[at])]
    wanted = ["from", "to"]
    if head.cells or "from" in keys:  # else `to` is for further columns of neighbours
        wanted = [key for key in wanted if key not in keys]
    is_numbered = free[:1] == [0] and is_row_numbers(cells[0], columns[0])
    # In a list with no headings, the places themselves may be numbers.
    if is_numbered and free[max(len(wanted), 1) :] and (head.cells or _names(columns[free[1]])):
        free.pop(0)
    if len(free) > len(wanted) == 2 and head.cells:
        free = list(max(pairwise(free), key=lambda two: _shared(columns, two, places)))
    for at, key in zip(free, wanted, strict=False):
        cells[at] = key
    return cells


def _meaning(heading: str) -> str | None:
    return _MEANINGS.get(bare_heading(heading))


def _names(cells: Sequence[str]) -> set[str]:
    return {slug(cell) for cell in cells if not re.fullmatch(r"[-\d.,]*", cell)}


def _shared(columns: Sequence[Sequence[str]], two: tuple[int, int], places: Places) -> int:
    """How many names two columns have in common, or with the map."""
    one, other = (_names(columns[at]) for at in two)
    return len(one & other) + min(len(one & places.known.keys()), len(other & places.known.keys()))


def _names_any(line: Line, places: Places) -> bool:
    return any(slug(cell) in places.known for cell in line.filled)


def _is_heading(first: Line, rest: Sequence[Line], places: Places) -> bool:
    """Whether it names no place: none of the map, or with no map, none of another row."""
    if {"from", "to"} <= {_meaning(cell) for cell in first.filled}:
        return True
    if not places.is_new:
        return not _names_any(first, places)
    below = {slug(cell) for line in rest if line.cells != first.cells for cell in line.filled}
    return bool(rest) and below.isdisjoint(map(slug, first.filled))
