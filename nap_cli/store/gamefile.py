"""A game file and the journal beside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from nap_cli.documents.read.text import Encoding, read_bytes
from nap_cli.errors import FileError, UsageError
from nap_cli.store import history, seals, writing
from nap_cli.store.disk import is_plain_file
from nap_cli.store.entries import Entry, public
from nap_cli.store.history import undone
from nap_cli.store.journal import Journal, journal_path
from nap_cli.store.lock import lock
from nap_cli.store.saved import Saved, saved_from
from nap_cli.store.transaction import Reversal, Transaction
from nap_cli.store.undone_dice import Held

__all__ = ["Entry", "GameFile", "Held", "Reversal", "Saved", "Transaction", "create", "undone"]


class GameFile:
    """Only `locked` writes. The rest take no lock, and see only what is committed."""

    undone = staticmethod(undone)

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def journal_path(self) -> Path:
        return journal_path(self._real_path())

    def read(self) -> Saved:
        return saved_from(read_bytes(self.path), self.path, self._last_encoding)

    def _last_encoding(self) -> Encoding:
        with self._journal() as journal:
            return history.encodings(journal.last or {})[-1]

    @contextmanager
    def locked(self) -> Iterator[Transaction]:
        """Wait for other writers, tidy up after any crash, and read the game afresh."""
        game = self._real_path()
        if not is_plain_file(game):
            if not os.path.lexists(self.path):
                self.read()  # Its error says why.
            raise FileError(f"Cannot change {self.path}: it is not an ordinary file.")
        with lock(game):
            saved = self.read()
            writing.tidy(game)
            yield Transaction(game, saved)

    def entries(self, last: int | None = None) -> Iterator[Entry]:
        """All the entries from the opening snapshot on, or the `last` few, oldest first."""
        with self._journal() as journal:
            if last is None:
                yield from map(public, journal.forwards())
            else:
                newest = islice(journal.backwards(), max(min(last, journal.end), 0))
                yield from map(public, reversed(list(newest)))

    def entry(self, number: int) -> Entry:
        with self._journal() as journal:
            if entry := journal.find(number):
                return public(entry)
        if journal.last is None:
            raise UsageError(f"There is no entry #{number}: {self.path} has no journal yet.")
        if 0 <= number <= journal.last["n"]:
            raise FileError(f"Entry #{number} of {journal.path} is missing or damaged.")
        raise UsageError(
            f"There is no entry #{number}: the journal runs from #1 to #{journal.last['n']}."
        )

    def edited_by_hand(self) -> bool:
        """Whether the game differs from what the journal's last entry left."""
        while True:
            digest = self.read().digest
            with self._journal() as journal:
                if journal.last is None or journal.last["hash_after"] == digest:
                    return False
            if self.read().digest == digest:  # Else a writer came between the two reads.
                return True

    def history(self) -> Iterator[tuple[Entry, str, str]]:
        """Each entry, with the game's text before and after it. Damage leaves a gap."""
        with self._journal() as journal:
            for entry, before, after in history.texts(journal):
                yield public(entry), before, after

    def altered(self) -> list[Entry]:
        """The entries that are not as nap wrote them."""
        with self._journal() as journal:
            journal.refuse_conflict_marks()
            return [public(entry) for entry in seals.altered(journal.forwards())]

    def _real_path(self) -> Path:
        return Path(os.path.realpath(self.path)) if os.path.islink(self.path) else self.path  # noqa: PTH114

    def _journal(self) -> Journal:
        return Journal(self._real_path())


def create(path: Path, text: str, overwrite: bool = False) -> list[str]:
    """Start a game. Returns a sentence for each old file that was moved out of its way."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise FileError(f"{path} is a folder; name a file for the game.")
    if os.path.lexists(path) and not (is_plain_file(path) or path.is_symlink()):
        raise FileError(f"Cannot write {path}: it is not an ordinary file.")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise FileError(f"Cannot write {path}: there is no folder {path.parent}.")
    with lock(path):
        if os.path.lexists(path) and not overwrite:
            raise FileError(f"{path} already exists.")
        moves = writing.write_afresh(path, text.encode())
    return [f"The old {old.name} is kept as {spare.name}." for old, spare in moves]
