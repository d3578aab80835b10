"""Which sheet holds which of a game's things."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nap_cli.documents.read.nodes import Document
from nap_cli.gamefile.load import game_types_of
from nap_cli.records.annotations import VIEW_ONLY, Field, fields_of
from nap_cli.rulebook.catalog import CLUB
from nap_cli.rulebook.house_rules import COUNTERS, HouseRule
from nap_cli.session.add_remove import Kind, holders, kinds, singular

Keys = tuple[str, ...]


class Section(NamedTuple):
    """Things of one kind. Those inside another have a column for each thing that holds them."""

    name: str
    record: type
    homes: Sequence[Keys]  # the keys down to each mapping or list of them
    is_list: bool  # they have no ids, as a force's units have none
    is_single: bool = False  # it is one record, and so one row, as a club's counters are

    @property
    def owners(self) -> list[str]:
        """The headings of those columns, the outermost first."""
        return list(dict.fromkeys(singular(key) for home in self.homes for key in home[:-1]))

    def holders(self, data: Any) -> Iterator[tuple[Keys, Any]]:
        """The path to each mapping or list of them in a file's data, and its entries."""
        for home in self.homes:
            yield from holders(data, home)


def sections_of(document: Document, overlay: Sequence[HouseRule]) -> dict[str, Section]:
    found = {one.name: one for one in map(_section, kinds(document, overlay).values())}
    club = game_types_of(document, overlay).get(CLUB)
    for field in fields_of(club.state) if club else ():
        if field.key == COUNTERS:
            found[COUNTERS] = Section(COUNTERS, field.shape.base, [(COUNTERS,)], False, True)
    return found


def view_only_sections(document: Document) -> set[str]:
    fields = (field for base in game_types_of(document).values() for field in fields_of(base.state))
    return {field.key for field in fields if VIEW_ONLY in field.shape.notes}


def _section(kind: Kind) -> Section:
    if kind.inner is None:
        return Section(kind.section, kind.record, [(kind.section,)], is_list=False)
    homes = kind.homes or [(kind.section, kind.inner)]
    return Section(kind.inner, kind.record, homes, is_list=not kind.homes)


def own_columns(section: Section, sections: Mapping[str, Section]) -> dict[str, Field]:
    """Its keys, but for mappings of things that have a sheet of their own."""
    inner = {
        home[-1] for one in sections.values() if not one.is_list for home in one.homes if home[1:]
    }
    return {field.key: field for field in fields_of(section.record) if field.key not in inner}
