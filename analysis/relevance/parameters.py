"""The settings of a relevance-network analysis."""

from pydantic import Field

from ..parameters import Parameters

PAPER_THRESHOLD = 0.8


class RelevanceParameters(Parameters):
    drop_low_entropy: float = Field(
        default=5,
        ge=0,
        le=50,
        title="Drop low entropy (%)",
        description="The share of genes and drugs, pooled, to leave out because a few outlying "
        "samples make up their range. The paper drops 5; 0 keeps all that are not constant.",
    )
    permutations: int = Field(
        default=100,
        ge=0,
        le=1000,
        title="Permutations",
        description="How often the data are shuffled to learn what chance gives; 0 skips this.",
    )
    edges_kept: int = Field(
        default=50_000,
        ge=1,
        le=2_000_000,
        title="Edges kept per kind",
        description="How many of the strongest edges of each kind are kept for drawing. "
        "Weaker ones are still counted.",
    )
    seed: int = Field(
        default=0,
        ge=0,
        le=2**32 - 1,
        title="Seed",
        description="The same seed gives the same shuffles.",
    )
