from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.gamefile.places import route_report
from nap_cli.gamefile.side_view import seen_game


def command(
    start: Annotated[str, Argument(metavar="FROM", help="A place, or a piece that is there.")],
    end: Annotated[str, Argument(metavar="TO", help="The same.")],
    game: options.GameFile = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the shortest way between two places, and show who stands on it.

    It goes by the borders alone, and crosses a sea only where it must.

    $ nap route paris vienna
    """
    seen = seen_game(options.open_session(game).game(), side)
    report(route_report(seen, start, end), as_json, renderer("places", "show_route"))
