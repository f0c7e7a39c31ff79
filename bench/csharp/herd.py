#!/usr/bin/env python3
"""Times the herd of tests/bindings from C# beside C++, in turns, and prints the ratio of their CPU
times. Build the targets wits_c and wits-herd first."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bindings/csharp/tests"))

import mono  # noqa: E402

TARGET = 1.5


def measure(commands, options):
    """For each command, its nanoseconds per agent-step in each round."""
    library = options.build / "lib/libwits.so"
    times = {name: [] for name in commands}
    hashes = set()
    for _ in range(options.rounds):
        for name, command in commands.items():
            state_hash, time = mono.run(*command, options.agents, options.steps,
                                        library=library).split()
            hashes.add(state_hash)
            times[name].append(float(time))
    if len(hashes) != 1:
        sys.exit(f"The hashes differ: {hashes}")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build/release")
    parser.add_argument("--agents", type=int, default=10_000)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--dotnet", action="store_true", help="also time the .NET 8 on the PATH")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = mono.compile_programs(folder, mono.compile_library(folder))
        commands = {"C++": [options.build / "bin/wits-herd"], "Mono": ["mono", programs, "herd"]}
        if options.dotnet:
            (folder / "programs.runtimeconfig.json").write_text(
                '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", '
                '"version": "8.0.0"}}}')
            commands[".NET"] = ["dotnet", programs, "herd"]
        times = measure(commands, options)
    print(f"{options.agents} deer, {options.steps} steps, medians of {options.rounds} rounds")
    worst = 0
    for name, own in times.items():
        ratio = statistics.median(time / base for time, base in zip(own, times["C++"]))
        worst = max(worst, ratio)
        print(f"{name:5} {statistics.median(own):6.2f} ns per agent-step, {ratio:.2f} times C++")
    print(f"The target of {TARGET} is {'met' if worst <= TARGET else 'missed'}.")


if __name__ == "__main__":
    main()
