"""Means, confidence intervals, and the best settings."""

import functools
import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._grid import Grid, Point, Run
from ._job import Outcome

CONFIDENCE = 0.95


def _t_coverage(angle: float, freedom: int) -> float:
    """P(|T| < sqrt(freedom) * tan(angle)), by the finite series for whole degrees of freedom."""
    cosine, is_odd = math.cos(angle), freedom % 2
    term, total = cosine**is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return 2 / math.pi * (angle + total) if is_odd else total


@functools.cache
def t_critical(freedom: int) -> float:
    """The two-sided critical value of Student's t."""
    freedom = min(freedom, 10_000)  # Beyond this, it changes by less than 0.02%.
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _t_coverage(middle, freedom) < CONFIDENCE else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


class Estimate(NamedTuple):
    samples: list[float]
    mean: float
    margin: float | None
    """Half of the confidence interval; None for a single sample."""

    @property
    def low(self) -> float:
        return self.mean - (self.margin or 0)

    @property
    def high(self) -> float:
        return self.mean + (self.margin or 0)


def estimate(values: Iterable[float]) -> Estimate | None:
    samples = list(values)
    count = len(samples)
    if count < 2 or min(samples) == max(samples):
        return Estimate(samples, samples[0], 0.0 if count > 1 else None) if samples else None
    mean = math.fsum(sample / count for sample in samples)
    deviation = math.hypot(*(sample - mean for sample in samples)) / math.sqrt(count - 1)
    return Estimate(samples, mean, t_critical(count - 1) * deviation / math.sqrt(count))


class Goal(NamedTuple):
    metric: str
    is_highest: bool


@dataclass
class Results:
    """A finished sweep."""

    grid: Grid
    metrics: list[str]
    outcomes: dict[Run, Outcome]
    goal: Goal | None

    def by_seed(self, point: Point, metric: str) -> dict[int, float]:
        """Without the runs that failed, or in which the metric had no value."""
        values = {
            seed: self.outcomes[Run(point, seed)].get("metrics", {}).get(metric)
            for seed in self.grid.seeds
        }
        return {seed: value for seed, value in values.items() if value is not None}

    def estimate(self, points: Sequence[Point], metric: str) -> Estimate | None:
        """Over several points, each seed's mean is one sample: runs of one seed are related."""
        tables = [self.by_seed(point, metric) for point in points]
        rows = ([table[seed] for table in tables if seed in table] for seed in self.grid.seeds)
        return estimate(statistics.fmean(row) for row in rows if row)

    @functools.cached_property
    def ranking(self) -> list[Point]:
        """The best first; with no goal, in the grid's order."""
        goal = self.goal

        def rank(point: Point) -> float:
            found = self.estimate([point], goal.metric) if goal else None
            if goal is None or found is None:
                return math.inf
            return -found.mean if goal.is_highest else found.mean

        return sorted(self.grid.points(), key=rank)

    @functools.cached_property
    def best(self) -> tuple[Point, Estimate] | None:
        found = self.estimate(self.ranking[:1], self.goal.metric) if self.goal else None
        return None if found is None else (self.ranking[0], found)

    @functools.cached_property
    def rivals(self) -> set[Point]:
        """Those that have a value, and whose differences from the best do not show them worse."""
        if self.goal is None or self.best is None or len(self.grid.seeds) < 2:
            return set()
        metric, sign = self.goal.metric, 1 if self.goal.is_highest else -1
        best = self.by_seed(self.best[0], metric)

        def is_rival(point: Point) -> bool:
            own = self.by_seed(point, metric)
            lead = estimate(sign * (best[seed] - own[seed]) for seed in own if seed in best)
            return bool(own) and (lead is None or lead.margin is None or lead.low <= 0)

        return set(filter(is_rival, self.ranking[1:]))
