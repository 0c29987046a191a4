"""One analysis of one dataset with one set of parameters: its job and its stored result."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from analysis.errors import InputError
from analysis.parameters import Parameters
from analysis.progress import Progress
from workspace.analyses import Analysis
from workspace.datasets import DatasetRecord, DatasetStore
from workspace.jobs import JobStatus
from workspace.results import Result, load_result, save_result
from workspace.workspace import Workspace

FINISHED = "finished"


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
        return dataset / "results" / f"{self.analysis.name}-{digest}"

    def start(self) -> JobStatus:
        """Attach to the stored result or the running job, or else start one."""
        if (self.folder / FINISHED).exists():
            return JobStatus("done")
        root = self.workspace.datasets.root
        job = partial(_compute, self.analysis, root, self.record, self.parameters, self.folder)
        self.workspace.jobs.submit(self._key, job)
        status = self.workspace.jobs.status(self._key) or JobStatus("queued")
        if status.state == "done" and not (self.folder / FINISHED).exists():
            return self.retry()
        return status

    def retry(self) -> JobStatus:
        self.workspace.jobs.forget(self._key)
        return self.start()

    def cancel(self) -> None:
        self.workspace.jobs.cancel(self._key)

    def revision(self) -> int:
        """Rises whenever a part of the result is written; 0 before the first."""
        return max((part.stat().st_mtime_ns for part in self.folder.glob("*.npz")), default=0)

    def part(self, name: str, kind: type[Result]) -> Result | None:
        path = self.folder / f"{name}.npz"
        return load_result(kind, path) if path.exists() else None

    @property
    def _key(self) -> str:
        return str(self.folder)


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
    for name, part in analysis.run(dataset, parameters, progress):
        save_result(part, folder / f"{name}.npz")
    (folder / FINISHED).touch()
