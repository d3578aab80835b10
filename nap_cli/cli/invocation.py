"""Runs a function as a typer command."""

import re
from collections.abc import Callable
from functools import cache
from inspect import signature
from itertools import pairwise, takewhile
from typing import Any

import typer

from nap_cli.errors import UsageError
from nap_cli.records.annotations import shape_of


@cache
def typer_command(function: Callable[..., Any]) -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    settings = getattr(function, "context_settings", {})
    app.command(context_settings=settings, add_help_option=False)(function)
    return typer.main.get_command(app)


def invoke(name: str, function: Callable[..., Any], arguments: list[str]) -> int:
    command = typer_command(function)
    _check_values(command, arguments)
    try:
        if (values := plain_values(function, command, arguments)) is not None:
            return int(function(**values) or 0)
        with command.make_context(name, list(arguments)) as context:
            return int(command.invoke(context) or 0)
    except typer.Exit as finished:
        return finished.exit_code
    except typer.TyperException as error:
        message = re.sub(
            r"Input should be a valid integer.*", "must be a whole number.", error.format_message()
        )
        raise UsageError(f"{message.replace('Input should', 'must')}\nSee {name} --help.") from None


def _check_values(command: Any, arguments: list[str]) -> None:
    """A flag that lacks its value must not take the next flag for it."""
    options = [one for one in command.params if one.param_type_name != "argument"]
    flags = {word: one.is_flag for one in options for word in (*one.opts, *one.secondary_opts)}
    for word, following in pairwise(takewhile(lambda word: word != "--", arguments)):
        if flags.get(word) is False and following.partition("=")[0] in flags:
            raise UsageError(
                f"{word} needs a value, but {following} follows it. "
                f"If that is its value, write {word}={following}."
            )


def plain_values(
    function: Callable[..., Any], command: Any, arguments: list[str]
) -> dict[str, Any] | None:
    """The parsed arguments, if none needs typer's converters; else None.

    Those converters import pydantic, which would add a third to the time of every ruling.
    """
    context = command.context_class(command, **command.context_settings)
    parsed, extra, _ = command.make_parser(context).parse_args(list(arguments))
    declared = signature(function).parameters
    if extra:
        return None
    values = {}
    for parameter in command.params:
        typed, kind = parsed.get(parameter.name), shape_of(declared[parameter.name].annotation).base
        if typed is None or typed == ():
            if parameter.required:
                return None
            values[parameter.name] = parameter.default
        elif kind in (str, bool, list[str]):
            values[parameter.name] = list(typed) if kind == list[str] else typed
        elif kind is int and _is_unlimited_whole(parameter, typed):
            values[parameter.name] = int(typed)
        else:
            return None
    return values


def _is_unlimited_whole(parameter: Any, typed: str) -> bool:
    limits = getattr(parameter, "min", 0), getattr(parameter, "max", 0)
    return limits == (None, None) and typed.isascii() and typed.isdigit() and len(typed) < 100
