"""Observed edges against chance, for one kind at a time, and the thresholds that follow.

Kinds are never pooled: a few thousand real drug–drug edges would hide that most gene–drug edges
at the same threshold are chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, Integers
from .histogram import STEPS, THRESHOLDS, step_of
from .parameters import PAPER_THRESHOLD

ACCEPTED_FDR = 0.05
DOMINANT_FDR = 0.2
NEXT_TO_NOTHING, ENOUGH_TO_SHOW = 20, 100


@dataclass(frozen=True, eq=False)
class EdgeCounts:
    """Edges of one kind at or above each threshold of the grid."""

    kind: str
    observed: Integers
    permuted: Integers
    """Permutations × thresholds; no rows before the null has started."""

    @property
    def has_null(self) -> bool:
        return len(self.permuted) > 0

    @cached_property
    def expected(self) -> Floats:
        return self.permuted.mean(axis=0) if self.has_null else np.full(STEPS + 1, np.nan)

    @cached_property
    def chance_share(self) -> Floats:
        """Expected over observed, capped at 1: the FDR of the edges at exactly this threshold.

        Where lone outliers make the strongest edges, it rises with the threshold.
        """
        ratio = np.where(self.observed > 0, self.expected / np.maximum(self.observed, 1), 1)
        return np.minimum(ratio, 1) if self.has_null else self.expected

    @cached_property
    def fdr(self) -> Floats:
        """The lowest `chance_share` at this threshold or a looser one, as for a q-value."""
        return np.minimum.accumulate(self.chance_share)

    @property
    def beyond_permutations(self) -> float | None:
        """The lowest threshold that no permutation reached."""
        return _lowest(self.expected == 0)

    @property
    def accepted_from(self) -> float | None:
        """The lowest threshold with an FDR of 5% or less."""
        return _lowest(self.fdr <= ACCEPTED_FDR)


@dataclass(frozen=True)
class Mark:
    """A threshold that holds for every kind, and the kind that needs it that high."""

    threshold: float
    kind: str


def beyond_permutations(kinds: Sequence[EdgeCounts]) -> Mark | None:
    return _worst(kinds, [kind.beyond_permutations for kind in kinds])


def at_accepted_fdr(kinds: Sequence[EdgeCounts]) -> Mark | None:
    """A kind that never gets down to 5% is satisfied only once none of its edges is left."""
    if not beats_chance(kinds):
        return None
    needs = [_lowest((kind.fdr <= ACCEPTED_FDR) | (kind.observed == 0)) for kind in kinds]
    return _worst(kinds, needs)


def beats_chance(kinds: Sequence[EdgeCounts]) -> bool:
    return any(kind.accepted_from is not None for kind in kinds)


def starting_threshold(kinds: Sequence[EdgeCounts], features: int) -> tuple[float, str]:
    """Where the slider starts, and why if that is not at the paper's threshold."""
    step = paper = step_of(PAPER_THRESHOLD)
    observed = np.sum([kind.observed for kind in kinds], axis=0)
    wanted = min(ENOUGH_TO_SHOW, max(1, features // 4))
    if observed[paper] < min(NEXT_TO_NOTHING, wanted):
        step = max(0, int(np.count_nonzero(observed >= wanted)) - 1) // 10 * 10
    if any(kind.expected[step] >= 1 and kind.fdr[step] > DOMINANT_FDR for kind in kinds):
        mark = at_accepted_fdr(kinds) or beyond_permutations(kinds)
        step = step_of(mark.threshold) if mark else STEPS
    if step == paper:
        return PAPER_THRESHOLD, ""
    if step < paper:
        return step / STEPS, "Started below the paper’s 0.80, which shows next to nothing here."
    return step / STEPS, "Started above the paper’s 0.80, where chance gives many edges here."


def _lowest(satisfied: Flags) -> float | None:
    return float(THRESHOLDS[satisfied.argmax()]) if satisfied.any() else None


def _worst(kinds: Sequence[EdgeCounts], needs: list[float | None]) -> Mark | None:
    marks = [
        Mark(need, kind.kind) for kind, need in zip(kinds, needs, strict=True) if need is not None
    ]
    if not marks or len(marks) < len(kinds):
        return None
    return max(marks, key=lambda mark: mark.threshold)
