import gc
import sys
from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.cli import options, oracle
from nap_cli.cli.dispatch import command_line
from nap_cli.engine.plain import Json
from nap_cli.render.progress import progress_bar
from nap_cli.umpire.request import Request
from nap_cli.umpire.rolls import RollRequest
from nap_cli.umpire.simulation import RUNS, Interrupted, simulate

shielded = oracle.shielded

Runs = Annotated[
    int, Option("--runs", metavar="N", help=f"How many times to play it (default: {RUNS}).")
]
Jobs = Annotated[
    int,
    Option("--jobs", metavar="N", help="Processes to share the runs; the figures are the same."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play the runs on a Dask cluster.")
]


def command(
    words: oracle.Words = None,
    runs: Runs = RUNS,
    seed: options.Seed = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    vary: oracle.Vary = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    as_json: options.AsJson = False,
    as_csv: oracle.AsCsv = False,
    as_markdown: oracle.AsMarkdown = False,
) -> None:
    """Play dice, a procedure or a table many times, and count the results.

    It takes whatever nap odds takes, and gives each figure with its 95% interval. Doctrine makes
    the choices. Ctrl-C prints the figures so far. It never changes a game.

    $ nap simulate 20d20kh10r1 --runs 2000
    $ nap simulate avoid-battle danube grande-armee --runs 2000 --seed 1
    """
    form = oracle.Form(as_json, as_csv, as_markdown).checked()
    text = oracle.expression_of(words, "Name dice, a procedure or a table, as in nap simulate 2d6.")
    request = RollRequest(text, seed=seed, command=command_line.get())
    _print(form, partial(simulate, request, None, None, vary or ()), runs, jobs, scheduler)


def for_procedure(
    request: Request,
    runs: Runs = RUNS,
    seed: options.Seed = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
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
    overlay, present = options.overlay(house_rules), options.open_desk(game, no_game).game_if_any()
    request = request._replace(
        seed=seed, modifiers=modifier or (), house_rules=overlay, side=side, force=force
    )
    study = partial(simulate, request, present, by, vary or (), oracle.compared(compare))
    _print(form, study, runs, jobs, scheduler)


def for_table(
    name: oracle.TableName,
    column: oracle.Column = None,
    shift: oracle.Shift = None,
    apply: oracle.Apply = None,
    modifier: options.Modifiers = None,
    runs: Runs = RUNS,
    seed: options.Seed = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    by: oracle.By = None,
    vary: oracle.Vary = None,
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    as_json: options.AsJson = False,
    as_csv: oracle.AsCsv = False,
    as_markdown: oracle.AsMarkdown = False,
) -> None:
    """Roll many times on a chart of your own, and count the results."""
    form = oracle.Form(as_json, as_csv, as_markdown).checked()
    request = oracle.table_request(name, column, shift, apply, modifier)._replace(seed=seed)
    present = options.open_desk(game, no_game).game_if_any()
    _print(form, partial(simulate, request, present, by, vary or ()), runs, jobs, scheduler)


def _print(
    form: oracle.Form, study: partial[Json], runs: int, jobs: int, scheduler: str | None
) -> None:
    gc.enable()
    try:
        with progress_bar(sys.stderr) as progress:
            figures = study(runs=runs, jobs=jobs, scheduler=scheduler, progress=progress)
    except Interrupted as interrupted:
        form.print(interrupted.report)
        sys.stdout.flush()
        raise
    form.print(figures)
