"""The words of a command line, and the commands that they can name."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from nap_cli.engine.procedure import Procedure
from nap_cli.records.annotations import EMPTY

# Options that may come before the command's name and take a value.
VALUED = frozenset(
    {"-g", "--game", "--dice", "--cards", "--seed", "--modifier", "--note", "--house-rules", "--as"}
    | {"--by", "--vary", "--runs", "--jobs", "--scheduler", "--compare"}
    | {"--seat", "--effort", "--precision"}
    | {"--label", "--column", "--shift", "--apply", "--roll", "--times", "--do"}
)

command_line: ContextVar[str] = ContextVar("command_line", default="nap")


class Called(NamedTuple):
    name: str  # as in the usage line
    function: Callable[..., Any]
    arguments: list[str]
    procedure: Procedure[Any, Any] | None = None
    more_help: Mapping[str, Any] = EMPTY  # lists of flags, by heading


@cache
def _modules() -> dict[str, str]:
    files = (Path(__file__).parent / "commands").glob("[a-z]*/[a-z]*.py")
    return {file.stem.removesuffix("_"): f"{file.parent.name}.{file.stem}" for file in files}


def command_names() -> list[str]:
    return sorted(_modules())


def command_module(name: str) -> ModuleType:
    """It has `command`, and `for_procedure` too if it can take a procedure, as odds does."""
    return import_module(f"nap_cli.cli.commands.{_modules()[name]}")


def first_word(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The first word that is no option, and all the other arguments."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 2 if arguments[at] in VALUED else 1
    if at >= len(arguments):
        return None, arguments
    return arguments[at], arguments[:at] + arguments[at + 1 :]


def option_values(arguments: list[str], *spellings: str) -> list[str]:
    """The values of an option, for what must be known before the command is."""
    values = [value for flag, value in pairwise(arguments) if flag in spellings]
    values += [word.partition("=")[2] for word in arguments if word.partition("=")[0] in spellings]
    return list(filter(None, values))


def game_named(arguments: list[str]) -> str | None:
    return next(reversed(option_values(arguments, "-g", "--game")), None)
