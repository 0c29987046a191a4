"""Names in a plot, moved clear of its points and of each other."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from ...arrays import Floats
from ..scene import EDGE_GREY
from .page import POINTS_PER_INCH

# From a point to the nearest side of its name, in points. Past the first, a line joins them.
DISTANCES = 3.5, 9, 16, 26, 38
DIRECTIONS = (0, 1), (0, -1), (-1, 0), (1, 0), (-0.7, 0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, -0.7)
POINT_RADIUS = 2.2


def move_clear(axes: Axes, notes: list[Annotation]) -> None:
    """Call it once the figure is laid out. Notes that sit on their point, as in cells, stay."""
    per_point = axes.figure.dpi / POINTS_PER_INCH
    marks = [each.get_offsets() for each in axes.collections if isinstance(each, PathCollection)]
    if not marks:
        return
    points, lines = axes.transData.transform(np.vstack(marks)), np.empty((0, 2))
    for line in axes.lines:
        course = line.get_transform().transform(line.get_xydata())
        lines = np.vstack([lines, np.linspace(course[0], course[-1], 200)])
    frame, taken = axes.get_window_extent(), list[Bbox]()

    def cost(box: Bbox, anchor: Floats) -> float:
        if not (frame.contains(*box.p0) and frame.contains(*box.p1)):
            return math.inf
        # A line that passes another point would seem to name that one.
        nearest = np.clip(anchor, box.p0, box.p1)
        leader = Bbox(np.sort([anchor + 0.6 * (nearest - anchor), nearest], axis=0))
        radius = POINT_RADIUS * per_point
        return (
            1000 * box.count_overlaps(taken)
            + 50 * box.padded(radius).count_contains(points)
            + 20 * leader.padded(radius / 2).count_contains(points)
            + box.padded(per_point).count_contains(lines)
        )

    for note in (note for note in notes if any(note.xyann)):
        anchor, size = axes.transData.transform(note.xy), np.array(note.get_window_extent().size)
        places = [
            (distance, np.array(way) * distance * per_point + np.sign(way) * size / 2, way)
            for distance in DISTANCES
            for way in DIRECTIONS
        ]
        boxes = [Bbox([anchor + at - size / 2, anchor + at + size / 2]) for _, at, _ in places]
        best = int(np.argmin([cost(box, anchor) for box in boxes]))
        distance, offset, way = places[best]
        note.set(ha="center", position=offset / per_point)
        taken.append(boxes[best].padded(per_point))
        if distance > DISTANCES[0]:
            arrow = {"arrowstyle": "-", "color": EDGE_GREY, "lw": 0.4, "shrinkA": 1, "shrinkB": 2}
            end = way[0] * distance, way[1] * distance
            axes.annotate("", note.xy, end, textcoords="offset points", arrowprops=arrow)
