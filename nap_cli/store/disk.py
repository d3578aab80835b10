"""Writes that reach the disk, and never pass through a symbolic link."""

import os
import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from nap_cli.store.access import copy_access

# Non-blocking, so that a named pipe in a sidecar's place cannot hang nap.
SIDECAR_FLAGS = (
    getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
)


_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)  # seconds


def reason(error: OSError) -> str:
    """The system's words for an error, fit for the middle of a sentence."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]


def write_new(path: Path, raw: bytes, like: Path | None, mode: int = 0o666) -> None:
    """Create a file. It gets the access of the file `like`, and `mode`; else the umask applies."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | SIDECAR_FLAGS
    descriptor = os.open(path, flags, 0o600 if like else mode)
    try:
        if like:
            copy_access(like, descriptor, mode)
        _write(descriptor, raw)
    finally:
        os.close(descriptor)
    sync_folder(path.parent)


def append(path: Path, raw: bytes) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | SIDECAR_FLAGS)
    try:
        _write(descriptor, raw)
    finally:
        os.close(descriptor)


def cut(path: Path, size: int) -> None:
    """Shorten a file to `size` bytes. If that leaves nothing, remove it."""
    if size == 0:
        path.unlink(missing_ok=True)
        sync_folder(path.parent)
    elif path.lstat().st_size > size:
        descriptor = os.open(path, os.O_WRONLY | SIDECAR_FLAGS)
        try:
            os.ftruncate(descriptor, size)
            _sync(descriptor)
        finally:
            os.close(descriptor)


def replace(draft: Path, target: Path) -> None:
    """Rename into place. On Windows that must wait for an editor or a scanner to let go."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def is_plain_file(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except OSError:
        return False


def draft_path(game: Path, number: int) -> Path:
    """Where the game that entry `number` makes waits to be renamed into place."""
    return game.with_name(f".{game.name}.{number}.tmp")


def step_path(game: Path) -> Path:
    """Where the journal's last line is kept while another entry takes its place."""
    return game.with_name(f".{game.name}.step.tmp")


def remove_drafts(game: Path) -> None:
    prefix = f".{game.name}."
    for name in os.listdir(game.parent):  # noqa: PTH208 - no Path for each of a big folder's files
        if name.startswith(prefix) and re.fullmatch(r"\d+\.tmp", name.removeprefix(prefix)):
            game.with_name(name).unlink(missing_ok=True)
    if os.path.lexists(step := step_path(game)):  # last, since a draft relies on it
        step.unlink(missing_ok=True)


def spare_names(game: Path) -> tuple[Path, Path]:
    """Unused names for an old game and its journal, under which they are still a pair."""
    number = 1
    while True:
        stem = f"{game.stem}.old-{number}"
        pair = game.with_name(stem + game.suffix), game.with_name(f"{stem}.journal.jsonl")
        if not any(map(os.path.lexists, pair)):
            return pair
        number += 1


def _write(descriptor: int, raw: bytes) -> None:
    rest = memoryview(raw)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
    _sync(descriptor)
