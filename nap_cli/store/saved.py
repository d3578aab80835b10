"""A game as it lies on disk."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from nap_cli.documents.read.text import Encoding, decode, read_bytes


class Saved(NamedTuple):
    text: str
    encoding: Encoding
    digest: str


def digest_of(raw: bytes) -> str:
    """The first 128 bits of the bytes' SHA-256, in hexadecimal."""
    return sha256(raw).hexdigest()[:32]


def saved_from(raw: bytes, path: Path) -> Saved:
    text, encoding = decode(raw, str(path))
    return Saved(text, encoding, digest_of(raw))


def read_saved(path: Path) -> Saved:
    return saved_from(read_bytes(path), path)
