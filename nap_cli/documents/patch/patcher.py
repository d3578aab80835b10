"""Make a document hold new data by the smallest splices, leaving every other character alone."""

from typing import Any

from nap_cli.documents.emit import WIDTH, Style, is_leaf
from nap_cli.documents.patch.blocks import BlockEditor
from nap_cli.documents.patch.compare import align, same
from nap_cli.documents.patch.flows import FlowEditor, JsonEditor
from nap_cli.documents.patch.splices import Addition, Changes, Entry, Splicer
from nap_cli.documents.read.nodes import ALIAS, BLOCK, FLOW, LIST, MAPPING, SCALAR, Document, Node
from nap_cli.documents.read.parser import parse
from nap_cli.errors import FileError


def patch(document: Document, data: object, ascii_only: bool = False) -> Document:
    """The document with `data` in it, read back and checked. `ascii_only` escapes new text."""
    if same(document.data, data):
        return document
    problem = "it would not read back the same"
    to_quote: set[Node] = set()
    # A `|` block can take in or lose what comes to lie next to it; a second try quotes it.
    for _ in range(2):
        for text in _drafts(document, data, ascii_only, to_quote):
            try:
                patched = parse(text, document.source)
            except FileError as error:
                problem = str(error).removeprefix(document.source).partition(": ")[2]
                continue
            if same(patched.data, data) and (patched.is_json or not document.is_json):
                return patched
            intact = [node.value for node in _text_blocks(patched)]
            blocks = _text_blocks(document)
            values = [node.value for node in blocks]
            to_quote |= {n for n in blocks if intact.count(n.value) < values.count(n.value)}
        to_quote = to_quote or set(_text_blocks(document))
    raise FileError(f"{document.source}: the change cannot be written, so it was not: {problem}")


def _text_blocks(document: Document) -> list[Node]:
    return [node for node in document.root.walk() if node.is_text_block] if document.root else []


def _drafts(document: Document, data: object, ascii_only: bool, to_quote: set[Node]) -> list[str]:
    """The new text; then the same with a last line end, which a `|` block may need."""
    page = Splicer(document.text)
    if document.root is None:
        page.insert_lines(len(page.text), Style(ascii_only=ascii_only).document(data))
    else:
        _Patcher(document, document.root, page, ascii_only, to_quote).patch(data)
    text = page.result()
    return [text.removesuffix("\n").removesuffix("\r"), text] if page.lacks_last_newline else [text]


class _Patcher:
    """Walks the nodes in the order of the text, so that it meets an anchor before its aliases."""

    def __init__(
        self, document: Document, root: Node, page: Splicer, ascii_only: bool, to_quote: set[Node]
    ) -> None:
        self.root = root
        self.page = page
        self.style = Style(ascii_only=ascii_only)
        self.blocks = BlockEditor(page, root, ascii_only)
        self.flows = (JsonEditor if document.is_json else FlowEditor)(page, root, ascii_only)
        self.is_json = document.is_json
        self.to_quote = to_quote
        self.visits_everything = document.has_aliases or bool(to_quote)
        # What each node whose anchor survives will hold.
        self.anchors: dict[Node, object] = {}

    def patch(self, data: object) -> None:
        page, root = self.page, self.root
        if self.edit_in_place(root, data, in_flow=False):
            self.guard_last_text_block()
        elif self.is_json or root.style == FLOW:
            page.replace(root.start, root.end, self.flows.value_text(data, root))
        else:
            start = page.line_start(root.start) if page.begins_line(root.start) else root.start
            lines = self.style.document(data)
            page.replace(
                start, root.end, "\n".join(lines if page.column(start) == 0 else ["", *lines])
            )

    def guard_last_text_block(self) -> None:
        """A `|` block that ends the file without a line end must not gain one."""
        page, last = self.page, self.root
        while last.children:
            last = last.children[-1]
        if not last.is_text_block or last.value.endswith("\n"):
            return
        touched = any(start < last.end and end > last.start for start, end, _ in page.splices)
        followed = any(start >= last.end and new for start, _, new in page.splices)
        if followed and not touched:
            self.blocks.strip_text_block(last)

    def update(self, entry: Entry, new: object, in_flow: bool) -> None:
        if not in_flow and self.outgrows_its_line(entry.value, new):
            self.blocks.replace(entry, new)
            return
        if self.edit_in_place(entry.value, new, in_flow):
            return
        stays_a_block = entry.value.is_text_block and entry.value not in self.to_quote
        if stays_a_block and self.blocks.rewrite_text_block(entry, new):
            self.anchors[entry.value] = new
        else:
            (self.flows if in_flow else self.blocks).replace(entry, new)

    def outgrows_its_line(self, node: Node, new: object) -> bool:
        """A one-line record that gains records of its own becomes a block once it is too wide."""
        if node.kind != MAPPING or node.style != FLOW or not isinstance(new, dict):
            return False
        if self.is_json or self.visits_everything or self.page.spans_lines(node.start, node.end):
            return False
        gained = {key: value for key, value in new.items() if key not in node.value}
        return (
            not is_leaf(gained)
            and self.page.column(node.start) + len(self.style.inline(new)) > WIDTH
        )

    def edit_in_place(self, node: Node, new: Any, in_flow: bool) -> bool:
        """Make the node hold `new`, or do nothing and say that it must be written afresh."""
        if node.kind == ALIAS:
            return self.resolves_to(node, new)
        if node.kind == SCALAR:
            done = self.edit_scalar(node, new, in_flow)
        elif same(node.value, new) and not (
            self.visits_everything and self.may_change_meaning(node)
        ):
            self.leave_alone(node)
            done = True
        else:
            done = self.can_edit(node, new)
            if done:
                self.edit_collection(node, new)
        if done:
            self.anchors[node] = new
        return done

    def leave_alone(self, node: Node) -> None:
        if self.visits_everything:
            self.anchors.update((inner, inner.value) for inner in node.walk())

    def may_change_meaning(self, node: Node) -> bool:
        """Whether text that is left as it is could come to mean something else."""
        inside = set(node.walk())
        return not inside.isdisjoint(self.to_quote) or any(
            inner.kind == ALIAS
            and inner.target not in inside
            and not self.resolves_to(inner, inner.value)
            for inner in inside
        )

    def resolves_to(self, alias: Node, value: object) -> bool:
        return alias.target in self.anchors and same(self.anchors[alias.target], value)

    def edit_scalar(self, node: Node, new: object, in_flow: bool) -> bool:
        if node.is_text_block:
            return same(node.value, new) and node not in self.to_quote
        if same(node.value, new):
            return True
        body = self.page.body(node)
        is_tagged = "!" in self.page.text[node.start : body]
        if isinstance(new, dict | list) or is_tagged or body == node.end:
            return False
        if in_flow or self.is_json:
            self.page.replace(body, node.end, self.flows.value_text(new, node))
        else:
            self.page.replace(body, node.end, self.style.scalar(new, node.style))
        return True

    def can_edit(self, node: Node, new: Any) -> bool:
        page = self.page
        is_same_kind = isinstance(new, dict if node.kind == MAPPING else list)
        if not is_same_kind or not page.can_splice_entries(node):
            return False
        keeps_an_entry = bool(node.children and new) and (
            node.kind == LIST
            or any(
                self.merged_values(value, new) is not None if key.is_merge_key else key.value in new
                for key, value in node.pairs()
            )
        )
        if keeps_an_entry:
            return True
        if node.style == BLOCK:
            return bool(new) and page.begins_line(page.body(node))
        has_comments = not self.is_json and "#" in page.text[node.start : node.end]
        return has_comments or (bool(node.children and new) and not self.is_json)

    def edit_collection(self, node: Node, new: Any) -> None:
        entries = self.page.entries(node)
        in_flow = node.style == FLOW
        changes = (self.plan_mapping if node.kind == MAPPING else self.plan_list)(
            entries, new, in_flow
        )
        if changes.added or len(changes.kept) < len(entries):
            (self.flows if in_flow else self.blocks).edit(node, entries, changes)

    def plan_list(self, entries: list[Entry], new: list[object], in_flow: bool) -> Changes:
        becomes = align([entry.value.value for entry in entries], new)
        was = {after: before for before, after in becomes.items()}
        changes = Changes([], {})
        for index, item in enumerate(new):
            if index in was:
                changes.kept.append(was[index])
                self.update(entries[was[index]], item, in_flow)
            else:
                after = changes.kept[-1] if changes.kept else -1
                changes.added.setdefault(after, []).append(Addition(None, item))
        return changes

    def plan_mapping(self, entries: list[Entry], new: dict[str, object], in_flow: bool) -> Changes:
        kept = []
        written: set[str] = set()
        inherited: dict[str, object] = {}
        for index, entry in enumerate(entries):
            assert entry.key
            if entry.key.is_merge_key:
                merged = self.merged_values(entry.value, new)
                if merged is not None:
                    inherited = merged
                    self.leave_alone(entry.value)
                    kept.append(index)
            elif entry.key.value in new:
                self.keep_key(entry.key)
                self.update(entry, new[entry.key.value], in_flow)
                written.add(entry.key.value)
                kept.append(index)
        additions = [
            Addition(key, value)
            for key, value in new.items()
            if key not in written and not (key in inherited and same(inherited[key], value))
        ]
        return Changes(kept, {len(entries) - 1: additions} if additions else {})

    def keep_key(self, key: Node) -> None:
        self.anchors[key] = key.value
        if key.kind == ALIAS and not self.resolves_to(key, key.value):
            self.page.replace(key.start, key.end, self.style.scalar(key.value, in_flow=True))

    def merged_values(self, node: Node, new: dict[str, object]) -> dict[str, object] | None:
        """What `<<` will bring in, or None if it must go because it would bring in too much."""
        sources = node.children if node.kind == LIST else [node]
        inherited: dict[str, object] = {}
        for source in reversed(sources):
            held = self.anchors.get(source.target) if source.kind == ALIAS else source.value
            is_unsafe = source.kind != ALIAS and self.may_change_meaning(source)
            if is_unsafe or not isinstance(held, dict):
                return None
            inherited |= held
        return inherited if inherited.keys() <= new.keys() else None
