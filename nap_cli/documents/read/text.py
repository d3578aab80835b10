"""Bytes to text and back again. The encoding is never guessed."""

import os
from pathlib import Path
from typing import BinaryIO, NamedTuple

import webencodings

from nap_cli.documents.read.limits import MAX_BYTES
from nap_cli.documents.read.nodes import line_number
from nap_cli.errors import FileError, UsageError

__all__ = ["MAX_BYTES", "UTF_8", "Encoding", "decode", "encode", "read_bytes", "read_text"]

_USUAL = "cp1252 (Western), cp1250 (Central European), cp1251 (Cyrillic) or macintosh"
WAYS_OUT = (
    'Save it as UTF-8 ("CSV UTF-8" in Excel) or, for a sheet or a batch that the command names, '
    f"give --encoding, such as {_USUAL}."
)
_MARK = "\ufeff"


class Encoding(NamedTuple):
    """How a file was saved: Python's name for its codec, and whether it has a byte-order mark."""

    codec: str
    bom: bool


UTF_8 = Encoding("utf-8", bom=False)


def decode(raw: bytes, source: str, encoding: str | None = None) -> tuple[str, Encoding]:
    """The text, and how it was saved: as its byte-order mark says, else `encoding`, else UTF-8."""
    try:
        text, used = webencodings.decode(raw, encoding or "utf-8", errors="strict")
    except LookupError:
        raise UsageError(f"There is no encoding {encoding!r}. Try {_USUAL}.") from None
    except UnicodeError as error:
        marked = webencodings.decode(raw, encoding or "utf-8", errors="replace")
        line = line_number(marked[0], marked[0].find("\ufffd"))
        raise FileError(
            f"{source}: line {line} is not text in {marked[1].name.upper()}. {WAYS_OUT}"
        ) from error
    if "\0" in text:
        raise FileError(
            f"{source}: not a text file that nap can read (it holds binary data, or is UTF-32, "
            "or UTF-16 with no byte-order mark); save it as UTF-8"
        )
    codec = used.codec_info.name
    return text, Encoding(codec, codec.startswith("utf") and raw.startswith(_MARK.encode(codec)))


def encode(text: str, encoding: Encoding) -> bytes:
    """The bytes to save: the inverse of `decode`."""
    try:
        return (_MARK * encoding.bom + text).encode(encoding.codec)
    except UnicodeEncodeError as error:
        raise FileError(
            f"{error.object[error.start]!r} cannot be written in this file's encoding, "
            f"{encoding.codec}"
        ) from None


def read_bytes(path: Path) -> bytes:
    """A whole file, unless it is larger than `MAX_BYTES` or never ends."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: {_why_unreadable(path, error)}") from None


def read_stream(stream: BinaryIO, source: str) -> bytes:
    """All that is left of a file or a pipe, unless that is more than `MAX_BYTES`."""
    raw = stream.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise FileError(f"{source}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
    return raw


def _why_unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "no such file"
    # Windows reports a folder as a matter of permission.
    if isinstance(error, IsADirectoryError | PermissionError) and os.path.isdir(path):  # noqa: PTH112
        return "this is a folder, not a file"
    if isinstance(error, PermissionError):
        return "no permission to read it"
    return f"cannot be read ({getattr(error, 'strerror', None) or error})"


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, with its line ends as they were saved."""
    return decode(read_bytes(path), str(path), encoding)[0]


def home_path(name: str) -> Path:
    """A path as a player typed it, in which `~` is home even if a shell left it alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for ~nobody
