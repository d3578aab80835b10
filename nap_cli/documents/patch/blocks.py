"""Splices in block style, where each entry has its own lines."""

from functools import cached_property
from itertools import pairwise

from nap_cli.documents.emit import Style, is_leaf, preference
from nap_cli.documents.patch.splices import Addition, Changes, Entry, Splicer
from nap_cli.documents.read.nodes import BLOCK, FLOW, LIST, MAPPING, SCALAR, Node


class BlockEditor:
    def __init__(self, splicer: Splicer, root: Node, ascii_only: bool) -> None:
        self.page = splicer
        self.root = root
        self.ascii_only = ascii_only

    @cached_property
    def style(self) -> Style:
        """The indentation of the file's first nested mapping and first nested list."""
        page = self.page
        steps: dict[str, int] = {}
        for node in self.root.walk():
            if node.kind == MAPPING and node.style == BLOCK:
                for key, value in node.pairs():
                    if value.style == BLOCK and value.kind not in steps:
                        step = page.column(page.body(value)) - page.column(key.start)
                        steps[value.kind] = max(step, 0)
            if len(steps) == 2:
                break
        indent = steps.get(MAPPING) or steps.get(LIST) or 2
        return Style(indent, steps.get(LIST, indent), self.ascii_only)

    def replace(self, entry: Entry, new: object) -> None:
        """Write a new value after a key or dash, in place of the whole of the old one."""
        page, old = self.page, entry.value
        column = page.column(entry.start)
        if isinstance(new, dict | list):
            prefer = preference(new, column) if entry.key else ""
            line = self.style.one_line(new, page.column(entry.lead) + 1, prefer)
        else:
            line = self.style.scalar(new, old.style)
        if line is not None:
            self._write_value(entry, line, [])
        elif entry.key:
            self._write_value(entry, "", self.style.below_key(new, column))
        else:
            first, *rest = self.style.block(new, column + 2)
            self._write_value(entry, first.lstrip(" "), rest)

    def _write_value(self, entry: Entry, line: str, below: list[str]) -> None:
        page, old = self.page, entry.value
        spaced = f" {line}" if line else ""
        if old.start == old.end:
            page.insert(entry.lead, spaced)
        elif page.spans_lines(entry.lead, page.body(old)):
            self._replace_lines_below(entry, line, is_one_line=not below)
        else:
            end = old.end
            if old.is_text_block:
                end = self._header_end(old)
                page.delete(page.next_line(end), page.next_line(old.end))
            page.replace(old.start if line else entry.lead, end, line)
        page.insert_lines(page.next_line(entry.end), below)

    def _replace_lines_below(self, entry: Entry, line: str, is_one_line: bool) -> None:
        """Replace a value that starts on a later line than its key or dash."""
        page, old = self.page, entry.value
        body = page.body(old)
        if not page.begins_line(old.start):
            page.delete(entry.lead, page.after_properties(old))
        elif page.spans_lines(old.start, body):
            page.delete(page.line_start(old.start), page.next_line(old.start))
        is_inline = old.style != BLOCK and not old.is_text_block
        first = page.skip_spaces(page.line_start(body))
        if is_inline and is_one_line:
            page.replace(first, old.end, line)
            return
        page.insert(entry.lead, f" {line}" if line else "")
        if is_inline and "#" in page.rest_of_line(old.end):
            page.delete(first, page.skip_spaces(old.end))
        elif old.style == BLOCK and page.can_splice_entries(old):
            for inner in page.entries(old):
                page.delete(page.line_start(inner.start), page.next_line(inner.end))
        else:
            page.delete(page.line_start(body), page.next_line(old.end))

    def _header_end(self, node: Node) -> int:
        body = self.page.body(node)
        return body + len(self.page.rest_of_line(body).split("#")[0].rstrip())

    def rewrite_text_block(self, entry: Entry, new: object) -> bool:
        """Keep a `|` or `>` block as one, if the new text can be written so."""
        old, column = entry.value, self.page.column(entry.start)
        if not isinstance(new, str) or not new[:1].strip():
            return False
        lines = new.removesuffix("\n").split("\n")
        if not lines[-1].strip() or not all(map(self.style.can_show, lines)):
            return False
        page, body = self.page, self.page.body(old)
        first = page.next_line(body)
        margin = page.indentation(first) if first < old.end else ""
        margin = " " * (len(margin) if len(margin) > column else column + self.style.indent)
        header = (old.style if len(lines) == 1 else "|") + ("" if new.endswith("\n") else "-")
        page.replace(body, self._header_end(old), header)
        written = "".join(f"{margin}{line}\n" if line else "\n" for line in lines)
        page.replace(first, page.next_line(old.end), written)
        return True

    def strip_text_block(self, node: Node) -> None:
        """Mark a block as having no last line end, which so far the file's end has said."""
        body, end = self.page.body(node), self._header_end(node)
        header = self.page.text[body:end]
        if "-" not in header:
            self.page.replace(body, end, header.replace("+", "") + "-")

    def edit(self, node: Node, entries: list[Entry], changes: Changes) -> None:
        """Remove and add entries. At least one is kept, unless the first begins its line."""
        page, kept = self.page, set(changes.kept)
        column = page.column(entries[0].start)
        for index, additions in changes.added.items():
            lines = self._lines(node, entries, additions, in_front=index < 0)
            if index >= 0:
                page.insert_lines(self._after(entries[index], column), lines)
            elif page.begins_line(entries[0].start) and node is not self.root:
                page.insert_lines(self._before_comments(entries[0]), lines)
            else:
                page.insert(entries[0].start, "\n".join([*lines, " " * column])[column:])
        for index, entry in enumerate(entries):
            if index in kept:
                continue
            if page.begins_line(entry.start):
                self._remove_lines(entry, is_first=index == 0 and len(entries) > 1)
            else:
                self._remove_after_dash(entries[: changes.kept[0] + 1])

    def _after(self, entry: Entry, column: int) -> int:
        """The line after an entry and any comments indented under it."""
        page = self.page
        line = page.next_line(entry.end)
        while page.text.startswith("#", start := page.skip_spaces(line)) and start - line > column:
            line = page.next_line(line)
        return line

    def _before_comments(self, entry: Entry) -> int:
        page = self.page
        line = page.line_start(entry.start)
        while line and page.rest_of_line(page.previous_line(line)).lstrip().startswith("#"):
            line = page.previous_line(line)
        return line

    def _remove_lines(self, entry: Entry, is_first: bool) -> None:
        page = self.page
        start, end = page.line_start(entry.start), page.next_line(entry.end)
        # An entry set off by blank lines takes one of them with it.
        if page.is_blank(end):
            if page.is_blank(page.previous_line(start)):
                start = page.previous_line(start)
            elif is_first:
                end = page.next_line(end)
        page.delete(start, end)

    def _remove_after_dash(self, entries: list[Entry]) -> None:
        """Move the last of these entries up to the dash, unless comments lie in between."""
        page = self.page
        gaps = (page.text[page.line_end(a.end) : b.start] for a, b in pairwise(entries))
        if any("#" in gap for gap in gaps):
            page.delete(page.skip_spaces_back(entries[0].start), page.line_end(entries[0].end))
        else:
            page.delete(entries[0].start, entries[-1].start)

    def _lines(
        self, node: Node, entries: list[Entry], additions: list[Addition], in_front: bool
    ) -> list[str]:
        """New entries, laid out and set apart as their siblings are."""
        column, tab_stop = self.page.column(entries[0].start), self._tab_stop(entries)
        gaps = [self._follows_blank_line(entry) for entry in entries[1:]]
        has_sections = node is self.root and node.kind == MAPPING
        is_spaced = any(gaps) and (has_sections or all(gaps))
        written: list[str] = []
        after_section = entries[-1].value.style == BLOCK
        for key, value in additions:
            prefer = _style_of_siblings(entries, value)
            if key is None:
                lines = self.style.item(value, column, prefer)
            else:
                lines = self.style.entry(key, value, column, prefer, tab_stop)
            gap = [""] if is_spaced and (not has_sections or after_section or lines[1:]) else []
            written += lines + gap if in_front else gap + lines
            after_section = len(lines) > 1
        return written

    def _follows_blank_line(self, entry: Entry) -> bool:
        return self.page.is_blank(self.page.previous_line(self._before_comments(entry)))

    def _tab_stop(self, entries: list[Entry]) -> int:
        """The column in which the last few values are lined up, or 0."""
        page = self.page
        columns = [page.column(entry.value.start) for entry in entries]
        is_padded = any(
            column == columns[-1]
            and entry.value.start > entry.lead + 1
            and not page.begins_line(entry.value.start)
            for entry, column in zip(entries, columns, strict=True)
        )
        return columns[-1] if is_padded and len(set(columns[-3:])) == 1 else 0


def _style_of_siblings(entries: list[Entry], new: object) -> str:
    """The style of the last sibling that is evidence of how the author would write this."""
    kind = MAPPING if isinstance(new, dict) else LIST if isinstance(new, list) else SCALAR
    for entry in reversed(entries):
        sibling = entry.value
        if sibling.kind == kind and sibling.children:
            if sibling.style == FLOW and (is_leaf(new) or not is_leaf(sibling.value)):
                return FLOW
            if sibling.style == BLOCK and is_leaf(sibling.value):
                return BLOCK
    return ""
