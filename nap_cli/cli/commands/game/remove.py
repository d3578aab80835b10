from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.session.add_remove import removing
from nap_cli.session.get_set import correct


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="force, unit, general, region, corps...")],
    name: Annotated[str, Argument(metavar="ID", help="Its id; for a unit, the force it is in.")],
    which: Annotated[
        list[str] | None, Argument(metavar="WHICH", help="A unit's type, or a general's name.")
    ] = None,
    count: Annotated[
        int | None, Option("--count", min=1, metavar="N", help="How many units; else one.")
    ] = None,
    game: options.GameFile = None,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Take a force, unit, region or anything else out of the game.

    $ nap remove unit danube infantry --count 2
    $ nap remove force bavarians
    """
    session = options.open_session(game)
    edit = removing(kind, name, " ".join(which or ()), count)
    done = correct(session, "remove", edit, command_line.get(), note, dry_run)
    report_change(session, done, as_json, renderer("ruling", "show_ruling"))
