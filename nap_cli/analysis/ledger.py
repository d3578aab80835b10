"""Deals out a simulation's runs in chunks, and adds up what comes back."""

import pickle
from collections import Counter, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from nap_cli.analysis.cases import Case, Finding, study_report
from nap_cli.analysis.chunks import Chunk, Played, Player, play_parcel
from nap_cli.analysis.statistics import Spread
from nap_cli.errors import Refusal, TooCostly
from nap_cli.records.dump import Json
from nap_cli.rulings.request import Studied

if TYPE_CHECKING:
    from nap_cli.analysis.study.records import GameRecords
    from nap_cli.analysis.study.tally import Tally
    from nap_cli.analysis.workers import Workers

MOST_OUTCOMES = 1_000_000  # over all cases; their report takes most of a gigabyte

_CHUNK_SECONDS = 0.1

Progress = Callable[[int, int], None]  # is told the runs done and the runs due


class Account:
    """What one case's runs have given so far."""

    def __init__(self, number: int, case: Case) -> None:
        self.number, self.case = number, case
        self.counts = Counter[tuple[Any, ...]]()
        self.tallies: list[Tally] = []
        self.refused: tuple[int, Refusal] | None = None  # with the first run that met it
        self.chunk_size = 1
        self.parcel = b""  # its experiments, pickled for the workers

    def enter(self, played: Played) -> None:
        runs, experiments = played.chunk.runs, self.case.experiments
        if played.refusal and (not self.refused or runs.start < self.refused[0]):
            self.refused = runs.start, played.refusal
        for experiment, marks in zip(experiments, played.marks, strict=True):
            experiment.marks |= marks
        experiments[0].overruled |= played.overruled
        self.counts.update(played.counts)
        for tally, more in zip(self.tallies, played.tallies, strict=False):
            tally.update(more)
        self.tallies = self.tallies or list(played.tallies)
        self.chunk_size = int(len(runs) * min(50, _CHUNK_SECONDS / max(played.seconds, 1e-6)))

    def finding(self) -> Finding:
        experiments, spreads = self.case.experiments, []
        for at, experiment in enumerate(experiments):
            ways: Counter[Any] = Counter()
            for keys, count in self.counts.items():
                ways[keys[at]] += count
            spreads.append(Spread.of(experiment, ways, ways.total(), sampled=True))
        if len(experiments) == 1:
            return Finding(spreads, None, self.tallies)
        outcome = experiments[0].outcome
        pairs = [(tuple(map(outcome, keys)), n) for keys, n in sorted(self.counts.items())]
        return Finding(spreads, pairs, self.tallies)


class Ledger:
    def __init__(
        self, seed: int, player: Player, progress: Progress | None, records: "GameRecords | None"
    ) -> None:
        self.seed, self.player, self.progress, self.records = seed, player, progress, records
        self.workers: Workers | None = None
        self.accounts: list[Account] = []
        self.planned = 0  # the runs in all, if more are to come than have been asked for
        self._waiting = deque[tuple[Account, range]]()
        self._due = self._dealt = self._done = self._outcomes = 0

    def open(self, case: Case) -> Account:
        self.accounts.append(Account(len(self.accounts), case))
        return self.accounts[-1]

    def play(self, accounts: list[Account], runs: range) -> None:
        """Play these runs of each case, a chunk of each in turn."""
        self._waiting.extend((account, runs) for account in accounts)
        self._due += len(runs) * len(accounts)
        if self.workers:
            self._share_out(self.workers)
        while chunk := self._next_chunk(1):
            self._enter(self.player(self.accounts[chunk.case].case.experiments, chunk))

    def _share_out(self, workers: "Workers") -> None:
        running: set[Any] = set()
        while True:
            while len(running) < 2 * workers.number and (chunk := self._next_chunk(workers.number)):
                account = self.accounts[chunk.case]
                account.parcel = account.parcel or pickle.dumps(account.case.experiments)
                running.add(workers.submit(play_parcel, self.player, account.parcel, chunk))
            if not running:
                return
            for future in workers.finished(running):
                running.remove(future)
                self._enter(future.result())

    def _next_chunk(self, workers: int) -> Chunk | None:
        while self._waiting and self._waiting[0][0].refused:
            self._due -= len(self._waiting.popleft()[1])
        if not self._waiting:
            return None
        account, runs = self._waiting.popleft()
        step = account.case.experiments[0].runs_per_seed
        # Chunks shrink towards the end, so that the workers finish together.
        fair = (self._due - self._dealt) // (2 * workers - 1)
        size = step * max(1, min(account.chunk_size, fair) // step)
        if runs[size:]:
            self._waiting.append((account, runs[size:]))
        self._dealt += len(runs[:size])
        return Chunk(account.number, self.seed, runs[:size], self.records is not None)

    def _enter(self, played: Played) -> None:
        account = self.accounts[played.chunk.case]
        self._outcomes -= len(account.counts)
        account.enter(played)
        self._outcomes += len(account.counts)
        if self._outcomes > MOST_OUTCOMES:
            raise TooCostly(
                f"That makes more than {MOST_OUTCOMES:,} different outcomes to count. "
                "Ask for fewer runs or cases, or for less: one field with --by, or a comparison."
            )
        values = {"values": account.case.values} if account.case.values else {}
        for run, record in played.records:
            assert self.records is not None
            self.records.add(account.number, run, {"seed": record["seed"]} | values | record)
        self._done += len(played.chunk.runs)
        if self.progress:
            self.progress(self._done, max(self._due, self.planned))

    def report(self, subject: Studied) -> Json:
        begun = [account for account in self.accounts if account.counts or account.refused]
        findings = [one.refused[1] if one.refused else one.finding() for one in begun]
        report = study_report(subject, [account.case for account in begun], findings)
        runs = min(account.counts.total() for account in begun if not account.refused)
        return report | {"runs": runs, "seed": self.seed}
