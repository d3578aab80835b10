"""Plays a roll, a table, a procedure or a game many times over, and counts what happens."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import ceil
from random import SystemRandom
from typing import TYPE_CHECKING

from nap_cli.analysis.cases import cases_of
from nap_cli.analysis.chunks import MOST_RUNS, Player, play_runs
from nap_cli.analysis.ledger import Account, Ledger, Progress
from nap_cli.analysis.vary import Vary
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulings.request import GameRequest, Studied

if TYPE_CHECKING:
    from nap_cli.analysis.study.records import GameRecords

RUNS = 10_000
GAMES = 200
GAMES_TO_EVEN = 600
MOST_JOBS = 256

_FINEST = 0.01
_FIRST_ROUND = 100  # the runs before a precision is first tested


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report of the runs that were finished."""

    def __init__(self, report: Json) -> None:
        self.report = report


def simulate(
    subject: Studied,
    game: Game | None,
    by: str | None = None,
    vary: Vary = (),
    compare: Sequence[HouseRule] | None = None,
    *,
    runs: int | None = None,
    precision: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    records: "GameRecords | None" = None,
) -> Json:
    """`runs` is for each case. `records` is given a line for each whole game.

    With a `precision`, in points of percentage, it stops once every chance is known that closely,
    and `runs` is the most that it may make.
    """
    if precision is not None and not _FINEST <= precision <= 50:
        raise UsageError(f"--precision must be from {_FINEST} to 50 points, not {precision:g}.")
    if runs is None:
        runs = MOST_RUNS if precision else GAMES if isinstance(subject, GameRequest) else RUNS
    ledger = _ledger_for(subject, runs, jobs, progress, records)
    accounts = list(map(ledger.open, cases_of(subject, game, by, vary, compare)))
    with _at_work(ledger, jobs, scheduler, lambda: ledger.report(subject)):
        done, due = 0, min(runs, _FIRST_ROUND) if precision else runs
        while done < due:
            ledger.play(accounts, range(done, due))
            accounts, done = [account for account in accounts if not account.refused], due
            # It is tested only between rounds, so that a seed stops at one run on any workers.
            if precision and (shortfall := max(map(_reach, accounts), default=0) / precision) > 1:
                due = min(runs, ceil(done * min(4, shortfall**2) / _FIRST_ROUND) * _FIRST_ROUND)
    return ledger.report(subject)


def even_out(
    subject: GameRequest,
    game: Game | None,
    typed: str,
    *,
    runs: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    records: "GameRecords | None" = None,
) -> Json:
    """Look for the even value of `typed`, which is PATH=LOW..HIGH, in `runs` games at most."""
    from nap_cli.analysis.study.even import FEWEST_GAMES, Trial, find_even, read_range, trial_of

    runs = GAMES_TO_EVEN if runs is None else runs
    ledger = _ledger_for(subject, runs, jobs, progress, records)
    if runs < FEWEST_GAMES:
        raise UsageError(f"--even needs --runs of {FEWEST_GAMES} or more, not {runs}.")
    path, values = read_range(subject, typed)
    ledger.planned = runs

    @cache
    def account_at(value: int) -> Account:
        return ledger.open(*cases_of(subject, game, None, {path: [value]}, None))

    def play(value: int, numbers: range) -> Trial:
        before = trial_of(account_at(value))
        ledger.play([account_at(value)], numbers)
        return trial_of(account_at(value)).plus(before, -1)

    def report() -> Json:
        found = ledger.report(subject)
        found["sweep"].sort(key=lambda case: case["values"][path])
        return found | {"runs": sum(case.get("runs", 0) for case in found["sweep"]), "even": None}

    for end in values[0], values[-1]:  # a fault in either is told before any game is played
        account_at(end)
    with _at_work(ledger, jobs, scheduler, report):
        even = find_even(path, values, runs, play)
    return report() | {"even": even}


def _ledger_for(
    subject: Studied, runs: int, jobs: int, progress: Progress | None, records: "GameRecords | None"
) -> Ledger:
    for name, value, most in (("runs", runs, MOST_RUNS), ("jobs", jobs, MOST_JOBS)):
        if type(value) is not int or not 1 <= value <= most:
            raise UsageError(f"--{name} must be from 1 to {most:,}, not {value}.")
    player: Player = play_runs
    if isinstance(subject, GameRequest):
        from nap_cli.analysis.game_experiment import play_games

        player = play_games
    seed = SystemRandom().randrange(10**9) if subject.seed is None else subject.seed
    return Ledger(seed, player, progress, records)


@contextmanager
def _at_work(
    ledger: Ledger, jobs: int, scheduler: str | None, report: Callable[[], Json]
) -> Iterator[None]:
    """Give the ledger its workers, and answer Ctrl-C with the report so far."""
    try:
        if jobs == 1 and not scheduler:
            yield
        else:
            from nap_cli.analysis.workers import workers

            with workers(jobs, scheduler) as ledger.workers:
                yield
    except KeyboardInterrupt:
        if not any(account.counts for account in ledger.accounts):
            raise
        raise Interrupted(report() | {"interrupted": True}) from None


def _reach(account: Account) -> float:
    """The widest margin of the chances that the case's report leads with, in points."""
    headline = account.case.experiments[0].about.get("headline")
    rows = (row for spread in account.finding().spreads for row in spread.by(headline).rows())
    return 100 * max(
        float(max(row["high"] - row["probability"], row["probability"] - row["low"]))
        for row in rows
    )
