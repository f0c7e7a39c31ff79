"""Wits makes decisions for game and simulation characters. See docs/python.md."""

from . import _core
from ._actions import Actions, load_brain
from ._brain import Brain
from ._context import Context
from ._errors import Diagnostic, InputError, InputWarning, StaleAgentError, UnknownNameError
from ._planning import Solution, plan
from ._rdf import Store, Term
from ._results import Batch, Explanation, Instruction, Loaded, Snapshot
from ._runtime import Runtime
from ._scenes import RunResult, example, run
from ._values import Agent, Status, Vec3, indices

__version__: str = _core.version

__all__ = [
    "Actions",
    "Agent",
    "Batch",
    "Brain",
    "Context",
    "Diagnostic",
    "Explanation",
    "InputError",
    "InputWarning",
    "Instruction",
    "Loaded",
    "RunResult",
    "Runtime",
    "Snapshot",
    "Solution",
    "StaleAgentError",
    "Status",
    "Store",
    "Term",
    "UnknownNameError",
    "Vec3",
    "example",
    "indices",
    "load_brain",
    "plan",
    "run",
]

# Tracebacks and pickles then have the names that are public.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name
