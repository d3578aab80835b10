from functools import partial
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options, roll_options
from nap_cli.cli.output import renderer, report, report_change
from nap_cli.errors import UsageError
from nap_cli.rulings.chart_roll import tables_of
from nap_cli.session.run_request import run_request


def command(
    name: Annotated[
        str | None,
        Argument(metavar="NAME", help="One of the game's tables, FILE or FILE#NAME."),
    ] = None,
    column: roll_options.Column = None,
    shift: roll_options.Shift = None,
    apply: roll_options.Apply = None,
    modifier: options.Modifiers = None,
    roll: roll_options.Roll = None,
    encoding: options.Encoding = None,
    house_rules: options.HouseRules = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    dice: options.Dice = None,
    seed: options.Seed = None,
    reroll: options.Reroll = False,
    note: options.Note = None,
    why: Annotated[
        bool, Option("--why", help="Add the table and the modifiers not applied.")
    ] = False,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll on a chart of your own.

    A chart lies under tables in the game, or in a file: CSV, YAML, Markdown, .xlsx or .ods. With no
    name, this lists the game's tables. nap odds table NAME gives a chart's odds.

    $ nap set tables.weather "{dice: d6, rows: {1-4: Fair, 5+: Rain}}"
    $ nap table weather --modifier "+1 November"
    """
    session = roll_options.rolling_desk(game, no_game, dice, as_json)
    if name is None:
        present, overlay = session.game_if_any(), options.overlay(house_rules)
        if not (present or overlay):
            raise UsageError("Name a CSV or YAML file, or one of a game's tables.")
        report(tables_of(present, overlay), as_json, renderer("rolls", "show_tables"))
        return
    request = roll_options.table_request(
        name, column, shift, apply, modifier, roll, house_rules, encoding
    )._replace(
        dice=options.typed_dice(dice), seed=seed, note=note, why=why, dry_run=dry_run, reroll=reroll
    )
    ruling = session.act(partial(run_request, request), save=not dry_run)
    report_change(session, ruling, as_json, renderer("ruling", "show_ruling"))
