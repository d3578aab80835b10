"""Each entry's seal covers its own content and the seal before it, so a careless edit shows."""

import json
from collections.abc import Iterable, Iterator

from nap_cli.store.entries import Entry, to_line, to_object
from nap_cli.store.saved import digest_of
from nap_cli.store.upgrade import predates_seals


def sealed(entries: Iterable[Entry], previous: Entry | None) -> Iterator[Entry]:
    for entry in entries:
        as_read = to_object(to_line(entry))
        previous = as_read | {"seal": _seal(as_read, previous)}
        yield previous


def altered(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those whose seal does not fit. After a gap nothing can be told, and the gap itself shows."""
    previous = None
    for entry in entries:
        follows = entry["n"] == (previous["n"] + 1 if previous else 0)
        if follows and not predates_seals(entry) and entry.get("seal") != _seal(entry, previous):
            yield entry
        previous = entry


def _seal(entry: Entry, previous: Entry | None) -> str:
    before = str(previous.get("seal") or _seal(previous, None)) if previous else ""
    content = json.dumps({key: entry[key] for key in entry if key != "seal"}, sort_keys=True)
    return digest_of(f"{before}{content}".encode())
