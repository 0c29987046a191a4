"""The job queue: a bounded pool of spawned workers, with each job's state in diskcache."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from diskcache import Cache
from pebble import ProcessExpired, ProcessPool

from analysis.errors import OncoWeaveError
from analysis.progress import Progress

# Each job uses every core. A second worker lets a short job past a long one, and stands in while
# the worker of a cancelled job is replaced.
WORKERS = 2
SECONDS_BETWEEN_REPORTS = 0.1

Job = Callable[[Progress], None]


@dataclass(frozen=True)
class JobStatus:
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    message: str = ""
    done: float = 0

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")


class JobQueue:
    def __init__(self, folder: Path, warm_up: Callable[[], None]) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._cache = Cache(folder)
        # No job outlives the server that started it; finished ones are known by their files.
        self._cache.clear()
        self._futures: dict[str, Future[None]] = {}
        self._pool = ProcessPool(
            WORKERS,
            initializer=_start_worker,
            initargs=[warm_up],
            context=multiprocessing.get_context("spawn"),
        )
        # The pool spawns its workers at the first task.
        self._pool.schedule(int)

    def submit(self, key: str, job: Job) -> None:
        """Start the job, unless this key is under way or has ended and not been forgotten."""
        if self._cache.add(key, JobStatus("queued")):
            future = self._pool.schedule(_run, [job, key, self._cache.directory])
            self._futures[key] = future
            future.add_done_callback(partial(self._record_end, key))

    def status(self, key: str) -> JobStatus | None:
        # The worker writes its progress under a key of its own, so it cannot overwrite an end.
        status: JobStatus | None = self._cache.get(key)
        if status and status.active:
            status = self._cache.get((key, "progress"), status)
        return status

    def cancel(self, key: str) -> None:
        if future := self._futures.get(key):
            future.cancel()

    def forget(self, key: str) -> None:
        """Let a job that has ended be submitted again."""
        with self._cache.transact():
            if (status := self._cache.get(key)) and not status.active:
                self._cache.delete(key)
                self._cache.delete((key, "progress"))

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()
        self._cache.close()

    def _record_end(self, key: str, future: Future[None]) -> None:
        self._futures.pop(key, None)
        if future.cancelled():
            status = JobStatus("cancelled")
        elif error := future.exception():
            status = JobStatus("failed", _explained(error))
        else:
            status = JobStatus("done")
        self._cache.set(key, status)


def _explained(error: BaseException) -> str:
    if isinstance(error, OncoWeaveError):
        return str(error)
    logging.getLogger(__name__).error("A job failed", exc_info=error)
    if isinstance(error, ProcessExpired | MemoryError):
        return "The analysis stopped unexpectedly, perhaps because the computer ran out of memory."
    return f"The analysis failed: {error}"


def _start_worker(warm_up: Callable[[], None]) -> None:
    # Ctrl-C is the server's to handle; a worker ends when the server does, however that happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(1)

    threading.Thread(target=end_with_server, daemon=True).start()
    warm_up()


def _run(job: Job, key: str, folder: str) -> None:
    with Cache(folder) as cache:
        reported = 0.0

        def progress(stage: str, done: float) -> None:
            nonlocal reported
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                cache.set((key, "progress"), JobStatus("running", stage, done))

        progress("Reading the dataset", 0)
        job(progress)
