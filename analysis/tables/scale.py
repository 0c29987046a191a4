"""The scale on which a table is analysed, and what a higher drug value means."""

import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .choices import Choices, Scale
from .dataset import Direction
from .vocabulary import words
from .wording import counted

LINEAR_ABOVE = 30
"""No log2 value gets here, and FPKM does. Compared with the 99.9th percentile."""
MOST_NEGATIVE = 0.01
MANY_ZEROS = 0.01
_MOST_STATES = 20  # whole numbers up to here may be scores or copy numbers

_CONCENTRATION = re.compile(r"\b([ieg][ci] ?50|l[cd] ?50|[nuμ]m|molar)\b")
_ALREADY_LOGGED = re.compile(r"\b(ln|n?log[0-9]*|p[ieg][ci] ?50|z ?scores?)\b|\b(ln|log)[ieg][ci]")
_AREA = re.compile(r"\b(auc|aac|act ?area|activity area|viability)\b")
_SENSITIVE = re.compile(
    r"\b(act ?area|activity area|aac|dss|inhibition|p[ieg][ci] ?50|(neg|minus|n) ?log[0-9]*)\b"
)
_RESISTANT = re.compile(r"\b((ln|log[0-9]*)? ?[ie]c ?50|l[cd] ?50|auc|viability)\b")


@dataclass(frozen=True, eq=False)
class Scaled:
    values: Floats
    scale: Scale
    unit: str
    logged: bool
    note: str
    """What was done and why, for the user."""


def scale_expression(values: Floats, choices: Choices, *, says_counts: bool) -> Scaled:
    sample = _sample(values)
    linear = np.percentile(sample, 99.9) > LINEAR_ABOVE
    negative = float((sample < 0).mean())
    positive = sample[sample > 0]
    # Estimated counts, as from RSEM, are whole for most genes.
    whole = not negative and positive.size and (positive % 1 == 0).mean() > 0.7
    deep = linear or (sample.max() > _MOST_STATES and (positive % 1 == 0).all())
    counts = says_counts or bool(whole and deep and (sample == 0).mean() >= MANY_ZEROS)
    suited: Scale = (
        "counts" if counts else "log" if linear and negative <= MOST_NEGATIVE else "none"
    )
    chosen = _chosen(choices, "counts" if counts else "log")
    scale = chosen or suited
    if scale == "none":
        if chosen:
            note = "Used as they are, as chosen."
        elif linear:
            note = (
                f"Used as they are: the values are linear, but {negative:.0%} are negative, and "
                "flooring those for a log would invent correlations."
            )
        elif np.isin(sample, (-1, 0, 1)).all():
            note = "Used as they are: the values are states (−1, 0, 1)."
        else:
            note = "Used as they are: the values look logged already."
        return Scaled(values, scale, "", not (linear or counts), note)

    scaled = np.maximum(values, 0)
    if scale == "counts":
        totals = np.nansum(scaled, axis=0)
        scaled *= 1e6 / np.where(totals > 0, totals, np.nan)
        unit = "log2(CPM + 1)"
        why = "as chosen" if chosen else "since they are read counts"
        note = f"Scaled to counts per million and logged, {unit}, {why}."
    else:
        unit = "log2(x + 1)"
        note = f"Logged, {unit}, {'as chosen' if chosen else 'since the values are linear'}."
    if floored := int((values < 0).sum()):
        note += f" {counted(floored, 'negative value')} became 0 first."
    scaled += 1
    return Scaled(np.log2(scaled, out=scaled), scale, unit, True, note)


def scale_drugs(values: Floats, choices: Choices, clues: list[str]) -> Scaled:
    """`clues` are the table's headings and names, most telling first."""
    chosen = _chosen(choices, "log")
    if chosen == "counts":
        raise InputError("Drug responses are not read counts. Choose the scale log or none.")
    sample, said = _sample(values), words(" ".join(clues))
    positive = sample[sample > 0]
    concentrations = False
    if (sample >= 0).all() and positive.size >= 0.95 * sample.size:
        low, middle, high = np.percentile(positive, (1, 50, 99))
        # Logs of concentrations can all be positive too, but they span less than tenfold.
        named = bool(_CONCENTRATION.search(said)) and high > 10 * low
        skewed = high > 100 * low and high > 8 * middle
        concentrations = (named or skewed) and not (
            _ALREADY_LOGGED.search(said) or _AREA.search(said)
        )
    if chosen == "none" or not (chosen or concentrations):
        why = ", as chosen" if chosen else ": they do not look like linear concentrations"
        logged = not (concentrations or _AREA.search(said))
        return Scaled(values, "none", "", logged, f"Used as they are{why}.")
    note = f"Logged, log10(x), {'as chosen' if chosen else 'since they are concentrations'}."
    if lost := int((values <= 0).sum()):
        note += f" {counted(lost, 'value')} of 0 or less became missing."
    return Scaled(np.log10(np.where(values > 0, values, np.nan)), "log", "log10(x)", True, note)


def propose_direction(clues: list[str]) -> Direction:
    """A bare GI50 tells nothing: the NCI publishes −log GI50 under that name."""
    for clue in clues:
        said = words(re.sub(r"(?<![A-Za-z0-9])[-−–] ?(?=log|ln)", " neg ", clue, flags=re.I))
        if _SENSITIVE.search(said) or re.search(r"\bneg ln\b", said):
            return Direction.SENSITIVE
        if _RESISTANT.search(said):
            return Direction.RESISTANT
    return Direction.UNKNOWN


def _chosen(choices: Choices, when_logged: Scale) -> Scale | None:
    if choices.scale or choices.log is None:
        return choices.scale
    return when_logged if choices.log else "none"


def _sample(values: Floats) -> Floats:
    """The values, or evenly spread rows of them that hold about a million."""
    rows = values[:: values.size // 1_000_000 + 1]
    rows = values if np.isnan(rows).all() else rows
    return rows[~np.isnan(rows)]
