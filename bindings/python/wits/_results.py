"""What a runtime gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core
from ._values import Agent, Handles


@dataclass(frozen=True, slots=True)
class Instruction:
    """An order to start an action, or else to stop it."""

    name: str
    starts: bool
    agent: Agent
    ticket: int
    """Names this run, for `Runtime.complete`."""
    arguments: dict[str, Any]


@dataclass(slots=True, eq=False)
class Batch:
    """Instructions as arrays with a row for each. `batch["speed"]` is an argument's array."""

    agents: Handles
    indices: npt.NDArray[np.intp]
    tickets: Handles
    arguments: dict[str, npt.NDArray[Any]]

    def __len__(self) -> int:
        return len(self.agents)

    def __getitem__(self, parameter: str) -> npt.NDArray[Any]:
        return self.arguments[parameter]

    __iter__ = None  # Python would otherwise ask for the parameters 0, 1 and so on.


@dataclass(frozen=True, slots=True)
class Loaded:
    instructions: list[Instruction]
    """Those that were in flight, whose results the agents wait for."""
    host_data: bytes


@dataclass(frozen=True, slots=True)
class Explanation:
    """Printing it gives the text of `wits why`."""

    summary: str
    reasons: list[dict[str, Any]] = field(repr=False)
    """As in `wits why --json`."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


class Snapshot:
    """A runtime's whole state, in memory."""

    def __init__(self, _native: _core.Snapshot, _functions: Mapping[int, Callable[..., object]]):
        self._native = _native
        self._functions = _functions
