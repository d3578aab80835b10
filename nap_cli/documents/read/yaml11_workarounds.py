"""Hide from the C parser, which speaks YAML 1.1, what it would misread in YAML 1.2 or JSON.

A mask has the length of what it hides, so that the parser's offsets hold for the real text.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nap_cli.documents.read.nodes import place
from nap_cli.errors import FileError

_FORBIDDEN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
# Ordinary characters in YAML 1.2, which 1.1 takes for line ends or a byte-order mark.
_INVISIBLE = "\u2028\u2029\ufeff"
# Between brackets the C parser refuses these even in `12:30` and `Who?`.
_INSIDE_A_WORD = {
    ":": r""":(?![ \t\r\n\[{]|\Z)(?<=[^\s"',\[\]{}]:)""",
    "?": r"""\?(?:(?<=[^\s,\[{]\?)|(?<=\w \?))""",
}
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
    return _mask_yaml(_mask_idle_tabs(text) if "\t" in text else text)


def _mask_yaml(text: str) -> Masked:
    originals: dict[int, str] = {}
    spare = _spare_characters(text)

    def hide(character: str) -> str:
        stand_in = next(spare, character)
        originals[ord(stand_in)] = character
        return stand_in

    for character in _INVISIBLE:
        if character in text:
            text = text.replace(character, hide(character))
    for character, pattern in _INSIDE_A_WORD.items():
        if character in text and re.search(pattern, text):
            text = re.sub(pattern, hide(character), text)
    if not originals:
        return Masked(text, False, None)
    return Masked(
        text, False, lambda word, *_: word if word.isascii() else word.translate(originals)
    )


def _spare_characters(text: str) -> Iterator[str]:
    """Private-use characters that the text neither holds nor spells as an escape."""
    escapes = text.lower() if "\\" in text else ""
    for code in range(0xF5FF, 0xF5C0, -1):
        if chr(code) not in text and f"{code:04x}" not in escapes:
            yield chr(code)


def _forbidden(where: str, character: str) -> FileError:
    kind = "control character" if character < "\xa0" else "broken character"
    return FileError(f"{where}: there is a {kind} (U+{ord(character):04X}) here; remove it")


def _mask_idle_tabs(text: str) -> str:
    """A tab on a blank line or before a comment indents nothing, so it is no mistake."""
    # In a block of text a tab may be content, but never in the first column.
    has_text_block = re.search(r"[|>][-+0-9]*+[ \t]*+[\r\n#]", text)
    blanks = r"\t[ \t]*+" if has_text_block else r" *+\t[ \t]*+"
    return re.sub(rf"(?<![^\r\n]){blanks}(?=[#\r\n]|\Z)", lambda idle: " " * len(idle[0]), text)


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
