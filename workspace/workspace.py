"""Everything that one server keeps in its data folder."""

from pathlib import Path

from workspace.analyses import WARM_UPS
from workspace.datasets import DatasetStore
from workspace.jobs import JobQueue


class Workspace:
    def __init__(self, root: Path) -> None:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.datasets = DatasetStore(root / "datasets")
        self.jobs = JobQueue(root / "jobs", WARM_UPS)

    def close(self) -> None:
        self.jobs.close()
