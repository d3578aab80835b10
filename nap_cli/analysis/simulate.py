"""Plays a roll, a table, a procedure or a game many times over, and counts what happens.

Each run's dice depend only on the seed and the run's number. So the figures are the same however
the runs are shared out, and every case of a sweep or a comparison meets the same luck.
"""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil
from random import Random, SystemRandom
from time import perf_counter
from typing import Any, NamedTuple

from nap_cli.analysis.cases import Case, Finding, cases_of, study_report
from nap_cli.analysis.experiment import Experiment
from nap_cli.analysis.statistics import Spread
from nap_cli.analysis.vary import Vary
from nap_cli.engine.dice_source import signed
from nap_cli.errors import Refusal, TooCostly, UsageError
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import UsedOverride, tracking_overrides
from nap_cli.rulings.request import GameRequest, Studied

RUNS = 10_000
GAMES = 200
MOST_RUNS = 10**12
MOST_JOBS = 256
MOST_OUTCOMES = 1_000_000  # over all cases; their report takes most of a gigabyte

_CHUNK_SECONDS = 0.1
_FINEST = 0.01
_FIRST_ROUND = 100  # the runs before a precision is first tested


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report of the runs that were finished."""

    def __init__(self, report: Json) -> None:
        self.report = report


class Chunk(NamedTuple):
    case: int
    seed: int
    runs: range


class Played(NamedTuple):
    chunk: Chunk
    counts: Counter[tuple[Any, ...]]  # by the key of each experiment's outcome
    marks: Sequence[dict[UsedOverride, None]]
    seconds: float
    refusal: Refusal | None = None
    overruled: frozenset[str] = frozenset()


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
    progress: Callable[[int, int], None] | None = None,
) -> Json:
    """`runs` is for each case. `progress` is told the runs done and the runs due.

    With a `precision`, in points of percentage, it stops once every chance is known that closely,
    and `runs` is the most that it may make.
    """
    if precision is not None and not _FINEST <= precision <= 50:
        raise UsageError(f"--precision must be from {_FINEST} to 50 points, not {precision:g}.")
    if runs is None:
        runs = MOST_RUNS if precision else GAMES if isinstance(subject, GameRequest) else RUNS
    for name, value, most in (("runs", runs, MOST_RUNS), ("jobs", jobs, MOST_JOBS)):
        if type(value) is not int or not 1 <= value <= most:
            raise UsageError(f"--{name} must be from 1 to {most:,}, not {value}.")
    seed = SystemRandom().randrange(10**9) if subject.seed is None else subject.seed
    ledger = _Ledger(cases_of(subject, game, by, vary, compare), seed, runs, precision, progress)
    try:
        if jobs == 1 and not scheduler:
            while chunk := ledger.next_chunk(1):
                ledger.enter(play(ledger.cases[chunk.case].experiments, chunk))
        else:
            _share_out(ledger, jobs, scheduler)
    except KeyboardInterrupt:
        if not any(ledger.counts):
            raise
        raise Interrupted(ledger.report(subject) | {"interrupted": True}) from None
    return ledger.report(subject)


def play(experiments: Sequence[Experiment], chunk: Chunk) -> Played:
    started, generator, step = perf_counter(), Random(), experiments[0].runs_per_seed
    marks: list[dict[UsedOverride, None]] = [{} for _ in experiments]
    columns = []
    try:
        for experiment, used in zip(experiments, marks, strict=True):
            player, keys = experiment.player(generator.random), list[Any]()
            with tracking_overrides() as noted:
                for first in chunk.runs[::step]:
                    generator.seed(signed(chunk.seed * MOST_RUNS + first))
                    keys += [player() for _ in range(min(step, chunk.runs.stop - first))]
            used |= noted
            columns.append(keys)
    except Refusal as refusal:
        return Played(chunk, Counter(), marks, perf_counter() - started, refusal)
    counts = Counter(zip(*columns, strict=True))
    overruled = frozenset(reason for experiment in experiments for reason in experiment.overruled)
    return Played(chunk, counts, marks, perf_counter() - started, None, overruled)


class _Ledger:
    """Deals out the runs in chunks, a case at a time in turn, and adds up what comes back."""

    def __init__(
        self,
        cases: list[Case],
        seed: int,
        runs: int,
        precision: float | None,
        progress: Callable[[int, int], None] | None,
    ) -> None:
        self.cases, self.seed, self.progress = cases, seed, progress
        self.most_runs, self.precision = runs, precision
        self.runs = min(runs, _FIRST_ROUND) if precision else runs
        self.running = 0
        self.counts: list[Counter[tuple[Any, ...]]] = [Counter() for _ in cases]
        self.refused: dict[int, tuple[int, Refusal]] = {}
        self.waiting = deque((index, 0) for index in range(len(cases)))
        self.sizes = [1] * len(cases)
        self.dealt = self.done = self.outcomes = 0

    def next_chunk(self, workers: int) -> Chunk | None:
        while self.waiting and self.waiting[0][0] in self.refused:
            self.waiting.popleft()
        if not self.waiting and (self.running or not self._add_round()):
            return None
        self.running += 1
        case, start = self.waiting.popleft()
        step = self.cases[case].experiments[0].runs_per_seed
        # Chunks shrink towards the end, so that the workers finish together.
        fair = (self.runs * len(self.cases) - self.dealt) // (2 * workers - 1)
        stop = min(self.runs, start + step * max(1, min(self.sizes[case], fair) // step))
        if stop < self.runs:
            self.waiting.append((case, stop))
        self.dealt += stop - start
        return Chunk(case, self.seed, range(start, stop))

    def _add_round(self) -> bool:
        """Make more runs due if the precision needs them.

        It is tested only between rounds, so that a seed stops at the same run on any workers.
        """
        cases = [at for at in range(len(self.cases)) if at not in self.refused]
        if not self.precision or not cases or self.runs >= self.most_runs:
            return False
        shortfall = max(map(self._reach, cases)) / self.precision
        if shortfall <= 1:
            return False
        self.waiting.extend((at, self.runs) for at in cases)
        rounds = ceil(self.runs * min(4, shortfall**2) / _FIRST_ROUND)
        self.runs = min(self.most_runs, rounds * _FIRST_ROUND)
        return True

    def _reach(self, case: int) -> float:
        """The widest margin of the chances that the case's report leads with, in points."""
        headline = self.cases[case].experiments[0].about.get("headline")
        rows = (row for spread in self._found(case).spreads for row in spread.by(headline).rows())
        return 100 * max(
            float(max(row["high"] - row["probability"], row["probability"] - row["low"]))
            for row in rows
        )

    def enter(self, played: Played) -> None:
        self.running -= 1
        case, _, runs = played.chunk
        if played.refusal and runs.start <= self.refused.get(case, (runs.start,))[0]:
            self.refused[case] = runs.start, played.refusal
        for experiment, marks in zip(self.cases[case].experiments, played.marks, strict=True):
            experiment.marks |= marks
        self.cases[case].experiments[0].overruled |= played.overruled
        self.outcomes -= len(self.counts[case])
        self.counts[case].update(played.counts)
        self.outcomes += len(self.counts[case])
        if self.outcomes > MOST_OUTCOMES:
            raise TooCostly(
                f"That makes more than {MOST_OUTCOMES:,} different outcomes to count. "
                "Ask for fewer runs or cases, or for less: one field with --by, or a comparison."
            )
        self.sizes[case] = int(len(runs) * min(50, _CHUNK_SECONDS / max(played.seconds, 1e-6)))
        self.done += len(runs)
        if self.progress:
            self.progress(self.done, self.runs * len(self.cases))

    def report(self, subject: Studied) -> Json:
        begun = [at for at, counts in enumerate(self.counts) if counts or at in self.refused]
        findings = [self.refused[at][1] if at in self.refused else self._found(at) for at in begun]
        report = study_report(subject, [self.cases[at] for at in begun], findings)
        runs = min(self.counts[at].total() for at in begun if at not in self.refused)
        return report | {"runs": runs, "seed": self.seed}

    def _found(self, case: int) -> Finding:
        experiments, counts = self.cases[case].experiments, self.counts[case]
        spreads = []
        for at, experiment in enumerate(experiments):
            ways: Counter[Any] = Counter()
            for keys, count in counts.items():
                ways[keys[at]] += count
            spreads.append(Spread.of(experiment, ways, ways.total(), sampled=True))
        if len(experiments) == 1:
            return Finding(spreads)
        outcome = experiments[0].outcome
        return Finding(
            spreads, [(tuple(map(outcome, keys)), n) for keys, n in sorted(counts.items())]
        )


def _share_out(ledger: _Ledger, jobs: int, scheduler: str | None) -> None:
    from nap_cli.analysis.workers import workers

    parcels = [pickle.dumps(case.experiments) for case in ledger.cases]
    running: set[Any] = set()
    with workers(jobs, scheduler) as (submit, finished, number):
        while True:
            while len(running) < 2 * number and (chunk := ledger.next_chunk(number)):
                running.add(submit(_play_parcel, parcels[chunk.case], chunk))
            if not running:
                return
            for future in finished(running):
                running.remove(future)
                ledger.enter(future.result())


def _play_parcel(parcel: bytes, chunk: Chunk) -> Played:
    return play(_unpacked(parcel), chunk)


@lru_cache(maxsize=256)
def _unpacked(parcel: bytes) -> Sequence[Experiment]:
    """A worker gathers a case's facts once, however many of its chunks it plays."""
    return list(pickle.loads(parcel))
