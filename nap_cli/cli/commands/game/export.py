from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.documents.read.text import home_path
from nap_cli.gamefile.side_view import seen_game
from nap_cli.session.sheets.export import exported
from nap_cli.store.outputs import Output
from nap_cli.text.english import listed


def command(
    folder: Annotated[str, Argument(metavar="FOLDER", help="Where to write the files.")],
    game: options.GameFile = None,
    side: options.AsSide = None,
    force: options.Replace = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the game's things as CSV files, for a spreadsheet and for nap import.

    There is a file for each section, and none is left of an earlier export.

    $ nap export sheets
    """
    session, target = options.open_session(game), home_path(folder)
    sheets = exported(seen_game(session.game(), side))
    target.mkdir(parents=True, exist_ok=True)
    Output("exported sheet", force, session.path).write(target, sheets, as_set=True)
    if as_json:
        print_json({"folder": folder, "files": list(sheets)})
    else:
        print_text(f"Wrote {listed(sheets) or 'nothing'} in {folder}.")
