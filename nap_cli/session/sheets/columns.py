"""The columns of somebody else's sheet: what `--column` calls them, and those still unknown."""

import re
import shlex
from collections.abc import Sequence

from nap_cli.documents.sheets.safe_csv import unguarded
from nap_cli.documents.sheets.sheet import Line, column_letters
from nap_cli.errors import FileError, UsageError
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import slug

_NO_NAME = re.compile(r"#?|unnamed: ?\d+|\.\.\.\d+", re.IGNORECASE)  # as pandas and R write it


class UnknownColumns(FileError):
    """`names` has what `--column` would call each of them."""

    def __init__(self, message: str, names: Sequence[str]) -> None:
        super().__init__(message)
        self.names = names


class Renames:
    """The `--column` flags, and which of them a sheet has used."""

    def __init__(self, flags: Sequence[str] = ()) -> None:
        self.keys: dict[str, str] = {}
        self.unused: dict[str, str] = {}
        for flag in flags:
            heading, _, key = flag.rpartition("=")
            if not heading.strip():
                raise UsageError(
                    f"--column takes HEADING=KEY, or HEADING= to pass it over, not {quoted(flag)}."
                )
            if self.keys.setdefault(slug(heading), key.strip()) != key.strip():
                raise UsageError(f"--column names {quoted(heading)} twice.")
            self.unused[slug(heading)] = heading

    def has(self, heading: str) -> bool:
        return self._flag(heading) in self.keys

    def key_for(self, head: Line, at: int) -> str | None:
        """A column's new key; empty if it is passed over, and None if no flag names it."""
        for flag in self._flag(name_of(head, at)), self._flag(head.cell(at)):
            if flag in self.keys:
                self.unused.pop(flag, None)
                return self.keys[flag]
        return None

    def rank(self, head: Line, at: int) -> int:
        """Where a column's flag stands among the flags. One with no flag comes first."""
        flag = self._flag(name_of(head, at))
        return list(self.keys).index(flag) if flag in self.keys else -1

    def refuse_unused(self) -> None:
        if self.unused:
            headings = listed(map(quoted, self.unused.values()), "or")
            raise UsageError(f"--column: no sheet has the heading {headings}.")

    def _flag(self, heading: str) -> str:
        whole = slug(unguarded(heading))
        return whole if whole in self.keys else bare_heading(heading)


def bare_heading(heading: str) -> str:
    """As a slug, without a flag's dashes, a closing colon, or units in brackets."""
    return slug(re.sub(r"\s*[(\[].*[)\]]$|[:*]$", "", unguarded(heading))).strip("-")


def name_of(head: Line, at: int) -> str:
    """A column's heading, or its letter if it has none of its own."""
    heading = head.cell(at)
    is_own = heading and head.cells.count(heading) == 1
    return " ".join(unguarded(heading).split()) if is_own else column_letters(at)


def is_row_numbers(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column has no name, and only whole numbers that differ."""
    numbers = [cell for cell in cells if cell]
    return (
        _NO_NAME.fullmatch(heading) is not None
        and all(re.fullmatch(r"\d+(\.0*)?", cell) for cell in numbers)
        and len(set(numbers)) == len(numbers)
    )


def flags_to_fill(names: Sequence[str]) -> str:
    return " ".join(f"--column {_for_a_shell(f'{name}=')}" for name in dict.fromkeys(names))


def _for_a_shell(word: str) -> str:
    """In double quotes where those are safe, since Windows knows no others."""
    safe = shlex.quote(word)
    return safe if safe == word or re.search(r'["$`\\!%]', word) else f'"{word}"'
