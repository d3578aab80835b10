"""Builds a `Document` from the events of ruamel.yaml's C parser."""

from collections.abc import Callable
from typing import Any

from _ruamel_yaml import CParser  # type: ignore[import-not-found]
from ruamel.yaml import events
from ruamel.yaml.error import MarkedYAMLError

from nap_cli.documents.read import limits
from nap_cli.documents.read.nodes import (
    ALIAS,
    BLOCK,
    FLOW,
    LIST,
    MAPPING,
    PLAIN,
    SCALAR,
    Document,
    Node,
    line_number,
    place,
)
from nap_cli.documents.read.scalars import resolve
from nap_cli.documents.read.yaml11_workarounds import Masked
from nap_cli.errors import FileError

_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = {"!", _CORE + "str", _CORE + "timestamp"}
_VALUE_TAGS = {_CORE + name for name in ("int", "float", "bool", "null", "merge")}
_TAGS = _TEXT_TAGS | _VALUE_TAGS | {_CORE + "map", _CORE + "seq"}


def document_from(text: str, source: str, masked: Masked) -> Document:
    reader = _Reader(text, source, masked)
    try:
        root = reader.read_stream()
    except MarkedYAMLError as error:
        from nap_cli.documents.read.errors import explain

        raise reader.error(*explain(text, error)) from None
    except UnicodeDecodeError:
        raise reader.error(text.find("%"), "this tag is not valid text") from None
    return Document(text, source, root, is_json=masked.is_json, has_aliases=reader.aliased > 0)


class _Reader:
    """Builds the nodes and their data in one pass, checking the limits as the events come."""

    def __init__(self, text: str, source: str, masked: Masked) -> None:
        self.text = text
        self.source = source
        self.restore = masked.restore
        self.next_event: Callable[[], Any] = CParser(masked.text.encode()).get_event
        # None while the anchored value is still being read.
        self.anchors: dict[str, Node | None] = {}
        self.anchored_words: dict[Node, str] = {}
        self.values = self.aliased = self.aliased_characters = 0

    def error(self, offset: int, cause: str) -> FileError:
        return FileError(f"{place(self.text, self.source, max(offset, 0))}: {cause}")

    def read_stream(self) -> Node | None:
        self.next_event()
        root = None
        while type(start := self.next_event()) is events.DocumentStartEvent:
            node = self.read(self.next_event(), 0)
            self.next_event()
            if node.start == node.end:  # A stray `---` with nothing after it.
                continue
            if root is not None:
                cause = "a second document starts here, but a file holds only one; remove the ---"
                raise self.error(start.start_mark.index, cause)
            root = node
        return root

    def read(self, event: Any, depth: int, is_key: bool = False) -> Node:
        start = event.start_mark.index
        self.values += 1
        if self.values > limits.MAX_VALUES:
            raise self.error(start, f"more than the limit of {limits.MAX_VALUES:,} keys and values")
        kind = type(event)
        if kind is events.AliasEvent:
            return self.read_alias(event, depth, is_key)
        if event.ctag is not None and str(event.ctag) not in _TAGS:
            cause = "nap does not read YAML tags; put text that starts with ! in quotes"
            raise self.error(start, cause)
        if kind is events.ScalarEvent:
            return self.read_scalar(event, start, is_key)
        if is_key:
            raise self.error(start, "a key must be a name, not a list or mapping; put it in quotes")
        return self.read_collection(event, start, depth + 1)

    def read_scalar(self, event: Any, start: int, is_key: bool) -> Node:
        style, end, word = event.style or PLAIN, event.end_mark.index, event.value
        if self.restore:
            word = self.restore(word, start, end)
        is_text = style if event.ctag is None else str(event.ctag) not in _VALUE_TAGS
        if style in ("|", ">"):
            end = start + len(self.text[start:end].rstrip(" \r\n"))
        node = Node(SCALAR, style, start, end, word if is_key or is_text else resolve(word))
        if event.anchor:
            self.anchors[event.anchor] = node
            self.anchored_words[node] = word
        return node

    def read_collection(self, event: Any, start: int, depth: int) -> Node:
        self.check_depth(depth, start)
        kind = MAPPING if type(event) is events.MappingStartEvent else LIST
        node = Node(kind, FLOW if event.flow_style else BLOCK, start, start, None)
        if event.anchor:
            self.anchors[event.anchor] = None
        closing = self.read_pairs(node, depth) if kind == MAPPING else self.read_items(node, depth)
        # A block's own end mark lies beyond the comments of whatever follows it.
        bracketed = closing.end_mark.index > closing.start_mark.index and event.flow_style
        node.end = closing.end_mark.index if bracketed else self.end_of_entries(node)
        if event.anchor and self.anchors[event.anchor] is None:
            self.anchors[event.anchor] = node
        return node

    def end_of_entries(self, node: Node) -> int:
        last = node.children[-1]
        if node.kind == LIST or last.start < last.end:
            return last.end
        # An empty value may be marked wherever the next thing starts.
        key = node.children[-2]
        return last.end if self.text[key.end : last.end].lstrip().startswith(":") else key.end

    def read_items(self, node: Node, depth: int) -> Any:
        node.children = items = []
        while type(event := self.next_event()) is not events.SequenceEndEvent:
            items.append(self.read(event, depth))
        node.value = [item.value for item in items]
        return event

    def read_pairs(self, node: Node, depth: int) -> Any:
        children: list[Node] = []
        data: dict[str, object] = {}
        node.children, node.value = children, data
        while type(event := self.next_event()) is not events.MappingEndEvent:
            key = self.read(event, depth, True)
            value = self.read(self.next_event(), depth)
            if value.value is None and node.style == FLOW and key.style == PLAIN:
                self.check_lone_key(key)
            if key.value in data:
                raise self.duplicate(key, children[::2])
            data[key.value] = value.value
            children += key, value
        if "<<" in data:
            node.value = self.merged(node)
        return event

    def check_lone_key(self, key: Node) -> None:
        """`{at:}` is an empty value, but `{at:ulm}` is a slip."""
        if ":" not in key.value or self.text[key.end : key.end + 80].lstrip().startswith(":"):
            return
        if ":" in key.value[:-1]:
            raise self.error(key.start, "a space is missing after the colon, as in {key: value}")
        key.value, key.end = key.value[:-1], key.end - 1

    def duplicate(self, key: Node, earlier: list[Node]) -> FileError:
        first = next(other for other in earlier if other.value == key.value)
        lines = [line_number(self.text, node.start) for node in (first, key)]
        cause = f"duplicate key {key.value[:80]!r}, on line {lines[0]} and again on line {lines[1]}"
        return self.error(key.start, f"{cause}; remove or rename one")

    def merged(self, node: Node) -> dict[str, object]:
        data: dict[str, object] = {}
        for key, value in node.pairs():
            if not key.is_merge_key:
                data[key.value] = value.value
                continue
            for source in value.value if isinstance(value.value, list) else [value.value]:
                if not isinstance(source, dict):
                    raise self.error(value.start, "<< needs a mapping to merge, as in <<: *name")
                for name, inherited in source.items():
                    data.setdefault(name, inherited)
        return data

    def read_alias(self, event: Any, depth: int, is_key: bool) -> Node:
        start, name = event.start_mark.index, event.anchor
        if name not in self.anchors:
            cause = f"no anchor &{name} comes before *{name}; put text that starts with * in quotes"
            raise self.error(start, cause)
        target = self.anchors[name]
        if target is None:
            raise self.error(start, f"*{name} is inside the value that it stands for")
        if is_key and target.kind != SCALAR:
            raise self.error(start, f"a key must be a name, but *{name} is a {target.kind}")
        value = self.anchored_words[target] if is_key else target.value
        node = Node(ALIAS, PLAIN, start, event.end_mark.index, self.copy(value, depth, start))
        node.target = target
        return node

    def copy(self, value: object, depth: int, start: int) -> object:
        """An alias gets data of its own, so that changing one place never changes two."""
        self.aliased += 1
        self.aliased_characters += len(value) if isinstance(value, str) else 0
        if (
            self.aliased > limits.MAX_ALIASED_VALUES
            or self.aliased_characters > limits.MAX_ALIASED_CHARACTERS
        ):
            raise self.error(
                start,
                f"the aliases stand for more than the limit of {limits.MAX_ALIASED_VALUES:,} "
                f"values or {limits.MAX_ALIASED_CHARACTERS:,} characters",
            )
        if isinstance(value, dict):
            self.check_depth(depth + 1, start)
            self.aliased_characters += sum(map(len, value))
            return {key: self.copy(item, depth + 1, start) for key, item in value.items()}
        if isinstance(value, list):
            self.check_depth(depth + 1, start)
            return [self.copy(item, depth + 1, start) for item in value]
        return value

    def check_depth(self, depth: int, start: int) -> None:
        if depth > limits.MAX_DEPTH:
            raise self.error(start, f"nested deeper than the limit of {limits.MAX_DEPTH} levels")
