"""Draws a chart with bqplot. A figure and its marks are kept and changed, since new widgets are slow and can leak."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import bqplot
import numpy as np
from ipywidgets import Layout

from widgets.kit.charts import DASHES, Chart, Series
from widgets.kit.text import percent

_MARKERS = (None, None, None, None, "circle", "square")  # the fifth and sixth series reuse dashes


@dataclass(frozen=True)
class Drawing:
    """A chart in floats: the settings of each axis, scale and mark."""

    scales: tuple[dict[str, Any], dict[str, Any]]
    axes: tuple[dict[str, Any], dict[str, Any]]
    marks: list[dict[str, Any]]


def drawing(chart: Chart) -> Drawing:
    marks = [_series(series, number) for number, series in enumerate(chart.series)]
    xs = [x for mark in marks for x in mark["x"]] + [float(guide.x) for guide in chart.guides]
    ys = [y for mark in marks for y in mark["y"]]
    left, right = (min(xs), max(xs)) if min(xs) < max(xs) else (xs[0] - 1, xs[0] + 1)
    whole_x = all(float(x).is_integer() for series in chart.series for x in series.points)
    x_ticks = [tick for tick in _ticks(left, right, 6, whole_x) if left <= tick <= right]
    if chart.x_names:
        x_ticks, left, right = [float(x) for x in chart.x_names], min(chart.x_names) - 0.5, max(chart.x_names) + 0.5
    names = {"tick_labels": {str(x): name for x, name in chart.x_names.items()} if chart.x_names else None}
    y_ticks = _ticks(min(*ys, 0), max(*ys, 0) or 1, 5, whole=False)
    for number, guide in enumerate(chart.guides):
        upright = [(float(guide.x), y_ticks[0]), (float(guide.x), y_ticks[-1])]
        marks.append(_mark(upright, "--wm-ink", DASHES[(1, 2, 0)[number]], stroke_width=1.5))
    if y_ticks[0] < 0:
        marks.append(_mark([(left, 0), (right, 0)], "--wm-edge", "solid", stroke_width=1.5))
    return Drawing(
        ({"min": left, "max": right, "reverse": chart.x_reversed}, {"min": y_ticks[0], "max": y_ticks[-1]}),
        (_axis(chart.x_label, x_ticks, False) | names, _axis(chart.y_label, y_ticks, chart.y_format is percent)),
        marks,
    )


def _series(series: Series, number: int) -> dict[str, Any]:
    points = sorted((float(x), float(y)) for x, y in series.points.items())
    colour = f"--wm-series-{number}"
    if series.style == "bars":  # one outline for all the bars repaints far faster than a rectangle for each
        half = float(series.width) * 0.43
        points = [p for x, y in points for p in ((x - half, 0), (x - half, y), (x + half, y), (x + half, 0))]
        return _mark(points, colour, "solid", stroke_width=0, fill="inside")
    interpolation = "step-after" if series.style == "steps" else "linear"
    marker = "circle" if len(points) == 1 else _MARKERS[number]
    return _mark(points, colour, DASHES[number % 4], interpolation=interpolation, marker=marker)


def _mark(points: list[tuple[float, float]], colour: str, dash: str, **changes: Any) -> dict[str, Any]:
    (x, y), paint = np.array(points).T.copy(), [f"var({colour})"]
    usual = {"stroke_width": 2.5, "fill": "none", "interpolation": "linear", "marker": None}
    return {"x": x, "y": y, "colors": paint, "fill_colors": paint, "line_style": dash} | usual | changes


def _ticks(low: float, high: float, most: int, whole: bool) -> list[float]:
    """Round values that enclose the range."""
    power = 10.0 ** floor(log10((high - low) / most))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power * most >= high - low - 1e-12)
    step = max(step, 1) if whole else step
    return [round(k * step, 12) for k in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def _axis(label: str, ticks: list[float], in_percent: bool) -> dict[str, Any]:
    pattern = ".4~p" if in_percent else "~s" if max(map(abs, ticks), default=0) >= 10_000 else ",~r"
    return {"label": label, "tick_values": np.array(ticks), "tick_format": pattern}


class Canvas:
    def __init__(self, first: Drawing) -> None:
        self._scales = [bqplot.LinearScale(allow_padding=False, **settings) for settings in first.scales]
        x, y = self._scales
        self._axes = [
            bqplot.Axis(scale=x, grid_lines="none", label_offset="36px", **first.axes[0]),
            bqplot.Axis(scale=y, orientation="vertical", label_offset="44px", **first.axes[1]),
        ]
        self._marks = [self._new_mark(settings) for settings in first.marks]
        self.figure = bqplot.Figure(
            marks=list(self._marks),
            axes=self._axes,
            scale_x=x,
            scale_y=y,
            padding_y=0,
            display_toolbar=False,
            fig_margin={"top": 10, "bottom": 44, "left": 58, "right": 14},
            layout=Layout(width="100%", height="250px"),
        )

    def draw(self, new: Drawing) -> None:
        self._marks += [self._new_mark(settings) for settings in new.marks[len(self._marks) :]]
        widgets = (*self._scales, *self._axes, *self._marks)
        for widget, settings in zip(widgets, (*new.scales, *new.axes, *new.marks), strict=False):
            with widget.hold_sync():
                for name, value in settings.items():
                    if not np.array_equal(getattr(widget, name), value):
                        setattr(widget, name, value)
        self.figure.marks = self._marks[: len(new.marks)]

    def _new_mark(self, settings: dict[str, Any]) -> bqplot.Lines:
        scales = dict(zip("xy", self._scales, strict=True))
        return bqplot.Lines(scales=scales, marker_size=28, apply_clip=False, enable_hover=False, **settings)
