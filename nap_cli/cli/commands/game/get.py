from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_file, print_json
from nap_cli.documents.emit import dump, inline
from nap_cli.gamefile.side_view import seen_game
from nap_cli.render.words import harmless
from nap_cli.session.get_set import get_value


def command(
    path: Annotated[str, Argument(metavar="PATH", help="Such as nations.spain.treasury.")],
    game: options.GameFile = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Print one value of the game.

    $ nap get nations.spain.treasury
    """
    value = get_value(seen_game(options.open_session(game).game(), side), path)
    if as_json:
        print_json(value)
    elif isinstance(value, dict | list) and value:
        print_file(dump(value))
    else:
        print_file((harmless(value) if isinstance(value, str) else inline(value)) + "\n")
