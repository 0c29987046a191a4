"""The measures of association, and what to call them."""

from dataclasses import dataclass
from typing import Literal

MetricName = Literal["pearson", "spearman", "mutual-information"]


@dataclass(frozen=True)
class Metric:
    title: str
    symbol: str
    explanation: str
    signed: bool


METRICS: dict[str, Metric] = {
    "pearson": Metric("Pearson", "r̂²", "The squared correlation, with its sign.", True),
    "spearman": Metric(
        "Spearman", "rₛ²", "The squared correlation of the ranks, with its sign.", True
    ),
    "mutual-information": Metric(
        "Mutual information",
        "NMI",
        "The information that two features share over ten bins each, divided by their mean "
        "entropy: 1 when each determines the other.",
        False,
    ),
}


def described(metric: str, adjust_for: str = "") -> Metric:
    plain = METRICS[metric]
    if not adjust_for:
        return plain
    return Metric(
        f"{plain.title}, adjusted for {adjust_for}",
        f"adjusted {plain.symbol}",
        f"{plain.explanation} What {adjust_for} explains is first taken out of both features.",
        plain.signed,
    )
