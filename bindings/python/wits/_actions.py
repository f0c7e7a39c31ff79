"""What a host written in Python offers to brains."""

import inspect
import itertools
import struct
import types
import typing
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np

from . import _core
from ._brain import Brain
from ._context import LINE_OF_SIGHT, Callback, Callbacks, Context
from ._values import Agent, FilePath, Status, Vec3, path_bytes, status_number

F = TypeVar("F", bound=Callable[..., Any])

_numbers = itertools.count(LINE_OF_SIGHT + 1)


class Parameter(NamedTuple):
    name: str
    type: str
    optional: bool
    default: str | None


class Offer(NamedTuple):
    """One registered name, as the module reads it."""

    name: str
    form: str
    parameters: list[Parameter]
    takes_context: bool
    number: int = 0
    halt_number: int = 0
    state: bytes = b""
    result: str = "any"


_TYPE_NAMES = {
    bool: "bool",
    int: "int",
    float: "double",
    str: "string",
    Vec3: "vec3",
    Agent: "entity",
    Any: "any",
    object: "any",
}


def _type_of(hint: Any) -> tuple[str, bool]:
    """An annotation as brain files spell it, and whether it allows None."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        if not isinstance(parts[1], str):
            return _type_of(parts[0])
        return parts[1], types.NoneType in typing.get_args(parts[0])
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and types.NoneType in parts:
        return _type_of(parts[1 - parts.index(types.NoneType)])[0], True
    if origin is list and parts:
        item = _type_of(parts[0])[0]
        return (f"grid{item[4:]}" if item.startswith("list") else f"list<{item}>"), False
    if hint not in _TYPE_NAMES:
        raise TypeError(f"Wits has no type for the annotation {hint!r}")
    return _TYPE_NAMES[hint], False


def expression_of(value: object) -> str:
    """A constant in the language of expressions."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, str):
        return _core.string_literal(value)
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(expression_of, value))
        return f"vec3({items})" if isinstance(value, Vec3) else f"[{items}]"
    if isinstance(value, int) and not isinstance(value, (bool, Agent)):
        return str(int(value))  # An IntEnum may print as its name.
    if value is not None and not isinstance(value, (bool, float)):
        raise TypeError(f"a setting or a default cannot be a {type(value).__name__}")
    return str(value).lower()


def _offer(function: Callable[..., Any], name: str | None, form: str) -> tuple[Offer, Any]:
    """What a function's signature asks for, and its annotation of the result."""
    signature = inspect.signature(function, eval_str=True)
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise TypeError(f"{function!r} may not yield or be async; to go on, give Status.RUNNING")
    asked = list(signature.parameters.values())
    takes_context = bool(asked) and (
        asked[0].annotation is Context
        or (asked[0].annotation is signature.empty and asked[0].name == "context")
    )
    parameters = []
    for one in asked[takes_context:]:
        if one.kind not in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD):
            raise TypeError(f"a brain cannot give the parameter '{one}': make it a positional one")
        spelling, optional = _type_of(Any if one.annotation is one.empty else one.annotation)
        has_default = one.default is not one.empty and one.default is not None
        default = expression_of(one.default) if has_default else None
        optional = optional or one.default is None
        parameters.append(Parameter(one.name.removesuffix("_"), spelling, optional, default))
    name = getattr(function, "__name__", "") if name is None else name
    if not isinstance(name, str) or name in ("", "<lambda>"):
        raise TypeError(f"{function!r} needs a name=")
    return Offer(name, form, parameters, takes_context), signature.return_annotation


class _State:
    """An action's numbers, which lie in the runtime so that saves and snapshots have them."""

    def __init__(self, first: Mapping[str, bool | int | float]) -> None:
        codes = {bool: "?", int: "q", float: "d"}
        if any(type(value) not in codes for value in first.values()):
            raise TypeError("an action's state holds only bool, int and float")
        self.types = {name: type(value) for name, value in first.items()}
        self.names = list(first)
        self.layout = struct.Struct("<" + "".join(codes[type(one)] for one in first.values()))
        self.first = self.layout.pack(*first.values())

    def lend(self, function: Callable[..., object]) -> Callable[..., object]:
        if not self.names:
            return function

        def call(context: Context, *arguments: object) -> object:
            context.state.update(zip(self.names, self.layout.unpack(context._caller.state(b""))))
            result = function(context, *arguments)
            if context.state.keys() != set(self.names):
                raise KeyError(f"this action's state has just the names {self.names}")
            context._caller.state(self._pack(context.state))
            return result

        return call

    def _pack(self, state: Mapping[str, object]) -> bytes:
        try:
            return self.layout.pack(*(state[name] for name in self.names))
        except struct.error:
            wanted = ", ".join(f"{name}: {kind.__name__}" for name, kind in self.types.items())
            raise TypeError(
                f"the state {state} must keep the types of its first values ({wanted})"
            ) from None


def _result_of_lasting(result: object) -> int:
    return status_number(True if result is None else result)


def _result_of_instant(result: object) -> int:
    if result is Status.RUNNING:
        raise TypeError("an action that goes on running must be annotated with `-> Status`")
    return _result_of_lasting(result)


def _result_of_condition(result: object) -> int:
    if result is Status.RUNNING:
        raise TypeError("a condition cannot go on running; make it an action")
    return status_number(result if isinstance(result, Status) else bool(result))


class Actions:
    """Actions, conditions, functions and constants, by name. Most methods are decorators.

    A function's annotations give its parameters' types, and its first may be a `Context`. A brain
    keeps what was registered when it was loaded. Registering a name again replaces it.
    """

    def __init__(self) -> None:
        self._offers: dict[str, Offer] = {}
        self._functions: dict[int, Callback] = {}
        self._constants: dict[str, object] = {}

    @overload
    def action(
        self,
        function: F,
        *,
        name: str | None = None,
        state: Mapping[str, bool | int | float] | None = None,
        on_halt: Callable[[Context], object] | None = None,
    ) -> F:
        ...

    @overload
    def action(
        self,
        *,
        name: str | None = None,
        state: Mapping[str, bool | int | float] | None = None,
        on_halt: Callable[[Context], object] | None = None,
    ) -> Callable[[F], F]:
        ...

    def action(
        self,
        function: Any = None,
        *,
        name: str | None = None,
        state: Mapping[str, bool | int | float] | None = None,
        on_halt: Callable[[Context], object] | None = None,
    ) -> Any:
        """Called on every tick while it runs, unless it sleeps. It gives a Status, a bool or None.

        `state` gives the first values of `context.state`, which each run has for itself.
        `on_halt` is called once if the running action is interrupted or its agent is despawned.
        """
        if function is None:
            return partial(self.action, name=name, state=state, on_halt=on_halt)
        offer, returns = _offer(function, name, "lasting")
        if state and not offer.takes_context:
            raise TypeError(f"'{offer.name}' has a state, so its first parameter must be a Context")
        if returns in (bool, None) and not state:
            self._add(offer._replace(form="instant"), function, _result_of_instant)
            return function
        own = _State(state or {})
        if on_halt is not None:
            offer = offer._replace(halt_number=self._keep(own.lend(on_halt), True, lambda _: None))
        self._add(offer._replace(state=own.first), own.lend(function), _result_of_lasting)
        return function

    @overload
    def condition(self, function: F, *, name: str | None = None) -> F:
        ...

    @overload
    def condition(self, *, name: str | None = None) -> Callable[[F], F]:
        ...

    def condition(self, function: Any = None, *, name: str | None = None) -> Any:
        """A test that depends on its arguments alone, so its agent sleeps until one changes."""
        if function is None:
            return partial(self.condition, name=name)
        offer, _ = _offer(function, name, "condition")
        if offer.takes_context:
            raise TypeError("a condition takes only its arguments; make it an action")
        self._add(offer, function, _result_of_condition)
        return function

    @overload
    def function(self, function: F, *, name: str | None = None) -> F:
        ...

    @overload
    def function(self, *, name: str | None = None) -> Callable[[F], F]:
        ...

    def function(self, function: Any = None, *, name: str | None = None) -> Any:
        """A function for expressions. Without a Context, it must depend on its arguments alone."""
        if function is None:
            return partial(self.function, name=name)
        offer, returns = _offer(function, name, "function")
        if returns is not inspect.Signature.empty:
            offer = offer._replace(result=_type_of(returns)[0])
        self._add(offer, function, lambda result: result)
        return function

    @overload
    def instruction(self, function: F, *, name: str | None = None) -> F:
        ...

    @overload
    def instruction(self, *, name: str | None = None) -> Callable[[F], F]:
        ...

    def instruction(self, function: Any = None, *, name: str | None = None) -> Any:
        """An action that the host carries out between steps. The function is only its signature."""
        if function is None:
            return partial(self.instruction, name=name)
        offer, _ = _offer(function, name, "instruction")
        self._offers[offer.name] = offer
        return function

    def constant(self, name: str, value: object) -> None:
        """A named value for expressions."""
        self._constants[name] = value

    def _add(
        self, offer: Offer, function: Callable[..., object], finish: Callable[[Any], object]
    ) -> None:
        number = self._keep(function, offer.takes_context, finish)
        self._offers[offer.name] = offer._replace(number=number)

    def _keep(
        self, function: Callable[..., object], takes_context: bool, finish: Callable[[Any], object]
    ) -> int:
        def call(caller: _core.Caller, arguments: list[Any], callbacks: Callbacks) -> object:
            if takes_context:
                return finish(function(Context(caller, callbacks), *arguments))
            return finish(function(*arguments))

        number = next(_numbers)
        self._functions[number] = call
        return number


def load_brain(path: FilePath, actions: Actions | None = None) -> Brain:
    """Reads and compiles a YAML or XML brain. An InputError has every problem at once."""
    actions = Actions() if actions is None else actions
    if not isinstance(actions, Actions):
        raise TypeError(f"actions must be an Actions, not {type(actions).__name__}")
    offers = list(actions._offers.values())
    native = _core.load_brain(path_bytes(path), offers, dict(actions._constants))
    return Brain(native, dict(actions._functions))
