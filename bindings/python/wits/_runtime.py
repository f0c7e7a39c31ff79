"""Holding agents and stepping them."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any, overload

import numpy.typing as npt

from . import _core
from ._brain import Brain
from ._context import Callbacks
from ._errors import Diagnostic
from ._rdf import Store, beliefs_of
from ._results import Batch, Explanation, Instruction, Loaded, Snapshot
from ._values import (
    Agent,
    FilePath,
    Handles,
    Many,
    One,
    Status,
    Vec3,
    path_bytes,
    status_number,
    whole,
)

MAX_THREADS = 256
_MAX_GROUP = 2**20 - 1


class Runtime:
    """Holds agents and steps them. Call it from one thread at a time.

    Results are the same on any number of `threads`. Vision asks `line_of_sight(eye, target)`
    whether nothing blocks the view. `record` names a file for `wits replay`, `why` and `studio`,
    which is whole once the runtime is closed.
    """

    def __init__(
        self,
        *,
        seed: int = 0,
        threads: int = 1,
        line_of_sight: Callable[[Vec3, Vec3], bool] | None = None,
        record: FilePath | None = None,
    ) -> None:
        if line_of_sight is not None and not callable(line_of_sight):
            raise TypeError(f"line_of_sight must be a function, not {type(line_of_sight).__name__}")
        self._callbacks = Callbacks(line_of_sight)
        self._host = _core.Host(
            whole(seed, "the seed", 0, 2**64 - 1),
            whole(threads, "threads", 1, MAX_THREADS),
            line_of_sight is not None,
        )
        if record is not None:
            self._host.record(path_bytes(record))

    def close(self) -> None:
        """Ends Studio, the recording and the threads, and frees the agents. It halts nothing."""
        self._host.close()

    def __enter__(self) -> "Runtime":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Agents

    @overload
    def spawn(self, brain: Brain) -> Agent:
        ...

    @overload
    def spawn(self, brain: Brain, count: int) -> Handles:
        ...

    def spawn(self, brain: Brain, count: int | None = None) -> Agent | Handles:
        """A new agent, or an array of `count`. They first decide in the next step."""
        number = 1 if count is None else whole(count, "count", 0, _core.max_agents)
        agents = self._host.spawn(self._callbacks.enlist(brain), number)
        return Agent(agents[0]) if count is None else agents

    def despawn(self, agents: One | Many) -> None:
        """Halts whatever they run. The next step lists the stops of their instructions."""
        self._host.despawn(agents, self._callbacks)

    def alive(self, agent: One) -> bool:
        return self._host.alive(agent)

    def status(self, agent: One) -> Status | None:
        """What its root gave last; None before its first tick."""
        number = self._host.status(agent)
        return None if number is None else Status(number)

    def set_interval(self, agents: One | Many, steps: int) -> None:
        """They decide only every so many steps."""
        self._host.set_interval(agents, whole(steps, "steps", 1, 255))

    @property
    def agent_count(self) -> int:
        return self._host.clock()[2]

    # Keys, places and events

    def get(self, agents: One | Many, key: str) -> Any:
        """A key of any scope as one agent sees it, or an array with that of each."""
        return self._host.get(agents, key)

    def set(self, agents: One | Many, key: str, values: object) -> None:
        """Writes a key at once. Several agents take a value each, or one for all."""
        self._host.set(agents, key, values)

    def get_shared(self, key: str, *, group: int | None = None) -> Any:
        """A global key, or a group's."""
        return self._host.get_shared(key, _group_number(group))

    def set_shared(self, key: str, value: object, *, group: int | None = None) -> None:
        self._host.set_shared(key, _group_number(group), value)

    def place(
        self, agents: One | Many, positions: npt.ArrayLike, facings: npt.ArrayLike | None = None
    ) -> None:
        """Tells senses where agents are. One without a facing sees all around."""
        self._host.place(agents, positions, facings)

    def make_noise(
        self, position: npt.ArrayLike, loudness: float = 1.0, *, kind: str = "", source: One = 0
    ) -> None:
        """Listeners other than `source` hear it in the next step."""
        self._host.make_noise(position, loudness, kind, source)

    def send(self, to: One | Many, event: str, value: object = None, *, sender: One = 0) -> None:
        """Several agents each get the same value, in order, up to the first that is refused."""
        for agent in to if isinstance(to, Iterable) else [to]:
            self._host.send(whole(agent, "an agent", 0, 2**64 - 1), event, value, sender)

    def broadcast(self, event: str, value: object = None) -> None:
        """To every agent whose brain declares the event."""
        self._host.send(None, event, value, 0)

    def beliefs(self, agent: One | None = None, store: str = "agent") -> Store:
        """One of an agent's RDF stores; with no agent, a shared one."""
        return beliefs_of(self._host, agent, store)

    # Stepping

    def step(self, dt: float = 1 / 60) -> None:
        """Advances the clock by `dt` seconds and lets agents decide, with the GIL released.

        If callbacks raise, their nodes fail and the step is completed. Then the exception of the
        agent with the lowest index is raised.
        """
        self._host.step(dt, self._callbacks)

    @property
    def tick(self) -> int:
        """Steps completed."""
        return self._host.clock()[0]

    @property
    def time(self) -> float:
        """Simulated seconds."""
        return self._host.clock()[1]

    def instructions(self) -> list[Instruction]:
        """What the last step wants started and stopped, in order."""
        return [Instruction(*fields) for fields in self._host.instructions()]

    def started(self, instruction: str) -> Batch:
        """The last step's starts of one instruction. Take all that `stopped` gives first."""
        return Batch(*self._host.batch(instruction, True))

    def stopped(self, instruction: str | None = None) -> Batch:
        """The last step's stops of one instruction, or of all."""
        return Batch(*self._host.batch(instruction, False))

    def complete(self, tickets: One | Many, result: Status | bool = Status.SUCCESS) -> int:
        """Reports the end of instructions. Gives how many were still open; others are ignored."""
        number = status_number(result)
        if number == 0:
            raise ValueError("an instruction that is complete cannot be running")
        return self._host.complete(tickets, number)

    def spawned(self) -> list[tuple[Agent, Agent | None]]:
        """The agents that were spawned inside the last step, each with its parent."""
        return self._host.spawned()

    def despawned(self) -> list[Agent]:
        """The agents that were despawned inside the last step."""
        return self._host.despawned()

    def faults(self) -> list[Diagnostic]:
        """What went wrong in the last step. The node concerned failed, and the rest went on."""
        return [Diagnostic(*fields) for fields in self._host.faults()]

    # History

    def state_hash(self) -> int:
        """Equal for equal histories, in any language and on any number of threads."""
        return self._host.state_hash()

    def snapshot(self) -> Snapshot:
        return Snapshot(self._host.snapshot(), dict(self._callbacks.functions))

    def restore(self, snapshot: Snapshot) -> None:
        """Returns to a snapshot, of this runtime or another. It halts nothing."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"a snapshot must be a Snapshot, not {type(snapshot).__name__}")
        self._callbacks.functions.update(snapshot._functions)
        self._host.restore(snapshot._native)

    def save(self, host_data: bytes = b"") -> bytes:
        """The whole state, as bytes that are the same on every machine."""
        return self._host.save(bytes(memoryview(host_data)))

    def load(self, save: bytes, brains: Iterable[Brain]) -> Loaded:
        """Replaces the state. Agents get their handles back, and their brains by name."""
        if isinstance(save, (str, os.PathLike)):
            raise TypeError("a save must be bytes; for a file, give Path(name).read_bytes()")
        if isinstance(brains, Brain):
            raise TypeError("brains must be a list, even of one Brain")
        natives = [self._callbacks.enlist(brain) for brain in brains]
        resumed, host_data = self._host.load(bytes(memoryview(save)), natives, self._callbacks)
        return Loaded([Instruction(*fields) for fields in resumed], host_data)

    def reload(self, earlier: Brain, edited: Brain) -> None:
        """Moves the agents of a brain into an edited one. What still exists runs on."""
        callbacks = self._callbacks
        self._host.reload(callbacks.enlist(earlier), callbacks.enlist(edited), callbacks)

    # Insight

    def watch(self, agent: One, on: bool = True) -> None:
        """Takes down the agent's decisions from now on, so that `why` can tell more."""
        self._host.watch(agent, bool(on))

    def why(self, agent: One) -> Explanation:
        """Why it does what it does."""
        return self._explain(agent, None)

    def why_not(self, agent: One, name: str) -> Explanation:
        """What keeps it from running a behaviour, a label, an action, a state or an expert."""
        if not isinstance(name, str):
            raise TypeError(f"a name must be a str, not {type(name).__name__}")
        return self._explain(agent, name)

    def attach_studio(
        self, *, name: str = "game", port: int | None = None, folder: FilePath | None = None
    ) -> str:
        """Serves Studio on 127.0.0.1 until the runtime is closed, and gives its address.

        Studio shows the brain files in `folder`. `step` waits while the user has paused it.
        """
        number = -1 if port is None else whole(port, "the port", 0, 65535)
        return self._host.studio(name, number, b"" if folder is None else path_bytes(folder))

    def _explain(self, agent: One, name: str | None) -> Explanation:
        text, fields = self._host.explain(agent, name)
        told = json.loads(fields)
        return Explanation(told["summary"], told["reasons"], text)


def _group_number(group: int | None) -> int:
    return -1 if group is None else whole(group, "a group", 0, _MAX_GROUP)
