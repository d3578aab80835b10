"""The `nap` program: runs one command line, and turns every failure into a message."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context
from itertools import pairwise
from pathlib import Path

from nap_cli.cli.streams import is_closed_pipe
from nap_cli.errors import FileError, NapError

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_UMPIRES_COMMANDS = ("set", "add", "remove", "import", "check", "replay")


def main() -> None:
    # A one-shot command is over before collecting would pay. Long-running ones turn it back on.
    gc.disable()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before nap started
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(raw := sys.stdout.buffer, io.RawIOBase):  # unbuffered, it ignores a short write
        encoding, errors = sys.stdout.encoding, sys.stdout.errors
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), encoding, errors, line_buffering=True)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """In a context of its own, so that nothing lingers from one command of a shell to the next."""
    return copy_context().run(_run, arguments)


def _run(arguments: Sequence[str]) -> int:
    try:
        try:
            from nap_cli.cli.dispatch import dispatch

            status = dispatch(list(arguments))
        except NapError as error:
            status = _fail(error, arguments)
        sys.stdout.flush()
    except (KeyboardInterrupt, EOFError):
        print("\nStopped.", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            _discard_output()
            return _PIPE_CLOSED
        place = f"{error.filename}: " if error.filename else ""
        return _fail(FileError(f"{place}{error.strerror or error}"), arguments)
    except Exception as error:
        if os.environ.get("NAP_DEBUG"):
            raise
        cause = "" if _side_in(arguments) not in (None, "umpire") else f" ({error!r})"
        fault = f"A fault in nap stopped this command{cause}. NAP_DEBUG=1 shows where."
        return _fail(NapError(fault), arguments)
    return status


def _fail(error: NapError, arguments: Sequence[str]) -> int:
    from nap_cli.cli.output import print_json, print_text, stdout_is_the_games

    if isinstance(error, FileError) and error.quotes:
        error = _as_heard(error, list(arguments))
    print_text(*str(error).split("\n"), file=sys.stderr)
    try:
        if "--json" in arguments and not stdout_is_the_games.get():
            print_json({"error": {"kind": error.kind, "message": str(error)}})
        sys.stdout.flush()
    except OSError:
        _discard_output()
    return error.exit_status


def _as_heard(error: NapError, arguments: list[str]) -> NapError:
    from nap_cli.cli.command_line import first_word, game_named
    from nap_cli.cli.options import open_session
    from nap_cli.cli.output import stdout_is_the_games
    from nap_cli.session.viewer import as_heard

    if first_word(arguments)[0] in _UMPIRES_COMMANDS:
        return error
    # A game on stdin has been read already, and has no journal to say who sits at it.
    game = game_named(arguments)
    return as_heard(error, open_session(game, stdout_is_the_games.get()), _side_in(arguments))


def _side_in(arguments: Sequence[str]) -> str | None:
    """What `--as` names, in a command line that may not have been understood."""
    words = [part for word in arguments for part in word.split("=", 1)]
    return next((side for flag, side in pairwise(words) if flag == "--as"), None)


def _discard_output() -> None:
    """Or Python would complain again as it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
