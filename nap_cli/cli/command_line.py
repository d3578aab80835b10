"""The words of a command line, and the commands that they can name."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from nap_cli.engine.procedure import Procedure

# Options that may come before the command's name and take a value.
VALUED = frozenset(
    {"-g", "--game", "--dice", "--cards", "--seed", "--modifier", "--note", "--house-rules", "--as"}
    | {"--by", "--vary", "--runs", "--jobs", "--scheduler", "--compare"}
    | {"--seat", "--effort", "--precision"}
    | {"--label", "--column", "--shift", "--apply"}
)

command_line: ContextVar[str] = ContextVar("command_line", default="nap")


class Called(NamedTuple):
    name: str  # as in the usage line
    function: Callable[..., Any]
    arguments: list[str]
    procedure: Procedure[Any, Any] | None = None


@cache
def command_names() -> list[str]:
    files = (Path(__file__).parent / "commands").glob("[a-z]*.py")
    return sorted(file.stem for file in files)


def command_module(name: str) -> ModuleType:
    """It has `command`, and `for_procedure` too if it can take a procedure, as odds does."""
    return import_module(f"nap_cli.cli.commands.{name}")


def first_word(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The first word that is no option, and all the other arguments."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 2 if arguments[at] in VALUED else 1
    if at >= len(arguments):
        return None, arguments
    return arguments[at], arguments[:at] + arguments[at + 1 :]
