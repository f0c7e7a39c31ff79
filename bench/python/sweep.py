"""Times a whole sweep of the mall, from its start to its report, on one worker and on two.

    python bench/python/sweep.py [more options of the sweep, such as --seeds 8]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

GRID = ["--set", "outlet_price=30:120:30", "--set", "boutique_price=100:300:100", "--seeds", "4"]


def timed(workers):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "wits.sweep", "mall", *GRID, "--maximize", "profit"]
        command += [*sys.argv[1:], "--workers", str(workers), "--out", folder]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began, Path(folder, "runs.csv").read_bytes()


def main():
    (one, table), (two, other_table) = timed(1), timed(2)
    if table != other_table:
        sys.exit("The two give different results.")
    print(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
