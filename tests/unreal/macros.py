"""Compiles the adapter, then every public header, among the macros of Unreal and <windows.h>."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = ROOT / "include"

# CoreMinimal.h brings the engine's. Each of these stands for something that cannot compile.
WINDOWS = "min(a,b) max(a,b) Yield() near far small interface hyper pascal IN OUT OPTIONAL ERROR"


def main():
    headers = sorted(path for path in INCLUDE.rglob("*") if path.is_file())
    # The standard library goes first, as GCC's would undefine min and max.
    standard = {
        line
        for header in headers
        for line in re.findall(r"^#include <.*>", header.read_text(encoding="utf-8"), re.MULTILINE)
    }
    lines = [
        *sorted(standard),
        '#include "CoreMinimal.h"',
        *(f"#define {macro} @" for macro in WINDOWS.split()),
        '#include "wits_unreal.hpp"',
        *(f'#include "{header}"' for header in headers),
        "#if !defined(check) || !defined(min) || !defined(max)",
        "#error The game has lost a macro.",
        "#endif",
    ]
    command = ["g++", "-std=c++20", "-fno-exceptions", "-fno-rtti", "-fsyntax-only", "-x", "c++"]
    command += [f"-I{INCLUDE}", f"-I{HERE / 'engine'}", f"-I{ROOT / 'examples/unreal'}", "-"]
    return subprocess.run(command, input="\n".join(lines), text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
