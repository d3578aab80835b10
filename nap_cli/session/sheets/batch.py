"""A batch whose requests are the rows of a sheet, and whose replies may be added to them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args, get_origin

from nap_cli.documents.read.jsonl import Unreadable
from nap_cli.documents.sheets.files import sheets_in
from nap_cli.documents.sheets.safe_csv import unguarded
from nap_cli.documents.sheets.sheet import Sheet, csv_sheet
from nap_cli.engine.typed_dice import split_typed
from nap_cli.gamefile.typed_values import own_value
from nap_cli.records.annotations import flag_for, is_record, leaves_of, shape_of
from nap_cli.records.dump import Json
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import is_players_own, read
from nap_cli.rulebook.house_rules import leaves
from nap_cli.session.session import PIPE
from nap_cli.session.sheets.cells import cell_for, data_for
from nap_cli.session.sheets.columns import bare_heading
from nap_cli.session.sheets.headed import AS_NOTES, Headed, Row, known_headings
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

_REQUEST_KEYS = ("id", "dice", "seed", "names", "modifiers", "apply", "expression", "notes")


class SheetBatch:
    def __init__(
        self,
        source: Path | str,
        do: str,
        facts: type,
        asked: Json,
        encoding: str | None,
        words: HouseWords,
        names: Sequence[str] = (),
    ) -> None:
        """`source` is a file, or the text that came on stdin. `asked` goes into every request.

        `names` are those that the procedure takes by position. Each may have a column of its own.
        """
        self.asked, self.facts = {"do": do, **asked}, leaves_of(facts)
        self.words = words
        self.keys = {key: key for key in _REQUEST_KEYS} | {"modifier": "modifiers"} | AS_NOTES
        self.names = [name for name in names if name not in (*self.facts, *_REQUEST_KEYS)]
        self.names = self.names if len(self.names) == len(names) else []
        for path in [*self.names, *self.facts]:
            self.keys |= dict.fromkeys([slug(path), flag_for(path)[2:]], path)

        def fit(sheet: Sheet) -> int:
            return known_headings(sheet, self._meaning)

        is_file = isinstance(source, Path)
        sheets = sheets_in(Path(source), encoding) if is_file else [csv_sheet(str(source), PIPE)]
        best = max(sheets, key=fit)
        self.table = Headed(best, self._meaning, dict.fromkeys(self.keys.values()))
        self.warnings = self.table.warnings + [
            f"{sheet.source} was passed over, since a batch reads one sheet."
            for sheet in sheets
            if sheet is not best and fit(sheet)
        ]

    def _meaning(self, heading: str) -> str | None:
        return heading if slug(heading).startswith("x-") else self.keys.get(bare_heading(heading))

    def request(self, row: Row) -> Json | Unreadable:
        request, facts = dict(self.asked), {}
        for key, text in row.cells.items():
            try:
                if key != "id" and not is_players_own(slug(key)) and (damage := row.damage(key)):
                    raise ValueError(damage)
                if key in self.facts:
                    facts[key] = self._fact(self.facts[key].annotation, text)
                elif key not in self.names and not is_players_own(slug(key)):
                    request[key] = _request_value(key, text)
            except ValueError as fault:
                return _unreadable(row, key, fault)
        named = [name for name in self.names if name in row.cells]
        if lacking := [name for name in self.names[: len(named)] if name not in named]:
            return _unreadable(row, named[-1], f"this needs {listed(lacking)} as well.")
        if named:
            request["names"] = [*(row.cells[name] for name in named), *request.get("names", ())]
        return request | {"facts": facts} if facts else request

    def _fact(self, annotation: Any, text: str) -> object:
        """Checked here, so that a fault names its cell. A record may be written as in a flag."""
        base = shape_of(annotation).base
        if (
            get_origin(base) is tuple
            and is_record(item := shape_of(get_args(base)[0]).base)
            and "=" in text
        ):
            data: object = [
                data_for(part.strip(), item) for part in text.split(";") if part.strip()
            ]
        else:
            data = data_for(text, annotation)
        read(annotation, data, self.words)
        return data

    def answered_rows(self, replies: Sequence[Json], outcome: Sequence[str]) -> list[list[object]]:
        """Each row with its reply's fields, or the chance of each value, and then any error."""
        added = [dict(_added(reply)) for reply in replies]
        names = dict.fromkeys([*outcome, *(name for cells in added for name in cells)])
        used = sorted(at for (at,) in self.table.columns.values())
        given = [unguarded(self.table.head.cell(at)) for at in used]
        taken = {*map(slug, given), "error"}
        head = [
            *given,
            *(f"outcome.{one}" if slug(one) in taken else one for one in names),
            "error",
        ]
        rows: list[list[object]] = [[*head]]
        for row, reply, cells in zip(self.table.rows, replies, added, strict=True):
            none = 0 if "odds" in reply else None
            rows.append(
                [
                    *(unguarded(row.line.cell(at)) for at in used),
                    *(cell_for(cells.get(name, none)) for name in names),
                    reply.get("error", {}).get("message"),
                ]
            )
        return rows


def _unreadable(row: Row, key: str, fault: object) -> Unreadable:
    unreadable = Unreadable(f"{row.place(key)}: {fault}")
    unreadable.echo = {"id": own_value(row.cells["id"])} if "id" in row.cells else {}
    return unreadable


def _request_value(key: str, text: str) -> object:
    if key == "dice":
        return split_typed(text)
    if key in ("names", "modifiers", "apply"):
        return data_for(text, tuple[str, ...])
    return own_value(text) if key == "id" else data_for(text, int) if key == "seed" else text


def _added(reply: Json) -> Iterator[tuple[str, Any]]:
    if "odds" in reply:
        for row in reply["odds"]:
            value = row["outcome"]
            name = {True: "yes", False: "no"}[value] if isinstance(value, bool) else cell_for(value)
            yield "none" if name is None else str(name), row["probability"]
    elif "total" in reply:
        yield "total", reply["total"]
    elif outcome := reply.get("outcome"):
        yield from ((".".join(path), value) for path, value in leaves(outcome))
