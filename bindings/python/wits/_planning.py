"""Planning with PDDL."""

import json
from typing import Literal, TypedDict, cast

from . import _core
from ._values import FilePath, path_bytes, whole


class Solution(TypedDict):
    """The fields of `wits plan --json`."""

    status: Literal["solved", "unsolvable", "limit"]
    plan: list[str]
    cost: float | None
    expanded: int
    prepare_us: float
    search_us: float
    reason: str | None


def plan(
    domain: FilePath,
    problem: FilePath,
    *,
    weight: float = 1.0,
    max_work: int | None = None,
    max_memory_bytes: int | None = None,
) -> Solution:
    """Finds a plan for PDDL files that costs at most `weight` times the least."""
    if not 1 <= weight <= 1000:
        raise ValueError(f"the weight must be from 1 to 1,000, not {weight}")
    work = 0 if max_work is None else whole(max_work, "max_work", 1, 2**64 - 1)
    memory = 0 if max_memory_bytes is None else whole(max_memory_bytes, "the memory", 1, 2**33)
    found = _core.plan(path_bytes(domain), path_bytes(problem), weight, work, memory)
    return cast(Solution, json.loads(found))
