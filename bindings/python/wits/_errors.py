"""What Wits raises and warns of, beside Python's own exceptions."""

import os
import sys
import warnings
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple


class Diagnostic(NamedTuple):
    """A problem, and where it lies. Lines and columns count from 1, and 0 is unknown."""

    file: str
    line: int
    column: int
    severity: Literal["error", "warning"]
    message: str
    hint: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        label = "warning" if self.severity == "warning" else ""
        said = ": ".join(part for part in (place, label, self.message) if part)
        return f"{said}; {self.hint}" if self.hint else said


class InputError(ValueError):
    """A file, a save or a request was refused. `diagnostics` has every problem."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InputWarning(UserWarning):
    """Input was taken, but something in it is doubtful. Its argument is the Diagnostic."""


class StaleAgentError(LookupError):
    """The agent was despawned, or never was."""


class UnknownNameError(KeyError):
    """There is no key, event, instruction or example of this name."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put it in quotes.


def report(problems: Iterable[tuple[Any, ...]]) -> None:
    """Raises if there is an error among them, and otherwise warns of each."""
    diagnostics = [Diagnostic(*fields) for fields in problems]
    if any(one.severity == "error" for one in diagnostics):
        raise InputError(diagnostics)
    for one in diagnostics:
        warnings.warn(InputWarning(one), stacklevel=_level_of_user())


def _level_of_user() -> int:
    """The `stacklevel` of the nearest call from outside this package."""
    level = 1
    while os.path.dirname(sys._getframe(level).f_code.co_filename) == os.path.dirname(__file__):
        level += 1
    return level
