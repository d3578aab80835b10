from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.session.get_set import correct, set_path


def command(
    path: Annotated[str, Argument(metavar="PATH", help="Such as nations.spain.treasury.")],
    value: Annotated[str, Argument(metavar="VALUE", help="As in the file; null removes it.")],
    game: options.GameFile = None,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Correct one value of the game.

    $ nap set nations.spain.treasury 9
    $ nap set regions.tyrol.revolt yes --note "Hofer rises"
    """
    session = options.open_session(game)
    done = correct(session, "set", set_path(path, value), command_line.get(), note, dry_run)
    report_change(session, done, as_json, renderer("ruling", "show_ruling"))


# A negative value is not an option.
command.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]
