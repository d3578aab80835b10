from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.documents.read.text import home_path
from nap_cli.gamefile.side_view import seen_game
from nap_cli.session.sheets.export import exported
from nap_cli.store.disk import replace_files
from nap_cli.text.english import listed


def command(
    folder: Annotated[str, Argument(metavar="FOLDER", help="Where to write the files.")],
    game: options.GameFile = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Write the game's things as CSV files, for a spreadsheet and for nap import.

    There is a file for each section, which replaces any of that name.

    $ nap export sheets
    """
    texts, target = exported(seen_game(options.open_session(game).game(), side)), home_path(folder)
    target.mkdir(parents=True, exist_ok=True)
    replace_files({target / name: text.encode() for name, text in texts.items()})
    if as_json:
        print_json({"folder": folder, "files": list(texts)})
    else:
        print_text(f"Wrote {listed(texts) or 'nothing'} in {folder}.")
