"""What roll, odds, simulate and table share: their options, and how figures are printed."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.dispatch import command_line
from nap_cli.cli.output import print_file, print_text, renderer, report
from nap_cli.engine.house_rules import HouseRule
from nap_cli.engine.plain import Json
from nap_cli.engine.words import quoted
from nap_cli.errors import UsageError

if TYPE_CHECKING:
    from nap_cli.umpire.desk import Desk
    from nap_cli.umpire.tables import TableRequest

_SWITCHES = ("-", "-n", "--dry-run", "--json", "--csv", "--markdown", "--no-game", "--reroll")

Words = Annotated[
    list[str] | None, Argument(metavar="EXPRESSION", help='Dice, such as 4d6kh3 or "2d6+1 >= 8".')
]
TableName = Annotated[
    str, Argument(metavar="NAME", help="One of the game's tables, or a CSV or YAML file.")
]
Column = Annotated[
    str | None, Option("--column", metavar="HEADING", help="The column, or a number within one.")
]
Shift = Annotated[
    str | None, Option("--shift", metavar="N", help="Columns to the right; minus is left.")
]
Apply = Annotated[
    list[str] | None,
    Option("--apply", metavar="NAME,...", help="The table's own modifiers that apply."),
]
Reroll = Annotated[bool, Option("--reroll", help="Roll afresh after an undo.")]
By = Annotated[
    str | None, Option("--by", metavar="FIELD", help="One field of the outcome, or several: a,b.")
]
Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="NAME=1..6", help="Try each value: a range, or a list such as a,b,c."),
]
Compare = Annotated[
    str | None,
    Option("--compare", metavar="FILE", help="Show what these house rules would change."),
]
AsCsv = Annotated[bool, Option("--csv", help="A table for a spreadsheet.")]
AsMarkdown = Annotated[bool, Option("--markdown", help="A table in Markdown.")]


def shielded(arguments: list[str]) -> list[str]:
    """A leading space keeps an expression such as -1d6 from being read as options."""
    shown: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before and before not in _SWITCHES
        is_dice = re.match(r"-([\d({ ]|[dwkд][\d%{a]|m(in|ax))", word, re.I)
        shown.append(f" {word}" if is_dice and (not is_value or shown[-1] != before) else word)
    return shown


def expression_of(words: list[str] | None, usage: str) -> str:
    if not words:
        raise UsageError(usage)
    if re.search(r"\.(csv|tsv|ya?ml)$", words[0], re.I):
        raise UsageError(f"{quoted(words[0])} is not dice. For a chart, put table before its name.")
    return " ".join(word.strip() for word in words)


def table_request(
    name: str,
    column: str | None,
    shift: str | None,
    apply: list[str] | None,
    modifiers: list[str] | None,
) -> "TableRequest":
    from nap_cli.umpire.tables import TableRequest

    names = [word.strip() for text in apply or () for word in text.split(",") if word.strip()]
    facts = {"column": column, "shift": shift, "apply": names or None}
    return TableRequest(name, facts, modifiers or (), command=command_line.get())


def rolling_desk(game: str | None, no_game: bool, dice: list[str] | None, as_json: bool) -> "Desk":
    from nap_cli.cli.prompts import Prompter

    prompts = (options.can_prompt() and not as_json) or options.asks_for(dice)
    return options.open_desk(game, no_game, Prompter() if prompts else None)


def compared(file: str | None) -> Sequence[HouseRule] | None:
    return None if file is None else options.overlay([file])


class Form(NamedTuple):
    """How figures are printed."""

    as_json: bool
    as_csv: bool
    as_markdown: bool

    def checked(self) -> "Form":
        if sum(self) > 1:
            raise UsageError("Give only one of --json, --csv and --markdown.")
        return self

    def print(self, figures: Json) -> None:
        if not (self.as_csv or self.as_markdown):
            report(figures, self.as_json, renderer("odds", "show_odds"))
            return
        from nap_cli.render import exports

        print_file(exports.csv_text(figures) if self.as_csv else exports.markdown(figures))
        if self.as_csv:
            print_text(*exports.remarks(figures), file=sys.stderr)
