from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import print_file, print_json, renderer, report
from nap_cli.reference.rule_text import described, look_up
from nap_cli.reference.stand_ins import stand_in_file, stand_in_overlay
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.text.matching import slug


def command(
    words: Annotated[
        list[str] | None, Argument(metavar="ID", help="A rule, a ruleset, or words to search for.")
    ] = None,
    stand_ins: Annotated[
        bool, Option("--stand-ins", help="Print the stand-ins as house rules to fill in.")
    ] = False,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> None:
    """Read or search the rules, with their rulings and stand-ins.

    $ nap rules avoid-battle
    $ nap rules square
    $ nap rules corps --stand-ins
    """
    present = options.open_session(game, no_game).game_if_any()
    rulebook = (present.rules if present else PRINTED).overlaid(options.overlay(house_rules))
    rules = look_up(words or [], rulebook)
    if stand_ins and as_json:
        print_json(stand_in_overlay(rules, rulebook))
    elif stand_ins:
        print_file(stand_in_file(rules, rulebook))
    else:
        found = [described(rule, rulebook) for rule in rules]
        named = [rule for rule in found if rule["id"].endswith("." + slug(" ".join(words or ())))]
        if as_json or (len(found) > 1 and len(named) != 1):
            report(found, as_json, renderer("game", "show_rule_list"))
        else:
            report(found, False, renderer("game", "show_rule_and_others"))
