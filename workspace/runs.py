"""One analysis of one dataset with one set of parameters: its job and its stored result."""

import hashlib
import logging
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from analysis.errors import InputError
from analysis.parameters import Parameters
from analysis.progress import Progress
from workspace.analyses import Analysis
from workspace.datasets import DatasetRecord, DatasetStore
from workspace.disk import RESULTS
from workspace.files import atomic_write
from workspace.jobs import JobStatus
from workspace.memory import memory_needed
from workspace.results import DamagedResultError, Result, is_whole, load_result, save_result
from workspace.workspace import Workspace

FINISHED = "finished"
"""Written last. It lists the files of the parts."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    workspace: Workspace
    analysis: Analysis
    record: DatasetRecord
    parameters: Parameters

    @cached_property
    def folder(self) -> Path:
        """Inside the dataset's own, so that it goes when the dataset is deleted."""
        inputs = (self.record.fingerprint, self.analysis.version, self.parameters.model_dump_json())
        digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]
        dataset = self.workspace.datasets.folder(self.record.id)
        return dataset / RESULTS / f"{self.analysis.name}-{digest}"

    def start(self) -> JobStatus:
        """Attach to the stored result or the running job, or else start one.

        A result that was evicted or is damaged is computed again.
        """
        if self._finished():
            self._mark_used()
            return JobStatus("done")
        root, jobs = self.workspace.datasets.root, self.workspace.jobs
        job = partial(_compute, self.analysis, root, self.record, self.parameters, self.folder)
        label = f"{self.analysis.name.capitalize()} of {self.record.name}"
        jobs.submit(self._key, job, label, memory_needed(self.record, self.parameters))
        status = jobs.status(self._key) or JobStatus("queued")
        if status.state == "done" and not self._finished():
            return self.retry()
        return status

    def retry(self) -> JobStatus:
        self.workspace.jobs.forget(self._key)
        return self.start()

    def cancel(self) -> None:
        self.workspace.jobs.cancel(self._key)

    def revision(self) -> int:
        """Rises whenever a part of the result is written; 0 before the first."""
        try:
            return max((part.stat().st_mtime_ns for part in self.folder.glob("*.npz")), default=0)
        except FileNotFoundError:
            return 0

    def part(self, name: str, kind: type[Result]) -> Result | None:
        path = self.folder / f"{name}.npz"
        try:
            result = load_result(kind, path)
        except FileNotFoundError:
            return None
        except DamagedResultError:
            self._discard(path)
            raise
        self._mark_used()
        return result

    @property
    def _key(self) -> str:
        return f"{self.record.id}/{RESULTS}/{self.folder.name}"

    def _finished(self) -> bool:
        try:
            listed = (self.folder / FINISHED).read_text(errors="replace").split()
            stored = list(self.folder.glob("*.npz"))
            damaged = [path for path in stored if not is_whole(path)]
        except FileNotFoundError:
            return False
        for path in damaged:
            self._discard(path)
        return bool(stored) and not damaged and set(listed) <= {path.name for path in stored}

    def _discard(self, path: Path) -> None:
        log.warning("Discarded %s/%s, which was damaged", self._key, path.name)
        (self.folder / FINISHED).unlink(missing_ok=True)
        path.unlink(missing_ok=True)

    def _mark_used(self) -> None:
        """Eviction goes by the folder's time."""
        with suppress(OSError):
            os.utime(self.folder)


def _compute(
    analysis: Analysis,
    root: Path,
    record: DatasetRecord,
    parameters: Parameters,
    folder: Path,
    progress: Progress,
) -> None:
    datasets = DatasetStore(root)
    dataset = datasets.load(record.id)
    if datasets.record(record.id).fingerprint != record.fingerprint:
        raise InputError("The dataset was changed while this analysis waited. Reload the page.")
    # Not `parents=True`: that would bring back the folder of a dataset deleted meanwhile.
    folder.parent.mkdir(exist_ok=True)
    folder.mkdir(exist_ok=True)
    (folder / FINISHED).unlink(missing_ok=True)
    written = set()
    for name, part in analysis.run(dataset, parameters, progress):
        save_result(part, folder / f"{name}.npz")
        written.add(f"{name}.npz")
    with atomic_write(folder / FINISHED) as file:
        file.write("\n".join(sorted(written)).encode())
