"""A simulation's progress, on a terminal only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO


@contextmanager
def progress_bar(file: IO[str]) -> Iterator[Callable[[int, int], None] | None]:
    if not file.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "Simulating", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread may be drawing when the workers are forked.
    bar = Progress(*columns, console=Console(file=file), transient=True, auto_refresh=False)
    task, drawn = bar.add_task("", total=None), 0.0

    def advance(done: int, due: int) -> None:
        nonlocal drawn
        bar.update(task, completed=done, total=due)
        if bar.get_time() - drawn > 0.1:
            drawn = bar.get_time()
            bar.refresh()

    with bar:
        yield advance
