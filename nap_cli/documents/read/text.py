"""Bytes to text and back again, in whichever encoding a player's editor chose."""

import codecs
import os
import re
from pathlib import Path
from typing import NamedTuple

from nap_cli.documents.read.limits import MAX_BYTES
from nap_cli.documents.read.nodes import line_number
from nap_cli.errors import FileError

__all__ = ["MAX_BYTES", "UTF_8", "Encoding", "decode", "encode", "read_bytes", "read_text"]


class Encoding(NamedTuple):
    """How a file was saved: "utf-8", "utf-16-le", "utf-16-be" or "cp1252"."""

    codec: str
    bom: bool


UTF_8 = Encoding("utf-8", bom=False)

_MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
_SAMPLE = 4096
_BINARY = r"[\x00-\x08\x0e-\x1a\x1c-\x1f]"


def decode(raw: bytes, source: str) -> tuple[str, Encoding]:
    """The text, without its byte-order mark, and the encoding that gives `raw` back."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise FileError(f"{source}: this is UTF-32, which nap does not read; save it as UTF-8")
    for encoding in _likely_encodings(raw):
        body = raw[len(_MARKS[encoding.codec]) :] if encoding.bom else raw
        try:
            text = body.decode(encoding.codec)
        except UnicodeDecodeError as error:
            before = body[: error.start].decode(encoding.codec)
            line = line_number(before, len(before))
            problem = f"line {line} has bytes that are not text"
            continue
        if not _is_binary(text):
            return text, encoding
        problem = "it holds binary data"
    raise FileError(f"{source}: not a text file that nap can read ({problem}); save it as UTF-8")


def _likely_encodings(raw: bytes) -> list[Encoding]:
    for codec, mark in _MARKS.items():
        if raw.startswith(mark):
            return [Encoding(codec, bom=True)]
    # In any script, UTF-16 gives spaces, colons and line ends a zero byte, always on one side.
    even, odd = raw[0::2].count(0), raw[1::2].count(0)
    if abs(even - odd) * 50 > len(raw) and max(even, odd) > 1:
        return [Encoding("utf-16-le" if odd > even else "utf-16-be", bom=False)]
    return [UTF_8, Encoding("cp1252", bom=False)]


def _is_binary(text: str) -> bool:
    """A stray control character is left for the parser, which can say where it is."""
    sample = text[:_SAMPLE]
    return "\0" in text or len(re.findall(_BINARY, sample)) > 2 + len(sample) // 50


def encode(text: str, encoding: Encoding) -> bytes:
    """The bytes to save: the inverse of `decode`."""
    try:
        body = text.encode(encoding.codec)
    except UnicodeEncodeError as error:
        raise FileError(
            f"{text[error.start]!r} cannot be written in this file's encoding, {encoding.codec}"
        ) from None
    return _MARKS[encoding.codec] + body if encoding.bom else body


def read_bytes(path: Path) -> bytes:
    """A whole file, unless it is larger than `MAX_BYTES` or never ends."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: {_why_unreadable(path, error)}") from None
    if len(raw) > MAX_BYTES:
        raise FileError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
    return raw


def _why_unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "no such file"
    # Windows reports a folder as a matter of permission.
    if isinstance(error, IsADirectoryError | PermissionError) and _is_folder(path):
        return "this is a folder, not a file"
    if isinstance(error, PermissionError):
        return "no permission to read it"
    return f"cannot be read ({getattr(error, 'strerror', None) or error})"


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def read_text(path: Path) -> str:
    """A file's text, with its line ends as they were saved."""
    return decode(read_bytes(path), str(path))[0]


def home_path(name: str) -> Path:
    """A path as a player typed it, in which `~` is home even if a shell left it alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for ~nobody
