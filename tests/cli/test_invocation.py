"""The quick way of reading arguments must agree with typer's own."""

import shlex

import pytest

from nap_cli.cli.dispatch import identify
from nap_cli.cli.invocation import plain_values, typer_command


@pytest.mark.parametrize(
    "line",
    [
        "avoid-battle",
        "avoid-battle a b --no-cornered --all-cavalry --command=3 -n -gx.yaml --seed 7",
        "initiative --modifier '+1 a' --modifier -2 --dice 1,2 --json -- --odd",
        "set a.b -3 --note hello",
        "add unit x guard --count 2",
        "log 3 --why",
    ],
)
def test_plain_values_are_typers(line):
    word, *arguments = shlex.split(line)
    called = identify(word, arguments)
    command = typer_command(called.function)
    parsed = command.make_context("nap", list(called.arguments)).params
    expected = {
        key: list(v) or None if isinstance(v, tuple | list) else v for key, v in parsed.items()
    }
    assert plain_values(called.function, command, called.arguments) == expected
