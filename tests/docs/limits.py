"""Checks each number in docs/limits.md, written [16 MiB](../file "constant"), against the code."""

import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs" / "limits.md"
UNITS = {"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


def stated(text):
    number, _, unit = text.partition(" ")
    return float(number.replace(",", "")) * UNITS.get(unit, 1)


def defined(source, name):
    """The value of `name = 10'000;` or `name = std::size_t{16} << 20;`, else None."""
    found = re.search(
        rf"\b{name} = (?:[\w:]+{{)?(\d[\d.e]*)[UFL]*}}?(?: << (\d+))?;", source.replace("'", "")
    )
    return found and float(found[1]) * 2 ** int(found[2] or 0)


def main():
    links = re.findall(r'\[([^]]+)\]\((\S+) "(\w+)"\)', PAGE.read_text(encoding="utf-8"))
    failed = not links
    for text, path, name in links:
        value = defined((PAGE.parent / path).read_text(encoding="utf-8"), name)
        if value != stated(text):
            print(f"{PAGE} says {text}, but {name} in {path} is {value}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
