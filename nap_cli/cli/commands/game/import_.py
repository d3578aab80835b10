from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.documents.read.text import home_path
from nap_cli.documents.sheets.files import WORKBOOKS
from nap_cli.errors import FileError
from nap_cli.session.get_set import correct
from nap_cli.session.sheets.import_ import importing


def command(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="CSV, .xlsx or .ods; or a folder of them.")
    ],
    section: Annotated[
        str | None,
        Option("--section", metavar="NAME", help="What they list, if their names do not say."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        Option(
            "--column",
            metavar="HEADING=KEY",
            help="Read this column as that key, or with no key, pass over it. Repeatable.",
        ),
    ] = None,
    defaults: Annotated[
        list[str] | None,
        Option("--default", metavar="KEY=VALUE", help="For the rows that lack it. Repeatable."),
    ] = None,
    encoding: options.Encoding = None,
    game: options.GameFile = None,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Add or update the game's things from spreadsheets, all or nothing.

    A file's or sheet's name gives the section, as in regions.csv, and its headings are that
    section's keys. An empty cell changes nothing. The section "borders" is a list of pairs of
    places, one pair a row.

    $ nap export sheets
    $ nap import sheets/regions.csv sheets/forces.csv
    """
    session = options.open_session(game)
    passed_over: list[str] = []
    paths = [path for name in files for path in _files(name)]
    edit = importing(paths, section, encoding, passed_over, columns or (), defaults or ())
    done = correct(session, "import", edit, command_line.get(), note, dry_run)
    done["warnings"] += passed_over
    report_change(session, done, as_json, renderer("ruling", "show_ruling"))


def _files(name: str) -> list[Path]:
    path = home_path(name)
    if not path.is_dir():
        return [path]
    found = sorted(path.glob("[!.~]*"))
    if sheets := [one for one in found if one.suffix.lower() in (".csv", ".tsv", *WORKBOOKS)]:
        return sheets
    raise FileError(f"{name} has no CSV files or workbooks.")
