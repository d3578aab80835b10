"""A line for each game of a study, kept on disk until the study ends."""

import json
import sqlite3
from collections.abc import Iterator

from nap_cli.errors import FileError
from nap_cli.records.dump import Json


class GameRecords:
    """Games arrive in any order, and are given back by case and run."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # a temporary file, which goes when it is closed
        self._database.execute("CREATE TABLE games (of_case, run, line)")

    def add(self, case: int, run: int, record: Json) -> None:
        try:
            line = json.dumps(record)
            self._database.execute("INSERT INTO games VALUES (?, ?, ?)", (case, run, line))
        except sqlite3.OperationalError as error:
            raise FileError(f"Cannot keep the records in a temporary file: {error}.") from None

    def __iter__(self) -> Iterator[Json]:
        rows = self._database.execute("SELECT line FROM games ORDER BY of_case, run, rowid")
        return (json.loads(line) for (line,) in rows)

    def close(self) -> None:
        self._database.close()
