"""The runs that a sweep consists of."""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

MAX_RUNS = 1_000_000
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_PIECE = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)')\s*(?:,|$)""")

# A value for each setting, as text that `wits run --set` takes.
Point = tuple[str, ...]


class Refusal(Exception):
    """The sweep cannot be made as it was asked for."""


class Run(NamedTuple):
    point: Point
    seed: int


def number_in(text: str) -> int | float | None:
    """The number that a value is, if it is one."""
    if not _NUMBER.fullmatch(text) or not math.isfinite(float(text)):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)


@dataclass(frozen=True)
class Grid:
    settings: dict[str, list[str]]
    seeds: range

    def __post_init__(self) -> None:
        if self.size > MAX_RUNS:
            raise Refusal(f"that makes {self.size:,} runs; the limit is {MAX_RUNS:,}")

    @property
    def size(self) -> int:
        return math.prod(map(len, self.settings.values())) * len(self.seeds)

    def points(self) -> Iterator[Point]:
        return itertools.product(*self.settings.values())

    def runs(self) -> list[Run]:
        return [Run(point, seed) for point in self.points() for seed in self.seeds]

    def named(self, point: Point) -> dict[str, str]:
        return dict(zip(self.settings, point))


def parse_settings(options: list[str]) -> dict[str, list[str]]:
    """Each option is `NAME=VALUES`."""
    settings: dict[str, list[str]] = {}
    for option in options:
        name, _, written = (part.strip() for part in option.partition("="))
        try:
            if not name or not written:
                raise Refusal("write NAME=1,2,5 or NAME=LOW:HIGH:STEP")
            if name in settings:
                raise Refusal("this setting is given twice; list all its values at once")
            if re.search("[\ud800-\udfff]", option):
                raise Refusal("this is not UTF-8")
            settings[name] = _values(written)
        except Refusal as refusal:
            raise Refusal(f"--set {option}: {refusal}") from None
    return settings


def _values(written: str) -> list[str]:
    values: dict[object, str] = {}
    for piece, is_quoted in _pieces(written):
        for value in [piece] if is_quoted else _range(piece):
            meaning = value if is_quoted or number_in(value) is None else number_in(value)
            if not value:
                raise Refusal("one of the values is empty")
            if meaning in values:
                raise Refusal(f"the value {value} is there twice")
            values[meaning] = value
    return list(values.values())


def _pieces(written: str) -> Iterator[tuple[str, bool]]:
    """Splits at the commas that are outside brackets, and outside a value in quotes."""
    start = 0
    while start < len(written):
        if quoted := _PIECE.match(written, start):
            yield quoted[1] or quoted[2] or "", True
            start = quoted.end()
            continue
        end, depth = start, 0
        while end < len(written) and (written[end] != "," or depth > 0):
            depth += (written[end] in "([") - (written[end] in ")]")
            end += 1
        yield written[start:end].strip(), False
        start = end + 1


def _range(piece: str) -> list[str]:
    """`LOW:HIGH:STEP`, with both ends; anything else is one value."""
    parts = [part.strip() for part in piece.split(":")]
    if len(parts) not in (2, 3) or any(number_in(part) is None for part in parts):
        return [piece]
    low, high, step = map(Decimal, [*parts, "1"][:3])
    if step <= 0 or high < low:
        raise Refusal(f"the range {piece} must go up, by a step above 0")
    count = int((high - low) / step) + 1
    if count > MAX_RUNS:
        raise Refusal(f"the range {piece} has more than {MAX_RUNS:,} values")
    return [f"{low + step * i:f}" for i in range(count)]
