"""Runs commands as a user would: in a fresh folder outside the checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build/release"))
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("WITS", "GIT_"))
}
RULES = """wits: 1
blackboard: {hunger: 0}
behaviors:
  main:
    rules: {program: "fed.", sensors: [hunger]}
"""
# What the programs in game/ and c_game/ print.
FLIGHT = "flees from x = 12\n"


class Outside(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="wits-")
        cls.addClassCleanup(folder.cleanup)
        cls.home = Path(folder.name).resolve()
        (cls.home / "rules.brain.yaml").write_text(RULES, encoding="utf-8")

    @classmethod
    def call(cls, *command, status=0, cwd=None, **variables):
        done = subprocess.run(
            [str(word) for word in command], cwd=cwd or cls.home, check=False,
            env=ENVIRONMENT | {name: str(value) for name, value in variables.items()},
            capture_output=True, text=True,
        )
        assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
        return done

    @classmethod
    def pack(cls, generator):
        """Gives the file that CPack makes."""
        folder = cls.home / "packages"
        cls.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", folder)
        (package,) = folder.glob("wits*")
        return package

    def configure(self, project, *options, status=0):
        """Configures a copy of a project. Gives its build folder, and what CMake complained of."""
        source = Path(tempfile.mkdtemp(dir=self.home))
        shutil.copytree(project, source, dirs_exist_ok=True)
        done = self.call(
            "cmake", "-G", "Ninja", "-S", source, "-B", source / "build", *options, status=status
        )
        return source / "build", " ".join(done.stderr.split())

    def build(self, project, *options):
        folder, _ = self.configure(project, *options)
        self.call("cmake", "--build", folder, "--parallel", os.cpu_count())
        return folder
