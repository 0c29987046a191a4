"""A relevance pass against a tuned NumPy script, pandas and the bare multiplication.

Run with `python -m benchmarks.relevance`. All data are simulated.
"""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd

from analysis.arrays import Floats
from analysis.relevance.associations import find_associations
from analysis.relevance.null import growing_null
from analysis.relevance.parameters import RelevanceParameters
from analysis.tables.dataset import Dataset
from benchmarks.shapes import SHAPES
from benchmarks.timing import best_of, peak_megabytes

BLOCK = 512
NO_FILTER = RelevanceParameters(drop_low_entropy=0, permutations=3)


def standardised(values: Floats) -> np.ndarray:
    centred = np.nan_to_num(values - np.nanmean(values, axis=1, keepdims=True))
    return (centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)


def numpy_pass(values: Floats) -> np.ndarray:
    """Float32 row blocks, masked products only where values are missing, and `bincount`.

    It keeps one histogram and no edges, which is less than our pass does.
    """
    values = values[np.argsort(np.isnan(values).any(axis=1), kind="stable")]
    z, present = standardised(values), (~np.isnan(values)).astype(np.float32)
    squares, complete = z * z, int(present.all(axis=1).sum())
    histogram = np.zeros(2002, np.int64)
    for start in [*range(0, complete, BLOCK), *range(complete, len(z), BLOCK)]:
        rows = slice(start, min(start + BLOCK, complete if start < complete else len(z)))
        r = z[rows] @ z[start:].T
        gaps = slice(max(start, complete), len(z))
        part = r[:, gaps.start - start :]
        sum_x, sum_xx = z[rows] @ present[gaps].T, squares[rows] @ present[gaps].T
        if start < complete:
            part /= np.sqrt(sum_xx - sum_x * sum_x / present[gaps].sum(axis=1))
        else:
            n = present[rows] @ present[gaps].T
            sum_y, sum_yy = present[rows] @ z[gaps].T, present[rows] @ squares[gaps].T
            part -= sum_x * sum_y / n
            part /= np.sqrt((sum_xx - sum_x * sum_x / n) * (sum_yy - sum_y * sum_y / n))
        r *= np.abs(r)
        r *= 1000
        r += 1000
        bins = r.astype(np.intp)
        bins[np.tril_indices(len(r))] = 2001
        histogram += np.bincount(bins.ravel(), minlength=2002)
    return histogram[:2001]


def bare_multiplication(z: np.ndarray) -> None:
    room = np.empty(BLOCK * len(z), np.float32)
    for start in range(0, len(z), BLOCK):
        rows, columns = z[start : start + BLOCK], z[start:].T
        out = room[: len(rows) * columns.shape[1]].reshape(len(rows), -1)
        np.matmul(rows, columns, out=out)


def stacked(dataset: Dataset) -> Floats:
    return np.vstack([table.values for table in dataset.tables])


def race(name: str, dataset: Dataset) -> float:
    values = stacked(dataset)
    runs = 5 if len(values) < 15_000 else 2
    found = find_associations(dataset, NO_FILTER)
    ours = best_of(runs, partial(find_associations, dataset, NO_FILTER))
    null = best_of(2, lambda: list(growing_null(dataset, found.features.kept, NO_FILTER))) / 3
    script = best_of(runs, partial(numpy_pass, values))
    bare = best_of(runs, partial(bare_multiplication, standardised(values)))
    memory = peak_megabytes(partial(find_associations, dataset, NO_FILTER))
    print(
        f"| {name} | {ours:.3f} | {null:.3f} | {script:.3f} | {script / ours:.1f}× | "
        f"{script / null:.1f}× | {ours / bare:.1f} | {memory:.0f} |"
    )
    return ours


def race_corals(dataset: Dataset) -> None:
    """CorALS gives the full matrix of complete data. `make benchmarks` installs it."""
    from corals.correlation.full.default import cor_full

    theirs = partial(cor_full, np.ascontiguousarray(stacked(dataset).T))
    ours = partial(find_associations, dataset, NO_FILTER)
    seconds, memory = (
        [measure(work) for work in (theirs, ours)]
        for measure in (partial(best_of, 5), peak_megabytes)
    )
    print(
        f"CorALS on complete data: {seconds[0]:.3f} s, {seconds[0] / seconds[1]:.1f}× ours; "
        f"{memory[0]:.0f} MB against our {memory[1]:.0f}"
    )


def whole_process_megabytes(name: str) -> float:
    """The peak of a fresh process that makes the data and passes over it. Linux only."""
    work = f"from benchmarks.relevance import *; find_associations(SHAPES[{name!r}](), NO_FILTER)"
    report = "print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-c", f"{work}; {report}"], text=True)
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def main() -> None:
    print("| Shape | First pass (s) | Permutation (s) | NumPy (s) | First against NumPy |", end="")
    print(" Permutation against NumPy | First pass over bare multiplication | MB |")
    seconds = {name: race(name, make()) for name, make in SHAPES.items()}
    race_corals(SHAPES["The same, complete"]())
    name, make = next(iter(SHAPES.items()))
    for shape in (name, "60,000 × 60") if sys.platform == "linux" else ():
        print(f"The whole process, {shape}: {whole_process_megabytes(shape):.0f} MB")
    pandas = best_of(1, pd.DataFrame(stacked(make()).T).corr)
    print(f"pandas `corr`, {name}: {pandas:.1f} s, {pandas / seconds[name]:.0f}× ours")


if __name__ == "__main__":
    main()
