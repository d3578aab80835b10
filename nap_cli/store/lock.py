"""One writer at a time. The system drops the lock with its process, so none is ever stale.

filelock would do, but importing it adds a twentieth to the time of every saved ruling.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nap_cli.errors import FileError
from nap_cli.store.disk import SIDECAR_FLAGS, reason

PATIENCE_SECONDS = 30.0
_PAUSE_SECONDS = 0.01

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def lock(file: Path) -> Iterator[None]:
    """Hold the lock on the sidecar of `file`, and remove the sidecar afterwards."""
    path = file.with_name(f".{file.name}.lock")
    descriptor = _wait_for(path, file)
    try:
        yield
    finally:
        try:
            with suppress(OSError):  # Windows cannot remove an open file; it does no harm.
                path.unlink()
        finally:
            os.close(descriptor)


def _wait_for(path: Path, file: Path) -> int:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            descriptor = _try_once(path)
        except OSError as error:
            cause = "it is a symbolic link" if error.errno == errno.ELOOP else reason(error)
            raise FileError(f"Cannot lock {path}: {cause}.") from error
        if descriptor is not None:
            return descriptor
        if time.monotonic() > deadline:
            raise FileError(
                f"Another nap command has held {file} for {PATIENCE_SECONDS:g} seconds. "
                "Nothing was changed; try again when it has finished."
            )
        time.sleep(_PAUSE_SECONDS)


def _try_once(path: Path) -> int | None:
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | SIDECAR_FLAGS, 0o666)
    except PermissionError:  # Another player's sidecar can be locked without writing to it.
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT | SIDECAR_FLAGS, 0o666)
    taken = False
    try:
        _take(descriptor)
        # The last holder may have removed the very file that was opened.
        taken = os.path.samestat(os.fstat(descriptor), path.lstat())
    except OSError as error:
        if error.errno not in (errno.EAGAIN, errno.EACCES, errno.ENOENT):
            raise
    finally:
        if not taken:
            os.close(descriptor)
    return descriptor if taken else None
