"""Checks that each folder includes only those above it. See docs/architecture.md."""

import re
import sys
from pathlib import Path, PurePosixPath
from posixpath import normpath

ROOT = Path(__file__).resolve().parents[2]

# The parts of one row may not include each other.
LAYERS = [
    ["include"],
    ["src/core"],
    ["src/memory"],
    ["src/runtime"],
    ["src/tree", "src/utility", "src/planner", "src/rules", "src/rdf"],
    ["src/formats"],
    ["src/recording", "src/execution"],
    ["src/capi", "stage"],
    ["tools"],
    ["bindings", "examples"],
]
ROW = {part: row for row, parts in enumerate(LAYERS) for part in parts}

# A public header that a later part implements counts as that part's.
OWNERS = {
    "tree.hpp": "src/tree",
    "states.hpp": "src/tree",
    "utility.hpp": "src/utility",
    "planner.hpp": "src/planner",
    "rules.hpp": "src/rules",
    "beliefs.hpp": "src/rdf",
    # AJAN's agents give their state in this header's terms.
    "execution.hpp": "src/rdf",
    "load.hpp": "src/formats",
    "pddl.hpp": "src/formats",
    "recording.hpp": "src/recording",
    # The C API wraps it too.
    "studio.hpp": "src/recording",
    "wits.hpp": "src/recording",
}

# What a game must be able to build with the standard and the system's headers alone.
SELF_CONTAINED = {"include", "src/core", "src/memory", "src/runtime", "src/tree", "src/planner",
                  "src/utility"}
STANDARD = re.compile(r"\w+|(std\w+|string|math|fcntl|unistd|io|windows|sys/\w+|\w*intrin)\.h")


def part_of(path):
    if path.startswith("include/wits/") and path.removeprefix("include/wits/") in OWNERS:
        return OWNERS[path.removeprefix("include/wits/")]
    return next((part for part in ROW if path.startswith(part + "/")), None)


def fault_of(path, name, files):
    """Why the file at `path` may not include `name`; None if it may."""
    own = part_of(path)
    folders = (PurePosixPath(path).parent, "include", "src", ".", "tools")
    found = next(filter(files.__contains__, (normpath(f"{at}/{name}") for at in folders)), None)
    if found is None:
        allowed = STANDARD.fullmatch(name) or (own == "src/utility" and name.startswith("hwy/"))
        is_bound = own in SELF_CONTAINED or path.startswith("include/")
        return f"{own} may use no library" if is_bound and not allowed else None
    if path.startswith("include/") and not found.startswith("include/"):
        return "a public header may include only public ones"
    other = part_of(found)
    if own == "examples" and other != own and not found.startswith("include/"):
        return "an example may include only public headers"
    if other == own or other is None or path == "include/wits/wits.hpp":
        return None
    if ROW[other] == ROW[own]:
        return f"{own} and {other} must stay apart"
    return f"{other} lies below {own}" if ROW[other] > ROW[own] else None


def problems_of(files):
    """`files` maps paths from the root to their texts."""
    for path, text in sorted(files.items()):
        if part_of(path) is None:
            yield f"{path}: no layer has this folder"
            continue
        for number, line in enumerate(text.splitlines(), 1):
            included = re.match(r'\s*#\s*include\s*["<]([^">]+)', line)
            if included and (fault := fault_of(path, included[1], files)):
                yield f"{path}:{number}: {included[1]}: {fault}"


def main():
    files = {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for folder in {part.split("/")[0] for part in ROW}
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".c", ".cpp", ".h", ".hpp")
    }
    problems = list(problems_of(files))
    print(*problems, f"{len(files)} files, {len(problems)} problems", sep="\n")
    return int(bool(problems) or not files)


if __name__ == "__main__":
    sys.exit(main())
