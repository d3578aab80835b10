"""One line of the journal: how it is written, and what a line must hold to be believed."""

import json
import re
from binascii import a2b_base64, b2a_base64
from typing import Any

Entry = dict[str, Any]

FORMAT = 1
LONGEST_LINE = 64 * 2**20
LINE_START = b'{"n":'

# The fields that only the store may write.
OWN_FIELDS = frozenset(
    {"n", "time", "nap", "format", "game", "key", "chance", "hash_before", "hash_after"}
    | {"splices", "encodings", "links", "hold", "snapshot", "continued", "seal"}
)
_BOOKKEEPING = ("links", "hold", "snapshot", "continued", "seal")
_TEXT_FIELDS = ("kind", "command", "summary", "time", "hash_before", "hash_after")


def to_line(entry: Entry) -> bytes:
    text = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
    if not text.isascii():  # Other tools take these for line ends or terminal controls.
        text = re.sub("[\x80-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)
    return text.encode("utf-8", "backslashreplace") + b"\n"


def to_object(line: bytes) -> Entry:
    """The JSON object on a line; empty if there is none."""
    try:
        value = json.loads(line.removeprefix(b"\xef\xbb\xbf").decode())
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def from_line(line: bytes) -> Entry | None:
    """The entry on a line, or None if the line is damaged."""
    entry = to_object(line)
    return entry if _is_sound(entry) else None


def public(entry: Entry) -> Entry:
    """An entry without what only the store can use."""
    return {name: value for name, value in entry.items() if name not in _BOOKKEEPING}


def pack(text: str) -> str:
    import zlib

    return b2a_base64(zlib.compress(text.encode("utf-8", "surrogatepass")), newline=False).decode()


def unpack(snapshot: str) -> str:
    """Raises ValueError if the snapshot is damaged or too big to be a game."""
    import zlib

    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(a2b_base64(snapshot), LONGEST_LINE)
    except zlib.error as error:
        raise ValueError("the snapshot is damaged") from error
    if not inflater.eof:
        raise ValueError("the snapshot is cut short or too big")
    return raw.decode("utf-8", "surrogatepass")


def _is_sound(entry: Entry) -> bool:
    number, links = entry.get("n"), entry.get("links")
    if type(number) is not int or not 0 <= number < 2**53 or not isinstance(links, dict):
        return False
    return (
        all(isinstance(entry.get(name), str) for name in _TEXT_FIELDS)
        and all(_points_within(links.get(name), number) for name in ("undo", "redo", "held"))
        and _points_within(links.get("below", 0), number)
        and (entry["kind"] not in ("undo", "redo") or _points_within(entry.get("target"), number))
        and all(isinstance(entry.get(name, ""), str) for name in ("key", "snapshot"))
        and isinstance(entry.get("chance", {}), dict)
        and _are_rows(entry.get("splices", []), [int, str, str])
        and _are_rows(entry.get("encodings", []), [str, bool])
        and ("hold" not in entry or _is_sound_hold(entry["hold"], number))
    )


def _is_sound_hold(hold: Any, number: int) -> bool:
    return (
        isinstance(hold, dict)
        and isinstance(hold.get("key"), str)
        and _points_within(hold.get("top"), number)
        and _points_within(hold.get("below", 0), number)
        and _are_rows(hold.get("forks"), [int, int])
        and all(earlier < number for _, earlier in hold["forks"])
    )


def _points_within(link: object, number: int) -> bool:
    return type(link) is int and 0 <= link <= number


def _are_rows(rows: object, types: list[type]) -> bool:
    return isinstance(rows, list) and all(
        isinstance(row, list) and list(map(type, row)) == types for row in rows
    )
