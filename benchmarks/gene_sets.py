"""Gene-set enrichment against human GO: a slider's release, beside the same tests in SciPy.

Run with `python -m benchmarks.gene_sets`.
"""

import time
import timeit
from collections.abc import Callable

import numpy as np
from scipy.stats import false_discovery_control, hypergeom

from analysis.arrays import Floats, Integers
from analysis.enrichment.background import Background, map_background
from analysis.enrichment.gene_sets import DEFAULT_SETTINGS, Groups, enrich
from analysis.enrichment.library import human_go
from analysis.tables.dataset import FeatureKind, FeatureTable


def milliseconds(action: Callable[[], object], repeats: int = 5) -> float:
    return 1000 * min(timeit.repeat(action, timer=time.process_time, number=1, repeat=repeats))


def modules(background: Background, count: int) -> Groups:
    """Groups of falling size, each half from one term and half at random."""
    random, members = np.random.default_rng(0), background.members
    sizes, groups = np.diff(members.indptr), {}
    for number in range(count):
        half = max(100 // (number + 1), 3)
        term = random.choice(np.flatnonzero((sizes >= half) & (sizes <= 500)))
        own = random.choice(members[[term]].indices, half, replace=False)
        groups[str(number)] = np.union1d(own, random.choice(members.shape[1], half))
    return groups


def scipy_q_values(groups: Groups, background: Background) -> Floats:
    """With the same sparse product, and tails only where there is an overlap."""
    sizes = np.diff(background.members.indptr)
    tested = (sizes >= DEFAULT_SETTINGS.min_set_size) & (sizes <= DEFAULT_SETTINGS.max_set_size)
    in_group = np.zeros((len(background.genes), len(groups)))
    for column, rows in enumerate(groups.values()):
        in_group[rows, column] = 1
    overlap = background.members[tested] @ in_group
    sets, group = overlap.nonzero()
    p_values = np.ones(overlap.shape)
    p_values[sets, group] = hypergeom.sf(
        overlap[sets, group] - 1, len(in_group), sizes[tested][sets], in_group.sum(axis=0)[group]
    )
    return false_discovery_control(p_values, axis=0)


def race(genes: int, count: int) -> None:
    library = human_go()
    chosen: Integers = np.sort(np.random.default_rng(0).permutation(len(library.genes))[:genes])
    ids = tuple(library.genes[gene] for gene in chosen)
    table = FeatureTable("", FeatureKind.GENE, ids, ids, np.zeros((genes, 1)), np.ones(1, bool))
    mapping = milliseconds(lambda: map_background(table, np.arange(genes), library))
    background = map_background(table, np.arange(genes), library)
    groups = modules(background, count)
    ours = milliseconds(lambda: enrich(groups, background).table)
    start = time.process_time()
    q_values = scipy_q_values(groups, background)
    theirs = 1000 * (time.process_time() - start)
    found = enrich(groups, background)
    np.testing.assert_allclose(np.sort(found.q_values), np.sort(q_values[q_values <= 0.05]), 1e-6)
    print(
        f"{count} groups × {found.sets_tested:,} sets on {genes:,} genes: {ours:.0f} ms with "
        f"folding and the table, {theirs / ours:.0f} times SciPy's speed; "
        f"mapping the background, once, {mapping:.0f} ms"
    )


def main() -> None:
    print(f"Loading human GO: {milliseconds(human_go.__wrapped__):.0f} ms")
    for genes, count in (4000, 30), (4000, 300), (20_000, 500):
        race(genes, count)


if __name__ == "__main__":
    main()
