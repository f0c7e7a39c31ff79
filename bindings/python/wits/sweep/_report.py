"""The results as one page that needs no other file."""

import statistics
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2

from ._grid import Point, Run, number_in
from ._job import Job
from ._plots import Plot, figure, plot, spelt
from ._statistics import CONFIDENCE, Results

MAX_TABLE_ROWS = 500
MAX_HEAT_MAP_SIDE = 25
_LARGE, _SMALL = (520, 290), (260, 175)


class _Page:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.settings = results.grid.settings
        self.listed = results.ranking[:MAX_TABLE_ROWS]
        self.varied = [name for name, values in self.settings.items() if len(values) > 1]
        self.best = results.grid.named(results.best[0]) if results.best else {}

    def near_best(self, changes: dict[str, str]) -> Point:
        return tuple({**self.best, **changes}.values())

    def plots(self, metric: str, size: tuple[int, int]) -> list[Plot]:
        """One for each varied setting. The others are held at the best, or else averaged over."""
        results = self.results
        if not self.varied:
            made = [plot(metric, "", {"": results.estimate(results.ranking, metric)}, None, size)]
            return [one for one in made if one]
        made = []
        for name in self.varied:
            at = list(self.settings).index(name)
            points: dict[str, list[Point]] = {value: [] for value in self.settings[name]}
            held = [self.near_best({name: value}) for value in points] if self.best else []
            for point in held or results.ranking:
                points[point[at]].append(point)
            estimates = {value: results.estimate(some, metric) for value, some in points.items()}
            made.append(plot(metric, name, estimates, self.best.get(name), size))
        return [one for one in made if one]

    def heat_map(self) -> dict[str, Any] | None:
        """The goal over the first two varied settings."""
        results = self.results
        if not self.best or results.goal is None or len(self.varied) < 2:
            return None
        down, across = self.varied[:2]
        if max(len(self.settings[down]), len(self.settings[across])) > MAX_HEAT_MAP_SIDE:
            return None
        points = {
            (row, column): self.near_best({down: row, across: column})
            for row in self.settings[down]
            for column in self.settings[across]
        }
        found = {at: results.estimate([point], results.goal.metric) for at, point in points.items()}
        means = [one.mean for one in found.values() if one]
        worst = min(means) if results.goal.is_highest else max(means)
        spread = (max(means) - min(means)) or 1
        cells = {
            at: {
                "estimate": one,
                "heat": abs(one.mean - worst) / spread if one else 0,
                "standing": self.standing(points[at]),
            }
            for at, one in found.items()
        }
        return {"down": down, "across": across, "cells": cells}

    def standing(self, point: Point) -> str:
        if self.best and point == self.results.ranking[0]:
            return "best"
        return "rival" if point in self.results.rivals else ""

    def at_an_edge(self) -> list[str]:
        """The settings whose best value is the least or the greatest that was tried."""
        names = []
        stands_out = self.best and len(self.results.rivals) + 1 < len(self.results.ranking)
        for name in self.varied if stands_out else []:
            numbers = [one for one in map(number_in, self.settings[name]) if one is not None]
            is_scale = len(numbers) == len(self.settings[name]) > 2
            if is_scale and number_in(self.best[name]) in (min(numbers), max(numbers)):
                names.append(name)
        return names

    def constants(self) -> dict[str, str]:
        """The metrics that are the same in every run."""
        ran = [one["metrics"] for one in self.results.outcomes.values() if "metrics" in one]
        seen = {name: {metrics.get(name) for metrics in ran} for name in self.results.metrics}
        only = {name: values.pop() for name, values in seen.items() if len(values) == 1}
        return {name: "none" if value is None else figure(value) for name, value in only.items()}

    def usual_margin(self, metric: str) -> float | None:
        """It gives a column of the table one number of decimals."""
        found = [self.results.estimate([point], metric) for point in self.listed]
        margins = [one.margin for one in found if one and one.margin]
        return statistics.median(margins) if margins else None

    def notes(self, point: Point) -> str:
        """How runs ended early, had faults or failed."""
        outcomes = [self.results.outcomes[Run(point, seed)] for seed in self.results.grid.seeds]
        counts = Counter(str(one["ending"]) for one in outcomes if one.get("ending"))
        counts.update("with faults" for one in outcomes if one.get("faults"))
        counts.update("failed" for one in outcomes if "error" in one)
        return ", ".join(f"{count} {what}" for what, count in counts.items())


def report_html(job: Job, results: Results) -> str:
    page = _Page(results)
    constants = page.constants()
    goal = results.goal.metric if results.goal and results.best else None
    others = [name for name in results.metrics if name != goal and name not in constants]
    rows = [(point, page.notes(point)) for point in page.listed]
    errors = Counter(one["error"] for one in results.outcomes.values() if "error" in one)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(figure=figure, spelt=spelt)
    return environment.get_template("report.html.j2").render(
        job=job,
        results=results,
        page=page,
        confidence=f"{CONFIDENCE:.0%}",
        goal_plots=page.plots(goal, _LARGE) if goal else [],
        other_plots=[one for name in others for one in page.plots(name, _SMALL)],
        columns={name: page.usual_margin(name) for name in ([goal] if goal else []) + others},
        constants=constants,
        rows=rows,
        errors=sorted(errors.items()),
    )
