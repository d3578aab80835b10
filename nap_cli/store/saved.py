"""A game as it lies on disk."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from nap_cli.documents.read.text import Encoding, decode
from nap_cli.errors import FileError

# What releases up to 0.3 took a game to be by its look, and the label that `decode` has for it.
_UNMARKED = {
    Encoding("cp1252", bom=False): "cp1252",
    Encoding("utf-16-le", bom=False): "utf-16le",
    Encoding("utf-16-be", bom=False): "utf-16be",
}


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
        text, encoding = decode(raw, str(path), _UNMARKED.get(last()))
    return Saved(text, encoding, digest_of(raw))
