"""The prompt of `nap play`, with Tab completion of orders."""

import re
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from nap_cli.engine.decision import Decision
from nap_cli.render.words import harmless


def completions(decision: Decision, typed: str) -> Iterator[tuple[str, int]]:
    """Each option that could go on from the typed text, and how many characters it replaces."""
    rest = typed.lstrip(" ,")
    for option in decision.options:
        if option.text.startswith(rest.lower()):
            yield option.text, len(rest)
        elif callable(option.then) and re.match(f"{re.escape(option.text)}[ ,]", rest.lower()):
            yield from completions(option.then(), rest[len(option.text) :])


class _OrderCompleter(Completer):
    def __init__(self, decision: Decision, commands: Sequence[str]) -> None:
        self.decision, self.commands = decision, commands

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        found = list(completions(self.decision, typed))
        found += [(word, len(typed)) for word in self.commands if typed and word.startswith(typed)]
        offered = set()
        for text, length in found:
            line = typed[: len(typed) - length] + text
            if text == harmless(text) and line not in offered:
                offered.add(line)
                yield Completion(text, -length)


class Keyboard:
    """Each side has a history of its own, so that the up arrow tells no secret."""

    def __init__(self) -> None:
        self._sessions: dict[str, PromptSession[str]] = {}

    def order(self, prompt: str, decision: Decision, commands: Sequence[str]) -> str:
        """A typed line. Raises EOFError on Ctrl-D, and KeyboardInterrupt on Ctrl-C."""
        if decision.side not in self._sessions:
            self._sessions[decision.side] = PromptSession(reserve_space_for_menu=4)
        completer = _OrderCompleter(decision, commands)
        session = self._sessions[decision.side]
        return session.prompt(harmless(prompt), completer=completer, complete_while_typing=False)

    def answer(self, prompt: str) -> str:
        """A short answer, kept in no history."""
        return PromptSession[str]().prompt(harmless(prompt)).strip().lower()
