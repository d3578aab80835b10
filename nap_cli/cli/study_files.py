"""The files that `nap simulate game` writes: the records of its games, and its page."""

import mmap
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from nap_cli.analysis.study.records import GameRecords
from nap_cli.cli.output import print_text
from nap_cli.documents.read.text import home_path
from nap_cli.errors import FileError, UsageError
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any, map_report
from nap_cli.records.dump import Json
from nap_cli.render.study.records import write_csv, write_json_lines
from nap_cli.store.outputs import Output

_WRITERS: dict[str, Callable[[Iterable[Json], IO[str]], None]] = {
    ".csv": write_csv,
    ".jsonl": write_json_lines,
    ".ndjson": write_json_lines,
}
_GUESSED = (
    "These games began from guesses at what is hidden, so nap play will not repeat them. "
    "With --as umpire it will."
)


class StudyFiles:
    """It refuses a name at once, so that no long run ends with nowhere to write."""

    def __init__(self, records: str | None, page: str | None, force: bool, game: Path | None):
        if "-" in (records, page):
            raise UsageError("Name a file for --records and --html: the figures go to stdout.")
        self._records_path, self._page_path = (
            None if name is None else home_path(name) for name in (records, page)
        )
        self._of_records = Output("list of games", force, game)
        self._of_page = Output("study", force, game)
        if path := self._records_path:
            if path.suffix.lower() not in _WRITERS:
                raise UsageError(f"--records needs a name that ends in .csv or .jsonl, not {path}.")
            if self._page_path and path.resolve() == self._page_path.resolve():
                raise UsageError("--records and --html need a file each.")
            self._of_records.check(path)
        if self._page_path:
            self._of_page.check(self._page_path)
        self.records = GameRecords() if self._records_path else None

    def write(self, report: Json, seen: Game) -> None:
        """`seen` is the game as the asking side sees it."""
        if path := self._records_path:
            self._write_records(path)
            told = [_GUESSED] if report.get("guessed") else []
            print_text(f"Wrote {path}.", *told, file=sys.stderr)
        if path := self._page_path:
            from nap_cli.render.study.html import study_html

            page = study_html(report, map_report(seen) if map_if_any(seen) else None)
            self._of_page.write(path.parent, {path.name: page.encode()})
            print_text(f"Wrote {path}.", file=sys.stderr)

    def _write_records(self, path: Path) -> None:
        """By way of a mapped file, since a long study's lines need not fit in memory."""
        assert self.records is not None
        try:
            with TemporaryFile("w+", encoding="utf-8", newline="") as draft:
                _WRITERS[path.suffix.lower()](self.records, draft)
                draft.flush()
                with mmap.mmap(draft.fileno(), 0, access=mmap.ACCESS_READ) as raw:
                    self._of_records.write(path.parent, {path.name: cast(bytes, raw)})
        except OSError as error:
            raise FileError(f"Cannot write {path}: {error.strerror}.") from None
        finally:
            self.records.close()
