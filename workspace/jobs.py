"""The job queue: a few warm workers, with each job's state in diskcache."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from diskcache import Cache

from analysis.errors import OncoWeaveError
from analysis.progress import Progress
from workspace.worker import Worker

# Each job uses every core. A second worker lets a short job past a long one, and stands in while
# the worker of a cancelled job is replaced.
WORKERS = 2
SECONDS_BETWEEN_REPORTS = 0.1

Job = Callable[[Progress], None]
WarmUp = Callable[[], None]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobStatus:
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    message: str = ""
    done: float = 0

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")


class JobQueue:
    """A worker with no job to do runs the `warm_ups`, one at a time."""

    def __init__(self, folder: Path, warm_ups: Sequence[WarmUp] = ()) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._cache = Cache(folder)
        # No job outlives the server that started it; finished ones are known by their files.
        self._cache.clear()
        self._changed = threading.Condition()
        self._waiting: dict[str, Job] = {}
        self._running: dict[str, Worker] = {}
        self._workers: set[Worker] = set()
        self._closed = False
        for slot in range(WORKERS):
            # In opposite orders, so that each finds on disk what the other has compiled.
            order = warm_ups[:: (-1) ** slot]
            threading.Thread(target=self._keep_a_worker, args=[order], daemon=True).start()

    def submit(self, key: str, job: Job) -> None:
        """Start the job, unless this key is under way or has ended and not been forgotten."""
        with self._changed:
            if self._cache.add(key, JobStatus("queued")):
                self._waiting[key] = job
                self._changed.notify_all()

    def status(self, key: str) -> JobStatus | None:
        # The worker writes its progress under a key of its own, so it cannot overwrite an end.
        status: JobStatus | None = self._cache.get(key)
        if status and status.active:
            status = self._cache.get((key, "progress"), status)
        return status

    def cancel(self, key: str) -> None:
        with self._changed:
            if worker := self._running.pop(key, None):
                worker.kill()
            if worker or self._waiting.pop(key, None):
                self._cache.set(key, JobStatus("cancelled"))

    def forget(self, key: str) -> None:
        """Let a job that has ended be submitted again."""
        with self._changed:
            if key not in self._waiting and key not in self._running:
                self._cache.delete(key)
                self._cache.delete((key, "progress"))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._running.clear()
            self._changed.notify_all()
            for worker in self._workers:
                worker.kill()

    def _keep_a_worker(self, warm_ups: Sequence[WarmUp]) -> None:
        while not self._closed:
            try:
                worker = Worker()
                with self._changed:
                    self._workers.add(worker)
                try:
                    self._work(worker, list(warm_ups))
                finally:
                    worker.kill()
                    with self._changed:
                        self._workers.discard(worker)
            except Exception:
                if not self._closed:
                    log.exception("A worker failed outside any job, and is replaced")
                    time.sleep(1)

    def _work(self, worker: Worker, warm_ups: list[WarmUp]) -> None:
        """Returns when the worker has died."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or warm_ups or self._closed)
            if self._closed or not worker.is_alive():
                return
            with self._changed:
                if key := next(iter(self._waiting), None):
                    job, self._running[key] = self._waiting.pop(key), worker
            if key:
                self._run(worker, key, job)
            elif warm_ups:
                worker.run(warm_ups.pop(0))

    def _run(self, worker: Worker, key: str, job: Job) -> None:
        status = JobStatus("done")
        try:
            worker.run(partial(_run_with_progress, job, key, self._cache.directory))
        except Exception as error:
            if self._running.get(key) is worker:
                status = JobStatus("failed", _explained(error))
        with self._changed:
            if self._running.get(key) is worker:
                del self._running[key]
                self._cache.set(key, status)


def _explained(error: Exception) -> str:
    if isinstance(error, OncoWeaveError):
        return str(error)
    log.error("A job failed", exc_info=error)
    if isinstance(error, BrokenProcessPool | MemoryError):
        return "The analysis stopped unexpectedly, perhaps because the computer ran out of memory."
    return f"The analysis failed: {error}"


def _run_with_progress(job: Job, key: str, folder: str) -> None:
    with Cache(folder) as cache:
        reported = 0.0

        def progress(stage: str, done: float) -> None:
            nonlocal reported
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                cache.set((key, "progress"), JobStatus("running", stage, done))

        progress("Reading the dataset", 0)
        job(progress)
