"""What takes the disk, and evicting results, the only thing that can be made again."""

import logging
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from workspace.files import in_units, size_of

DEFAULT_QUOTA = 10 * 10**9
FREE_RESERVE = 500 * 10**6
"""Results also give way when the disk has less room than this."""
SECONDS_IN_USE = 300
"""A result that was shown this recently stays, or its page would only compute it again."""
RESULTS = "results"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DatasetUse:
    """In bytes."""

    uploads: int
    results: int
    rest: int
    """The joined values, cluster edits, saved views and shared files."""

    @classmethod
    def of(cls, folder: Path) -> "DatasetUse":
        uploads, results = size_of(folder / "uploads"), size_of(folder / RESULTS)
        return cls(uploads, results, max(0, size_of(folder) - uploads - results))

    @property
    def total(self) -> int:
        return self.uploads + self.results + self.rest


def evict_results(datasets: Path, quota: int, busy: Collection[Path]) -> None:
    """Remove the results that were shown longest ago, until the rest fit the quota."""
    results = []
    for folder in datasets.glob(f"*/{RESULTS}/*"):
        with suppress(FileNotFoundError):
            results.append((folder.stat().st_mtime, size_of(folder), folder))
    over_quota = sum(size for _, size, _ in results) - quota
    excess = max(over_quota, FREE_RESERVE - shutil.disk_usage(datasets.parent).free)
    for used, size, folder in sorted(results):
        if excess <= 0 or time.time() - used < SECONDS_IN_USE:
            return
        if folder not in busy:
            shutil.rmtree(folder, ignore_errors=True)
            excess -= size
            log.info("Evicted %s (%s)", folder.relative_to(datasets), in_units(size))
