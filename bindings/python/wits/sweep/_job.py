"""What a worker gets, and what it does with it."""

import hashlib
import json
import os
import time
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from .. import InputError, __version__, _core
from .._scenes import Request, scene_path
from ._grid import Grid, Point, Run, number_in

# Loading is tried with so many of a setting's values before the sweep begins.
_VALUES_TRIED = 20


class Outcome(TypedDict, total=False):
    """The part of a run's result that is the same wherever it ran; or else only `error`."""

    metrics: dict[str, float | None]
    ticks: int
    ending: str | None
    faults: int
    state_hash: str
    error: str


@dataclass(frozen=True)
class Job:
    """A scene with all its files, so that a worker needs no disk in common with the sweep."""

    name: str
    metrics: list[str]
    numeric: list[str]
    """The scene's settings that are numbers."""
    settings: list[str]
    request: Request
    version: str = __version__

    def meaning(self, point: Point) -> tuple[str | int | float, ...]:
        """For a number, 0.5 and 0.50 are one value. For a text, 7 and 007 are two."""
        return tuple(
            number if name in self.numeric and (number := number_in(value)) is not None else value
            for name, value in zip(self.settings, point)
        )

    def digest(self) -> str:
        """Of the files' contents and their names in the scene, wherever the scene lies."""
        folder = os.path.dirname(self.request.scene)
        files = sorted(
            (os.fsdecode(os.path.relpath(path, folder)), hashlib.sha256(contents).hexdigest())
            for path, contents in (self.request.files or {}).items()
            if not path.endswith(b"/*")  # A folder's list of names.
        )
        return hashlib.sha256(json.dumps(files).encode()).hexdigest()


def _assignments(names: list[str], point: Point) -> tuple[str, ...]:
    return tuple(f"{name}={value}" for name, value in zip(names, point))


def _scene_file(scene: str) -> bytes:
    path = Path(os.fsdecode(scene_path(scene or ".")))
    return os.fsencode((path / "scene.yaml" if path.is_dir() else path).absolute())


def _trial_points(grid: Grid) -> list[Point]:
    first = next(grid.points())
    return list(
        dict.fromkeys(
            [first]
            + [
                (*first[:at], value, *first[at + 1:])
                for at, values in enumerate(grid.settings.values())
                for value in [*values[:_VALUES_TRIED], values[-1]]
            ]
        )
    )


def prepare(scene: str, grid: Grid, agents: int | None, ticks: int | None) -> Job:
    """Raises an InputError for a bad value, or if the scene loads with none that was tried."""
    request = Request(_scene_file(scene), agents, ticks)
    names = list(grid.settings)
    loaded = []
    errors = []
    for point in _trial_points(grid):
        try:
            loaded.append(_core.check_scene(request._replace(settings=_assignments(names, point))))
        except InputError as error:
            errors += error.diagnostics
    if not loaded or any(one.file.startswith("--set ") for one in errors):
        # A wrong name is wrong with each of its values, and is told of once.
        once = {(one.file.partition("=")[0], *one[1:]): one for one in errors}
        raise InputError(once.values())
    files = {path: contents for *_, read in loaded for path, contents in read.items()}
    return Job(*loaded[0][:3], names, request._replace(files=files))


def _outcome(job: Job, run: Run) -> Outcome:
    request = job.request._replace(seed=run.seed, settings=_assignments(job.settings, run.point))
    try:
        result = json.loads(_core.run_scene(request, False)[0])
    except InputError as error:
        return {"error": str(error)}
    return {
        "metrics": result["metrics"],
        "ticks": result["ticks"],
        "ending": result["ending"],
        "faults": result["faults"],
        "state_hash": result["state_hash"],
    }


def work(job: Job, runs: list[Run]) -> tuple[list[Outcome], float]:
    """On a worker: gives the outcomes, and the seconds that they took."""
    if job.version != __version__:
        raise RuntimeError(f"a worker has Wits {__version__}, and the sweep has {job.version}")
    # The sweep has shown the scene's warnings once, and it counts the faults.
    warnings.filterwarnings("ignore", module=__name__)
    began = time.perf_counter()
    return [_outcome(job, run) for run in runs], time.perf_counter() - began
