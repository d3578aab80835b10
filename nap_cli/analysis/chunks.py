"""Plays a chunk of a simulation's runs, here or in a worker.

Each run's dice depend only on the seed and the run's number. So the figures are the same however
the runs are shared out, and every case of a sweep or a comparison meets the same luck.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from nap_cli.analysis.experiment import Experiment
from nap_cli.engine.dice_source import signed
from nap_cli.errors import Refusal
from nap_cli.records.dump import Json
from nap_cli.rulebook.usage_tracking import UsedOverride, tracking_overrides

if TYPE_CHECKING:
    from nap_cli.analysis.study.tally import Tally

MOST_RUNS = 10**12


class Chunk(NamedTuple):
    case: int
    seed: int
    runs: range
    keeps_records: bool = False


class Played(NamedTuple):
    chunk: Chunk
    counts: Counter[tuple[Any, ...]]  # by the key of each experiment's outcome
    marks: Sequence[dict[UsedOverride, None]]
    seconds: float
    refusal: Refusal | None = None
    overruled: frozenset[str] = frozenset()
    tallies: Sequence["Tally"] = ()  # of whole games, one for each experiment
    records: Sequence[tuple[int, Json]] = ()  # of whole games, each with its run


Player = Callable[[Sequence[Any], Chunk], Played]  # takes the experiments of the chunk's case


def play_runs(experiments: Sequence[Experiment], chunk: Chunk) -> Played:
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


def play_parcel(play: Player, parcel: bytes, chunk: Chunk) -> Played:
    return play(_unpacked(parcel), chunk)


@lru_cache(maxsize=256)
def _unpacked(parcel: bytes) -> Sequence[Experiment]:
    """A worker gathers a case's facts once, however many of its chunks it plays."""
    return list(pickle.loads(parcel))
