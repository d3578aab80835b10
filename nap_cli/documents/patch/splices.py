"""A text, the splices planned for it, and questions about its lines."""

import re
from operator import itemgetter
from typing import NamedTuple

from nap_cli.documents.read.nodes import BLOCK, FLOW, MAPPING, Node, line_start

_GAP = re.compile(r"(?:[ \t\r\n]+|#[^\r\n]*)*+")
_REST_OF_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|)")
_PROPERTY = re.compile(r"&[\w-]+|!<[^>]*>|![^\s,\[\]{}]*")


class Entry(NamedTuple):
    """A key and its value, or a list item with its dash."""

    start: int
    lead: int  # Just after the colon or dash, if there is one.
    end: int
    key: Node | None
    value: Node


class Addition(NamedTuple):
    """An entry to be written. A list item has no key."""

    key: str | None
    value: object


class Changes(NamedTuple):
    """What becomes of a collection's entries, by their indexes."""

    kept: list[int]
    added: dict[int, list[Addition]]  # After the entry with this index; -1 is the front.


class Splicer:
    """Offsets always refer to the original text, which is given a last line end if it has none."""

    def __init__(self, text: str) -> None:
        first_line = _REST_OF_LINE.match(text)
        self.newline = (first_line and first_line[2]) or "\n"
        self.lacks_last_newline = bool(text) and not text.endswith(("\r", "\n"))
        self.text = text + self.newline if self.lacks_last_newline else text
        self.splices: list[tuple[int, int, str]] = []

    def replace(self, start: int, end: int, new: str) -> None:
        self.splices.append((start, end, new.replace("\n", self.newline)))

    def insert(self, offset: int, new: str) -> None:
        self.replace(offset, offset, new)

    def insert_lines(self, offset: int, lines: list[str]) -> None:
        self.insert(offset, "".join(f"{line}\n" for line in lines))

    def delete(self, start: int, end: int) -> None:
        self.replace(start, end, "")

    def result(self) -> str:
        """Insertions at one offset apply in the order they were made. Deletions may overlap."""
        pieces: list[str] = []
        done = 0
        for start, end, new in sorted(self.splices, key=itemgetter(0, 1)):
            pieces += self.text[done:start], new
            done = max(done, end)
        return "".join(pieces) + self.text[done:]

    def line_start(self, offset: int) -> int:
        return line_start(self.text, offset)

    def column(self, offset: int) -> int:
        return offset - self.line_start(offset)

    def _line(self, offset: int) -> re.Match[str]:
        line = _REST_OF_LINE.match(self.text, min(offset, len(self.text)))
        assert line
        return line

    def rest_of_line(self, offset: int) -> str:
        return self._line(offset)[1]

    def line_end(self, offset: int) -> int:
        return self._line(offset).end(1)

    def next_line(self, offset: int) -> int:
        return self._line(offset).end()

    def previous_line(self, offset: int) -> int:
        """The start of the line above; of the same line if that is the first."""
        start = self.line_start(offset)
        ending = 2 if self.text.endswith("\r\n", 0, start) else 1
        return self.line_start(max(start - ending, 0))

    def indentation(self, offset: int) -> str:
        start = self.line_start(offset)
        return self.text[start : self.skip_spaces(start)]

    def is_blank(self, line: int) -> bool:
        return not self.rest_of_line(line).strip(" \t")

    def begins_line(self, offset: int) -> bool:
        offset = self.skip_spaces_back(offset)
        return offset == 0 or self.text[offset - 1] in "\r\n"

    def ends_line(self, offset: int) -> bool:
        """Whether nothing but a comment follows."""
        return self.text[self.skip_spaces(offset)] in "#\r\n"

    def spans_lines(self, start: int, end: int) -> bool:
        between = self.text[start:end]
        return "\n" in between or "\r" in between

    def skip_spaces(self, offset: int) -> int:
        while self.text.startswith((" ", "\t"), offset):
            offset += 1
        return offset

    def skip_spaces_back(self, offset: int) -> int:
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return offset

    def skip_gap(self, offset: int) -> int:
        """The next character that is neither white space nor in a comment."""
        gap = _GAP.match(self.text, offset)
        return gap.end() if gap else offset

    def after_properties(self, node: Node) -> int:
        """The end of a node's anchor and tag, or its start if it has neither."""
        limit = node.children[0].start if node.children else node.end
        end = at = node.start
        while found := _PROPERTY.match(self.text, at, limit):
            end = found.end()
            at = self.skip_gap(end)
        return end

    def body(self, node: Node) -> int:
        """Where a value proper starts, after any anchor and tag."""
        return min(self.skip_gap(self.after_properties(node)), node.end)

    def entries(self, node: Node) -> list[Entry]:
        if node.kind == MAPPING:
            return [self._pair(key, value) for key, value in node.pairs()]
        if node.style == FLOW:
            return [Entry(item.start, item.start, item.end, None, item) for item in node.children]
        entries, end = [], self.after_properties(node)
        for item in node.children:
            dash = self.skip_gap(end)
            end = max(item.end, dash + 1)
            entries.append(Entry(dash, dash + 1, end, None, item))
        return entries

    def _pair(self, key: Node, value: Node) -> Entry:
        colon = self.skip_gap(key.end)
        lead = colon + 1 if self.text.startswith(":", colon) else key.end
        return Entry(key.start, lead, value.end if value.end > value.start else lead, key, value)

    def can_splice_entries(self, node: Node) -> bool:
        """Whether entries can be spliced one by one: not so with `? key` or `[key: value]`."""
        if node.kind != MAPPING:
            return True
        body = self.body(node)
        if node.style == BLOCK:
            keys = node.children[::2]
            return body == keys[0].start and all(self.begins_line(key.start) for key in keys[1:])
        return self.text[body] == "{" and not any(
            self.text[self.skip_spaces_back(key.start) - 1] == "?" for key in node.children[::2]
        )
