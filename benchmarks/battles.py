"""Line battles of 20 units against 20, with doctrine on both sides, through `nap simulate`.

    python benchmarks/battles.py [RUNS]

The rate on one core is by CPU time, start-up included. The gain from two is by the clock, so it
needs two idle cores. The two take turns, and the best time of each counts.
"""

import resource
import subprocess
import sys
import time
from typing import NamedTuple

RUNS, TURNS = 10_000, 3  # as many runs as `nap simulate` makes unless told
ON_ONE_CORE, GAIN_FROM_TWO = 200, 1.7
ARMY = (
    "guard",
    "9 infantry",
    "type=infantry,count=2,skirmishers",
    "2 light-cavalry",
    "2 heavy-cavalry",
    "3 light-artillery",
    "horse-artillery",
)


class Simulated(NamedTuple):
    clock: float
    cpu: float
    report: str


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def simulate(runs: int, jobs: int) -> Simulated:
    command = [sys.executable, "-m", "nap_cli", "simulate", "land", "battle", "--no-game"]
    command += ["--board", "line", "--runs", str(runs), "--jobs", str(jobs), "--seed", "1", "--csv"]
    for side in ("attacker", "defender"):
        command += [f"--{side}-command=7", *(f"--{side}-units={units}" for units in ARMY)]
    clock, cpu = time.perf_counter(), children_cpu()
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return Simulated(time.perf_counter() - clock, children_cpu() - cpu, report)


def main() -> int:
    runs = int(sys.argv[1]) if sys.argv[1:] else RUNS
    turns = [(simulate(runs, 1), simulate(runs, 2)) for _ in range(TURNS)]
    for one, two in turns:
        print(f"a turn     {runs / one.cpu:6.0f} a second, {one.clock / two.clock:.2f}× on two")
    one, two = (min(timings) for timings in zip(*turns, strict=True))
    rate, gain = runs / one.cpu, one.clock / two.clock
    verdicts = [rate >= ON_ONE_CORE, gain >= GAIN_FROM_TWO, one.report == two.report]
    words = ["ok" if verdict else "TOO SLOW" for verdict in verdicts]
    print(f"one core   {rate:6.0f} battles a second (target {ON_ONE_CORE}) {words[0]}")
    print(f"two cores  {gain:6.2f}× by the clock (target {GAIN_FROM_TWO}×) {words[1]}")
    print(f"two cores  {two.cpu / one.cpu:6.2f}× the CPU time of one")
    print("the same results on both" if verdicts[2] else "RESULTS DIFFER")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
