"""One of the screen's Plotly figures, redrawn for a journal's column."""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, LogLocator, MultipleLocator, NullLocator
from matplotlib.transforms import blended_transform_factory

from ..plots import GRID_GREY, legend_entries
from ..scene import INK, Json
from .labels import text_width
from .notes import move_clear
from .page import COLUMN_WIDTH, FULL_WIDTH, POINTS_PER_INCH, TYPE_SIZE
from .text import printable
from .traces import MARKERS, POINTS_PER_PIXEL, draw_trace, line_style, plain

SHORTEST, LEGEND_ROW, BAR_LENGTH = 150.0, 10.0, 70.0
MOST_TICKS_IN_COLUMN, MOST_SAMPLES_IN_COLUMN = 16, 100
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plot_figure(plot: Json) -> Figure:
    layout, categories = plot["layout"], _categories(plot)
    wide = len(layout["xaxis"].get("tickvals", ())) > MOST_TICKS_IN_COLUMN
    width = FULL_WIDTH if wide or len(categories) > MOST_SAMPLES_IN_COLUMN else COLUMN_WIDTH
    height = max(SHORTEST, 0.8 * layout["height"])
    figure = Figure(layout="constrained", dpi=POINTS_PER_INCH * 4)
    FigureCanvasAgg(figure)
    legend_rows = _legend(figure, plot, width)
    figure.set_size_inches(
        width / POINTS_PER_INCH, (height + LEGEND_ROW * legend_rows) / POINTS_PER_INCH
    )

    panels = _panels(figure, plot)
    axes = panels["y"]
    axes.margins(0.08)  # room for the names of outlying points
    for trace in plot["data"]:
        scale = draw_trace(panels[trace.get("yaxis", "y")], trace, categories)
        bar = trace.get("marker", trace).get("colorbar")
        if scale:
            # A scale that the screen explains on hovering needs a bar in print.
            title = plain((bar or {}).get("title", {}).get("text", ""))
            share = min(1, BAR_LENGTH / (height - 40))
            figure.colorbar(scale, ax=axes, label=title, shrink=share, aspect=13, pad=0.02)
    _axis(axes, axes.xaxis, layout["xaxis"])
    for name, panel in panels.items():
        _axis(panel, panel.yaxis, layout[f"yaxis{name[1:]}"])
        for shape in layout.get("shapes", ()):
            _line(panel, shape)
    notes = [_annotation(axes, note) for note in layout.get("annotations", ())]

    figure.draw_without_rendering()
    if _slant_crowded_ticks(axes):
        figure.draw_without_rendering()
    move_clear(axes, notes)
    figure.set_layout_engine("none")
    return figure


def _categories(plot: Json) -> dict[str, int]:
    if plot["layout"]["xaxis"].get("type") != "category":
        return {}
    names = dict.fromkeys(name for trace in plot["data"] for name in trace["x"])
    return {name: place for place, name in enumerate(names)}


def _panels(figure: Figure, plot: Json) -> dict[str, Axes]:
    """A second y axis lies over the first, or above it in a domain of its own."""
    layout, axes = plot["layout"], figure.add_subplot()
    if not any(trace.get("yaxis") == "y2" for trace in plot["data"]):
        return {"y": axes}
    if "overlaying" in layout["yaxis2"]:
        return {"y": axes, "y2": axes.twinx()}
    (low, high), top = layout["yaxis2"]["domain"], layout["yaxis"]["domain"][1]
    return {"y": axes, "y2": axes.inset_axes((0, low / top, 1, (high - low) / top), sharex=axes)}


def _axis(axes: Axes, axis: Axis, given: Json) -> None:
    name, logarithmic = "x" if axis is axes.xaxis else "y", given.get("type") == "log"
    if logarithmic:
        axes.set(**{f"{name}scale": "log"})
        axis.set_major_locator(LogLocator(10 ** given.get("dtick", 1)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: _power_of_ten(value)))
        axis.set_minor_locator(NullLocator())
    elif "dtick" in given:
        axis.set_major_locator(MultipleLocator(given["dtick"]))
    if "tickvals" in given:
        size = max(6, POINTS_PER_PIXEL * given.get("tickfont", {}).get("size", 11))
        axis.set_ticks(given["tickvals"], [*map(plain, given["ticktext"])], size=size)
    if not given.get("showticklabels", True):
        axis.set_ticks([])
    if ends := given.get("range"):
        axes.set(**{f"{name}lim": [10**end for end in ends] if logarithmic else ends})
    if given.get("autorange") == "reversed":
        axis.set_inverted(True)
    if given.get("showgrid", True) and not axes.containers and "tickvals" in given:
        axis.grid(color=GRID_GREY, linewidth=0.4)
        axes.set_axisbelow(True)
    axis.set_label_text(plain(given.get("title", {}).get("text", "")), wrap=True)
    if not given.get("visible", True):
        axes.set_axis_off()


def _power_of_ten(value: float) -> str:
    exponent = int(f"{value:e}".partition("e")[2])
    return f"{value:g}" if abs(exponent) < 1 else "10" + str(exponent).translate(_RAISED)


def _line(axes: Axes, shape: Json) -> None:
    across, up = (
        axes.transAxes if shape.get(reference) == "paper" else axes.transData
        for reference in ("xref", "yref")
    )
    ends = (shape["x0"], shape["x1"]), (shape["y0"], shape["y1"])
    line = Line2D(*ends, transform=blended_transform_factory(across, up), zorder=4)
    line.set(**line_style(shape["line"]))
    axes.add_artist(line)


def _annotation(axes: Axes, note: Json) -> Annotation:
    return axes.annotate(
        plain(note["text"]),
        (note["x"], note["y"]),
        (POINTS_PER_PIXEL * note.get("xshift", 0), POINTS_PER_PIXEL * note.get("yshift", 0)),
        textcoords="offset points",
        size=6,
        color=note.get("font", {}).get("color", INK),
        ha=note.get("xanchor", "center"),
        va="center",
        zorder=5,
    )


def _legend(figure: Figure, plot: Json, width: float) -> int:
    """Below the axes, in as many columns as fit. Gives its number of rows."""
    entries = legend_entries(plot)
    if not entries:
        return 0
    handles = [
        Line2D([], [], color=colour, lw=1)
        if symbol == "line"
        else Line2D([], [], color=colour, ls="", marker=MARKERS[symbol], ms=4, mew=0)
        for _, colour, symbol in entries
    ]
    names = [printable(name) for name, _, _ in entries]
    widest = max(text_width(name, TYPE_SIZE) for name in names) + 2.8 * TYPE_SIZE
    columns = max(1, min(len(names), int(width // widest)))
    spacing = {"handlelength": 1.2, "handletextpad": 0.4, "columnspacing": 1, "labelspacing": 0.3}
    figure.legend(
        handles, names, loc="outside lower center", ncols=columns, frameon=False, **spacing
    )
    return -(-len(names) // columns)


def _slant_crowded_ticks(axes: Axes) -> bool:
    labels = axes.get_xticklabels()
    boxes = [label.get_window_extent().padded(2) for label in labels]
    if not any(one.overlaps(other) for one, other in pairwise(boxes)):
        return False
    for label in labels:
        label.set(rotation=45, ha="right", rotation_mode="anchor")
    return True
