"""Partial correlation: what is left of r once an annotation is taken out of both features."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Flags, Floats, Integers
from ..kernels import summing_kernel
from .correlation import FEWEST_SAMPLES

# With less of its variance left than this, a feature is the annotation over again.
NOTHING_LEFT = 1e-12
X, Y, LEVERAGE = range(3)


class Covariate(NamedTuple):
    """A mean is fitted for each group, and one slope on `numbers` if there are any."""

    order: Integers
    """The annotated samples, group by group."""
    borders: Integers
    """Where each group starts in `order`, and where the last ends."""
    numbers: Floats
    """A numeric annotation for every sample, whose samples are then one group; else empty."""

    @property
    def groups(self) -> list[Integers]:
        return np.split(self.order, self.borders[1:-1])

    @property
    def terms(self) -> int:
        """The degrees of freedom that it takes, besides the mean's."""
        return len(self.borders) - 2 + bool(len(self.numbers))


def covariate_of(annotation: pd.Series) -> Covariate:
    if pd.api.types.is_numeric_dtype(annotation) and annotation.nunique() > 2:
        numbers = ((annotation - annotation.mean()) / annotation.std()).to_numpy(float, copy=True)
        return one_group(annotation.notna().to_numpy())._replace(numbers=numbers)
    codes = pd.factorize(annotation)[0]
    order = np.argsort(codes, kind="stable")[np.count_nonzero(codes < 0) :]
    return Covariate(order, np.append(0, np.cumsum(np.bincount(codes[order]))), np.empty(0))


def one_group(samples: Flags) -> Covariate:
    """No adjustment: the plain correlation on these samples."""
    return Covariate(np.flatnonzero(samples), np.array([0, samples.sum()]), np.empty(0))


@summing_kernel
def residuals_of(values: Floats, covariate: Covariate) -> Floats:
    """Each row less its least-squares fit, on its own observed samples; 0 if nothing is left."""
    residuals = np.full(values.shape, np.nan)
    room = np.empty((4, values.shape[1]))
    for row in range(len(values)):
        shared, _ = fit_pair(values[row], values[row], covariate, room)
        at = 0
        for sample in covariate.order:
            if at < shared and values[row, sample] == values[row, sample]:
                residuals[row, sample] = room[X, at]
                at += 1
    return residuals


@summing_kernel
def partial_r2(x: Floats, y: Floats, covariate: Covariate, room: Floats) -> tuple[float, int, int]:
    """r̂² of the residuals on the shared samples, their number, and the terms fitted."""
    shared, terms = fit_pair(x, y, covariate, room)
    xx, yy, xy = products(room, shared)
    if xx <= 0 or yy <= 0 or shared - terms < FEWEST_SAMPLES:
        return math.nan, shared, terms
    return xy * abs(xy) / (xx * yy), shared, terms


@summing_kernel
def products(room: Floats, shared: int) -> tuple[float, float, float]:
    xx = yy = xy = 0.0
    for at in range(shared):
        xx += room[X, at] * room[X, at]
        yy += room[Y, at] * room[Y, at]
        xy += room[X, at] * room[Y, at]
    return xx, yy, xy


@summing_kernel
def fit_pair(x: Floats, y: Floats, covariate: Covariate, room: Floats) -> tuple[int, int]:
    """Fill `room` (4 × samples) with the residuals and leverage of each shared sample, packed.

    Returns the number of those samples, and of terms fitted besides the mean.
    """
    order, borders, numbers = covariate
    shared, terms = 0, -1
    for group in range(len(borders) - 1):
        start = shared
        for position in range(borders[group], borders[group + 1]):
            sample, slot = np.uint64(order[np.uint64(position)]), np.uint64(shared)
            room[X, slot], room[Y, slot] = x[sample], y[sample]
            if len(numbers):
                room[3, slot] = numbers[sample]
            shared += (x[sample] == x[sample]) & (y[sample] == y[sample])
        if shared > start:
            terms += 1
            _centre(room, X, start, shared)
            _centre(room, Y, start, shared)
            for at in range(start, shared):
                room[LEVERAGE, np.uint64(at)] = 1 / (shared - start)
    if len(numbers) and shared:
        _centre(room, 3, 0, shared)
        terms += _take_out_slope(room, shared)
    return shared, max(terms, 0)


@summing_kernel
def _centre(room: Floats, row: int, start: int, end: int) -> None:
    """A constant becomes exactly zero, whatever its mean rounds to."""
    origin, total, varies = room[row, start], 0.0, False
    for at in range(start, end):
        total += room[row, np.uint64(at)]
        varies |= room[row, np.uint64(at)] != origin
    mean = total / (end - start) if varies else origin
    for at in range(start, end):
        room[row, np.uint64(at)] -= mean


@summing_kernel
def _take_out_slope(room: Floats, shared: int) -> int:
    zz = 0.0
    for at in range(shared):
        zz += room[3, at] * room[3, at]
    if zz == 0:
        return 0
    for row in range(2):
        along = before = 0.0
        for at in range(shared):
            along += room[row, at] * room[3, at]
            before += room[row, at] * room[row, at]
        left = before - along * along / zz > NOTHING_LEFT * before
        for at in range(shared):
            room[row, at] = room[row, at] - along / zz * room[3, at] if left else 0.0
    for at in range(shared):
        room[LEVERAGE, at] += room[3, at] * room[3, at] / zz
    return 1
