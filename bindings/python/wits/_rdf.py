"""RDF and SPARQL."""

import enum
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from . import _core
from ._values import FilePath, One, path_bytes

_XSD = "http://www.w3.org/2001/XMLSchema#"
_WHOLE = re.compile(r"(?:unsigned)?(?:int|long|short|byte)|\w*integer", re.IGNORECASE)


class _Verb(enum.IntEnum):
    QUERY = 0
    UPDATE = 1
    ADD = 2
    TEXT = 3
    LOAD = 4


@dataclass(frozen=True, slots=True)
class Term:
    """A cell of a SELECT's answer."""

    kind: Literal["iri", "blank", "literal"]
    text: str
    datatype: str | None = None
    language: str | None = None

    @property
    def value(self) -> Any:
        """A bool, an int or a float for a literal that is one, and otherwise the text."""
        name = self.datatype[len(_XSD):] if self.datatype and self.datatype.startswith(_XSD) else ""
        try:
            if name == "boolean":
                return {"true": True, "1": True, "false": False, "0": False}[self.text]
            if name in ("decimal", "float", "double"):
                return float(self.text)
            return int(self.text) if _WHOLE.fullmatch(name) else self.text
        except (KeyError, ValueError):
            return self.text

    def __str__(self) -> str:
        return self.text


def _term(cell: dict[str, str]) -> Term:
    kinds: dict[str, Any] = {"uri": "iri", "bnode": "blank", "literal": "literal"}
    return Term(kinds[cell["type"]], cell["value"], cell.get("datatype"), cell.get("xml:lang"))


def _text(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"a store takes a str, not {type(text).__name__}")
    return text.encode()


class Store:
    """An RDF dataset in memory, made of `.ttl`, `.trig`, `.nt` and `.nq` files.

    With `union`, the default graph is all graphs together. A call that raises changes nothing.
    """

    _serve: Callable[[int, bytes, dict[str, object]], str]

    def __init__(self, *files: FilePath, union: bool = False) -> None:
        self._serve = _core.Store(bool(union)).serve
        for path in files:
            self._serve(_Verb.LOAD, path_bytes(path), {})

    def add(self, text: str) -> None:
        """Adds the statements of Turtle or TriG."""
        self._serve(_Verb.ADD, _text(text), {})

    def query(self, request: str, /, **variables: object) -> Any:
        """An ASK's bool, a SELECT's rows as dicts of Terms, or else N-Triples.

        `variables` give values to those of the request. Nothing is spliced into its text.
        """
        answer = self._serve(_Verb.QUERY, _text(request), variables)
        if not answer.startswith("{"):
            return answer
        results = json.loads(answer)
        if "boolean" in results:
            return results["boolean"]
        rows = results["results"]["bindings"]
        return [{name: _term(cell) for name, cell in row.items()} for row in rows]

    def update(self, request: str, /, **variables: object) -> None:
        self._serve(_Verb.UPDATE, _text(request), variables)

    def text(self) -> str:
        """All of it, as N-Quads."""
        return self._serve(_Verb.TEXT, b"", {})


def beliefs_of(host: _core.Host, agent: One | None, name: str) -> Store:
    store = Store.__new__(Store)
    store._serve = partial(host.serve, agent, _text(name))
    return store
