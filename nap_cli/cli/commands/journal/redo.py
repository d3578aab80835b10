from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.session.undo import redo


def command(
    game: options.GameFile = None,
    every: Annotated[bool, Option("--all", help="Restore all that was undone.")] = False,
    dry_run: options.DryRun = False,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Restore what undo took back.

    $ nap set nations.spain.treasury 9
    $ nap undo
    $ nap redo
    """
    report(
        redo(options.open_session(game), dry_run, side, every),
        as_json,
        renderer("ruling", "show_ruling"),
    )
