"""Bayesian networks against pyAgrum's greedy hill climbing: time, score and recovered edges.

Run with `python -m benchmarks.bayesian [EXPRESSION] [--genes 300 1000]`. `make benchmarks`
installs pyAgrum. Without a file, the race is on the simulated tumours.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyagrum

from analysis.arrays import Integers
from analysis.comparison.bayesian import learn_replicates, without_gaps
from analysis.comparison.bdeu import count_states, network_score
from analysis.comparison.parameters import CompareParameters
from analysis.contexts.genes import choose_genes
from analysis.contexts.states import States, assign_states
from analysis.examples.networks import simulate_network, skeleton_f1
from analysis.examples.tumours import simulate_tumours
from analysis.kernels import THREADS
from analysis.tables.dataset import Dataset
from analysis.tables.load import load_dataset

ONE_NETWORK = CompareParameters(bootstraps=1, sample_share=1)


def states_of(dataset: Dataset, genes: int) -> States:
    parameters = CompareParameters(top_genes=genes)
    kept = choose_genes(dataset.expression, parameters).kept
    return without_gaps(assign_states(dataset, kept, parameters))


def peer_learner(states: States) -> pyagrum.BNLearner:
    table = pd.DataFrame(np.array(list("dnu"))[states.T + 1]).add_prefix("g")
    learner = pyagrum.BNLearner(table)
    learner.setNumberOfThreads(1)
    learner.useScoreBDeu()
    learner.useNoPrior()
    learner.useGreedyHillClimbing()
    learner.setMaxIndegree(ONE_NETWORK.max_parents)
    return learner


def peer_parents(learner: pyagrum.BNLearner, genes: int) -> Integers:
    graph, parents = learner.learnDAG(), np.full((genes, ONE_NETWORK.max_parents), -1)
    for gene in range(genes):
        own = sorted(graph.parents(gene))
        parents[gene, : len(own)] = own
    return parents


def race(states: States) -> None:
    """CPU time, since both sides learn one network on one thread."""
    ours = float("inf")
    for _ in range(3):
        start = time.process_time()
        learnt = learn_replicates(states, ONE_NETWORK)
        ours = min(ours, time.process_time() - start)
    learner = peer_learner(states)
    start = time.process_time()
    parents = peer_parents(learner, len(states))
    theirs = time.process_time() - start

    score = network_score(count_states(states, ONE_NETWORK.max_parents, 1), parents)
    families = ([f"g{gene}" for gene in own if gene >= 0] for own in parents)
    bits = sum(learner.score(f"g{gene}", own) for gene, own in enumerate(families))
    empty = learnt.empty_scores[0]
    print(
        f"{len(states):,} genes: {ours:.3f} s against {theirs:.1f} s, {theirs / ours:,.0f} times "
        f"the speed, with {(learnt.scores[0] - empty) / (score - empty):.1%} of its score gain "
        f"({score - empty:,.0f}). The two BDeu scores of its network differ by "
        f"{abs(bits * np.log(2) / score - 1):.0e} of their size.",
        flush=True,
    )


def recovery(genes: int, samples: int, repeats: int) -> None:
    scores = []
    for seed in range(repeats):
        states, truth = simulate_network(genes, samples, seed)
        learnt = learn_replicates(states, ONE_NETWORK)
        parents = peer_parents(peer_learner(states), genes)
        theirs = parents[parents >= 0], np.nonzero(parents >= 0)[0]
        scores.append(
            [skeleton_f1(truth, learnt.source, learnt.target), skeleton_f1(truth, *theirs)]
        )
    ours, peer = np.mean(scores, axis=0)
    print(
        f"Skeleton F1, {genes} genes × {samples} samples: {ours:.3f} against {peer:.3f}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expression", nargs="?", type=Path)
    parser.add_argument("--genes", nargs="+", type=int, default=[300, 1000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = arguments.expression or simulate_tumours().write(Path(folder))["expression"]
        dataset = load_dataset(path)
    for genes in arguments.genes:
        race(states_of(dataset, genes))
    # Only the last has more genes than fit in one cluster, so that H-CORE restricts it.
    for genes, samples, repeats in (50, 174, 3), (100, 1000, 3), (300, 174, 3), (1000, 174, 1):
        recovery(genes, samples, repeats)
    for samples in 174, 1000:
        states, _ = simulate_network(4000, samples, seed=0)
        start = time.perf_counter()
        learn_replicates(states, CompareParameters())
        taken = time.perf_counter() - start
        print(
            f"4,000 genes × {samples:,} samples × 20 bootstraps: {taken:.1f} s on {THREADS} cores"
        )


if __name__ == "__main__":
    main()
