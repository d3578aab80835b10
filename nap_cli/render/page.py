"""The terminal. Everything printed passes through here as text, never as markup."""

import os
import re
import shutil
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import IO, TYPE_CHECKING

import typer
from rich._wrap import divide_line
from rich.cells import cell_len

from nap_cli.records.dump import Json
from nap_cli.render.words import encoding_of, fitted, shown

if TYPE_CHECKING:
    from rich.console import Console

# The eight plain colours and bold follow the terminal's own theme, light or dark.
GOOD, BAD, WARNING, ACCENT, STRONG = "green", "red", "magenta", "cyan", "bold"

KEY_WIDTH = 8


def usable_width(reported: int) -> int:
    """A width of 0 means that it is unknown. A terminal of under 20 columns wraps for itself."""
    return max(reported or 80, 20)


class Page:
    """Lines need only rich's measures of text. Its console is a tenth of a ruling's start-up."""

    def __init__(self, file: IO[str], width: int | None = None) -> None:
        self.file, self.encoding, self._width = file, encoding_of(file), width
        is_terminal = file.isatty() and os.environ.get("TERM") != "dumb"
        self.is_styled = is_terminal or bool(os.environ.get("FORCE_COLOR"))

    @cached_property
    def console(self) -> "Console":
        """For tables and maps."""
        from rich.console import Console

        class PipeableConsole(Console):
            def on_broken_pipe(self) -> None:
                raise BrokenPipeError  # rich would exit with 1

        return PipeableConsole(
            file=self.file, width=self.width, markup=False, emoji=False, highlight=False
        )

    @property
    def is_ascii(self) -> bool:
        return not self.encoding.lower().startswith("utf")

    @cached_property
    def width(self) -> int:
        return usable_width(self._width or shutil.get_terminal_size().columns)

    def fit(self, text: str) -> str:
        return fitted(text, self.encoding)

    def line(self, text: str = "", style: str = "", indent: int = 0, hang: int = 0) -> None:
        self._wrapped(" " * indent, text, style, indent + hang)

    def verbatim(self, text: str, style: str = "") -> None:
        """One line that is never wrapped, such as a command to copy."""
        self._print(self._styled(self.fit(text), style))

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
        start = " " * indent + self._styled(key, key_style) + gap
        self._wrapped(start, text, style, indent + cell_len(key) + len(gap))

    def _wrapped(self, start: str, text: str, style: str, hang: int) -> None:
        for part in self.fit(text).expandtabs().split("\n"):
            breaks = divide_line(part, max(self.width - hang, 10))
            for begin, end in pairwise([0, *breaks, len(part)]):
                self._print((start + self._styled(part[begin:end].rstrip(), style)).rstrip())
                start = " " * hang

    def _styled(self, text: str, style: str) -> str:
        colour = style if style != STRONG and not os.environ.get("NO_COLOR") else ""
        if self.is_styled and text and (colour or style == STRONG):
            return typer.style(text, fg=colour or None, bold=style == STRONG or None)
        return text

    def _print(self, line: str) -> None:
        typer.echo(line, self.file, color=self.is_styled)

    def table(self, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        from rich import box
        from rich.table import Table
        from rich.text import Text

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
