from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.engine.rulebook import PRINTED
from nap_cli.rules import BARE_NAMES
from nap_cli.umpire.manual import described, look_up


def command(
    words: Annotated[
        list[str] | None, Argument(metavar="ID", help="A rule, a ruleset, or words to search for.")
    ] = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> None:
    """Read or search the rules, with their rulings and stand-ins."""
    present = options.open_desk(game, no_game).game_if_any()
    rules = (present.rules if present else PRINTED).overlaid(options.overlay(house_rules))
    found = [
        described(rule, rules) for rule in look_up([BARE_NAMES.get(w, w) for w in words or ()])
    ]
    if as_json or len(found) > 1:
        report(found, as_json, renderer("game", "show_rule_list"))
    else:
        report(found[0], False, renderer("game", "show_rule"))
