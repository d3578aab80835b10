import gc

from nap_cli.cli import options, oracle
from nap_cli.cli.dispatch import command_line
from nap_cli.umpire.forecast import odds_of
from nap_cli.umpire.request import Request
from nap_cli.umpire.rolls import RollRequest

shielded = oracle.shielded


def command(
    words: oracle.Words = None,
    vary: oracle.Vary = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    as_json: options.AsJson = False,
    as_csv: oracle.AsCsv = False,
    as_markdown: oracle.AsMarkdown = False,
) -> None:
    """Give the exact odds of dice, a procedure or a table.

    In place of dice, name a procedure with its names and flags, or table NAME. Those also take
    --by, and a procedure takes --compare. --vary tries each value of a fact, of a rule's number, or
    of a {name} in the dice. Odds never change a game.

    $ nap odds 4d6kh3
    $ nap odds "{n}d6 >= 10" --vary n=2..5
    $ nap odds avoid-battle danube grande-armee
    $ nap odds avoid-battle --vary command=1..12 --vary terrain=plains,hills,mountains --by result
    """
    form = oracle.Form(as_json, as_csv, as_markdown).checked()
    text = oracle.expression_of(words, "Name dice, a procedure or a table, as in nap odds 2d6.")
    form.print(odds_of(RollRequest(text, command=command_line.get()), None, vary=vary or ()))


def for_procedure(
    request: Request,
    by: oracle.By = None,
    vary: oracle.Vary = None,
    compare: oracle.Compare = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    modifier: options.Modifiers = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    as_csv: oracle.AsCsv = False,
    as_markdown: oracle.AsMarkdown = False,
) -> None:
    form = oracle.Form(as_json, as_csv, as_markdown).checked()
    if vary:  # a long sweep would pile up garbage
        gc.enable()
    request = request._replace(
        modifiers=modifier or (), house_rules=options.overlay(house_rules), side=side, force=force
    )
    present = options.open_desk(game, no_game).game_if_any()
    form.print(odds_of(request, present, by, vary or (), oracle.compared(compare)))


def for_table(
    name: oracle.TableName,
    column: oracle.Column = None,
    shift: oracle.Shift = None,
    apply: oracle.Apply = None,
    modifier: options.Modifiers = None,
    by: oracle.By = None,
    vary: oracle.Vary = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    as_json: options.AsJson = False,
    as_csv: oracle.AsCsv = False,
    as_markdown: oracle.AsMarkdown = False,
) -> None:
    """Give the exact odds of each result on a chart of your own."""
    form = oracle.Form(as_json, as_csv, as_markdown).checked()
    request = oracle.table_request(name, column, shift, apply, modifier)
    form.print(odds_of(request, options.open_desk(game, no_game).game_if_any(), by, vary or ()))
