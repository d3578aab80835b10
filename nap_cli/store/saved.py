"""A game as it lies on disk."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from nap_cli.documents.read.text import Encoding, decode
from nap_cli.errors import FileError
from nap_cli.store.upgrade import UNMARKED_ENCODINGS


class Saved(NamedTuple):
    text: str
    encoding: Encoding
    digest: str


def digest_of(raw: bytes) -> str:
    """The first 128 bits of the bytes' SHA-256, in hexadecimal."""
    return sha256(raw).hexdigest()[:32]


def saved_from(raw: bytes, path: Path, last: Callable[[], Encoding]) -> Saved:
    """A game that does not decode by itself is read as nap `last` saved it."""
    try:
        text, encoding = decode(raw, str(path))
    except FileError:
        text, encoding = decode(raw, str(path), UNMARKED_ENCODINGS.get(last()))
    return Saved(text, encoding, digest_of(raw))
