"""A simulation's progress, as a bar on a terminal. Elsewhere, one line tells of a long wait."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import IO

_TRIAL_SECONDS = 3
_LONG_SECONDS = 120
_UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60))


def _forewarning(file: IO[str]) -> Callable[[int, int], None]:
    started, told = monotonic(), False

    def advance(done: int, due: int) -> None:
        nonlocal told
        spent = monotonic() - started
        left = spent * (due - done) / done
        if not told and spent > _TRIAL_SECONDS and left > _LONG_SECONDS:
            wait = next(f"{left / size:,.0f} {unit}" for unit, size in _UNITS if left >= 2 * size)
            print(f"About {wait} to go. Ctrl-C prints the figures so far.", file=file, flush=True)
            told = True

    return advance


@contextmanager
def progress_bar(file: IO[str]) -> Iterator[Callable[[int, int], None]]:
    if not file.isatty():
        yield _forewarning(file)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from nap_cli.render.page import usable_width

    columns = "Simulating", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(file=file)
    # Leave room for the echo of ^C, which would wrap and strand the bar.
    console.width = usable_width(console.width) - 3
    # No thread may be drawing when the workers are forked.
    bar = Progress(*columns, console=console, transient=True, auto_refresh=False)
    task, drawn = bar.add_task("", total=None), 0.0

    def advance(done: int, due: int) -> None:
        nonlocal drawn
        bar.update(task, completed=done, total=due)
        if bar.get_time() - drawn > 0.1:
            drawn = bar.get_time()
            bar.refresh()

    with bar:
        yield advance
