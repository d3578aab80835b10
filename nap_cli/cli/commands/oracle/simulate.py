import gc
import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

from typer import Option

from nap_cli.analysis.simulate import GAMES, RUNS, Interrupted, even_out, simulate
from nap_cli.cli import analysis_options, options
from nap_cli.cli.analysis_options import (
    Study,
    command_for,
    of_dice,
    of_game,
    of_procedure,
    of_table,
)
from nap_cli.errors import UsageError
from nap_cli.records.dump import Json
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
Even = Annotated[
    str | None,
    Option("--even", metavar="PATH=LOW..HIGH", help="Find the value at which the sides are even."),
]
Records = Annotated[
    str | None,
    Option("--records", metavar="FILE", help="Write each game's seed and outcome: .csv or .jsonl."),
]
Html = Annotated[
    str | None, Option("--html", metavar="FILE", help="Write the study as a page, with pictures.")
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
    subject = study.subject._replace(seed=seed)
    play = partial(simulate, subject, study.game, study.by, study.vary, study.compare)
    jobs = 1 if jobs is None else jobs
    _run(partial(play, runs=runs, precision=precision, jobs=jobs, scheduler=scheduler), study.print)


def _simulate_game(
    study: Study,
    runs: Runs = None,
    precision: Precision = None,
    even: Even = None,
    records: Records = None,
    html: Html = None,
    force: options.Replace = False,
    seed: options.Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Play the game to its end many times, on all cores, and tell who wins and why.

    Doctrine plays each side unless --seat says otherwise. --vary and --even take any path of the
    game file or any house rule, and --vary takes seat.SIDE too. --by takes winner, reason, turns,
    scores.SIDE, losses.SIDE, battles, sea_battles, battles_at.PLACE, held.PLACE and taken.PLACE.

    $ nap new waterloo-1815 -g w.yaml
    $ nap simulate game -g w.yaml --runs 10 --vary victory.last_turn=5,7
    """
    from nap_cli.analysis.workers import core_count
    from nap_cli.cli.study_files import StudyFiles
    from nap_cli.gamefile.side_view import seen_game

    subject, game = study.subject._replace(seed=seed), study.game
    assert isinstance(subject, GameRequest)
    files = StudyFiles(records, html, force, study.path)
    if even is None:
        play = partial(
            simulate, subject, game, study.by, study.vary, study.compare, precision=precision
        )
    elif study.by or study.vary or study.compare is not None or precision is not None:
        raise UsageError("--even takes no --by, --vary, --compare or --precision.")
    else:
        play = partial(even_out, subject, game, even)

    def finish(figures: Json) -> None:
        assert game
        try:
            study.print(figures)
            sys.stdout.flush()
        finally:  # a closed pipe must not cost the files
            files.write(figures, seen_game(game, subject.side))

    jobs = core_count() if jobs is None else jobs
    _run(partial(play, runs=runs, jobs=jobs, scheduler=scheduler, records=files.records), finish)


def _run(play: Callable[..., Json], finish: Callable[[Json], None]) -> None:
    gc.enable()
    try:
        with progress_bar(sys.stderr) as progress:
            figures = play(progress=progress)
    except Interrupted as interrupted:
        finish(interrupted.report)
        sys.stdout.flush()
        raise
    finish(figures)


command = command_for(of_dice, _simulate, _simulate.__doc__)
for_procedure = command_for(of_procedure, _simulate)
for_table = command_for(
    of_table, _simulate, "Roll many times on a chart of your own, and count the results."
)
for_game = command_for(of_game, _simulate_game, _simulate_game.__doc__)
