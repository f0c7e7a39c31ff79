"""The twin of herd.cpp in Python: see README.md."""

import sys
import time
from pathlib import Path

import numpy as np
import wits

NEVER = np.iinfo(np.uint32).max


class Herd:
    def __init__(self, size):
        self.runtime = wits.Runtime(seed=7)
        brain = wits.load_brain(Path(__file__).with_name("deer.brain.yaml"))
        self.deer = self.runtime.spawn(brain, size)
        self.due = np.full(size, NEVER, np.uint32)
        self.tickets = np.zeros(size, np.uint64)
        self.numbers = np.arange(size, dtype=np.uint32)
        self.salts = self.numbers * np.uint32(0x85EBCA6B)

    def step(self, t):
        runtime = self.runtime
        self.sense(t)
        runtime.complete(self.tickets[(self.due == t).nonzero()])
        runtime.step(1 / 60)
        self.due[runtime.stopped().indices] = NEVER
        plays, moves = runtime.started("play"), runtime.started("move")
        self.begin(plays, t + plays["steps"])
        self.begin(moves, t + moves["metres"] // moves["speed"])

    def begin(self, batch, due):
        self.tickets[batch.indices] = batch.tickets
        self.due[batch.indices] = due

    def sense(self, t):
        h = self.numbers + t
        h >>= 5
        h *= np.uint32(0x9E3779B9)
        h += self.salts
        h ^= h >> 16
        h *= np.uint32(0x85EBCA6B)
        h ^= h >> 13
        h *= np.uint32(0xC2B2AE35)
        h ^= h >> 16
        self.runtime.set(self.deer, "dead", h.astype(np.uint8) == 0)
        self.runtime.set(self.deer, "spotted", h & 31 << 8 == 0)
        self.runtime.set(self.deer, "heard", (h >> 16).astype(np.uint8) * np.float32(1 / 256))


def main(agents, steps):
    herd = Herd(agents)
    begin = time.process_time()
    for t in range(steps):
        herd.step(t)
    seconds = time.process_time() - begin
    print(f"{herd.runtime.state_hash():016x} {seconds * 1e9 / agents / steps:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
