"""The one way of asking: a line at a time, until one will do."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output

from nap_cli.cli.streams import is_terminal
from nap_cli.errors import DiceError, NapError, UsageError
from nap_cli.gamefile.side_view import discreet
from nap_cli.render.page import BAD, Page
from nap_cli.render.words import harmless
from nap_cli.session.session import GameMovedOn

T = TypeVar("T")
# From the text so far, each text that could go on from it, and how many characters it replaces.
Completions = Callable[[str], Iterable[tuple[str, int]]]


class Quit(Exception):
    """The players have had enough for now."""


class _Completer(Completer):
    def __init__(self, completions: Completions) -> None:
        self.completions = completions

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed, offered = document.text_before_cursor, set()
        for text, length in self.completions(typed):
            line = typed[: len(typed) - length] + text
            if text == harmless(text) and line not in offered:
                offered.add(line)
                yield Completion(text, -length)


class Keyboard:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.viewer: str | None = None  # who sits at it, when there are secrets
        self._histories: dict[str, PromptSession[str]] = {}

    def ask(
        self,
        prompt: str,
        heed: Callable[[str], T],
        completions: Completions | None = None,
        seat: str = "",
    ) -> T:
        """What `heed` makes of the first line that it does not refuse.

        Each seat has a history of its own, so that the up arrow tells no secret. Raises EOFError
        on Ctrl-D, and KeyboardInterrupt on Ctrl-C.
        """
        while True:
            typed = self._line(self.page.fit(prompt), completions, seat)
            try:
                return heed(typed)
            except NapError as error:
                if isinstance(error, GameMovedOn) or not is_terminal(sys.stdin):
                    raise
                for line in str(discreet(error, self.viewer)).split("\n"):
                    self.page.line(line, BAD, hang=2)

    def agrees(self, question: str) -> bool:
        return self.ask(f"{question} [Y/n] ", _yes_or_no)

    def hand_over(self, name: str | None, *, linger: bool = False) -> None:
        """Clear the screen and what has scrolled off it, and wait for whoever is to see it next."""
        if linger:
            self.ask(f"Press Enter to clear the screen for {name}. ", str)
        self.page.file.write("\x1b[H\x1b[2J\x1b[3J")
        self.page.file.flush()
        if name and self.ask(f"{name}: press Enter when only you can see. ", str.lower) == "quit":
            raise Quit

    def _line(self, prompt: str, completions: Completions | None, seat: str) -> str:
        if not (is_terminal(sys.stdin) and is_terminal(self.page.file)):
            return _plain_line(prompt)
        session = self._histories.get(seat) or PromptSession(
            output=create_output(self.page.file),  # type: ignore[arg-type]
            reserve_space_for_menu=4,
            complete_while_typing=False,
        )
        if seat:
            self._histories[seat] = session
        session.completer = _Completer(completions) if completions else None
        return session.prompt(harmless(prompt)).strip()


def _yes_or_no(typed: str) -> bool:
    if typed.lower() == "quit":
        raise Quit
    if typed.lower() not in ("", "y", "yes", "n", "no"):
        raise UsageError("Answer y or n.")
    return typed.lower() not in ("n", "no")


def _plain_line(prompt: str) -> str:
    """Where the answers come from a pipe, or the report goes into one."""
    try:
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
    except OSError:
        raise EOFError from None
    if not line and is_terminal(sys.stdin):
        raise EOFError
    if not line:
        raise DiceError("\nStandard input ended before this was answered.")
    return line.strip()
