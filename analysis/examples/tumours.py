"""A simulated tumour cohort with planted contexts, some of them nested in others."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Flags
from .study import SimulatedStudy
from .symbols import draw_symbols, planted_ids

TUMOUR_TYPES = {
    "breast": 30,
    "colon": 24,
    "ovary": 28,
    "prostate": 20,
    "lung": 14,
    "melanoma": 16,
    "pancreas": 12,
    "liver": 6,
}
SAMPLES, GENES = sum(TUMOUR_TYPES.values()), 3000
# Programme → how many genes it switches. `planted_samples` says where.
PROGRAMMES = {
    "PROST": 44,
    "COLON": 36,
    "BREAST": 30,
    "HER": 22,
    "MELAN": 26,
    "OVARY": 24,
    "SEROUS": 18,
    "LIVER": 20,
    "PANC": 14,
    "IMMUNE": 24,
    "AGEING": 12,
}
# Programme → the GO term whose genes lend it their symbols.
PROGRAMME_TERMS = {
    "PROST": "GO:0030850",  # prostate gland development
    "COLON": "GO:0005903",  # brush border
    "BREAST": "GO:0061180",  # mammary gland epithelium development
    "HER": "GO:0038127",  # ERBB signaling pathway
    "MELAN": "GO:0043473",  # pigmentation
    "OVARY": "GO:0008585",  # female gonad development
    "SEROUS": "GO:0003341",  # cilium movement
    "LIVER": "GO:0008206",  # bile acid metabolic process
    "PANC": "GO:0031016",  # pancreas development
    "IMMUNE": "GO:0050852",  # T cell receptor signaling pathway
    "AGEING": "GO:0090398",  # cellular senescence
}
REPRESSED_SHARE, DROPOUT_SHARE, MISSING_SHARE = 0.25, 0.07, 0.002


def planted_genes() -> dict[str, str]:
    """The programme of each gene that has one, by id. The other genes are noise."""
    return planted_ids(PROGRAMMES)


def planted_samples() -> dict[str, Flags]:
    """The samples in which each programme is switched."""
    types = _tumour_types()
    number = np.concatenate([np.arange(count) for count in TUMOUR_TYPES.values()])
    return {
        "PROST": types == "prostate",
        "COLON": types == "colon",
        "MELAN": types == "melanoma",
        "LIVER": types == "liver",
        "PANC": types == "pancreas",
        # A subtype's drivers can drive genes of its whole type, but not the reverse: a hierarchy.
        "BREAST": types == "breast",
        "HER": (types == "breast") & (number < 15),
        "OVARY": types == "ovary",
        "SEROUS": (types == "ovary") & (number < 12),
        # These two cut across the types. Lung has no programme of its own.
        "IMMUNE": number % 8 == 3,
        "AGEING": number % 9 == 5,
    }


def simulate_tumours(seed: int = 0) -> SimulatedStudy:
    """The symbols are real and the values are not; `planted_genes` tells the truth."""
    random = np.random.default_rng(seed)
    planted = planted_samples()
    values = random.normal(0, random.uniform(0.3, 0.7, (GENES, 1)), (GENES, SAMPLES))
    first = 0
    for programme, size in PROGRAMMES.items():
        effects = random.uniform(2, 4.5, (size, 1))
        effects[random.random(size) < REPRESSED_SHARE] *= -1
        dropout = random.uniform(0, 2 * DROPOUT_SHARE, (size, 1))
        switched = planted[programme] & (random.random((size, SAMPLES)) >= dropout)
        values[first : first + size] += effects * switched
        first += size
    values += random.uniform(6, 10, (GENES, 1))
    values[random.random(values.shape) < MISSING_SHARE] = np.nan

    samples = [f"SIM-T{number + 1:03}" for number in range(SAMPLES)]
    modules = [(PROGRAMME_TERMS[programme], size) for programme, size in PROGRAMMES.items()]
    genes = {
        "id": [f"SIMG{row + 1:04}" for row in range(GENES)],
        "symbol": draw_symbols(modules, GENES),
    }
    numbers = pd.DataFrame(values.round(3), columns=samples)
    inflamed = planted["IMMUNE"] | (random.random(SAMPLES) < 0.05)
    annotations = {
        "sample": samples,
        "tumour type": _tumour_types(),
        "immune infiltrate": np.where(inflamed, "inflamed", "cold"),
        "age": (random.normal(58, 8, SAMPLES) + 16 * planted["AGEING"]).round(),
    }
    return SimulatedStudy(
        "Simulated tumours",
        {
            "expression": pd.concat([pd.DataFrame(genes), numbers], axis=1),
            "annotations": pd.DataFrame(annotations),
        },
    )


def _tumour_types() -> NDArray[np.str_]:
    return np.repeat(list(TUMOUR_TYPES), list(TUMOUR_TYPES.values()))
