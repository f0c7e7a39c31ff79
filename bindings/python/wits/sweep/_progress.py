"""How far a sweep has come, on standard error."""

import sys
import time


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class Progress:
    """One changing line on a terminal, and elsewhere a line now and then."""

    def __init__(self, done: int, total: int) -> None:
        self._done = self._done_before = done
        self._total = total
        self._on_terminal = sys.stderr.isatty()
        self._began = self._shown = time.monotonic()
        self._show()

    def advance(self) -> None:
        self._done += 1
        pause = 0.1 if self._on_terminal else 10
        if self._done == self._total or time.monotonic() >= self._shown + pause:
            self._show()

    def end_line(self) -> None:
        if self._on_terminal:
            print(file=sys.stderr)

    def _show(self) -> None:
        self._shown = time.monotonic()
        line = f"{self._done:,} of {self._total:,} runs"
        made, spent = self._done - self._done_before, self._shown - self._began
        if self._done == self._total:
            line += f", in {_duration(spent)}"
        elif made:
            line += f", about {_duration(spent / made * (self._total - self._done))} left"
        if self._on_terminal:
            bar = "#" * (30 * self._done // self._total)
            line = f"\r[{bar:.<30}] {line}\x1b[K"
        print(line, end="" if self._on_terminal else "\n", file=sys.stderr, flush=True)
