"""The job: from a dataset to every context and its p-value."""

import numpy as np

from ..enrichment.false_discovery import benjamini_hochberg
from ..progress import Progress, unreported
from ..tables.dataset import Dataset
from .conditioning import Conditioner
from .genes import choose_genes
from .parameters import ContextParameters
from .resampling import context_p_values
from .result import ContextResult
from .states import assign_states


def mine_contexts(
    dataset: Dataset, parameters: ContextParameters, progress: Progress = unreported
) -> ContextResult:
    """Cellular context mining (Sen 2009, section 2.2), with each gene in each state as a driver.

    Pass the result to `view.view_contexts` for the network, its clusters and their enrichment.
    """
    progress("Choosing genes and their states", 0)
    genes = choose_genes(dataset.expression, parameters)
    states = assign_states(dataset, genes.kept, parameters)

    progress("Conditioning on each driver", 0)
    conditioner = Conditioner(states, parameters)
    candidates = np.flatnonzero(
        (conditioner.sizes >= parameters.min_samples)
        & (conditioner.sizes / conditioner.samples <= parameters.max_share)
    )
    sizes = conditioner.sizes[candidates]
    driven = conditioner.count_driven(conditioner.samples_of(candidates), candidates)

    p_values, p_is_bound = context_p_values(conditioner, sizes, driven, progress)
    contexts = np.lexsort((p_values, -driven))[: np.count_nonzero(driven)]
    return ContextResult(
        parameters=parameters,
        genes=genes,
        states=states,
        candidates=len(candidates),
        drivers=candidates[contexts],
        sizes=sizes[contexts],
        driven=driven[contexts],
        p_values=p_values[contexts],
        p_is_bound=p_is_bound[contexts],
        q_values=benjamini_hochberg(p_values)[contexts],
    )
