"""A simulated panel of cell lines with gene modules, drug families and gene–drug links."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from .study import SimulatedStudy

TISSUES = ("Breast", "Colon", "Kidney", "Leukaemia", "Lung", "Melanoma")
SAMPLES, GENES, DRUGS = 60, 2000, 500
MODULE_SIZES = (24, 16, 12, 10, 8, 7, 6, 5, 4, 4, 3, 3, 3, 2, 2, 2)
FAMILY_SIZES = (14, 10, 8, 6, 5, 4, 3, 3, 2, 2)
# Drug family → the gene module that it follows, and the sign of the link.
LINKS = {2: (3, 1), 4: (6, -1), 7: (10, 1)}
MISSING_SHARE = 0.03


def simulate_cell_lines(seed: int = 0) -> SimulatedStudy:
    """Labels give the truth away: `MOD3-1` is in module 3 and `Family 2-1` in family 2."""
    random = np.random.default_rng(seed)
    samples = [f"SIM-{number + 1:02}" for number in range(SAMPLES)]
    tissues = np.repeat(TISSUES, SAMPLES // len(TISSUES))

    modules = random.standard_normal((len(MODULE_SIZES), SAMPLES))
    modules[0] = 0.5 * modules[0] + 2.2 * (tissues == "Leukaemia")
    families = random.standard_normal((len(FAMILY_SIZES), SAMPLES))
    for family, (module, sign) in LINKS.items():
        families[family - 1] = sign * modules[module - 1] + 0.2 * families[family - 1]

    genes, symbols = _planted(random, modules, MODULE_SIZES, GENES, "MOD")
    genes[3 : MODULE_SIZES[0] : 6] *= -1  # repressed genes, for negative edges
    genes += random.uniform(6, 11, (GENES, 1))
    drugs, names = _planted(random, families, FAMILY_SIZES, DRUGS, "Family ")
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
    random: np.random.Generator, factors: Floats, sizes: tuple[int, ...], count: int, prefix: str
) -> tuple[Floats, list[str]]:
    """`count` rows of noise, the first of which follow the factors, each as closely as it likes."""
    values = random.standard_normal((count, factors.shape[1]))
    planted = sum(sizes)
    values[:planted] *= random.uniform(0.18, 0.45, (planted, 1))
    values[:planted] += np.repeat(factors, sizes, axis=0)
    labels = [
        f"{prefix}{group + 1}-{member + 1}"
        for group, size in enumerate(sizes)
        for member in range(size)
    ]
    return values, labels + [""] * (count - planted)
