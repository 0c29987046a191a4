"""Edges gained and lost between two views, as when some samples are left out."""

import pandas as pd

from .view import ContextView

ENDS = ["source", "source_state", "target", "target_state", "source_label", "target_label"]


def edge_changes(before: ContextView, after: ContextView) -> pd.DataFrame:
    """The ends of each edge that only one view has, and `change`: "gained" or "lost"."""
    old, new = (view.edges[ENDS].astype("str") for view in (before, after))
    both = new.merge(old, how="outer", indicator="change")
    words = {"left_only": "gained", "right_only": "lost"}
    changed = both.assign(change=both["change"].astype("str").map(words)).dropna(subset="change")
    return changed.sort_values("change", kind="stable", ignore_index=True)
