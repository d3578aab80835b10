"""A parsed file: its plain data, and where in the text each value was written."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from nap_cli.errors import FileError

SCALAR, MAPPING, LIST, ALIAS = "scalar", "mapping", "list", "alias"
# A node's style is one of these, or the character that opens a scalar: ' " | >
PLAIN, FLOW, BLOCK = "", "flow", "block"

MERGE_CONFLICT = (
    "this is a merge conflict that git has marked. "
    "Keep one side's lines, and delete those with <<<<<<<, ======= and >>>>>>>."
)


class Node:
    """A value, and the characters `text[start:end]` that spell it, anchor and tag included."""

    __slots__ = ("children", "end", "kind", "start", "style", "target", "value")

    target: "Node"  # Aliases only: the anchored node.

    def __init__(self, kind: str, style: str, start: int, end: int, value: Any) -> None:
        self.kind = kind
        self.style = style
        self.start = start
        self.end = end
        self.value = value
        # A list's items; a mapping's keys and values by turns.
        self.children: Sequence[Node] = ()

    @property
    def resolved(self) -> "Node":
        return self.target if self.kind == ALIAS else self

    @property
    def is_merge_key(self) -> bool:
        return self.value == "<<" and self.kind == SCALAR and self.style == PLAIN

    @property
    def is_text_block(self) -> bool:
        return self.style in ("|", ">")

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        return zip(self.children[::2], self.children[1::2], strict=True)

    def merge_sources(self) -> Sequence["Node"]:
        """The mappings that this node brings in as the value of `<<`, strongest first."""
        return self.resolved.children if self.resolved.kind == LIST else [self]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, step: str | int) -> tuple["Node", "Node"] | None:
        """The key and value one step down. A list item is its own key."""
        node = self.resolved
        if node.kind == LIST and isinstance(step, int) and 0 <= step < len(node.children):
            return node.children[step], node.children[step]
        name = str(step)
        if node.kind != MAPPING or name not in node.value:
            return None
        sources: Sequence[Node] = ()
        for key, value in node.pairs():
            if key.is_merge_key:
                sources = value.merge_sources()
            elif key.value == name:
                return key, value
        return next(source for source in sources if name in source.value).find(name)


class Document:
    """The text of a YAML or JSON file, and the data that it holds. Treat both as read-only."""

    __slots__ = ("data", "has_aliases", "is_json", "root", "source", "text")

    def __init__(
        self, text: str, source: str, root: Node | None, *, is_json: bool, has_aliases: bool
    ) -> None:
        self.text = text
        self.source = source
        self.root = root
        self.data: Any = root.value if root else None
        self.is_json = is_json
        self.has_aliases = has_aliases

    def place(self, path: Sequence[str | int], key: bool = False) -> str:
        """`source:line:column` of a value, or its key, or else of the nearest thing around it."""
        if self.root is None:
            return place(self.text, self.source, 0)
        name = node = self.root
        for step in path:
            found = node.find(step)
            if found is None:
                # What lacks something is best known by its name.
                return place(self.text, self.source, name.start)
            name, node = found
        return place(self.text, self.source, (name if key else node).start)


def line_start(text: str, offset: int) -> int:
    after_line_feed = text.rfind("\n", 0, offset) + 1
    return max(after_line_feed, text.rfind("\r", after_line_feed, offset) + 1)


def line_number(text: str, offset: int) -> int:
    before = text[:offset]
    return before.count("\n") + before.count("\r") - before.count("\r\n") + 1


def place(text: str, source: str, offset: int) -> str:
    """`source:line:column`, both counted from 1."""
    return f"{source}:{line_number(text, offset)}:{offset - line_start(text, offset) + 1}"


def refuse_conflict_marks(text: str, source: str) -> None:
    """Raises if a merge in git has left both sides' lines in the text."""
    if "<<<<<<<" in text and (mark := re.search(r"(?<![^\r\n])<{7}( |\s|\Z)", text)):
        raise FileError(f"{place(text, source, mark.start())}: {MERGE_CONFLICT}")
