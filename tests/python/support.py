"""What the tests of the installed package share."""

import contextlib
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

import wits

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("WITS_BUILD_DIR", ROOT / "build/release")) / "bin"


def output_of(*command):
    return subprocess.check_output([str(word) for word in command], text=True)


class Case(unittest.TestCase):
    """Each test runs in an empty folder."""

    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text), encoding="utf-8")
        return name

    def brain(self, text, actions=None, name="a"):
        path = self.write(f"{name}.yaml", f"wits: 1\nname: {name}\n" + textwrap.dedent(text))
        return wits.load_brain(path, actions)

    def runtime(self, **options):
        return self.enterContext(wits.Runtime(**options))
