"""Everything that nap reports as an error, with its JSON kind and exit status."""

import re
from collections.abc import Iterable
from typing import ClassVar


class NapError(Exception):
    """An error whose message is fit to show a player."""

    kind: ClassVar[str] = "error"
    exit_status: ClassVar[int] = 1


class Refusal(NapError):
    """The rules forbid it."""

    kind = "refused"


class SeatError(NapError):
    """A seat's function raised, or gave no legal order."""

    seed: int | None = None  # of the game in which it did


class FileError(NapError):
    """A file is wrong, or cannot be read or written."""

    kind = "file"
    quotes = ""  # the game whose text the message may quote


class Faults(FileError):
    """Several faults, each a line that starts with its place. The message has the first few."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = sorted(dict.fromkeys(lines), key=_line_and_column)
        more = [f"And {len(self.lines) - 2} more, which nap check lists."]
        super().__init__("\n".join(self.lines[:2] + more if self.lines[3:] else self.lines))


def _line_and_column(fault: str) -> list[int]:
    place = re.search(r":(\d+):(\d+): ", fault)
    return [int(number) for number in place.groups()] if place else []


class UsageError(NapError):
    """The command or request is wrong."""

    kind = "usage"
    exit_status = 2


class FactError(UsageError):
    """A fact is unknown, missing or out of range."""

    kind = "facts"


class DiceError(UsageError):
    """The dice, cards or expression are wrong."""

    kind = "dice"


class TooCostly(UsageError):
    """Exact odds would take too long; a simulation will do."""

    kind = "too-costly"
