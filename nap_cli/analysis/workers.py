"""Where a simulation's chunks are played: in processes on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from importlib import import_module
from multiprocessing.context import SpawnContext, SpawnProcess
from time import monotonic, sleep
from types import ModuleType
from typing import Any, NamedTuple

from nap_cli import __version__
from nap_cli.errors import NapError, UsageError

_PATIENCE_SECONDS = 10
_MOST_ON_WINDOWS = 61  # it can wait on no more processes


class Workers(NamedTuple):
    submit: Callable[..., Any]  # from a function and its arguments to a future
    finished: Callable[[set[Any]], set[Any]]  # waits for at least one of these futures
    number: int  # how many chunks they play at once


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


def workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    return _cluster(scheduler) if scheduler else _processes(jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    method = multiprocessing.get_start_method(True) or multiprocessing.get_all_start_methods()[0]
    context = multiprocessing.get_context("fork") if method == "fork" else _Spawning()
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        yield Workers(pool.submit, lambda running: wait(running, None, FIRST_COMPLETED).done, jobs)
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
def _cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'dask[distributed]'.") from None
    with _unlogged("distributed", "distributed.client", "tornado", "asyncio"):
        try:
            client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NapError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            with client, client.as_current():
                _check_cluster(client, address)
                submit = partial(client.submit, pure=False)
                finished = partial(_wait_on_cluster, client, address)
                yield Workers(submit, finished, sum(client.nthreads().values()) or 1)
        except (distributed.CancelledError, _LostCluster):
            raise NapError(f"The Dask scheduler at {address} has stopped answering.") from None
        except distributed.KilledWorker as error:
            raise NapError(f"The Dask cluster at {address} gave up: {error}") from None


class _LostCluster(Exception):
    """The scheduler no longer answers."""


@contextmanager
def _unlogged(*names: str) -> Iterator[None]:
    """Dask logs a traceback for each broken connection, of which nap tells in a line."""
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _check_cluster(client: Any, address: str) -> None:
    """The scheduler unpickles each task, so it needs nap as the workers do."""
    _await_a_worker(client, address)
    try:
        version = client.run_on_scheduler(_version)
    except Exception:  # whatever its pickle raised
        version = None
    if version != __version__:
        raise NapError(f"The Dask scheduler at {address} must have nap {__version__} installed.")
    versions = client.run(_version, on_error="return")
    if odd := [worker for worker, version in versions.items() if version != __version__]:
        raise NapError(f"The Dask worker at {odd[0]} must have nap {__version__} installed.")


def _await_a_worker(client: Any, address: str) -> None:
    deadline = monotonic() + _PATIENCE_SECONDS
    try:
        while client.status == "running" and not client.nthreads():
            if monotonic() > deadline:
                raise NapError(
                    f"The Dask scheduler at {address} has no workers. "
                    f"Start one with: dask worker {address}"
                )
            sleep(0.1)
    except OSError as error:
        raise _LostCluster from error
    if client.status != "running":
        raise _LostCluster


def _wait_on_cluster(client: Any, address: str, running: set[Any]) -> set[Any]:
    """Dask would wait for ever if its last worker left."""
    distributed = import_module("distributed")
    while not (finished := {future for future in running if future.done()}):
        try:
            distributed.wait(running, timeout=1, return_when="FIRST_COMPLETED")
        except TimeoutError:
            _await_a_worker(client, address)
    return finished


def _version() -> str:
    return __version__
