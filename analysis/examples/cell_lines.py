"""A simulated panel of cell lines with gene modules, drug families and gene–drug links."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from .study import SimulatedStudy
from .symbols import draw_symbols, planted_ids

TISSUES = ("Breast", "Colon", "Kidney", "Leukaemia", "Lung", "Melanoma")
SAMPLES, GENES, DRUGS = 60, 2000, 500
MODULE_SIZES = (24, 16, 12, 10, 8, 7, 6, 5, 4, 4, 3, 3, 3, 2, 2, 2)
# For each module, the GO term whose genes lend it their symbols.
MODULE_TERMS = (
    "GO:0050852",  # T cell receptor signaling pathway
    "GO:0000070",  # mitotic sister chromatid segregation
    "GO:0042908",  # xenobiotic transport
    "GO:0030199",  # collagen fibril organization
    "GO:0006695",  # cholesterol biosynthetic process
    "GO:0006749",  # glutathione metabolic process
    "GO:0042438",  # melanin biosynthetic process
    "GO:0006096",  # glycolytic process
    "GO:0006270",  # DNA replication initiation
    "GO:0005839",  # proteasome core complex
    "GO:0030057",  # desmosome
    "GO:0006289",  # nucleotide-excision repair
    "GO:0006099",  # tricarboxylic acid cycle
    "GO:0042613",  # MHC class II protein complex
    "GO:0000050",  # urea cycle
    "GO:0005833",  # hemoglobin complex
)
FAMILY_SIZES = (14, 10, 8, 6, 5, 4, 3, 3, 2, 2)
# Drug family → the gene module that it follows, and the sign of the link.
LINKS = {2: (3, 1), 4: (6, -1), 7: (10, 1)}
MISSING_SHARE = 0.03


def planted_genes() -> dict[str, str]:
    """The module of each gene that has one, from "MOD1" on, by id. The other genes are noise."""
    return planted_ids({f"MOD{number + 1}": size for number, size in enumerate(MODULE_SIZES)})


def simulate_cell_lines(seed: int = 0) -> SimulatedStudy:
    """The symbols are real and the values are not; `planted_genes` tells the truth.

    Drug names give it away: `Family 2-1` is in family 2.
    """
    random = np.random.default_rng(seed)
    samples = [f"SIM-{number + 1:02}" for number in range(SAMPLES)]
    tissues = np.repeat(TISSUES, SAMPLES // len(TISSUES))

    modules = random.standard_normal((len(MODULE_SIZES), SAMPLES))
    modules[0] = 0.5 * modules[0] + 2.2 * (tissues == "Leukaemia")
    families = random.standard_normal((len(FAMILY_SIZES), SAMPLES))
    for family, (module, sign) in LINKS.items():
        families[family - 1] = sign * modules[module - 1] + 0.2 * families[family - 1]

    genes = _planted(random, modules, MODULE_SIZES, GENES)
    symbols = draw_symbols(zip(MODULE_TERMS, MODULE_SIZES, strict=True), GENES)
    genes[3 : MODULE_SIZES[0] : 6] *= -1  # repressed genes, for negative edges
    genes += random.uniform(6, 11, (GENES, 1))
    drugs = _planted(random, families, FAMILY_SIZES, DRUGS)
    names = [
        f"Family {family + 1}-{member + 1}"
        for family, size in enumerate(FAMILY_SIZES)
        for member in range(size)
    ]
    names += [""] * (DRUGS - len(names))
    drugs = 0.6 * drugs + random.uniform(4.5, 7.5, (DRUGS, 1))
    drugs[random.random(drugs.shape) < MISSING_SHARE] = np.nan

    def table(prefix: str, label: str, labels: list[str], values: Floats) -> pd.DataFrame:
        ids = [f"{prefix}{row + 1:04}" for row in range(len(values))]
        numbers = pd.DataFrame(values.round(3), columns=samples)
        return pd.concat([pd.DataFrame({"id": ids, label: labels}), numbers], axis=1)

    return SimulatedStudy(
        "Simulated cell lines",
        {
            "expression": table("SIMG", "symbol", symbols, genes),
            "drugs": table("SIMD", "drug", names, drugs),
            "annotations": pd.DataFrame({"sample": samples, "tissue": tissues}),
        },
    )


def _planted(
    random: np.random.Generator, factors: Floats, sizes: tuple[int, ...], count: int
) -> Floats:
    """`count` rows of noise, the first of which follow the factors, each as closely as it likes."""
    values = random.standard_normal((count, factors.shape[1]))
    planted = sum(sizes)
    values[:planted] *= random.uniform(0.18, 0.45, (planted, 1))
    values[:planted] += np.repeat(factors, sizes, axis=0)
    return values
