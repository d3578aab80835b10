from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import deliver, renderer, report
from nap_cli.gamefile.places import map_report
from nap_cli.gamefile.side_view import seen_game


def command(
    place: Annotated[
        str | None, Argument(metavar="PLACE", help="Draw only what is near this place or piece.")
    ] = None,
    svg: Annotated[
        str | None, Option("--svg", metavar="FILE", help="Write a picture here; - is stdout.")
    ] = None,
    game: options.GameFile = None,
    side: options.AsSide = None,
    force: options.Replace = False,
    as_json: options.AsJson = False,
) -> None:
    """Draw the map, on the terminal or as a picture to print.

    Places lie where their coordinates say. Those without any are laid out from their borders.

    $ nap map swabia
    $ nap map --svg map.svg
    """
    session = options.open_session(game)
    drawn = map_report(seen_game(session.game(), side), place)
    if svg is None:
        report(drawn, as_json, renderer("maps.terminal", "show_map"))
        return
    from nap_cli.render.maps.svg import map_svg
    from nap_cli.store.outputs import Output

    deliver(f"{map_svg(drawn)}\n", svg, Output("map", force, session.path), as_json)
