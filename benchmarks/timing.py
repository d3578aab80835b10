"""Timing helpers for the benchmarks. Rivals take turns, so that both meet the same load."""

import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

_FRESH = """\
import time
{setup}
started = time.perf_counter()
result = {work}
print(time.perf_counter() - started)
print({answer})
"""


class Timed(NamedTuple):
    seconds: float
    answer: str


def in_fresh_process(setup: str, work: str, answer: str = "None") -> Timed:
    """Time the expression `work` once in a new interpreter, after the statements in `setup`.

    `answer` is an expression over `result`, printed after the clock has stopped.
    """
    program = _FRESH.format(setup=setup, work=work, answer=answer)
    printed = subprocess.run(
        [sys.executable, "-c", program], check=True, stdout=subprocess.PIPE, text=True
    )
    seconds, _, text = printed.stdout.partition("\n")
    return Timed(float(seconds), text.strip())


def per_call(work: Callable[[], object], calls: int) -> Timed:
    """The mean time of a call in this process."""
    started = time.perf_counter()
    for _ in range(calls):
        work()
    return Timed((time.perf_counter() - started) / calls, "")


def best_in_turns(*rivals: Callable[[], Timed], turns: int = 3) -> list[Timed]:
    """The best time of each rival."""
    rounds = [[rival() for rival in rivals] for _ in range(turns)]
    return [min(times) for times in zip(*rounds, strict=True)]


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.2f} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.1f} µs"


def report_ratio(label: str, ours: Timed, peer: str, theirs: Timed, target: float) -> bool:
    """Print how many times faster nap is; say whether that is enough and the answers agree."""
    ratio = theirs.seconds / ours.seconds
    agreed = ours.answer == theirs.answer
    verdict = "ANSWERS DIFFER" if not agreed else "ok" if ratio >= target else "TOO SLOW"
    print(
        f"{label:<18} nap {duration(ours.seconds):>9}  {peer:>7} {duration(theirs.seconds):>10}"
        f" {ratio:7.1f}× (target {target:g}×) {verdict}"
    )
    return verdict == "ok"


def report_limit(label: str, ours: Timed, limit: float) -> bool:
    """Print a time that has no peer; say whether it is under the limit."""
    verdict = "ok" if ours.seconds < limit else "TOO SLOW"
    print(f"{label:<18} nap {duration(ours.seconds):>9}  (target under {limit:g} s) {verdict}")
    return verdict == "ok"
