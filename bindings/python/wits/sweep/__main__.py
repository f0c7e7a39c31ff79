"""The command line of a sweep."""

import argparse
import difflib
import importlib.util
import json
import os
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .. import InputError, _core
from ._grid import MAX_RUNS, Grid, Refusal, parse_settings
from ._job import Job, prepare
from ._journal import Journal
from ._plots import spelt
from ._progress import Progress
from ._statistics import CONFIDENCE, Goal, Results
from ._tables import runs_csv, summary_csv

EXAMPLE = (
    "python -m wits.sweep mall --set outlet_price=30:150:30 --set boutique_price=60:240:60"
    " --seeds 4 --maximize profit"
)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 30 and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return read


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m wits.sweep",
        description="Run a scene for every combination of settings and seeds, and report on it.",
        epilog=f"example:\n  {EXAMPLE}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("scene", metavar="SCENE", help="a scene's folder or file, or the name of an example")
    add("--set", metavar="NAME=VALUES", action="append", default=[],
        help="a setting's values, as 1,2,5 or LOW:HIGH:STEP; may be repeated")
    add("--seeds", metavar="N", type=_whole(1, MAX_RUNS), default=5,
        help="runs of each combination (5)")
    add("--first-seed", metavar="S", type=_whole(0, 2**63), default=0, help="the first seed (0)")
    add("--ticks", metavar="N", type=_whole(0, _core.max_ticks),
        help="how long each runs (the scene's 'seconds')")
    add("--agents", metavar="N", type=_whole(1, _core.max_agents),
        help="the size of the main population")
    goal = parser.add_mutually_exclusive_group().add_argument
    goal("--maximize", metavar="METRIC", help="find the settings with its highest mean")
    goal("--minimize", metavar="METRIC", help="find the settings with its lowest mean")
    cluster = parser.add_mutually_exclusive_group().add_argument
    cluster("--workers", metavar="N", type=_whole(1, 1024),
            help="processes on this machine (one for each core)")
    cluster("--scheduler", metavar="ADDRESS", help="a Dask scheduler, such as tcp://host:8786")
    add("--out", metavar="FOLDER", type=Path, default=Path("sweep"),
        help="where results go, and are resumed from (sweep)")
    add("--restart", action="store_true", help="drop the results that are in that folder")
    add("--json", action="store_true", help="print the result as one JSON object")
    return parser


def _goal(asked: argparse.Namespace, job: Job) -> Goal | None:
    metric = asked.minimize if asked.maximize is None else asked.maximize
    if metric is None:
        return None
    if metric not in job.metrics:
        near = difflib.get_close_matches(metric, job.metrics, 1)
        known = ", ".join(job.metrics) or "none"
        hint = f"did you mean '{near[0]}'?" if near else f"it has {known}"
        raise Refusal(f"the scene has no metric '{metric}'; {hint}")
    return Goal(metric, asked.maximize is not None)


def _make_missing_runs(asked: argparse.Namespace, job: Job, grid: Grid, journal: Journal) -> bool:
    missing = [run for run in grid.runs() if run not in journal.outcomes]
    if journal.outcomes:
        print(f"Resuming: {len(journal.outcomes):,} runs are in {asked.out}", file=sys.stderr)
    if not missing:
        return True
    from . import _cluster  # Dask takes a second to import.

    progress = None
    try:
        with _cluster.connect(asked.scheduler, asked.workers, len(missing)) as client:
            if _cluster.thread_count(client) == 0:
                print("Waiting for workers to join the scheduler", file=sys.stderr)
            progress = Progress(len(journal.outcomes), grid.size)
            for run, outcome in _cluster.outcomes(client, job, missing):
                journal.add(run, outcome)
                progress.advance()
    except _cluster.ClusterError as error:
        print(f"\n{error}\nThe same command goes on from here.", file=sys.stderr)
        return False
    if progress:
        progress.end_line()
    return True


def _write(path: Path, text: str) -> str:
    """Replaces the file in one move."""
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(text.encode(errors="replace"))
    os.replace(partial, path)
    return str(path)


def _tell(results: Results, files: list[str]) -> None:
    if results.goal and results.best:
        point, found = results.best
        settings = " ".join(f"{name}={value}" for name, value in results.grid.named(point).items())
        interval = f" ({CONFIDENCE:.0%} confidence)" if found.margin else ""
        word = "Highest" if results.goal.is_highest else "Lowest"
        print(f"{word} {results.goal.metric}: {spelt(found)}{interval}")
        print(f"  with {settings or 'the settings as written'}")
        if len(found.samples) < (seeds := len(results.grid.seeds)):
            print(f"  Only {len(found.samples):,} of its {seeds:,} runs gave a value")
        if results.rivals:
            print(f"  Other combinations that may be as good: {len(results.rivals):,}")
    elif results.goal:
        print(f"No run gave {results.goal.metric} a value")
    print("Wrote", ", ".join(files))


def _best_fields(results: Results) -> dict[str, Any] | None:
    if results.best is None:
        return None
    point, found = results.best
    low, high = (None, None) if found.margin is None else (found.low, found.high)
    return {"settings": results.grid.named(point), "mean": found.mean, "low": low, "high": high}


def _sweep(stack: ExitStack, asked: argparse.Namespace) -> int:
    for needed in ("distributed", "jinja2"):
        if importlib.util.find_spec(needed) is None:
            raise Refusal(f"a sweep needs the package {needed}; install wits[sweep]")
    from ._report import report_html

    grid = Grid(parse_settings(asked.set), range(asked.first_seed, asked.first_seed + asked.seeds))
    job = prepare(asked.scene, grid, asked.agents, asked.ticks)
    goal = _goal(asked, job)
    journal = Journal(stack, asked.out, job, grid, asked.restart)
    makers = {"runs.csv": runs_csv, "summary.csv": summary_csv, "report.html": report_html}
    for name in makers if asked.restart else ():
        (asked.out / name).unlink(missing_ok=True)
    resumed = len(journal.outcomes)
    if not _make_missing_runs(asked, job, grid, journal):
        return 1

    results = Results(grid, job.metrics, journal.outcomes, goal)
    errors = [one["error"] for one in results.outcomes.values() if "error" in one]
    if errors:
        print(f"{len(errors):,} runs failed, such as with:\n{min(errors)}", file=sys.stderr)
    if faulty := sum(1 for one in results.outcomes.values() if one.get("faults")):
        print(f"{faulty:,} runs had faults, which `wits run` shows", file=sys.stderr)
    files = [_write(asked.out / name, make(job, results)) for name, make in makers.items()]
    if asked.json:
        counts = {"runs": grid.size, "resumed": resumed, "failed": len(errors)}
        print(json.dumps(counts | {"best": _best_fields(results), "files": files}, indent=2))
    else:
        _tell(results, files)
    return 1 if errors else 0


def main() -> int:
    asked = _parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.showwarning = lambda message, *rest, **named: print(message, file=sys.stderr)
    try:
        with ExitStack() as stack:
            return _sweep(stack, asked)
    except (Refusal, InputError) as refusal:
        print(refusal, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or asked.out}: {error.strerror}; check --out", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nInterrupted. The same command goes on from here.", file=sys.stderr)
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
