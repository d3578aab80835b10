"""Requests as JSON Lines, read as they come, or as a YAML list; and replies as JSON Lines."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

import orjson

from nap_cli.documents.read.limits import MAX_BYTES
from nap_cli.documents.read.nodes import line_number
from nap_cli.documents.read.text import WAYS_OUT, decode
from nap_cli.errors import FileError, UsageError

LONGEST_REQUEST = 1_000_000
_CHUNK = 65_536
_MOST_READ_SINGLY = 2_000
_ASIDES = (b"#", b"//", b"```")


class Unreadable(UsageError):
    """Stands in the stream for a request that cannot be read, with its id if that can be."""

    def __init__(self, message: str, line: bytes = b"") -> None:
        super().__init__(message)
        found = re.match(rb'\{\s*"id"\s*:\s*(-?[1-9]\d{0,17}|0|"[ !#-\[\]-~]{0,200}")\s*,', line)
        self.echo = {"id": json.loads(found[1])} if found else {}


def requests(
    stream: io.BufferedIOBase,
    source: str,
    encoding: str | None = None,
    before_waiting: Callable[[], object] = lambda: None,
) -> Iterator[tuple[int, object]]:
    """Each request with its line number. `before_waiting` is called before more are read."""
    head = stream.read1(_CHUNK)
    if encoding or b"\0" in head[:4] or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        head = decode(_whole([head, stream.read(MAX_BYTES)], source), source, encoding)[0].encode()
    lines = _lines(
        head.removeprefix(codecs.BOM_UTF8) or stream.read1(_CHUNK), stream, before_waiting
    )
    started = False
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text or text.startswith(_ASIDES):
            continue
        if not started and text[0] in b"-[%" and not _is_json(text):
            yield from _listed(_whole(chain([b"\n" * (number - 1), line], lines), source), source)
            return
        started = True
        if len(line) > LONGEST_REQUEST:
            yield number, Unreadable(f"The line is longer than {LONGEST_REQUEST:,} bytes.")
        elif isinstance(value := _parsed(text), list) and value and isinstance(value[0], dict):
            yield from ((number, item) for item in value)
        else:
            yield number, value


def json_line(reply: object) -> bytes:
    """orjson is far quicker, but cannot write huge numbers or escape what is not ASCII."""
    try:
        line = orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE)
    except TypeError:
        line = b""
    # These bytes start the characters that some readers take for line ends or terminal controls.
    if not line or 0xC2 in line or (0xE2 in line and b"\xe2\x80" in line):
        return json.dumps(reply, separators=(",", ":")).encode() + b"\n"
    return line


def _lines(
    chunk: bytes, stream: io.BufferedIOBase, before_waiting: Callable[[], object]
) -> Iterator[bytes]:
    """Each line as soon as it is whole, however it ends. One that is too long is cut short."""
    begun = b""
    while chunk:
        *whole, begun = (begun + chunk).splitlines(keepends=True)
        if is_ended := begun.endswith((b"\n", b"\r")):
            whole.append(begun)
        yield from whole
        was_cr, begun = chunk.endswith(b"\r"), b"" if is_ended else begun[: LONGEST_REQUEST + 1]
        before_waiting()
        chunk = stream.read1(_CHUNK)
        if was_cr and chunk.startswith(b"\n"):
            chunk = chunk[1:] or stream.read1(_CHUNK)
    yield from [begun] * bool(begun)


def _whole(parts: Iterable[bytes], source: str) -> bytes:
    raw = bytearray()
    for part in parts:
        raw += part
        if len(raw) > MAX_BYTES:
            raise FileError(f"{source}: past {MAX_BYTES // 10**6} MB, use JSON Lines in UTF-8.")
    return bytes(raw)


def _listed(raw: bytes, source: str) -> Iterator[tuple[int, object]]:
    text = decode(raw, source)[0]
    try:
        yield from list(_items(text, source))
    except FileError:
        # One bad request must not stop the others, so each is now read by itself.
        starts = [found.start() for found in re.finditer(r"(?<![^\r\n])-(?=\s)", text)]
        if not 1 < len(starts) <= _MOST_READ_SINGLY:
            raise
        for start, end in pairwise([*starts, len(text)]):
            before = line_number(text, start) - 1
            try:
                yield from _items("\n" * before + text[start:end], source)
            except FileError as error:
                yield before + 1, Unreadable(str(error))


def _items(text: str, source: str) -> Iterator[tuple[int, object]]:
    from nap_cli.documents.read.parser import parse

    document = parse(text, source)
    if not isinstance(document.data, list):
        raise FileError(f"{document.place(())}: a batch is JSON Lines, or a list of requests.")
    for index, request in enumerate(document.data):
        yield int(document.place((index,)).rsplit(":", 2)[1]), request


def _is_json(text: bytes) -> bool:
    return not isinstance(_parsed(text), Unreadable)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        twice = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        raise ValueError(f"the key {twice[:60]} is given twice")
    return mapping


def _finite(word: str) -> float:
    if not abs(value := float(word)) < float("inf"):
        raise ValueError(f"{word[:60]} is no number")
    return value


_from_json = json.JSONDecoder(
    object_pairs_hook=_unique, parse_constant=_finite, parse_float=_finite
).decode


def _parsed(line: bytes) -> object:
    # orjson is quick, but it rounds a huge number and drops a repeated key, with its colon.
    try:
        value = orjson.loads(line)
        if (
            orjson.dumps(value).count(b":") == line.count(b":")
            and type(value.get("id")) is not float
            and type(value.get("seed")) is not float
        ):
            return value
    except (ValueError, TypeError, AttributeError):
        pass
    try:
        return _from_json(decode(line, "")[0])
    except FileError:
        return Unreadable(f"This line is not text in UTF-8. {WAYS_OUT}", line)
    except json.JSONDecodeError as error:
        if line == b"{":
            return Unreadable("Write each request on one line, as jq -c does.")
        return Unreadable(f"Not JSON: {error.msg.lower()}, at column {error.pos + 1}.", line)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        return Unreadable(f"Cannot read the request: {cause}.", line)
