from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.errors import FileError
from nap_cli.gamefile.check import check_game, check_house_rules, warnings_for
from nap_cli.gamefile.load import InvalidGame
from nap_cli.rulebook.rulebook import PRINTED


def command(
    file: Annotated[str | None, Argument(metavar="FILE", help="The game, as with -g.")] = None,
    game: options.GameFile = None,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> None:
    """List every error in a game or in house rules, with its line.

    House rules are tried on every procedure of the games that they touch.

    It also warns of what is valid but cannot work, such as an objective that is not on the map.

    $ nap check
    """
    session = options.open_session(file or game)
    try:
        overlay = options.overlay(house_rules)
        check_house_rules(PRINTED.overlaid(overlay))
        checked = session.game_if_any() if overlay else session.game()
        if checked:
            check_game(checked)
    except InvalidGame as invalid:
        raise FileError(invalid.in_full) from None
    source = checked.document.source if checked else ""
    warnings = warnings_for(checked) if checked else []
    if (rules := (checked.rules if checked else PRINTED).overlaid(overlay)).house_rules:
        from nap_cli.cli.trials import try_house_rules

        warnings += try_house_rules(rules)
    if as_json:
        print_json({"valid": True, "game": source or None, "warnings": warnings})
        return
    if source and overlay:
        print_text(f"No errors in {source} or the house rules.")
    else:
        print_text(f"No errors in {source}." if source else "No errors in the house rules.")
    print_text(*(f"Warning: {warning}" for warning in warnings))
