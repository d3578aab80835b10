"""Adds or updates a game's things from sheets, all or nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_origin

from nap_cli.documents.read.nodes import Document
from nap_cli.documents.sheets.files import sheets_in
from nap_cli.documents.sheets.sheet import Sheet
from nap_cli.errors import FileError, UsageError
from nap_cli.records.annotations import fields_of
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.session.add_remove import singular
from nap_cli.session.get_set import Edit
from nap_cli.session.sheets.borders import BORDERS, Places, pairs_in, place_sections
from nap_cli.session.sheets.columns import Renames, UnknownColumns, bare_heading, flags_to_fill
from nap_cli.session.sheets.headed import AS_NOTES, TITLE_LINES, Headed, Meaning
from nap_cli.session.sheets.merge import Merger
from nap_cli.session.sheets.sections import Section, own_columns, sections_of, view_only_sections
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import key_like, slug, suggestion


def importing(
    paths: Sequence[Path],
    section: str | None,
    encoding: str | None,
    warnings: list[str],
    columns: Sequence[str] = (),
    defaults: Sequence[str] = (),
) -> Edit:
    """The edit adds to `warnings` a sentence for each row or sheet that it passes over."""

    def edit(document: Document, overlay: Sequence[HouseRule]) -> tuple[object, str]:
        work = _Import(document, overlay, Renames(columns), warnings)
        sheets = [
            found
            for path in paths
            for found in work.sorted_out(path, sheets_in(path, encoding, section), section)
        ]
        work.take_things([(one, sheet) for one, sheet in sheets if one], defaults)
        work.take_borders([sheet for one, sheet in sheets if one is None])
        work.check()
        return work.merger.data, f"Imported {listed(work.counts) or 'nothing'}"

    return edit


class _Import:
    def __init__(
        self,
        document: Document,
        overlay: Sequence[HouseRule],
        renames: Renames,
        warnings: list[str],
    ) -> None:
        self.sections = sections_of(document, overlay)
        self.renames, self.warnings = renames, warnings
        self.view_only = view_only_sections(document)
        self.merger = Merger(document, self.sections, overlay)
        self.unknown: list[UnknownColumns] = []
        self.counts: list[str] = []
        self.names = [*self.sections, *[BORDERS] * bool(place_sections(self.sections))]

    def sorted_out(
        self, path: Path, sheets: list[Sheet], named: str | None
    ) -> Iterator[tuple[Section | None, Sheet]]:
        """Each sheet that is wanted, with its section, or with None if it lists borders."""
        sheets = [sheet for sheet in sheets if sheet.lines or sheet.fault]
        if not sheets:
            raise FileError(f"{path} is empty.")
        wanted = [sheet for sheet in sheets if not self._is_prose(sheet)] or sheets
        self.warnings += [
            f"{sheet.source} was passed over, since it has no known headings."
            for sheet in sheets
            if sheet not in wanted
        ]
        for sheet in wanted:
            names = [named] if named else [sheet.name, *[path.stem] * (len(wanted) == 1)]
            if (name := self._section_named(names)) is None:
                raise FileError(
                    f"{sheet.source}: this game has no section {quoted(names[0])}."
                    f"{suggestion(names[0], self.names)} Rename it, or give --section."
                )
            if name in self.view_only:
                self.warnings.append(
                    f"{sheet.source} was passed over, since it is only what one side sees."
                )
            else:
                yield self.sections.get(name), sheet

    def _section_named(self, names: Sequence[str]) -> str | None:
        wanted = {singular(slug(name)) for name in names}
        return next((name for name in self.names if singular(name) in wanted), None)

    def _is_prose(self, sheet: Sheet) -> bool:
        """Whether it is a Read me, or the like: no section has its name or its headings."""
        if sheet.fault or self._section_named([sheet.name]):
            return False
        cells = [cell for line in sheet.lines[:TITLE_LINES] for cell in line.filled]
        columns = (own_columns(one, self.sections) for one in self.sections.values())
        keys = {"id", *(slug(key) for own in columns for key in own)} - AS_NOTES.keys()
        return keys.isdisjoint(map(bare_heading, cells)) and not any(map(self.renames.has, cells))

    def take_things(self, sheets: Sequence[tuple[Section, Sheet]], flags: Sequence[str]) -> None:
        keys = (key for one, _ in sheets for key in own_columns(one, self.sections))
        defaults = _defaults(flags, list(dict.fromkeys(keys)))
        tables = [
            (one, table) for one, sheet in sheets for table in self._read(self._table, one, sheet)
        ]
        self.counts += [
            _so_many(len(table.columns if one.is_single else table.rows), one.name)
            for one, table in tables
        ]
        for one, table in sorted(tables, key=lambda pair: len(pair[0].owners)):
            self.warnings += table.warnings
            for row in table.rows:
                self.merger.take(one, row, defaults)

    def take_borders(self, sheets: Sequence[Sheet]) -> None:
        if not sheets:
            return
        places = Places(self.merger.data, place_sections(self.sections))
        # All are read first, so that what one sheet adds is no map for the next.
        for table in [t for one in sheets for t in self._read(pairs_in, one, places, self.renames)]:
            self.warnings += table.warnings
            self.merger.faults += [fault for row in table.rows for fault in places.take(row)]
            self.counts.append(_so_many(len(table.rows), BORDERS))
        self.warnings += places.doubts()
        self.merger.rows.update(places.made.items())
        if places.made:
            self.counts.append(f"their {_so_many(len(places.made), places.sections[0].name)}")

    def check(self) -> None:
        if self.unknown:
            flags = flags_to_fill([name for one in self.unknown for name in one.names])
            advice = "Put a key after each =, or nothing to pass over that column:"
            raise FileError("\n".join([*map(str, self.unknown), advice, f"  {flags}"]))
        self.renames.refuse_unused()
        self.merger.check()

    def _read(self, read: Callable[..., Headed], *arguments: object) -> list[Headed]:
        """The table, or none: unknown headings wait, to be told with those of every other sheet."""
        try:
            return [read(*arguments)]
        except UnknownColumns as unknown:
            self.unknown.append(unknown)
            return []

    def _table(self, section: Section, sheet: Sheet) -> Headed:
        fields = own_columns(section, self.sections)
        known = [*["id"] * (not section.is_list), *section.owners, *fields]
        lists = [key for key, field in fields.items() if get_origin(field.shape.base) is tuple]
        table = Headed(sheet, _meaning(known), known, self.renames, lists)
        if table.head.filled[2:] and any(field.required for field in fields_of(section.record)):
            # A name alone makes no such thing, and changes none.
            table.drop(
                lambda row: not row.line.filled[1:] and row.cells.keys() <= {"id", "name"},
                "a subheading",
            )
        return table


def _defaults(flags: Sequence[str], keys: Sequence[str]) -> dict[str, str]:
    defaults = {}
    for flag in flags:
        typed, _, value = flag.partition("=")
        if not value.strip():
            raise UsageError(f"--default takes KEY=VALUE, not {quoted(flag)}.")
        if (key := key_like(typed, keys)) is None:
            raise UsageError(
                f"--default: these sheets have no key {quoted(typed)}.{suggestion(typed, keys)}"
            )
        defaults[key] = value.strip()
    return defaults


def _meaning(keys: Sequence[str]) -> Meaning:
    by_slug = AS_NOTES | {slug(key): key for key in keys}
    return lambda text: text if text.startswith("x-") else _key(text, by_slug)


def _key(heading: str, by_slug: Mapping[str, str]) -> str | None:
    return slug(heading) if slug(heading).startswith("x-") else by_slug.get(bare_heading(heading))


def _so_many(count: int, section: str) -> str:
    return counted(count, singular(section).replace("-", " "), section.replace("_", " "))
