"""Splices between brackets, in flow YAML and in JSON."""

from functools import cached_property

from nap_cli.documents.emit import Style
from nap_cli.documents.patch.splices import Addition, Changes, Entry, Splicer
from nap_cli.documents.read.nodes import MAPPING, Node


class FlowEditor:
    def __init__(self, splicer: Splicer, root: Node, ascii_only: bool) -> None:
        self.page = splicer
        self.root = root
        self.style = Style(ascii_only=ascii_only)

    @cached_property
    def comma(self) -> str:
        return ", "

    def value_text(self, new: object, old: Node) -> str:
        return self.style.inline(new, old.style, in_flow=True)

    def entry_text(self, new: Addition, sibling: Entry | None) -> str:
        if new.key is None:
            return self.style.inline(new.value, in_flow=True)
        return self.style.pair(new.key, new.value)

    def replace(self, entry: Entry, new: object) -> None:
        page, old = self.page, entry.value
        text = self.value_text(new, old)
        if old.start < old.end:
            page.replace(old.start, old.end, text)
        else:
            has_colon = entry.key is not None and entry.lead > entry.key.end
            page.insert(entry.lead, f" {text}" if has_colon else f": {text}")

    def edit(self, node: Node, entries: list[Entry], changes: Changes) -> None:
        """Remove and add entries, leaving a comma between each two and a last one as it was."""
        page, kept = self.page, set(changes.kept)
        commas = [self._comma_after(entry) for entry in entries]
        added: dict[int, list[Addition]] = {}
        survivor = -1
        for index in range(-1, len(entries)):
            if index in kept:
                survivor = index
            elif index >= 0:
                self._remove(entries[index], commas[index])
            added.setdefault(survivor, []).extend(changes.added.get(index, ()))
        if front := added.pop(-1):
            self._add_in_front(node, entries[changes.kept[0]] if kept else None, front)
        for index, additions in added.items():
            wants_comma = index != survivor or commas[-1] is not None
            self._add_after(entries[index], commas[index], additions, wants_comma)
        if kept and survivor < len(entries) - 1 and not page.begins_line(entries[-1].start):
            page.delete(page.skip_spaces_back(entries[survivor + 1].start), entries[-1].start)

    def _comma_after(self, entry: Entry) -> int | None:
        at = self.page.skip_gap(entry.end)
        return at if self.page.text[at] == "," else None

    def _tail(self, entry: Entry, comma: int | None) -> int:
        """The end of an entry, with its comma if that is on the same line."""
        return comma + 1 if comma == self.page.skip_spaces(entry.end) else entry.end

    def _remove(self, entry: Entry, comma: int | None) -> None:
        page, tail = self.page, self._tail(entry, comma)
        if comma is not None:
            page.delete(comma, comma + 1)
        if not page.ends_line(tail):
            page.delete(entry.start, tail if comma is None else page.skip_spaces(tail))
        elif page.begins_line(entry.start):
            page.delete(page.line_start(entry.start), page.next_line(tail))
        else:
            page.delete(page.skip_spaces_back(entry.start), tail)

    def _add_in_front(self, node: Node, first: Entry | None, additions: list[Addition]) -> None:
        page = self.page
        texts = [self.entry_text(new, first) for new in additions]
        if first is None:
            page.insert(page.body(node) + 1, self.comma.join(texts))
            return
        own_line = page.begins_line(first.start)
        comma = f",\n{page.indentation(first.start)}" if own_line else self.comma
        page.insert(first.start, "".join(text + comma for text in texts))

    def _add_after(
        self, entry: Entry, comma: int | None, additions: list[Addition], wants_comma: bool
    ) -> None:
        page, tail = self.page, self._tail(entry, comma)
        texts = [self.entry_text(new, entry) for new in additions]
        own_line = page.begins_line(entry.start)
        margin = page.indentation(entry.start) if own_line else ""
        # `key:,` would not parse.
        space = " " if entry.key and entry.key.end < entry.lead == entry.end else ""
        if texts and own_line and page.ends_line(tail) and (comma is None or comma < tail):
            if comma is None:
                page.insert(entry.end, f"{space},")
            lines = margin + f",\n{margin}".join(texts) + ("," if wants_comma else "")
            page.insert_lines(page.next_line(tail), [lines])
            return
        if texts:
            page.insert(entry.end, space + "".join(self.comma + text for text in texts))
        if comma is not None and not wants_comma:
            page.delete(comma, comma + 1)


class JsonEditor(FlowEditor):
    """Writes new text as JSON, with the file's own indentation and spacing."""

    @cached_property
    def colon(self) -> str:
        for node in self.root.walk():
            if node.kind == MAPPING and node.children:
                key, value = node.children[:2]
                between = self.page.text[key.end : value.start]
                return ": " if self.page.spans_lines(key.end, value.start) else between
        return ": "

    @cached_property
    def comma(self) -> str:
        return "," if self.colon == ":" else ", "

    @cached_property
    def indent(self) -> str | None:
        if not self.root.children:
            return "  "
        first = self.root.children[0].start
        if not self.page.begins_line(first):
            return None
        return self.page.indentation(first).removeprefix(self.page.indentation(self.root.start))

    def value_text(self, new: object, old: Node) -> str:
        page = self.page
        spread = page.spans_lines(old.start, old.end) or old is self.root
        if not spread and not old.children:
            spread = page.ends_line(old.end + page.text.startswith(",", old.end))
        return self._dumps(new, old.start, spread)

    def entry_text(self, new: Addition, sibling: Entry | None) -> str:
        page = self.page
        at = sibling.start if sibling else 0
        is_one_line_record = (
            sibling is not None
            and isinstance(sibling.value.value, dict)
            and bool(sibling.value.children)
            and not page.spans_lines(sibling.start, sibling.end)
        )
        spread = sibling is not None and page.begins_line(at) and not is_one_line_record
        value = self._dumps(new.value, at, spread)
        return value if new.key is None else self._dumps(new.key, at, False) + self.colon + value

    def _dumps(self, data: object, at: int, spread: bool) -> str:
        import json

        indent = self.indent if spread else None
        text = json.dumps(
            data,
            indent=indent,
            separators=(self.comma if indent is None else ",", self.colon),
            ensure_ascii=self.style.ascii_only,
        )
        return text.replace("\n", "\n" + self.page.indentation(at)) if "\n" in text else text
