"""Where the marks of a plot lie. report.html.j2 draws them as SVG."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ._grid import number_in
from ._statistics import Estimate

_MOST_DOTS = 30


def figure(number: float, margin: float | None = None) -> str:
    """To four digits, or with a margin to the second digit of that. Whole digits all stay."""
    if number != 0 and not 1e-5 <= abs(number) < 1e12:
        return f"{number:.3g}"
    if margin and math.isfinite(margin):
        return f"{number:,.{min(max(1 - math.floor(math.log10(margin)), 0), 8)}f}"
    places = max(3 - math.floor(math.log10(abs(number))), 0) if number else 0
    text = f"{number:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def spelt(found: Estimate | None) -> str:
    if found is None:
        return "none"
    mean = figure(found.mean, found.margin)
    return f"{mean} ± {figure(found.margin, found.margin)}" if found.margin else mean


def round_numbers(low: float, high: float) -> list[float]:
    """A few evenly spaced ones, from at most `low` to at least `high`."""
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-200):
        low, high = low - max(abs(low) / 10, 1), high + max(abs(high) / 10, 1)
    rough = (high - low) / 5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size >= rough)
    return [i * step for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


class Mark(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    dots: list[float]
    is_best: bool
    tip: str


@dataclass
class Plot:
    """A metric against the values of one setting."""

    metric: str
    setting: str
    width: int
    height: int
    left: float
    right: float
    bottom: float
    is_scale: bool
    """Whether the values are numbers, which lie to scale and are joined by a line."""
    x_labels: list[tuple[float, str]]
    y_labels: list[tuple[float, str]]
    marks: list[Mark]


def _spread_labels(places: list[float], values: list[str]) -> list[tuple[float, str]]:
    """As many as have room."""
    labels = []
    free_from = -math.inf
    for x, value in sorted(zip(places, values)):
        text = value if len(value) <= 14 else value[:13] + "…"
        half = 3.6 * len(text) + 3
        if x - half >= free_from:
            labels.append((x, text))
            free_from = x + half
    return labels


def plot(
    metric: str,
    setting: str,
    estimates: dict[str, Estimate | None],
    best: str | None,
    size: tuple[int, int],
) -> Plot | None:
    known = {value: found for value, found in estimates.items() if found is not None}
    reach = [y for one in known.values() for y in (one.low, one.high, *one.samples[:_MOST_DOTS])]
    if not reach or not all(abs(y) < 1e300 for y in reach):
        return None
    levels = round_numbers(min(reach), max(reach))
    names = [figure(level, 10 * (levels[1] - levels[0])) for level in levels]
    left, right, top, bottom = 14 + 6.6 * max(map(len, names)), size[0] - 6, 10, size[1] - 40

    def y_of(value: float) -> float:
        return round(bottom + (top - bottom) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    numbers = [number for number in map(number_in, estimates) if number is not None]
    is_scale = len(set(numbers)) == len(estimates) > 1
    along = numbers if is_scale else list(range(len(estimates)))
    inset = 22 if is_scale else (right - left) / (2 * len(along))
    least, stretch = min(along), (right - left - 2 * inset) / ((max(along) - min(along)) or 1)
    x_of = {value: round(left + inset + (at - least) * stretch, 1)
            for value, at in zip(estimates, along)}
    marks = [
        Mark(
            x_of[value],
            y_of(found.mean),
            y_of(found.low),
            y_of(found.high),
            [y_of(sample) for sample in found.samples[:_MOST_DOTS]],
            value == best,
            f"{setting} = {value}: {spelt(found)}" if setting else spelt(found),
        )
        for value, found in known.items()
    ]
    x_labels = _spread_labels(list(x_of.values()), list(x_of))
    y_labels = list(zip(map(y_of, levels), names))
    return Plot(
        metric, setting, *size, left, right, bottom, is_scale, x_labels, y_labels, sorted(marks)
    )
