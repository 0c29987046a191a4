"""The context-specific regulatory network at one position of the slider (Sen 2009, section 2.3)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..errors import InputError
from .conditioning import Indices
from .parameters import ViewSettings
from .result import ContextResult

MAX_EDGES = 10_000_000


@dataclass(frozen=True, eq=False)
class Network:
    """Directed from driver to driven. Context number i has `vertices[i]` as its driver."""

    contexts: Integers
    """Positions in the result's arrays."""
    samples: Flags
    """Contexts × samples: each one's M."""
    vertices: Integers
    """The drivers, then the vertices that are only driven."""
    source: Indices
    """Each edge's ends, as positions in `vertices`, context by context."""
    target: Indices
    interference: Floats
    crosstalk: Floats


def shown_contexts(result: ContextResult, settings: ViewSettings) -> Integers:
    passes = (result.p_values <= settings.p_value) & (result.driven >= settings.min_driven)
    return np.flatnonzero(passes)


def network_at(result: ContextResult, settings: ViewSettings) -> Network:
    contexts = shown_contexts(result, settings)
    edges = result.driven[contexts].sum()
    if edges > MAX_EDGES:
        raise InputError(
            f"These {len(contexts):,} contexts have {edges:,} edges, and the limit is "
            f"{MAX_EDGES:,}. Lower the p-value, ask for more driven genes, or mine fewer genes."
        )
    drivers = result.drivers[contexts]
    samples = result.conditioner.samples_of(drivers)
    driven = result.conditioner.driven(samples, drivers)

    only_driven = np.zeros(3 * len(result.states), bool)
    only_driven[driven.vertex] = True
    only_driven[drivers] = False
    vertices = np.concatenate([drivers, np.flatnonzero(only_driven)])
    position = np.empty(len(only_driven), np.int32)
    position[vertices] = np.arange(len(vertices))
    return Network(
        contexts=contexts,
        samples=samples,
        vertices=vertices,
        source=driven.set,
        target=position[driven.vertex],
        interference=driven.interference,
        crosstalk=driven.crosstalk,
    )
