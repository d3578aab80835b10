"""The terminal. Everything printed passes through here as text, never as markup."""

import re
from collections.abc import Sequence
from typing import IO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from nap_cli.records.dump import Json
from nap_cli.render.words import encoding_of, fitted, shown

# The eight plain colours and bold follow the terminal's own theme, light or dark.
GOOD, BAD, WARNING, ACCENT, STRONG = "green", "red", "magenta", "cyan", "bold"

KEY_WIDTH = 8


def usable_width(reported: int) -> int:
    """A width of 0 means that it is unknown. A terminal of under 20 columns wraps for itself."""
    return max(reported or 80, 20)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1


class Page:
    def __init__(self, file: IO[str], width: int | None = None) -> None:
        self.console = _Console(file=file, width=width, markup=False, emoji=False, highlight=False)
        self.console.width = usable_width(self.console.width)
        self.encoding = encoding_of(file)

    @property
    def is_ascii(self) -> bool:
        return not self.encoding.lower().startswith("utf")

    @property
    def width(self) -> int:
        return self.console.width

    def fit(self, text: str) -> str:
        return fitted(text, self.encoding)

    def line(self, text: str = "", style: str = "", indent: int = 0, hang: int = 0) -> None:
        self._wrapped(Text(" " * indent), text, style, indent + hang)

    def verbatim(self, text: str, style: str = "") -> None:
        """One line that is never wrapped, such as a command to copy."""
        self.console.print(Text(self.fit(text), style), soft_wrap=True)

    def entry(
        self,
        key: str,
        text: str,
        key_style: str = "",
        style: str = "",
        indent: int = 2,
        key_width: int = KEY_WIDTH,
    ) -> None:
        """A line of a chart: a short key, then text that wraps under itself."""
        key = self.fit(key)
        if indent + cell_len(key) > self.width // 2:
            self.line(key, key_style, indent, hang=2)
            key = ""
            if not text:
                return
        gap = " " * max(key_width - cell_len(key), 2 if len(key) >= key_width else 1)
        start = Text.assemble(" " * indent, (key, key_style), gap)
        self._wrapped(start, text, style, start.cell_len)

    def _wrapped(self, start: Text, text: str, style: str, hang: int) -> None:
        body = Text(self.fit(text), style)
        for line in body.wrap(self.console, max(self.width - hang, 10)):
            whole = start + line
            whole.rstrip()
            self.console.print(whole, soft_wrap=True)
            start = Text(" " * hang)

    def table(self, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        from rich import box
        from rich.table import Table

        lines = box.ASCII2 if self.is_ascii else box.SIMPLE_HEAD
        table = Table(box=lines, show_edge=False, pad_edge=False, collapse_padding=True)
        for index, column in enumerate(columns):
            cells = [shown(row[index]) for row in rows]
            numbers = all(re.fullmatch(r"[<>]?[-+−]?[\d.]*%?", cell) for cell in cells)
            table.add_column(
                Text(self.fit(column)), justify="right" if numbers else "left", overflow="fold"
            )
        for row in rows:
            table.add_row(*(Text(self.fit(shown(cell))) for cell in row))
        for segments in self.console.render_lines(table, pad=False):
            line = Text.assemble(*((part.text, part.style or "") for part in segments))
            line.rstrip()
            self.console.print(line, soft_wrap=True)

    def listing(self, listing: Json) -> None:
        if listing["title"]:
            self.line(listing["title"], STRONG)
        self.table(listing["columns"], listing["rows"])
