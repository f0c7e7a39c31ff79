"""Installs the package into new virtual environments, and tests it outside the checkout.

Its argument is a build folder, which pip reuses.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# With a build folder at hand, this is all that pip needs of the repository.
PACKAGED = ["pyproject.toml", "setup.py", "CMakeLists.txt", "LICENSE", "docs/python.md",
            "bindings/python", "examples"]


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


def install(source, environment):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", environment)
    python = Path(environment).absolute() / "bin" / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-build-isolation", "--no-index",
        "--no-cache-dir", "--disable-pip-version-check", "--ignore-installed", "--no-deps", source)
    return python


def repository(folder):
    """One with the files as they are now, committed or not."""
    for name in PACKAGED:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--quiet")
    run(*git, "add", ".")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "Wits")
    return f"git+{folder.as_uri()}"


def main():
    os.environ["WITS_BUILD_DIR"] = str(Path(sys.argv[1]).resolve())
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        python = install(repository(Path(folder, "repository")), "from-git")
        shutil.rmtree("repository")
        run(python, "-c", "from wits import *; assert run(example('deer'), ticks=9)['ticks'] == 9")
        python = install(ROOT, "from-checkout")
        run(python, "-B", "-m", "unittest", "discover", "--start-directory", HERE)
        run(python, "-m", "mypy.stubtest", "--mypy-config-file", HERE / "stubtest.ini",
            "wits._core")


if __name__ == "__main__":
    main()
