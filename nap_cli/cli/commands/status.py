from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.gamefile.side_view import seen_game
from nap_cli.gamefile.status import status_of


def command(
    game: options.GameFile = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Show where the game stands and what is due.

    $ nap status
    """
    seen = seen_game(options.open_session(game).game(), side)
    status = status_of(seen, seen.rules.overlaid(options.overlay(house_rules)))
    report(status, as_json, renderer("game", "show_status"))
