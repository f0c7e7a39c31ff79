"""A compiled brain."""

from collections.abc import Callable, Mapping

from . import _core


class Brain:
    """An immutable program from `load_brain`, which agents, runtimes and threads share."""

    def __init__(self, _native: _core.Brain, _functions: Mapping[int, Callable[..., object]]):
        self._native = _native
        self._functions = _functions

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def keys(self) -> dict[str, str]:
        """The type of each key, as brain files spell it."""
        return self._native.keys()

    def __repr__(self) -> str:
        return f"<Brain {self.name!r}>"
