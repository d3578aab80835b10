import gc
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress

from nap_cli.cli import options
from nap_cli.cli.main import run
from nap_cli.cli.output import print_text
from nap_cli.errors import UsageError

_LEAVING = ("exit", "quit")


def command(game: options.GameFile = None) -> int:
    """Type the same commands without nap in front, and with no wait.

    It has history and Tab completion, and each command reads the game afresh, so edits made
    meanwhile count. Leave with exit or Ctrl-D.
    """
    if game == "-":
        raise UsageError("The shell needs a game file; it cannot take one from a pipe.")
    gc.enable()
    before = dict(os.environ)
    os.environ.update({"NAP_GAME": game} if game else {})
    try:
        return _converse()
    finally:
        os.environ.clear()
        os.environ.update(before)


def _converse() -> int:
    """Commands from a pipe fail as a script does; at a terminal, a mistake is only a mistake."""
    worst = 0
    for line in _lines():
        try:
            words = _words(line)
        except ValueError as error:
            print_text(f"Cannot read that line: {str(error).lower()}.", file=sys.stderr)
            worst = UsageError.exit_status
            continue
        words = words[1:] or ["--help"] if words[:1] == ["nap"] else words
        if words and words[0] in _LEAVING:
            break
        if words[:1] == ["shell"]:
            print_text("This is the shell already.", file=sys.stderr)
        elif words:
            worst = max(worst, run(words))
    return 0 if options.can_prompt() else worst


def _words(line: str) -> list[str]:
    """As a shell splits them: # starts a comment only at the start of a word."""
    for comment in re.finditer(r"(?:^|\s)#", line):
        with suppress(ValueError):  # then it is inside quotes
            return _split(line[: comment.start()])
    return _split(line)


def _split(line: str) -> list[str]:
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if sys.platform == "win32" else "\\"  # there it parts the folders of a path
    return list(words)


def _lines() -> Iterator[str]:
    if not options.can_prompt():
        return iter(sys.stdin.readline, "")
    from nap_cli.cli.line_editor import typed_lines

    return typed_lines()
