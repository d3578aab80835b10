import gc
import sys
from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.analysis.simulate import GAMES, RUNS, Interrupted, simulate
from nap_cli.cli import analysis_options, options
from nap_cli.cli.analysis_options import (
    Study,
    command_for,
    of_dice,
    of_game,
    of_procedure,
    of_table,
)
from nap_cli.render.progress import progress_bar
from nap_cli.rulings.request import GameRequest

shielded = analysis_options.shielded

Runs = Annotated[
    int | None,
    Option("--runs", metavar="N", help=f"How many times to play it ({RUNS}, or {GAMES} games)."),
]
Precision = Annotated[
    float | None,
    Option("--precision", metavar="POINTS", help="Stop when each chance is within these points."),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="N", help="Processes to share the runs; the figures are the same."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play the runs on a Dask cluster.")
]


def _simulate(
    study: Study,
    runs: Runs = None,
    precision: Precision = None,
    seed: options.Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Play dice, a procedure or a table many times, and count the results.

    It takes whatever nap odds takes, and gives each figure with its 95% interval. Doctrine makes
    the choices. Ctrl-C prints the figures so far. It never changes a game.

    nap simulate game plays the whole game instead.

    $ nap simulate 20d20kh10r1 --runs 2000
    $ nap simulate avoid-battle danube grande-armee --runs 2000 --seed 1
    """
    gc.enable()
    subject = study.subject._replace(seed=seed)
    if jobs is None:
        from nap_cli.analysis.workers import core_count

        jobs = core_count() if isinstance(subject, GameRequest) else 1
    play = partial(simulate, subject, study.game, study.by, study.vary, study.compare)
    try:
        with progress_bar(sys.stderr) as progress:
            figures = play(
                runs=runs, precision=precision, jobs=jobs, scheduler=scheduler, progress=progress
            )
    except Interrupted as interrupted:
        study.print(interrupted.report)
        sys.stdout.flush()
        raise
    study.print(figures)


command = command_for(of_dice, _simulate, _simulate.__doc__)
for_procedure = command_for(of_procedure, _simulate)
for_table = command_for(
    of_table, _simulate, "Roll many times on a chart of your own, and count the results."
)
for_game = command_for(
    of_game,
    _simulate,
    """Play the game to its end many times, on all cores, and count who wins.

    Doctrine plays each side unless --seat says otherwise. --vary takes any path of the game
    file, any house rule, or seat.SIDE.

    $ nap new waterloo-1815 -g w.yaml
    $ nap simulate game -g w.yaml --runs 10 --vary victory.last_turn=5,7
    """,
)
