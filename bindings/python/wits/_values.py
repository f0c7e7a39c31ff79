"""The blackboard's values in Python, and the conversions that need no speed."""

import enum
import numbers
import operator
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
import numpy.typing as npt

Handles: TypeAlias = npt.NDArray[np.uint64]
# Agents or tickets.
Many: TypeAlias = Handles | Sequence[SupportsIndex]
One: TypeAlias = int | np.uint64
FilePath: TypeAlias = str | os.PathLike[str]


class Vec3(NamedTuple):
    """A point or a direction. Y is up. Any three numbers will do where one is wanted."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class Agent(int):
    """A handle, which goes stale at despawning. In arrays it is a `uint64`."""

    __slots__ = ()

    @property
    def index(self) -> int:
        """Small, and constant while the agent lives, so it can index the host's own arrays."""
        return self & 0xFFFF_FFFF

    def __repr__(self) -> str:
        return f"<Agent {self.index}.{self >> 32}>"


class Status(enum.Enum):
    """What a tick of a behaviour gives."""

    RUNNING = 0
    SUCCESS = 1
    FAILURE = 2
    SKIPPED = 3


def indices(agents: Many) -> npt.NDArray[np.intp]:
    """The `index` of each."""
    handles: Handles = column(agents, np.dtype(np.uint64), len(agents), False, "agents")
    return handles.astype(np.uint32).astype(np.intp)


def status_number(result: object) -> int:
    """True is a success, and False a failure."""
    if isinstance(result, Status):
        number: int = result._value_  # Quicker than `value`.
        return number
    if not isinstance(result, (bool, np.bool_)):
        raise TypeError(f"a result must be a Status or a bool, not {type(result).__name__}")
    return 1 if result else 2


def whole(number: SupportsIndex, what: str, least: int, most: int) -> int:
    try:
        value = operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be an int, not {type(number).__name__}") from None
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {least:,} to {most:,}, not {value:,}")
    return value


def path_bytes(path: FilePath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded or not encoded:
        raise ValueError(f"{path!r} is not a path")
    return encoded


def natural_type(value: object) -> str:
    """The type, as brain files spell it, that a value has by itself; empty if it has none."""
    for classes, spelling in _SINGLE_TYPES:
        if isinstance(value, classes):
            return spelling
    if not isinstance(value, (list, tuple, np.ndarray)):
        return ""
    items = {natural_type(item) for item in value}
    if items in ({"int", "double"}, set()):
        return "list<double>"
    if items == {"list<int>", "list<double>"}:
        return "grid<double>"
    item = items.pop() if len(items) == 1 else ""
    return f"grid{item[4:]}" if item.startswith("list") else f"list<{item}>"


_SINGLE_TYPES: list[tuple[Any, str]] = [
    ((bool, np.bool_), "bool"),
    ((Agent, np.uint64), "entity"),
    (numbers.Integral, "int"),
    (np.float32, "float"),
    (numbers.Real, "double"),
    (str, "string"),
    (Vec3, "vec3"),
]


def column(values: Any, dtype: np.dtype[Any], count: int, is_vec3: bool, what: str) -> Any:
    """A contiguous array with a value for each of `count`. Only a float's precision may be lost."""
    if dtype == np.uint64 and not isinstance(values, np.ndarray):
        if what != "handles":  # In a key, None is nobody.
            values = [0 if one is None else one for one in values]
        handles = [whole(one, "a handle", 0, 2**64 - 1) for one in values]
        values = np.array(handles, dtype)
    given = np.asarray(values)
    kinds = {"b": "b", "i": "biu", "f": "biuf", "u": "u"}[dtype.kind]
    is_handles = dtype.kind == "u"
    if given.size and (given.dtype.kind not in kinds or (is_handles and given.itemsize != 8)):
        raise TypeError(f"the array for '{what}' must have the dtype {dtype}, not {given.dtype}")
    if given.size and dtype.kind == "i" and not -(2**31) <= given.min() <= given.max() < 2**31:
        raise OverflowError(f"'{what}' must fit in 32 bits")
    item = (3,) if is_vec3 else ()
    shape = (count, *item)
    if count == given.size == 0:
        return np.empty(shape, dtype)
    if given.shape not in (shape, item):
        raise ValueError(f"the array for '{what}' must have the shape {shape}, not {given.shape}")
    return np.array(np.broadcast_to(given, shape), dtype, order="C")


def one_each(values: Any, count: int, what: str) -> list[Any]:
    """A list or an array has a value for each of `count`. Anything else is for all."""
    if not isinstance(values, (list, np.ndarray)):
        return [values] * count
    if len(values) != count:
        raise ValueError(f"{count} agents need as many values for {what}, not {len(values)}")
    return list(values)
