"""Builds the Python package through CMake. docs/python.md tells of the settings."""

import os
import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
SCRATCH = ROOT / "build" / "pip"


class BuildWithCMake(build_ext):
    def build_extension(self, extension):
        folder = Path(os.environ.get("WITS_BUILD_DIR") or self.build_temp).resolve()
        if not (os.environ.get("WITS_BUILD_DIR") and (folder / "CMakeCache.txt").exists()):
            self.configure(folder)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
        self.spawn(["cmake", "--build", str(folder), "--target", "wits-python", "-j", jobs])

        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        for name in (module.name, "wits-asp-worker"):
            shutil.copy(folder / "python" / "wits" / name, module.parent)
        shutil.rmtree(module.parent / "examples", ignore_errors=True)
        for scene in ROOT.glob("examples/*/scene.yaml"):
            # What a run leaves in the folder is not part of the scene, and nor is a C++ game.
            leftovers = shutil.ignore_patterns(".*", "*.svg", "*.png", "game")
            copy = module.parent / "examples" / scene.parent.name
            shutil.copytree(scene.parent, copy, ignore=leftovers)

    def configure(self, folder):
        options = {
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_CXX_FLAGS_RELEASE": "-O2 -DNDEBUG",
            "CMAKE_UNITY_BUILD": "ON",
            "Python_EXECUTABLE": os.path.realpath(sys.executable),
            "WITS_PYTHON": "ON",
        }
        for part in ("TOOLS", "TESTS", "BENCH", "INSTALL", "WARNINGS_AS_ERRORS"):
            options[f"WITS_{part}"] = "OFF"
        if pybind11 := find_spec("pybind11"):  # From pip, where CMake would not look.
            options["pybind11_ROOT"] = Path(pybind11.origin).parent
        words = [f"-D{name}={value}" for name, value in options.items()]
        words += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        self.spawn(["cmake", "-S", str(ROOT), "-B", str(folder), "-G", "Ninja", *words])


SCRATCH.mkdir(parents=True, exist_ok=True)
setup(
    version=re.search(r"project\(wits VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1],
    packages=["wits", "wits.sweep"],
    package_dir={"": "bindings/python"},
    package_data={"wits": ["py.typed", "*.pyi"], "wits.sweep": ["*.j2"]},
    ext_modules=[Extension("wits._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/pip"}, "egg_info": {"egg_base": "build/pip"}},
)
