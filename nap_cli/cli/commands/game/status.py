from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.gamefile.side_view import seen_game
from nap_cli.gamefile.status import status_of


def command(
    name: Annotated[
        str | None, Argument(metavar="NAME", help="One force, place or anything else.")
    ] = None,
    game: options.GameFile = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Show where the game stands and what is due, or all about one thing.

    $ nap status
    $ nap status swabia
    """
    seen = seen_game(options.open_session(game).game(), side)
    rules = seen.rules.overlaid(options.overlay(house_rules))
    if name is None:
        report(status_of(seen, rules), as_json, renderer("game", "show_status"))
        return
    from nap_cli.gamefile.one_thing import status_of_one

    report(status_of_one(seen, rules, name), as_json, renderer("places", "show_one"))
