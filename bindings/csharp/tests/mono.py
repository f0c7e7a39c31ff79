"""Compiles and runs C# with Mono, for the tests and the benchmark."""

import os
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parent
BINDING = TESTS.parent
ROOT = BINDING.parents[1]


def run(*command, library=None):
    """Gives what it printed. `library` is the libwits.so that it is to find."""
    environment = dict(os.environ, **({"LD_LIBRARY_PATH": str(library.parent)} if library else {}))
    done = subprocess.run([str(word) for word in command], cwd=ROOT, env=environment, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} gave {done.returncode}:\n{done.stdout}")
    return done.stdout


def sources(*places):
    """The files, and the C# under the folders, except what the .NET SDK leaves there."""
    files = [place for place in places if place.is_file()]
    return files + sorted(file for place in places if place.is_dir() for file in place.rglob("*.cs")
                          if file.relative_to(place).parts[0] != "obj")


def compile_to(output, files, references=(), flags=()):
    """A library or a program, by the output's ending."""
    run("mcs", "-optimize", "-warn:4", "-warnaserror", f"-out:{output}",
        "-target:library" if output.suffix == ".dll" else "-target:exe",
        *(f"-reference:{each}" for each in references), *flags, *files)
    return output


def compile_library(folder):
    return compile_to(folder / "Wits.Managed.dll", sources(BINDING / "Wits"), flags=["-unsafe"])


def compile_programs(folder, managed):
    """See programs/Programs.cs."""
    shared = [TESTS / "library" / name for name in ("Crowd.cs", "Herd.cs", "Types.cs")]
    return compile_to(folder / "programs.exe", sources(TESTS / "programs", *shared), [managed])
