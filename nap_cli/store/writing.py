"""Changing the game and its journal together, and tidying up when that was cut short.

The new game is synced under a draft name, the entries are appended and synced, and the draft is
renamed into place. That rename commits. While the draft exists its entry counts for nothing, so
the journal is always cut back before the draft is removed. The caller holds the lock.

Where an entry takes the last one's place, the old line is first synced to the step file. While the
draft exists, that is the journal's last line.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

from nap_cli.documents.read.text import read_bytes
from nap_cli.errors import FileError
from nap_cli.store import disk
from nap_cli.store.entries import LONGEST_LINE, Entry, to_line
from nap_cli.store.journal import Journal, journal_path
from nap_cli.store.saved import digest_of
from nap_cli.store.seals import sealed


def tidy(game: Path) -> None:
    """Drop what a crash left: a torn or uncommitted end of the journal, and drafts."""
    with Journal(game) as journal:
        pass
    try:
        if journal.displaced:
            disk.cut(journal.path, journal.end - len(journal.displaced))
            disk.append(journal.path, journal.displaced)
        elif journal.end < journal.size or not (journal.size or journal.foreign):
            _cut_if_there(journal.path, journal.end)
        disk.remove_drafts(game)
    except OSError as error:
        raise FileError(
            f"Cannot tidy up after an interrupted command: {error.filename or journal.path}: "
            f"{disk.reason(error)}."
        ) from error


def write(
    journal: Journal, entries: list[Entry], raw: bytes | None, expected: str, replaced: bytes = b""
) -> Path | None:
    """Append the entries and put `raw` in place of the game, whose digest must be `expected`.

    `replaced` is a last line that the journal has passed over. It gives way to one entry, and
    needs `raw` even if the game is the same, since only the rename can commit that.

    Returns the name that a foreign journal was moved to, if there was one.
    """
    game, lines = journal.game, _lines(journal, entries)
    # An earlier commit under this lock may have been unable to roll back.
    if journal.end < journal.size or journal.displaced:
        tidy(game)
    draft = disk.draft_path(game, entries[-1]["n"])
    aside = disk.spare_names(game)[1] if journal.foreign else None
    writing, renaming = game, False
    try:
        mode = stat.S_IMODE(game.stat().st_mode)
        private = mode & 0o666 | 0o600  # The journal holds the whole game.
        if raw is not None:
            _require_writable(game)
            if replaced:
                disk.write_new(disk.step_path(game), replaced, game, private)
            disk.write_new(draft, raw, game, mode)
        writing = journal.path
        _extend(journal, lines, aside, private)
        writing = game
        _require_unchanged(game, expected)
        if raw is not None:
            renaming = True
            disk.replace(draft, game)
            disk.sync_folder(game.parent)
    except BaseException as error:
        # Ctrl-C can arrive just after the rename, and then the entries must stay.
        if isinstance(error, FileExistsError):  # Not this command's file, so not its to cut.
            disk.remove_drafts(game)
        elif not replaced and (not renaming or draft.exists()):
            _roll_back(journal, draft, aside)
        if isinstance(error, OSError):
            raise _cannot_write(writing, error) from error
        raise
    finally:
        if replaced:  # The old line goes back, or with the draft gone is no longer needed.
            with suppress(FileError):
                tidy(game)
    return aside


def _extend(journal: Journal, lines: bytes, aside: Path | None, mode: int) -> None:
    if aside:
        journal.path.rename(aside)
    if journal.end:
        if journal.end < journal.size:
            disk.cut(journal.path, journal.end)
        disk.append(journal.path, lines)
    else:
        disk.write_new(journal.path, lines, journal.game, mode)


def write_afresh(game: Path, raw: bytes) -> list[tuple[Path, Path]]:
    """Start a game, moving any old game and journal aside. Returns those moves."""
    with suppress(FileError):  # A journal in a newer format is moved as it is.
        tidy(game)
    names = zip((game, journal_path(game)), disk.spare_names(game), strict=True)
    moves = [(old, spare) for old, spare in names if os.path.lexists(old)]
    draft = disk.draft_path(game, 0)
    renaming = False
    try:
        like = game if disk.is_plain_file(game) else None
        disk.write_new(draft, raw, like, like.stat().st_mode & 0o666 | 0o600 if like else 0o666)
        for old, spare in moves:
            old.rename(spare)
        renaming = True
        disk.replace(draft, game)
        disk.sync_folder(game.parent)
    except BaseException as error:
        if not renaming or draft.exists():
            with suppress(OSError):
                for old, spare in moves:
                    if os.path.lexists(spare):
                        spare.rename(old)
                draft.unlink()
        if isinstance(error, OSError):
            raise _cannot_write(game, error) from error
        raise
    return moves


def _lines(journal: Journal, entries: list[Entry]) -> bytes:
    # Entries written together stand or fall with the last of them.
    marked = [*(entry | {"continued": True} for entry in entries[:-1]), entries[-1]]
    lines = list(map(to_line, sealed(marked, journal.last)))
    if max(map(len, lines)) >= LONGEST_LINE:
        raise FileError(
            f"This command's entry in {journal.path} would pass the limit of "
            f"{LONGEST_LINE // 2**20} MB. Nothing was changed."
        )
    return (b"" if journal.ends_in_newline else b"\n") + b"".join(lines)


def _require_writable(game: Path) -> None:
    # A rename would get round the mode, which the player set for a reason.
    if not os.access(game, os.W_OK):
        raise FileError(f"Cannot write {game}: it is read-only. Make it writable, and try again.")


def _require_unchanged(game: Path, expected: str) -> None:
    if digest_of(read_bytes(game)) != expected:
        raise FileError(
            f"Another program saved {game} while nap was working. "
            "That save stands and nap changed nothing; run the command again."
        )


def _roll_back(journal: Journal, draft: Path, aside: Path | None) -> None:
    with suppress(OSError):  # Then the draft stays, and the next command tidies up.
        if aside is None:
            _cut_if_there(journal.path, journal.end)
        elif os.path.lexists(aside):
            disk.cut(journal.path, 0)
            aside.rename(journal.path)
        draft.unlink(missing_ok=True)


def _cut_if_there(path: Path, size: int) -> None:
    if disk.is_plain_file(path):
        disk.cut(path, size)


def _cannot_write(path: Path, error: OSError) -> FileError:
    return FileError(f"Cannot write {path}: {disk.reason(error)}. Nothing was changed.")
