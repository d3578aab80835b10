"""A line for each game of a study, as CSV or as JSON Lines."""

import csv
import json
from collections.abc import Iterable
from typing import IO

from nap_cli.analysis.group_by import flat
from nap_cli.documents.sheets.safe_csv import guarded
from nap_cli.records.dump import Json
from nap_cli.render.words import harmless, shown


def write_json_lines(records: Iterable[Json], file: IO[str]) -> None:
    file.writelines(json.dumps(record) + "\n" for record in records)


def write_csv(records: Iterable[Json], file: IO[str]) -> None:
    """The records are read twice, since a varied value can add a column."""
    columns, is_ascii = dict[str, None](), True
    for cells in map(_cells, records):
        columns |= dict.fromkeys(cells)
        is_ascii = is_ascii and str(cells).isascii()
    if not is_ascii:  # Excel needs the mark only then, and many a script trips over it
        file.write("\ufeff")
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    for cells in map(_cells, records):
        writer.writerow(_inert(cells.get(name)) for name in columns)


def _inert(cell: object) -> object:
    return cell if type(cell) in (int, float) else guarded(harmless(shown(cell)))


def _cells(record: Json) -> Json:
    own = {key: value for key, value in record.items() if key not in ("values", "outcome")}
    return own | dict(record.get("values", {})) | dict(flat(record["outcome"]))
