"""A line for each game of a study, as CSV or as JSON Lines."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import IO

from nap_cli.analysis.group_by import flat
from nap_cli.records.dump import Json
from nap_cli.render import exports


def write_json_lines(records: Iterable[Json], file: IO[str]) -> None:
    file.writelines(json.dumps(record) + "\n" for record in records)


def write_csv(records: Iterable[Json], file: IO[str]) -> None:
    """The records are read twice, since a varied value can add a column."""
    columns = list(dict.fromkeys(name for record in records for name in _cells(record)))
    rows = ([cells.get(name) for name in columns] for cells in map(_cells, records))
    exports.write_csv(chain([columns], rows), file)


def _cells(record: Json) -> Json:
    own = {key: value for key, value in record.items() if key not in ("values", "outcome")}
    return own | dict(record.get("values", {})) | dict(flat(record["outcome"]))
