"""The file of finished runs, from which a sweep resumes."""

import fcntl
import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ._grid import Grid, Point, Refusal, Run
from ._job import Job, Outcome

_FORMAT = 1
_ADVICE = "name another folder with --out, or drop those results with --restart"
_DIFFERENCES = {
    "wits_sweep": "in another format",
    "wits": "of another version of Wits",
    "scene": "of another scene, or of this one before an edit",
    "agents": "with another --agents",
    "ticks": "with another --ticks",
    "settings": "with other settings",
}


class Journal:
    """A line of JSON that says what is swept, and then one for each run as it ends."""

    def __init__(self, stack: ExitStack, folder: Path, job: Job, grid: Grid, restart: bool) -> None:
        """No other sweep can write into the folder until `stack` is closed."""
        self.outcomes: dict[Run, Outcome] = {}
        self._job = job
        self._grid = grid
        self._path = folder / "journal.jsonl"
        self._heading = {
            "wits_sweep": _FORMAT,
            "wits": job.version,
            "scene": job.digest(),
            "agents": job.request.agents,
            "ticks": job.request.ticks,
            "settings": sorted(grid.settings),
        }
        folder.mkdir(parents=True, exist_ok=True)
        self._file = stack.enter_context(self._path.open("a+b"))
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Refusal(f"{folder}: another sweep is writing here; wait for it") from None
        self._file.seek(0)
        # A last line without its end was cut off, and its run is made again.
        whole = b"" if restart else b"".join(self._file.read().rpartition(b"\n")[:2])
        self._take_in(whole)
        self._file.truncate(len(whole) if self.outcomes else 0)
        if not self.outcomes:
            self._write(self._heading)

    def add(self, run: Run, outcome: Outcome) -> None:
        self.outcomes[run] = outcome
        self._write({"settings": self._grid.named(run.point), "seed": run.seed, **outcome})

    def _write(self, fields: dict[str, Any]) -> None:
        self._file.write(json.dumps(fields).encode() + b"\n")
        self._file.flush()

    def _take_in(self, contents: bytes) -> None:
        lines = [(at, line) for at, line in enumerate(contents.split(b"\n"), 1) if line.strip()]
        if len(lines) < 2:
            return
        points = {self._job.meaning(point): point for point in self._grid.points()}
        for place, (at, line) in enumerate(lines):
            try:
                fields = json.loads(line)
                if place == 0:
                    self._check_heading(fields)
                else:
                    self._take_run(fields, points)
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                raise Refusal(f"{self._path}:{at}: this line is damaged; {_ADVICE}") from None

    def _check_heading(self, fields: dict[str, Any]) -> None:
        for name, difference in _DIFFERENCES.items():
            if fields[name] != self._heading[name]:
                raise Refusal(f"{self._path}: this holds results {difference}; {_ADVICE}")

    def _take_run(self, fields: Any, points: dict[Any, Point]) -> None:
        if "error" in fields:
            return  # It is tried again, as the cause may have lain with the worker.
        if not _is_result(fields):
            raise ValueError
        settings, seed = fields.pop("settings"), fields.pop("seed")
        point = points.get(self._job.meaning(tuple(settings[name] for name in self._grid.settings)))
        if point is None or seed not in self._grid.seeds:
            raise Refusal(f"{self._path}: this holds results with other values or seeds; {_ADVICE}")
        self.outcomes[Run(point, seed)] = fields


def _is_result(fields: dict[str, Any]) -> bool:
    types: dict[str, Any] = {"ticks": int, "faults": int, "state_hash": str, "ending": str | None}
    return all(isinstance(fields[name], kind) for name, kind in types.items()) and all(
        value is None or isinstance(value, (int, float)) for value in fields["metrics"].values()
    )
