from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.umpire.history import undo


def command(
    game: options.GameFile = None,
    force: Annotated[bool, Option("--force", help="Take back a hand edit.")] = False,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Take back the last command."""
    undone = undo(options.open_desk(game), force, dry_run)
    report(undone, as_json, renderer("ruling", "show_ruling"))
