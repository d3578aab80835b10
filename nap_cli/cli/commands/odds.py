from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.errors import UsageError
from nap_cli.umpire.forecast import odds_of
from nap_cli.umpire.request import Request


def command(name: Annotated[str, Argument(metavar="PROCEDURE")]) -> None:
    """Give the exact odds of a procedure."""
    raise UsageError(f"There is no procedure {name}.")


def for_procedure(
    request: Request,
    by: Annotated[
        str | None, Option("--by", metavar="FIELD", help="One field of the outcome.")
    ] = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    modifier: options.Modifiers = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    request = request._replace(
        modifiers=modifier or (), house_rules=options.overlay(house_rules), side=side, force=force
    )
    odds = odds_of(request, options.open_desk(game, no_game).game_if_any(), by)
    report(odds, as_json, renderer("odds", "show_odds"))
