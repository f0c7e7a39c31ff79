"""Checks the C API's binary surface: `check.py CC CXX LIBRARY...`."""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[2] / "include"
HEADERS = sorted((INCLUDE / "wits" / "c").glob("*.h"))
STRICT = ["-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror", f"-I{INCLUDE}"]


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def differences(listed, found, source):
    expected = (HERE / listed).read_text(encoding="utf-8").splitlines()
    return list(difflib.unified_diff(expected, found, listed, source, lineterm="", n=0))


def layouts(compiler, text):
    """A line for each struct: its size, and each field's offset."""
    text = re.sub(r"//.*", "", text)
    prints = ""
    for name, body in re.findall(r"^typedef struct (\w+) \{(.*?)^\}", text, re.M | re.S):
        prints += f'printf("{name} %zu:", sizeof({name}));'
        body = re.sub(r"\{.*\}", "", body, flags=re.S)
        for field in re.findall(r"(\w+)(?:\[\d+\])?[,;]", body):
            prints += f'printf(" {field}@%zu", offsetof({name}, {field}));'
        prints += 'puts("");\n'
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "layouts.c"
        source.write_text(
            f"#include <stdio.h>\n#include <wits/wits.h>\nint main(void) {{{prints}}}\n")
        # With no padding, a binding's own struct cannot differ, nor a later field hide in it.
        output_of(compiler, "-std=c99", *STRICT, "-Wpadded", source, "-o", source.with_suffix(""))
        return output_of(source.with_suffix("")).splitlines()


def main(c_compiler, cpp_compiler, *libraries):
    output_of(c_compiler, "-std=c99", "-Wstrict-prototypes", *STRICT, "-fsyntax-only", *HEADERS)
    output_of(cpp_compiler, "-std=c++11", *STRICT, "-fsyntax-only", INCLUDE / "wits" / "wits.h")
    text = "".join(header.read_text(encoding="utf-8") for header in HEADERS)
    declared = sorted(re.findall(r"^WITS_API [\w *]+?(wits_\w+)\(", text, re.M))
    problems = differences("exports.txt", declared, "the headers")
    for library in libraries:
        symbols = output_of("nm", "-D", "--defined-only", "-j", library).split()
        problems += differences("exports.txt", sorted(symbols), library)
    problems += differences("layouts.txt", layouts(c_compiler, text), "the headers")
    print("\n".join(problems))
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
