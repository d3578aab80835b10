import gc
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import deliver, print_file, print_json
from nap_cli.errors import NapError
from nap_cli.gamefile.side_view import discreet
from nap_cli.render.story.dispatch import dispatch_html, dispatch_markdown
from nap_cli.session.dispatch.report import dispatch_for
from nap_cli.store.outputs import Output


def command(
    seat: Annotated[str, Argument(metavar="SEAT", help="The side or nation that it is for.")],
    html: Annotated[
        str | None, Option("--html", metavar="FILE", help="Write one web page, with the map.")
    ] = None,
    game: options.GameFile = None,
    force: options.Replace = False,
    as_json: options.AsJson = False,
) -> None:
    """Write what an umpire sends to a player between moves.

    It has the news since that seat's last orders, its forces, the score, and a sheet to fill in,
    and nothing that the seat may not know. Without --html it is Markdown, on stdout.

    $ nap new waterloo-1815 -g w.yaml
    $ nap dispatch allies -g w.yaml --html allies.html
    """
    gc.enable()
    session = options.open_session(game)
    try:
        dispatch = dispatch_for(session, seat)
    except NapError as error:
        raise discreet(error, seat) from None
    if html is not None:
        output = Output(f"dispatch for {dispatch['seat']}", force, session.path)
        deliver(dispatch_html(dispatch), html, output, as_json)
    elif as_json:
        print_json(dispatch)
    else:
        print_file(dispatch_markdown(dispatch))
