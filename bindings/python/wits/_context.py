"""What a callback works with, and how a runtime finds its callbacks."""

from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._brain import Brain
from ._values import Agent, One, Status, whole

LINE_OF_SIGHT = 0
# Takes the caller, the arguments, and all the runtime's callbacks.
Callback = Callable[[_core.Caller, list[Any], "Callbacks"], object]


class Callbacks:
    """The functions that a runtime's brains may call, by number."""

    def __init__(self, line_of_sight: Callable[..., object] | None) -> None:
        self.functions: dict[int, Callable[..., object]] = {}
        self._line_of_sight = line_of_sight

    def enlist(self, brain: Brain) -> _core.Brain:
        """Takes in a brain's functions before the runtime meets it."""
        if not isinstance(brain, Brain):
            raise TypeError(f"a brain must be a Brain, not {type(brain).__name__}")
        self.functions.update(brain._functions)
        return brain._native

    def __call__(self, number: int) -> Callable[..., object]:
        if number == LINE_OF_SIGHT and self._line_of_sight is not None:
            return self._line_of_sight
        function = self.functions[number]
        return lambda caller, arguments: function(caller, arguments, self)


class Context:
    """What a callback sees of the agent that it acts for. It is good only during that call.

    `context["hunger"]` reads and writes the agent's keys. Whatever reaches other agents takes
    effect at the end of the step.
    """

    agent: Agent
    starting: bool
    """True on the first tick of a run of this action."""
    tick: int
    """The number of steps before this one."""
    time: float
    dt: float
    state: dict[str, Any]
    """This run's own numbers: see `Actions.action`."""

    def __init__(self, _caller: _core.Caller, _callbacks: Callbacks) -> None:
        self._caller = _caller
        self._callbacks = _callbacks
        agent, self.starting, self.tick, self.time, self.dt = _caller.facts()
        self.agent = Agent(agent)
        self.state = {}

    def __getitem__(self, key: str) -> Any:
        return self._caller.get(key)

    def __setitem__(self, key: str, value: object) -> None:
        self._caller.set(key, value)

    def random(self) -> float:
        """The next number in [0, 1) of the agent's own random stream."""
        return self._caller.random()

    def sleep_seconds(self, seconds: float) -> Status:
        """Return this from an action: it runs on, and is next called after that time."""
        if not seconds >= 0:
            raise ValueError(f"an action cannot sleep for {seconds} seconds")
        self._caller.sleep(float(seconds), False)
        return Status.RUNNING

    def sleep_ticks(self, ticks: int) -> Status:
        """The same for a number of steps."""
        self._caller.sleep(float(whole(ticks, "ticks", 0, 2**53)), True)
        return Status.RUNNING

    def send(self, to: One, event: str, value: object = None) -> None:
        """A message to an agent that is gone, or whose brain lacks the event, is dropped."""
        self._caller.send(whole(to, "an agent", 0, 2**64 - 1), event, value)

    def broadcast(self, event: str, value: object = None) -> None:
        """To every other agent whose brain declares the event."""
        self._caller.send(None, event, value)

    def spawn(self, brain: Brain, keys: Mapping[str, object] | None = None) -> None:
        """`Runtime.spawned` gives the new agent after the step."""
        self._caller.spawn(self._callbacks.enlist(brain), dict(keys or {}))

    def despawn(self, agent: One) -> None:
        self._caller.despawn(agent)
