from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.cli import options, roll_options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.rulings.request import RollRequest
from nap_cli.session.run_request import run_request

shielded = roll_options.shielded


def command(
    words: roll_options.Words = None,
    label: Annotated[
        str | None, Option("--label", metavar="TEXT", help="What the roll is for.")
    ] = None,
    times: Annotated[int | None, Option("--times", metavar="N", help="Roll it so often.")] = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    dice: options.Dice = None,
    seed: options.Seed = None,
    reroll: options.Reroll = False,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll dice, and journal the roll if there is a game.

    Dice are written 3d6, d%, d66, dF, dAv or d{0,0,1}. After them, kh3 and dl1 keep and drop,
    ! explodes, r1 rerolls and cs>=5 counts. Totals take + - * / ( ), min, max and comparisons.

    $ nap roll 4d6kh3+2
    $ nap roll 2d6 --label "Weather" --dice 3,5
    """
    text = roll_options.expression_of(words, "Say what to roll, as in nap roll 2d6+1.")
    typed, line = options.typed_dice(dice), command_line.get()
    request = RollRequest(text, label, typed, seed, note, dry_run, reroll, line, times)
    session = roll_options.rolling_desk(game, no_game, dice, as_json)
    rolled = session.act(partial(run_request, request), save=not dry_run)
    report_change(session, rolled, as_json, renderer("rolls", "show_roll"))
