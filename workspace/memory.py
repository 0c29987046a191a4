"""How much memory a job needs and how much there is, so that none starts only to be killed."""

from contextlib import suppress
from pathlib import Path

import psutil

from analysis.comparison.parameters import CompareParameters
from analysis.contexts.parameters import ContextParameters
from analysis.errors import InputError
from analysis.parameters import Parameters
from analysis.relevance.parameters import RelevanceParameters
from workspace.datasets import DatasetRecord
from workspace.files import in_units

# The rest is for the server, which keeps the datasets and results that are being looked at.
SHARE_FOR_JOBS = 0.75
# The estimates are rounded up from peaks measured on random tables with missing values.
WORKER_BYTES = 400 * 10**6
CONTROL_GROUPS = Path("/sys/fs/cgroup")
OWN_CONTROL_GROUP = Path("/proc/self/cgroup")


def memory_needed(record: DatasetRecord, parameters: Parameters) -> int:
    """Bytes at the job's peak."""
    features, samples = record.genes + record.drugs, record.samples
    table = 8 * features * samples
    needed = WORKER_BYTES + 3 * table
    if isinstance(parameters, RelevanceParameters):
        pairs = record.genes**2 // 2, record.genes * record.drugs, record.drugs**2 // 2
        needed += 2 * table + 200 * sum(min(count, parameters.edges_kept) for count in pairs)
    if isinstance(parameters, ContextParameters):
        genes = min(record.genes, parameters.top_genes)
        needed += 24 * genes * samples
    if isinstance(parameters, CompareParameters):
        needed += 32 * samples**2 + 16 * min(record.genes, parameters.top_genes) ** 2
    return needed


def check_fits(needed: int, room: int, which: str) -> None:
    if needed > room:
        raise InputError(
            f"This analysis was not started: it needs about {in_units(needed)} of memory, and "
            f"{in_units(room)} is {which}. Use a table with fewer genes or samples, or a "
            "computer with more memory."
        )


def free_memory() -> int:
    return psutil.virtual_memory().available


def default_budget() -> int:
    """For all running jobs together."""
    return int(SHARE_FOR_JOBS * min([psutil.virtual_memory().total, *_imposed_limits()]))


def _imposed_limits() -> list[int]:
    """Those of a container, a service or a cluster job on Linux; none elsewhere."""
    limits = []
    with suppress(OSError):
        group = Path(OWN_CONTROL_GROUP.read_text().rpartition("::/")[2].strip())
        for level in (group, *group.parents):
            with suppress(OSError, ValueError):
                limits.append(int((CONTROL_GROUPS / level / "memory.max").read_text()))
    return limits
