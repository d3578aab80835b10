"""Writes what nap makes for people: sheets, pictures, pages, views and records.

nap replaces a file only if it wrote it and nobody has changed it since. So each folder that it
writes to has a ledger, with the kind and the hash of each file.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from nap_cli.errors import FileError
from nap_cli.store import disk
from nap_cli.store.entries import to_object
from nap_cli.store.journal import journal_path
from nap_cli.store.lock import lock

LEDGER = ".nap-written.json"


class Output(NamedTuple):
    kind: str  # such as "map". One kind never replaces another unless forced.
    force: bool = False
    game: Path | None = None  # which not even `force` replaces

    def check(self, path: Path) -> None:
        """Raises if the file may not be written. Call it before work that takes long."""
        if os.path.lexists(path) and not disk.is_plain_file(path):
            raise FileError(f"Cannot write {path}: it is not an ordinary file.")
        if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on a long name
            raise FileError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.name == LEDGER or path.name.endswith(".journal.jsonl"):
            raise FileError(f"nap keeps the name {path.name} for its own records. Name another.")
        if not os.path.lexists(path):
            return
        was = _ledger(path.parent).get(path.name)
        if was == self._record(_hash_of(path)):
            return
        if (self.game and path.samefile(self.game)) or journal_path(path).exists():
            raise FileError(f"{path} is a game, which nap never replaces. Name another.")
        if not self.force and path.stat().st_size:
            if self._is_of_kind(was):
                cause = f"{path} has been changed since nap wrote it."
            else:
                cause = f"{path} exists, and is no {self.kind} that nap wrote there."
            raise FileError(f"{cause} Nothing was written. Name another, or --force replaces it.")

    def write(self, folder: Path, files: Mapping[str, bytes], *, as_set: bool = False) -> None:
        """Write all the files or none. `as_set` removes the folder's others of this kind."""
        for name in files:
            self.check(folder / name)
        with lock(folder / LEDGER):
            ledger = _ledger(folder)
            earlier = [name for name, was in ledger.items() if as_set and self._is_of_kind(was)]
            stale = [name for name in earlier if name not in files]
            for name in stale:
                self.check(folder / name)
                del ledger[name]
            ledger |= {name: self._record(sha256(raw).hexdigest()) for name, raw in files.items()}
            listed = json.dumps(ledger, sort_keys=True).encode() + b"\n"
            _replace(folder, {**files, LEDGER: listed}, stale)

    def _record(self, digest: str) -> dict[str, str]:
        return {"kind": self.kind, "sha256": digest}

    def _is_of_kind(self, record: object) -> bool:
        return isinstance(record, dict) and record.get("kind") == self.kind


def _ledger(folder: Path) -> dict[str, object]:
    """The records of files that are still there. A damaged ledger vouches for nothing."""
    if disk.is_plain_file(folder / LEDGER):
        with suppress(OSError):
            records = to_object((folder / LEDGER).read_bytes())
            return {one.name: records[one.name] for one in folder.iterdir() if one.name in records}
    return {}


def _hash_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
    return ""


def _replace(folder: Path, files: Mapping[str, bytes], stale: list[str]) -> None:
    """No file takes its place until all are whole. Each keeps the access of the one before."""
    drafts = {folder / name: folder / f".nap-{os.getpid()}-{n}.tmp" for n, name in enumerate(files)}
    try:
        for path, draft in drafts.items():
            like = path if disk.is_plain_file(path) else None
            disk.write_new(
                draft, files[path.name], like, like.stat().st_mode & 0o666 if like else 0o666
            )
        for path in (folder / name for name in stale):
            path.unlink()
        for path, draft in drafts.items():
            disk.replace(draft, path)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {disk.reason(error)}.") from None
    finally:
        for draft in filter(os.path.lexists, drafts.values()):
            draft.unlink()
