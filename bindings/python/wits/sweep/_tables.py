"""The results as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from ._job import Job
from ._statistics import Results

Cell = str | int | float | None


def as_text(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would take for a formula."""
    is_formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return "'" + text if is_formula else text


def _csv(heading: list[str], rows: Iterable[Sequence[Cell]]) -> str:
    out = io.StringIO()
    # Every text is in quotes, so that no other separator can split one.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in [heading, *rows]:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return out.getvalue()


def runs_csv(job: Job, results: Results) -> str:
    heading = [f"settings.{name}" for name in results.grid.settings] + ["seed"]
    heading += [f"metrics.{name}" for name in results.metrics]
    heading += ["ticks", "ending", "faults", "state_hash", "error"]
    rows = []
    for run in results.grid.runs():
        outcome = results.outcomes[run]
        row: list[Cell] = [*job.meaning(run.point), run.seed]
        row += [outcome.get("metrics", {}).get(name) for name in results.metrics]
        row += [outcome.get("ticks"), outcome.get("ending"), outcome.get("faults")]
        # Without the prefix, a spreadsheet would read some hashes as numbers.
        row += ["0x" + outcome["state_hash"] if "state_hash" in outcome else None]
        rows.append([*row, outcome.get("error")])
    return _csv(heading, rows)


def summary_csv(job: Job, results: Results) -> str:
    heading = [f"settings.{name}" for name in results.grid.settings]
    heading += ["metric", "runs", "mean", "low", "high"]
    rows = []
    for point in results.grid.points():
        for metric in results.metrics:
            found = results.estimate([point], metric)
            figures: list[Cell] = [len(found.samples), found.mean] if found else [0, None]
            figures += [found.low, found.high] if found and found.margin is not None else [None] * 2
            rows.append([*job.meaning(point), metric, *figures])
    return _csv(heading, rows)
