from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import print_file, print_json, print_text
from nap_cli.documents.emit import dump
from nap_cli.documents.read.text import home_path
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.errors import UsageError
from nap_cli.gamefile.side_view import view_data, viewer_of
from nap_cli.store.outputs import Output
from nap_cli.text.english import titled

_FIRST_LINE = "# Written by nap view: only what {} may know.\n"


def command(
    game: options.GameFile = None,
    side: options.AsSide = None,
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="FILE", help="Write it here, not to stdout."),
    ] = None,
    force: options.Replace = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the game as one side knows it, safe to send.

    It is a game file, with none of the other side's secrets and none of your comments or notes.

    $ nap new saale-1806 -g saale.yaml
    $ nap view -g saale.yaml --as prussia -o prussia.yaml
    """
    session = options.open_session(game)
    master = session.game()
    if (side := viewer_of(master, side)) == UMPIRE:
        raise UsageError("Say whose view it is: nap view --as NATION.")
    data, first_line = view_data(master, side), _FIRST_LINE.format(side)
    if output in (None, "-"):
        if as_json:
            print_json(data)
        else:
            print_file(first_line + dump(data))
        return
    target = home_path(output)
    files = {target.name: (first_line + dump(data)).encode()}
    Output(f"view for {side}", force, session.path).write(target.parent, files)
    if as_json:
        print_json({"as": side, "view": output})
    else:
        print_text(f"Wrote {output}, which is safe to send to {titled(side)}.")
