from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.umpire.history import redo


def command(
    game: options.GameFile = None, dry_run: options.DryRun = False, as_json: options.AsJson = False
) -> None:
    """Restore what undo took back."""
    report(redo(options.open_desk(game), dry_run), as_json, renderer("ruling", "show_ruling"))
