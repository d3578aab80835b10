"""Where a simulation's chunks are played: in processes on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType

from nap_cli import __version__
from nap_cli.errors import NapError, UsageError

_PATIENCE_SECONDS = 10
_MOST_ON_WINDOWS = 61  # it can wait on no more processes


class _Worker(SpawnProcess):
    def start(self) -> None:
        """A new process would run the caller's script again, if it were told of one."""
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = script


class _Spawning(SpawnContext):
    Process = _Worker


def core_count() -> int:
    """How many cores this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return min(_MOST_ON_WINDOWS, len(usable(0)) if usable else os.cpu_count() or 1)


def workers(jobs: int, scheduler: str | None) -> AbstractContextManager[tuple[Executor, int]]:
    """An executor, and how many chunks it plays at once."""
    return _cluster(scheduler) if scheduler else _processes(jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    method = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    context = multiprocessing.get_context("fork") if method == "fork" else _Spawning()
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise NapError("A process of the simulation was killed. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Ctrl-C is for the parent to answer, and a worker must not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'dask[distributed]'.") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NapError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise NapError(f"The Dask scheduler at {address} has no workers.") from None
        versions = client.run(_version, on_error="return")
        if odd := [worker for worker, version in versions.items() if version != __version__]:
            raise NapError(f"The Dask worker at {odd[0]} must have nap {__version__} installed.")
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise NapError(f"The Dask cluster at {address} gave up: {error}") from None


def _version() -> str:
    return __version__
