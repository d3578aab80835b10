"""Write plain data as tidy YAML that versions 1.1 and 1.2 read alike."""

import re
from typing import NamedTuple

from nap_cli.documents.read.nodes import BLOCK, FLOW
from nap_cli.documents.read.scalars import Spelt

WIDTH = 100

_RESERVED = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))
# Text that starts with a digit and that some reader takes for a number, a time or a date.
_NUMERIC = (
    r"[0-9_.:]+(?:[eE][-+]?[0-9]+)?|0[xXoObB][0-9a-fA-F_]+"
    r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt ].*)?"
)
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e"}


class Style(NamedTuple):
    """How new text is written."""

    indent: int = 2
    list_indent: int = 2  # From a key to the dashes of its list.
    ascii_only: bool = False

    def scalar(self, value: object, quote: str = "", *, in_flow: bool = False) -> str:
        if isinstance(value, str):
            return self._string(value, quote, in_flow)
        if value is None:
            return "null"
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, Spelt):
            return value.spelling
        if isinstance(value, int):
            return str(int(value))
        if isinstance(value, float):
            digits = repr(value)
            return digits if "." in digits else digits.replace("e", ".0e")
        raise TypeError(f"{type(value).__name__} is not plain data")

    def _string(self, text: str, quote: str, in_flow: bool) -> str:
        if self.can_show(text):
            if quote == "'":
                return "'" + text.replace("'", "''") + "'"
            if quote != '"' and _is_plain(text, in_flow):
                return str(text)
        return '"' + "".join(map(self._escaped, text)) + '"'

    def can_show(self, text: str) -> bool:
        """Whether the text needs no escapes."""
        return text.isprintable() and (text.isascii() or not self.ascii_only)

    def _escaped(self, character: str) -> str:
        if character in _ESCAPES:
            return _ESCAPES[character]
        if self.can_show(character):
            return character
        code = ord(character)
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"

    def inline(self, data: object, quote: str = "", *, in_flow: bool = False) -> str:
        """Any value on one line."""
        if isinstance(data, dict):
            return "{" + ", ".join(self.pair(key, value) for key, value in data.items()) + "}"
        if isinstance(data, list):
            return "[" + ", ".join(self.inline(item, in_flow=True) for item in data) + "]"
        return self.scalar(data, quote, in_flow=in_flow)

    def pair(self, key: str, value: object) -> str:
        return f"{self.scalar(key, in_flow=True)}: {self.inline(value, in_flow=True)}"

    def one_line(self, data: object, column: int, prefer: str = "") -> str | None:
        """The value as it would follow a key or dash, or None if it is better as a block."""
        if not data or not isinstance(data, dict | list):
            return self.inline(data)
        if prefer == BLOCK or not (prefer == FLOW or is_leaf(data)):
            return None
        line = self.inline(data)
        return line if column + len(line) <= WIDTH else None

    def block(self, data: object, column: int) -> list[str]:
        """The lines of a mapping or list whose keys or dashes stand in `column`."""
        if isinstance(data, dict):
            return [line for key, value in data.items() for line in self.entry(key, value, column)]
        assert isinstance(data, list)
        return [line for item in data for line in self.item(item, column)]

    def below_key(self, data: object, column: int) -> list[str]:
        """The block that goes under a key in `column`."""
        step = self.indent if isinstance(data, dict) else self.list_indent
        return self.block(data, column + step)

    def entry(
        self, key: str, value: object, column: int, prefer: str = "", value_column: int = 0
    ) -> list[str]:
        head = f"{' ' * column}{self.scalar(key)}:"
        padded = f"{head} ".ljust(value_column)
        line = self.one_line(value, len(padded), preference(value, column, prefer))
        return [head, *self.below_key(value, column)] if line is None else [padded + line]

    def item(self, value: object, column: int, prefer: str = "") -> list[str]:
        line = self.one_line(value, column + 2, prefer)
        first, *rest = self.block(value, column + 2) if line is None else [line]
        return [f"{' ' * column}- {first.lstrip(' ')}", *rest]

    def document(self, data: object) -> list[str]:
        if not data or not isinstance(data, dict | list):
            return [self.inline(data)]
        if isinstance(data, list):
            return self.block(data, 0)
        lines: list[str] = []
        after_section = False
        for key, value in data.items():
            entry = self.entry(key, value, 0)
            if lines and (after_section or len(entry) > 1):
                lines.append("")
            lines += entry
            after_section = len(entry) > 1
        return lines


def preference(value: object, key_column: int, otherwise: str = "") -> str:
    """A top-level mapping is a section, which will grow, so it is a block however small."""
    return BLOCK if key_column == 0 and isinstance(value, dict) else otherwise


def is_leaf(data: object) -> bool:
    """A list of scalars, or a record of scalars and such lists."""
    if isinstance(data, dict):
        return not any(
            (isinstance(value, dict) and value) or not is_leaf(value) for value in data.values()
        )
    return not isinstance(data, list) or not any(isinstance(item, dict | list) for item in data)


def _is_plain(text: str, in_flow: bool) -> bool:
    return (
        (text[:1].isalnum() or text[:1] in ("_", "(", "/"))
        and not text.endswith((" ", ":"))
        and ": " not in text
        and " #" not in text
        and text.lower() not in _RESERVED
        and not (in_flow and any(mark in text for mark in ",[]{}:?"))
        and not (text[0] in "0123456789_" and re.fullmatch(_NUMERIC, text))
    )


def dump(data: object) -> str:
    """A whole YAML document."""
    return "\n".join(Style().document(data)) + "\n"


def inline(data: object) -> str:
    """One line of flow YAML."""
    return Style().inline(data)
