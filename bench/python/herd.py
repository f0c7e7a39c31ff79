"""Times 10,000 deer driven from Python against the same loop in C++.

    scripts/build wits-herd && python bench/python/herd.py
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", default="10000")
    parser.add_argument("--steps", default="2000")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--reference", default=ROOT / "build/release/bin/wits-herd")
    asked = parser.parse_args()
    hosts = {"C++": [asked.reference], "Python": [sys.executable, ROOT / "tests/bindings/herd.py"]}
    times = {name: [] for name in hosts}
    hashes = set()
    for _ in range(asked.rounds):  # In turns, so that both meet the same load.
        for name, command in hosts.items():
            said = subprocess.check_output([*command, asked.agents, asked.steps])
            state_hash, time = said.split()
            hashes.add(state_hash)
            times[name].append(float(time))
    if len(hashes) != 1:
        sys.exit("The two reach different states.")
    for name, all_times in times.items():
        print(f"{name:7}{statistics.median(all_times):6.2f} ns an agent-step, of", *all_times)
    ratios = [python / cpp for cpp, python in zip(*times.values())]
    print(f"Python takes {statistics.median(ratios):.2f} times as long")


if __name__ == "__main__":
    main()
