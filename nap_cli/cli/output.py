"""Where a command's report and a piped game go."""

import json
import sys
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import IO, TYPE_CHECKING, TypeVar

from nap_cli.cli.streams import is_closed_pipe
from nap_cli.documents.read.text import home_path
from nap_cli.errors import FileError, UsageError
from nap_cli.render.words import encoding_of, fitted

if TYPE_CHECKING:
    from nap_cli.render.page import Page
    from nap_cli.session.session import Session
    from nap_cli.store.outputs import Output

T = TypeVar("T")

stdout_is_the_games = ContextVar("stdout_is_the_games", default=False)


def print_json(value: object, file: IO[str] | None = None) -> None:
    """Escaped to ASCII, so that it is the same in every locale and harmless on a terminal."""
    file = file or sys.stdout
    file.write(json.dumps(value, indent=2 if file.isatty() else None) + "\n")


def print_json_list(values: Iterable[object]) -> None:
    """The bytes that `print_json` gives a list, with only one of its items in memory at a time."""
    indent, count = 2 if sys.stdout.isatty() else None, 0
    for count, value in enumerate(values, 1):
        item = json.dumps([value], indent=indent)[1:-1].rstrip()
        sys.stdout.write(("[" if count == 1 else "," if indent else ", ") + item)
    sys.stdout.write("[]\n" if not count else "\n]\n" if indent else "]\n")


def print_text(*lines: str, file: IO[str] | None = None) -> None:
    """Plain lines, without the cost of importing rich."""
    file = file or sys.stdout
    file.write("".join(fitted(line, encoding_of(file)) + "\n" for line in lines))


def print_file(text: str) -> None:
    """What is meant to be redirected to a file is UTF-8, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def deliver(text: str, name: str, output: "Output", as_json: bool) -> None:
    """Write a picture or a page to the file that the player named. `-` is stdout."""
    if name == "-":
        if as_json:
            raise UsageError("With --json, name a file to write.")
        print_file(text)
        return
    path = home_path(name)
    output.write(path.parent, {path.name: text.encode()})
    print_json({"wrote": name}) if as_json else print_text(f"Wrote {name}.")


def report(
    value: T, as_json: bool, show: Callable[["Page", T], None], file: IO[str] | None = None
) -> None:
    """`show` should import its renderer when called: JSON never needs rich."""
    if as_json:
        print_json(value, file)
    else:
        from nap_cli.render.page import Page

        show(Page(file or sys.stdout), value)


def report_change(
    session: "Session", value: T, as_json: bool, show: Callable[["Page", T], None]
) -> None:
    """For a command that may change the game: in a pipe, the game has stdout to itself."""
    if session.piped is not None:
        sys.stdout.buffer.write(session.piped_bytes())
        sys.stdout.flush()
        report(value, as_json, show, sys.stderr)
        return
    try:
        report(value, as_json, show)
        sys.stdout.flush()
    except OSError as error:
        if is_closed_pipe(error) or not (isinstance(value, dict) and "entry" in value):
            raise
        raise FileError(
            f"This was saved as #{value['entry']}, but its report cannot be written: "
            f"{error.strerror}. nap log {value['entry']} shows it."
        ) from None


def renderer(module: str, function: str) -> Callable[["Page", object], None]:
    """A function of `nap_cli.render`, imported only if it is used."""

    def show(page: "Page", value: object) -> None:
        from importlib import import_module

        getattr(import_module(f"nap_cli.render.{module}"), function)(page, value)

    return show
