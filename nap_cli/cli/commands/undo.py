from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.session.log_undo import undo


def command(
    game: options.GameFile = None,
    force: Annotated[bool, Option("--force", help="Take back a hand edit.")] = False,
    dry_run: options.DryRun = False,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Take back the last command.

    Its dice are kept for the next try, so an undo is no way to roll again.

    $ nap set nations.spain.treasury 9
    $ nap undo
    """
    undone = undo(options.open_session(game), force, dry_run, side)
    report(undone, as_json, renderer("ruling", "show_ruling"))
