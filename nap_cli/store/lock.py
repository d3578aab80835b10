"""One writer at a time. The system drops the lock with its process, so none is ever stale."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nap_cli.errors import FileError
from nap_cli.store.disk import reason

PATIENCE_SECONDS = 30.0


@contextmanager
def lock(file: Path) -> Iterator[None]:
    """Hold the lock on the sidecar of `file`, and remove the sidecar afterwards."""
    from filelock import FileLock, Timeout  # late, since only a writer needs it

    path = file.with_name(f".{file.name}.lock")
    try:
        held = FileLock(path).acquire(PATIENCE_SECONDS, poll_interval=0.01)
    except Timeout:
        raise FileError(
            f"Another nap command has held {file} for {PATIENCE_SECONDS:g} seconds. "
            "Nothing was changed; try again when it has finished."
        ) from None
    except OSError as error:
        raise FileError(f"Cannot lock {path}: {reason(error)}.") from error
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file; it does no harm.
                path.unlink()
