"""The prompt of `nap shell`, with history and completion."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from nap_cli.cli import options
from nap_cli.cli.completion import complete, split_line
from nap_cli.cli.output import print_text
from nap_cli.render.words import harmless


class _NapCompleter(Completer):
    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        words, typed = split_line(line)
        # The word as typed may be longer than its meaning, by its quotes.
        start = (
            next(at for at in range(len(line) + 1) if split_line(line[:at]) == (words, ""))
            if typed
            else len(line)
        )
        for word, about in complete(words[words[:1] == ["nap"] :], typed).items():
            if word == harmless(word):
                text = shlex.quote(word) + (" " if word[-1] not in "./=" else "")
                yield Completion(text, start - len(line), word, harmless(about))


def _history() -> History:
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "nap"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(folder / "history")


def _game_bytes() -> bytes | None:
    path = options.game_path(None)
    try:
        return Path(path).read_bytes() if path and Path(path).is_file() else None
    except OSError:
        return None


def typed_lines() -> Iterator[str]:
    session = PromptSession[str](
        history=_history(), completer=_NapCompleter(), complete_while_typing=False
    )
    print_text("Type commands without nap in front.", "Tab completes, help lists and exit leaves.")
    while True:
        before = _game_bytes()
        try:
            line = session.prompt("nap> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if _game_bytes() != before:
            print_text(f"{options.game_path(None)} changed meanwhile, and is read afresh.")
        yield line
