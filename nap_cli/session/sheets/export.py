"""A game's things as a CSV file for each section."""

from collections.abc import Mapping

from nap_cli.documents.sheets.safe_csv import spreadsheet_csv
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json, plain, saved
from nap_cli.records.load import is_players_own
from nap_cli.rulebook.catalog import CLUB
from nap_cli.session.add_remove import singular
from nap_cli.session.sheets.cells import cell_for
from nap_cli.session.sheets.sections import Section, own_columns, sections_of


def exported(game: Game) -> dict[str, bytes]:
    """Each file, by its name. A list stays in its owner's cell."""
    data: Json = {}
    for state in game.states.values():
        data |= saved(state)
    sections = sections_of(game.document, game.overlay)
    found = {
        name: _counters(game) if one.is_single else _rows(one, sections, data)
        for name, one in sections.items()
        if not one.is_list
    }
    return {
        f"{name}.csv": spreadsheet_csv(rows).encode() for name, rows in found.items() if rows[1:]
    }


def _counters(game: Game) -> list[list[object]]:
    counters = plain(game.states[CLUB].counters)
    return [list(counters), list(map(cell_for, counters.values()))]


def _rows(section: Section, sections: Mapping[str, Section], data: Json) -> list[list[object]]:
    keys, entries = own_columns(section, sections), []
    for path, held in section.holders(data):
        owners = {singular(kind): owner for kind, owner in zip(path[::2], path[1::2], strict=False)}
        for key, entry in held.items():
            own = {k: v for k, v in entry.items() if k in keys or is_players_own(k)}
            entries.append(owners | {"id": key} | own)
    headings = [*section.owners, "id", *keys, *(key for entry in entries for key in entry)]
    headings = list(dict.fromkeys(headings))
    return [[*headings], *([cell_for(entry.get(key)) for key in headings] for entry in entries)]
