"""Context mining on simulated cohorts: resampling against NumPy, the whole job, a slider step.

Run with `python -m benchmarks.contexts`.
"""

from functools import partial

import numpy as np
import pandas as pd

from analysis.arrays import Integers
from analysis.contexts.conditioning import NEVER, Conditioner
from analysis.contexts.mining import mine_contexts
from analysis.contexts.parameters import ContextParameters, ViewSettings
from analysis.contexts.resampling import NEGLIGIBLE, resample
from analysis.contexts.result import ContextResult
from analysis.contexts.view import ContextView, view_contexts
from analysis.kernels import THREADS
from analysis.tables.dataset import Dataset, FeatureKind, FeatureTable
from benchmarks.timing import best_of

BATCH = 250


def cohort(genes: int, samples: int, groups: int, markers: int, dropout: float) -> Dataset:
    """Skewed noise, and `markers` genes per group, each switched in most of the group's samples."""
    random = np.random.default_rng(0)
    values = random.standard_normal((genes, samples))
    values += random.uniform(-0.25, 0.25, (genes, 1)) * values**2
    group = np.arange(samples) % groups
    switched = np.repeat(np.arange(groups), markers)[:, None] == group
    switched &= random.random(switched.shape) >= random.uniform(0, dropout, (len(switched), 1))
    values[: len(switched)] += random.uniform(6, 9, (len(switched), 1)) * switched
    ids, names = tuple(map(str, range(genes))), tuple(map(str, range(samples)))
    table = FeatureTable("", FeatureKind.GENE, ids, ("",) * genes, values, np.ones(samples, bool))
    return Dataset(names, table, (), pd.DataFrame({"type": group.astype(str)}, index=names))


def numpy_resample(conditioner: Conditioner, sizes: Integers, only_drivable: bool) -> Integers:
    """Multiply batches of random subsets of each size against the state matrix, on every core."""
    random, resamples = np.random.default_rng(0), conditioner.parameters.resamples
    in_state = conditioner.samples_of(conditioner.by_size).astype(np.float32)
    exactly = np.zeros((len(sizes), len(conditioner.states) + 1), np.int64)
    for row, size in enumerate(sizes):
        needed = conditioner.needed_overlap(int(size))
        kept = needed != NEVER if only_drivable else slice(None)
        matrix, least = in_state[kept].T, needed[kept].astype(np.float32)
        unshuffled = np.tile(np.arange(conditioner.samples) < size, (BATCH, 1)).astype(np.float32)
        for _ in range(resamples // BATCH):
            subsets = random.permuted(unshuffled, axis=1)
            driven = np.count_nonzero(subsets @ matrix >= least, axis=1)
            exactly[row] += np.bincount(driven, minlength=exactly.shape[1])
    return np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1]


def slider_step(dataset: Dataset, result: ContextResult) -> ContextView:
    view = view_contexts(dataset, result, ViewSettings())
    _ = view.edges, view.cluster_edges, view.samples, view.explanation
    return view


def race_resampling() -> None:
    parameters = ContextParameters()
    conditioner = mine_contexts(cohort(4000, 146, 7, 256, 0.9), parameters).conditioner
    every = np.arange(parameters.min_samples, 146 // 2 + 1)
    expected = np.array([conditioner.expected_driven(int(size)) for size in every])
    can_hit = every[expected * parameters.resamples >= NEGLIGIBLE]

    ours, theirs = resample(conditioner, can_hit), numpy_resample(conditioner, can_hit, True)
    gap = np.abs(ours - theirs).max() / parameters.resamples
    print(f"10,000 resamples of 4,000 genes × 146 samples; p-values differ by at most {gap:.4f}")
    for title, sizes, only_drivable in (
        ("every size, whole state matrix", every, False),
        ("every size, NumPy given only the drivable vertices", every, True),
        (f"the {len(can_hit)} sizes that can have a hit, drivable vertices", can_hit, True),
    ):
        baseline = best_of(2, partial(numpy_resample, conditioner, sizes, only_drivable))
        seconds = best_of(5, partial(resample, conditioner, sizes))
        print(f"  {title}: NumPy {baseline:.2f} s, ours {seconds:.3f} s, {baseline / seconds:.0f}×")


def time_cohorts() -> None:
    print("Whole job, and a slider step with all its tables")
    for genes, samples, groups, markers, dropout in (
        (4000, 146, 24, 160, 1.2),
        (4000, 146, 24, 160, 0.6),
        (4000, 30, 2, 100, 0.1),
        (20_000, 1200, 12, 100, 0.5),
        (4000, 40, 2, 750, 0.0),
    ):
        dataset = cohort(genes, samples, groups, markers, dropout)
        job = best_of(3, partial(mine_contexts, dataset, ContextParameters()))
        result = mine_contexts(dataset, ContextParameters())
        counts = slider_step(dataset, result).counts()
        step = best_of(3, partial(slider_step, dataset, result))
        print(
            f"  {genes:,} × {samples:,}: job {job:.2f} s; {counts['vertices']:,} vertices and "
            f"{counts['edges']:,} edges in {1000 * step:,.0f} ms"
        )


if __name__ == "__main__":
    print(f"{THREADS} threads")
    race_resampling()
    time_cohorts()
