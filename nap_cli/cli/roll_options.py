"""What roll, odds, simulate and table share: their options, and the requests they make."""

import re
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.errors import UsageError
from nap_cli.text.english import between_commas, quoted

if TYPE_CHECKING:
    from nap_cli.rulings.request import TableRequest
    from nap_cli.session.session import Session

_SWITCHES = {"-", "-n", "--dry-run", "--json", "--csv", "--markdown", "--no-game", "--reroll"}
_SWITCHES |= {"--auto", "--why", "--write"}

Words = Annotated[
    list[str] | None, Argument(metavar="EXPRESSION", help='Dice, such as 4d6kh3 or "2d6+1 >= 8".')
]
TableName = Annotated[
    str, Argument(metavar="NAME", help="One of the game's tables, FILE or FILE#NAME.")
]
Column = Annotated[
    str | None,
    Option("--column", metavar="HEADING", help="Its heading, a number, odds such as 17:6, or all."),
]
Roll = Annotated[
    str | None, Option("--roll", metavar="DICE", help="The dice, if the chart does not name them.")
]
Shift = Annotated[
    str | None, Option("--shift", metavar="N", help="Columns to the right; minus is left.")
]
Apply = Annotated[
    list[str] | None,
    Option("--apply", metavar="NAME,...", help="The table's own modifiers that apply."),
]


def shielded(arguments: list[str]) -> list[str]:
    """A leading space keeps an expression such as -1d6 from being read as options."""
    shown: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before and before not in _SWITCHES
        is_dice = re.match(r"-([\d({ ]|[dwkд][\d%{af]|m(in|ax)|abs|floor|ceil)", word, re.I)
        shown.append(f" {word}" if is_dice and (not is_value or shown[-1] != before) else word)
    return shown


def expression_of(words: list[str] | None, usage: str) -> str:
    if not words:
        raise UsageError(usage)
    is_name = re.fullmatch(
        r"(?!m(in|ax)|floor|ceil|[dwkд](av|f(k|d|r|m|cs|ge|le|gt|lt)))[^\W\d]{4,}(-[^\W\d]+)*",
        words[0],
        re.I,
    )
    if is_name or re.search(r"\.(csv|tsv|ya?ml|md|xlsx?|ods)(#.*)?$", words[0], re.I):
        raise UsageError(
            f"{quoted(words[0])} is not dice, such as 2d6. For a chart, put table before its name."
        )
    return " ".join(word.strip() for word in words)


def table_request(
    name: str,
    column: str | None,
    shift: str | None,
    apply: list[str] | None,
    modifiers: list[str] | None,
    roll: str | None,
    house_rules: list[str] | None,
    encoding: str | None,
) -> "TableRequest":
    from nap_cli.rulings.request import TableRequest

    names = between_commas(*apply or ())
    facts = {"column": column, "shift": shift, "apply": names or None}
    request = TableRequest(name, facts, modifiers or (), command=command_line.get())
    return request._replace(roll=roll, encoding=encoding, house_rules=options.overlay(house_rules))


def rolling_desk(
    game: str | None, no_game: bool, dice: list[str] | None, as_json: bool
) -> "Session":
    from nap_cli.cli.prompts import Prompter

    prompts = (options.can_prompt() and not as_json) or options.asks_for(dice)
    return options.open_session(game, no_game, Prompter() if prompts else None)
