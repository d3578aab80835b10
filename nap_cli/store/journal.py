"""Reading the committed part of a journal, at a cost that does not grow with its length."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from nap_cli.documents.read.nodes import MERGE_CONFLICT
from nap_cli.errors import FileError
from nap_cli.store.disk import SIDECAR_FLAGS, draft_path, is_plain_file, reason, step_path
from nap_cli.store.entries import FORMAT, LINE_START, LONGEST_LINE, Entry, from_line, to_object
from nap_cli.store.saved import digest_of

_BLOCK = 8192
_CONFLICT_START, _CONFLICT_END = b"<<<<<<<", b">>>>>>>"


def journal_path(game: Path) -> Path:
    """`game.journal.jsonl`, or `game.json.journal.jsonl` if `game.yaml` already has that."""
    usual = game.with_name(f"{game.stem}.journal.jsonl")
    longer = game.with_name(f"{game.name}.journal.jsonl")
    if os.path.lexists(longer):
        return longer
    if is_plain_file(usual):
        with suppress(OSError, ValueError), _open(usual) as file:
            owner = game.with_name(str(to_object(file.readline(LONGEST_LINE)).get("game")))
            if owner.stem == game.stem and owner.is_file() and not _is_same(owner, game):
                return longer
    return usual


class Journal:
    """A game's journal as it stood when opened. Damaged lines are passed over."""

    def __init__(self, game: Path) -> None:
        self.game = game
        self.path = journal_path(game)
        self.last: Entry | None = None
        self.size = 0
        self.end = 0  # Past this byte lies only what a crash left.
        self.ends_in_newline = True
        self.foreign = False  # Something that is no readable journal has its name.
        self.displaced = b""  # The last line, where a crash has left it only in the step file.
        self._file: BinaryIO = io.BytesIO()
        try:
            self._survey()
        except BaseException as error:
            self.__exit__(None, error, None)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._file.close()
        if isinstance(error, OSError):
            raise FileError(f"Cannot read {self.path}: {reason(error)}.") from error

    def forwards(self) -> Iterator[Entry]:
        position = 0
        while found := self._first_from(position, self.end):
            entry, position = found
            yield entry

    def backwards(self) -> Iterator[Entry]:
        for _, line in self._lines_backwards():
            if entry := from_line(line):
                yield entry

    def find(self, number: int) -> Entry | None:
        """Entry `number`, by bisection: stored offsets would not survive converted line ends."""
        if self.last is None or number >= self.last["n"]:
            return self.last if self.last and self.last["n"] == number else None
        low, high = 0, self.end  # Its line starts in this range; a line starts at `low`.
        while low < high:
            middle = max(low, self._line_start((low + high) // 2))
            found = self._first_from(middle, high)
            if found is None or found[0]["n"] > number:
                high = middle
            elif found[0]["n"] < number:
                low = found[1]
            else:
                return found[0]
        return None

    def last_line(self) -> tuple[int, bytes]:
        """Where the last committed line starts, and its bytes."""
        return next(self._lines_backwards(), (0, b""))

    def pass_over_last_line(self) -> None:
        """From now on the journal ends before that line, though the file still has it."""
        self.end, self.last = self.last_line()[0], None
        self._find_committed_end()

    def refuse_conflict_marks(self) -> None:
        """Raises if a merge in git has left both sides' entries. It reads the whole journal."""
        self._file.seek(0)
        for number, line in enumerate(iter(lambda: self._file.readline(LONGEST_LINE), b""), 1):
            if line.startswith(_CONFLICT_START):
                raise FileError(f"{self.path}:{number}: {MERGE_CONFLICT}")

    def _survey(self) -> None:
        if not is_plain_file(self.path):
            self.foreign = os.path.lexists(self.path)
            return
        try:
            self._file = _open(self.path)
        except FileNotFoundError:
            return
        except PermissionError:
            self.foreign = True
            return
        first = self._file.readline(LONGEST_LINE)
        if first.startswith(_CONFLICT_START):
            self.refuse_conflict_marks()
        header = to_object(first)
        version = header.get("format")
        if header.get("n") == 0 and type(version) is int and version > FORMAT:
            raise FileError(
                f"{self.path} is a journal in format {version}, and this nap reads format "
                f"{FORMAT}. Upgrade nap to go on with this game."
            )
        if version != FORMAT or from_line(first) is None:
            self.foreign = not _is_torn(first, LINE_START + b'0,"kind":"snapshot"')
            if self.foreign:
                return
        self.size = self.end = self._file.seek(0, os.SEEK_END)
        if not self._takes_back_step():
            self.end, self.last = self.size, None
            self._find_committed_end()

    def _takes_back_step(self) -> bool:
        """If an entry was taking the last one's place and never did, end with the old one."""
        if not is_plain_file(path := step_path(self.game)):
            return False
        try:
            with _open(path) as file:
                line = file.read(LONGEST_LINE)
        except FileNotFoundError:  # A writer removed it just now.
            return False
        if not ((step := from_line(line)) and is_plain_file(draft_path(self.game, step["n"]))):
            return False
        there = self.last_line()[1]
        if there != line:
            if (from_line(there) or {}).get("n") == step["n"]:
                self.end -= len(there)
            self._find_committed_end()
            if not follows(step, self.last):
                return False
            self._file.seek(0)
            with self._file as file:
                self._file = io.BytesIO(file.read(self.end) + line)
            self.displaced, self.size = line, self.end + len(line)
        self.last, self.end, self.ends_in_newline = step, self.size, line.endswith(b"\n")
        return True

    def _find_committed_end(self) -> None:
        for start, line in self._lines_backwards():
            entry = from_line(line)
            at_end = start + len(line) == self.end
            if entry is None:
                if line.startswith(_CONFLICT_END):
                    self.refuse_conflict_marks()
                if at_end and _is_torn(line, LINE_START):
                    self.end = start
            elif at_end and (entry.get("continued") or self._was_never_renamed(entry)):
                self.end = start
            else:
                self.last = entry
                break
        if self.end:
            self._file.seek(self.end - 1)
            self.ends_in_newline = self._file.read(1) == b"\n"

    def _was_never_renamed(self, entry: Entry) -> bool:
        """Hashes cannot tell this from a game put back by hand, but the draft can."""
        draft = draft_path(self.game, entry["n"])
        if entry["hash_before"] == entry["hash_after"] or not is_plain_file(draft):
            return False
        try:
            with _open(draft) as file:
                return bool(digest_of(file.read(LONGEST_LINE)) == entry["hash_after"])
        except FileNotFoundError:  # A writer renamed it just now.
            return False

    def _first_from(self, position: int, limit: int) -> tuple[Entry, int] | None:
        """The first sound entry that starts in the range, and where its line ends."""
        self._file.seek(position)
        while position < limit and (line := self._file.readline(LONGEST_LINE)):
            position += len(line)
            if entry := from_line(line):
                return entry, position
        return None

    def _lines_backwards(self) -> Iterator[tuple[int, bytes]]:
        end = self.end
        while end:
            start = self._line_start(end - 1)
            self._file.seek(start)
            yield start, self._file.read(end - start) if end - start <= LONGEST_LINE else b"\n"
            end = start

    def _line_start(self, position: int) -> int:
        """Where the line that holds this byte starts."""
        while position:
            start = max(position - _BLOCK, 0)
            self._file.seek(start)
            newline = self._file.read(position - start).rfind(b"\n")
            if newline >= 0:
                return start + newline + 1
            position = start
        return 0


def follows(entry: Entry, earlier: Entry | None) -> bool:
    """Whether the entry was made straight after that one."""
    return bool(
        earlier and (earlier["n"] + 1, earlier["hash_after"]) == (entry["n"], entry["hash_before"])
    )


def _is_same(owner: Path, game: Path) -> bool:
    return game.exists() and owner.samefile(game)


def _open(path: Path) -> BinaryIO:
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | SIDECAR_FLAGS))


def _is_torn(line: bytes, opening: bytes) -> bool:
    """Whether this is part of a line that nap began. Anything else is not nap's to delete."""
    return not line.endswith(b"\n") and opening.startswith(line[: len(opening)])
