"""Running scenes on the stage."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, cast

from . import _core
from ._actions import expression_of
from ._errors import UnknownNameError
from ._runtime import MAX_THREADS
from ._values import FilePath, path_bytes, whole

EXAMPLES = Path(__file__).parent / "examples"


class RunResult(TypedDict):
    """The fields of `wits run --json`."""

    ticks: int
    agents: int
    steering: str
    state_hash: str
    ns_per_agent_tick: float
    stage_ns_per_agent_tick: float
    bytes_per_agent: float
    step_ms: dict[str, float]
    actions: dict[str, dict[str, int]]
    metrics: dict[str, float | None]
    timeline: list[dict[str, Any]]
    ending: str | None
    faults: int
    plan_failures: list[dict[str, Any]]


class Request(NamedTuple):
    """A run, as the module reads it."""

    scene: bytes
    agents: int | None = None
    ticks: int | None = None
    seed: int | None = None
    threads: int = 1
    settings: tuple[str, ...] = ()
    load: bytes | None = None
    save: bytes | None = None
    record: bytes | None = None
    files: Mapping[bytes, bytes] | None = None
    """If they are given, the scene is read from these and not from the disk."""


def example(name: str) -> Path:
    """The folder of one of the example scenes that come with the package."""
    names = sorted(scene.parent.name for scene in EXAMPLES.glob("*/scene.yaml"))
    if name not in names:
        raise UnknownNameError(f"there is no example {name!r}; there are {', '.join(names)}")
    return EXAMPLES / name


def scene_path(scene: FilePath) -> bytes:
    """A path, or the name of an example if there is no such path."""
    given = path_bytes(scene)
    name = os.fsdecode(given)
    is_example = Path(name).name == name and (EXAMPLES / name / "scene.yaml").exists()
    return path_bytes(EXAMPLES / name) if is_example and not os.path.exists(name) else given


def run(
    scene: FilePath,
    *,
    agents: int | None = None,
    ticks: int | None = None,
    seed: int | None = None,
    threads: int = 1,
    settings: Mapping[str, object] | None = None,
    load: FilePath | None = None,
    save: FilePath | None = None,
    record: FilePath | None = None,
    picture: FilePath | None = None,
) -> RunResult:
    """Runs a scene, by its folder, its file or an example's name. It releases the GIL."""
    if picture is not None and not os.fspath(picture).lower().endswith(".svg"):
        raise ValueError("a picture is an SVG file, so end its name in .svg")
    if picture is not None and not Path(picture).absolute().parent.is_dir():
        raise FileNotFoundError(f"the folder of {os.fspath(picture)!r} does not exist")
    request = Request(
        scene=scene_path(scene),
        agents=None if agents is None else whole(agents, "agents", 1, _core.max_agents),
        ticks=None if ticks is None else whole(ticks, "ticks", 0, _core.max_ticks),
        seed=None if seed is None else whole(seed, "the seed", 0, 2**64 - 1),
        threads=whole(threads, "threads", 1, MAX_THREADS),
        settings=tuple(_setting(name, value) for name, value in (settings or {}).items()),
        load=None if load is None else path_bytes(load),
        save=None if save is None else path_bytes(save),
        record=None if record is None else path_bytes(record),
    )
    fields, drawing = _core.run_scene(request, picture is not None)
    if picture is not None:
        Path(picture).write_bytes(drawing)
    return cast(RunResult, json.loads(fields))


def _setting(name: str, value: object) -> str:
    return f"{name}={value if isinstance(value, str) else expression_of(value)}"
