"""Checks that the docs' C, C++ and C# are excerpts of compiled code."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def squeezed(text):
    return re.sub(r"\s+", "", text)


def problems_of(page, sources):
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"^```(?:c|cpp|csharp)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if not any(squeezed(block[1]) in source for source in sources):
            yield block.start(), "this code stands in no file under bindings/, examples/ or tests/"


def main():
    sources = [
        squeezed(path.read_text(encoding="utf-8"))
        for folder in ("bindings", "examples", "tests")
        for pattern in ("*.[ch]pp", "*.c", "*.cs")
        for path in (ROOT / folder).rglob(pattern)
    ]
    failed = False
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        for offset, problem in problems_of(page, sources):
            line = page.read_text(encoding="utf-8").count("\n", 0, offset) + 1
            print(f"{page}:{line}: {problem}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
