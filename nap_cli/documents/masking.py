"""Hide from the C parser, which speaks YAML 1.1, what it would misread in YAML 1.2 or JSON.

A mask has the length of what it hides, so that the parser's offsets hold for the real text.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from nap_cli.documents.nodes import place
from nap_cli.errors import FileError

_FORBIDDEN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
# Ordinary characters in YAML 1.2, which 1.1 takes for line ends or a byte-order mark.
_INVISIBLE = "\u2028\u2029\ufeff"
_PRINTABLE_ASCII = bytes(range(32, 127)) + b"\t\r\n"


class Masked(NamedTuple):
    """The text to parse, and how to get a scalar's real text from its masked text and span."""

    text: str
    is_json: bool
    restore: Callable[[str, int, int], str] | None


def mask(text: str, source: str) -> Masked:
    if text.lstrip(" \t\r\n").startswith(("{", "[")) and _is_json(text):
        return _mask_json(text, source)
    # Compiling the pattern costs more than reading a small file, and is seldom needed.
    unusual = text.encode(errors="surrogatepass").translate(None, _PRINTABLE_ASCII)
    if not unusual.decode(errors="surrogatepass").isprintable() and (
        found := re.search(_FORBIDDEN, text)
    ):
        raise _forbidden(place(text, source, found.start()), found[0])
    if "\t" in text:
        text = _mask_idle_tabs(text)
    hidden = [character for character in _INVISIBLE if character in text]
    if not hidden:
        return Masked(text, False, None)
    used = set(text)
    spare = (chr(code) for code in range(0x10FFFD, 0xFFFF, -1) if chr(code) not in used)
    masks = dict(zip(hidden, spare, strict=False))
    originals = str.maketrans({stand_in: real for real, stand_in in masks.items()})
    masked = text.translate(str.maketrans(masks))
    return Masked(masked, False, lambda word, _start, _end: word.translate(originals))


def _forbidden(where: str, character: str) -> FileError:
    kind = "control character" if character < "\xa0" else "broken character"
    return FileError(f"{where}: there is a {kind} (U+{ord(character):04X}) here; remove it")


def _mask_idle_tabs(text: str) -> str:
    """A tab on a blank line or before a comment indents nothing, so it is no mistake."""
    if re.search(r"[|>][-+0-9]*[ \t]*(?:[\r\n]|[ \t]#)", text):
        # In a block of text the same tab may be content, but never in the first column.
        idle = r"(?<![^\r\n])\t[ \t]*+(?=[#\r\n]|\Z)"
        return re.sub(idle, lambda tabs: "#" * len(tabs[0]), text)
    idle = r"(?<![^\r\n])[ \t]++(?=[#\r\n]|\Z)"
    return re.sub(idle, lambda blanks: " " * len(blanks[0]), text)


def _is_json(text: str) -> bool:
    import json

    try:
        # The hook lets go of each object, since only the verdict is wanted.
        json.loads(text, object_pairs_hook=len)
    except (ValueError, RecursionError):
        return False
    return True


def _mask_json(text: str, source: str) -> Masked:
    import json

    def restore(word: str, start: int, end: int) -> str:
        if text[start] != '"':
            return word
        word = text[start + 1 : end - 1]
        if "\\" in word:
            word = json.loads(text[start:end])
        if not word.isascii() and (half := re.search(r"[\ud800-\udfff]", word)):
            raise _forbidden(place(text, source, start), half[0])
        return word

    masked = text.encode("ascii", "replace").decode().replace("\t", " ").replace("\x7f", "?")
    masked = masked.replace("\\u", "\\t").replace("\\/", "\\t")
    # YAML wants a key's colon on the key's own line.
    masked = re.sub(r'"(\s++):', r'":\1', masked)
    return Masked(masked, True, restore)
