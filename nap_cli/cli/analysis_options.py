"""What odds and simulate both take. Each command is a subject's options, its own, and the rest."""

import sys
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Option

from nap_cli.cli import options, roll_options
from nap_cli.cli.command_line import command_line, first_word
from nap_cli.cli.output import print_file, print_text, renderer, report
from nap_cli.engine.modifiers import with_applied
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulings.request import GameRequest, Request, RollRequest, Studied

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
# Players put odds before their last command, so its options are let through without effect.
IdleSwitches = Annotated[
    bool, Option("--auto", "--why", "--write", "--reroll", "--dry-run", "-n", hidden=True)
]


class Study(NamedTuple):
    subject: Studied
    by: str | None = None
    compare: Sequence[HouseRule] | None = None
    game: Game | None = None
    path: Path | None = None  # of the game's file
    vary: Sequence[str] = ()
    form: str = ""  # json, csv or markdown; else for the terminal

    def print(self, figures: Json) -> None:
        if self.form in ("", "json"):
            report(figures, self.form == "json", renderer("odds", "show_odds"))
            return
        from nap_cli.render import exports

        print_file(exports.csv_text(figures) if self.form == "csv" else exports.markdown(figures))
        if self.form == "csv":
            print_text(*exports.remarks(figures), file=sys.stderr)


def shielded(arguments: list[str]) -> list[str]:
    """`nap odds roll 2d6` is `nap odds 2d6`."""
    arguments = roll_options.shielded(arguments)
    word, rest = first_word(arguments)
    return rest if word == "roll" else arguments


def of_dice(
    words: roll_options.Words = None,
    label: Annotated[str | None, Option("--label", hidden=True)] = None,
) -> Study:
    usage = "Name dice such as 2d6, a procedure, or table NAME."
    return Study(RollRequest(roll_options.expression_of(words, usage), command=command_line.get()))


def of_procedure(
    request: Request,
    by: By = None,
    compare: Compare = None,
    modifier: options.Modifiers = None,
    apply: options.Apply = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    force: options.Force = False,
) -> Study:
    request = request._replace(
        modifiers=with_applied(modifier, apply),
        house_rules=options.overlay(house_rules),
        side=side,
        force=force,
    )
    return Study(request, by, None if compare is None else options.overlay([compare]))


def of_game(
    seat: options.Seats = None,
    by: By = None,
    compare: Compare = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
) -> Study:
    request = GameRequest(seat or (), options.overlay(house_rules), side=side)
    return Study(request, by, None if compare is None else options.overlay([compare]))


def of_table(
    name: roll_options.TableName,
    column: roll_options.Column = None,
    shift: roll_options.Shift = None,
    apply: roll_options.Apply = None,
    modifier: options.Modifiers = None,
    by: By = None,
    roll: roll_options.Roll = None,
    house_rules: options.HouseRules = None,
    encoding: options.Encoding = None,
) -> Study:
    request = roll_options.table_request(
        name, column, shift, apply, modifier, roll, house_rules, encoding
    )
    return Study(request, by)


def _completed(
    study: Study,
    vary: Vary = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    as_json: options.AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="A table for a spreadsheet.")] = False,
    as_markdown: Annotated[bool, Option("--markdown", help="A table in Markdown.")] = False,
    dice: Annotated[list[str] | None, Option("--dice", "--cards", hidden=True)] = None,
    note: Annotated[str | None, Option("--note", hidden=True)] = None,
    idle: IdleSwitches = False,
) -> Study:
    if dice:
        raise UsageError("Odds and simulations take no --dice or --cards: they cover every roll.")
    asked = {"json": as_json, "csv": as_csv, "markdown": as_markdown}
    forms = [form for form in asked if asked[form]]
    if len(forms) > 1:
        raise UsageError("Give only one of --json, --csv and --markdown.")
    if not isinstance(study.subject, RollRequest):
        session = options.open_session(game, no_game)
        study = study._replace(game=session.game_if_any(), path=session.path)
    return study._replace(vary=vary or (), form="".join(forms))


def command_for(
    subject: Callable[..., Study], answer: Callable[..., None], about: str | None = None
) -> Callable[..., None]:
    """`answer` takes the Study, and then options of its own."""
    first = list(signature(subject).parameters.values())
    own, shared = (list(signature(f).parameters.values())[1:] for f in (answer, _completed))

    def command(*request: Request, **typed: Any) -> None:
        def values(parameters: list[Parameter]) -> dict[str, Any]:
            return {p.name: typed[p.name] for p in parameters if p.name in typed}

        answer(_completed(subject(*request, **values(first)), **values(shared)), **values(own))

    parameters = [*first, *own, *shared]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = about
    return command
