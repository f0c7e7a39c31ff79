"""A game that takes Wits from a git URL with FetchContent."""

import json
import shutil
import unittest

from harness import FLIGHT, HERE, ROOT, Outside

UNWANTED = "GTest rapidcheck benchmark CLI11 fmt OpenSSL".split()
QUICKLY = ["-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_UNITY_BUILD=ON",
           "-DCMAKE_UNITY_BUILD_BATCH_SIZE=24"]


@unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
class FromGit(Outside):
    def setUp(self):
        """Makes a repository that has the checkout's files as they are now."""
        repository = self.home / "wits"
        listed = self.call("git", "-c", f"safe.directory={ROOT}", "ls-files", "-z", "--cached",
                           "--others", "--exclude-standard", cwd=ROOT)
        for name in listed.stdout.split("\0"):
            if (ROOT / name).is_file():
                (repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, repository / name)
        for command in ("init --initial-branch main", "add --all", "commit --message Wits"):
            self.call("git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                      *command.split(), cwd=repository, GIT_CONFIG_GLOBAL="/dev/null")
        self.url = repository.as_uri()


class SmallGame(FromGit):
    def test_a_game_builds_what_it_links_with_its_own_flags(self):
        folder = self.build(
            HERE / "game", f"-DURL={self.url}", *QUICKLY, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in UNWANTED),
        )
        self.assertEqual(self.call(folder / "game").stdout, FLIGHT)
        self.assertEqual(sorted(path.name for path in folder.rglob("*.a")),
                         ["libwits_core.a", "libwits_runtime.a", "libwits_tree.a"])

        for entry in json.loads((folder / "compile_commands.json").read_text(encoding="utf-8")):
            self.assertNotIn("-Werror", entry["command"])
            if "game.dir" in entry["command"]:
                self.assertNotRegex(entry["command"], r" -[fWOD]")
        self.assertNotIn("page.cmake", (folder / "build.ninja").read_text(encoding="utf-8"))
        self.call("cmake", "--install", folder, "--prefix", self.home / "prefix")
        self.assertFalse((self.home / "prefix").exists())


class Everything(FromGit):
    """It compiles all of Wits again, as shared libraries, which takes minutes. ctest leaves it out.
    Run it here with `python3 -m unittest test_git.Everything`."""

    def test_a_game_in_c_runs_and_installs_wits(self):
        folder = self.build(HERE / "c_game", f"-DURL={self.url}", *QUICKLY, "-DWITS_TOOLS=ON",
                            "-DWITS_STUDIO_PAGE=OFF", "-DWITS_INSTALL=ON", "-DBUILD_SHARED_LIBS=ON")
        for game in ("game-c", "game-c_static"):
            self.assertEqual(self.call(folder / game, "rules.brain.yaml").stdout, FLIGHT)

        self.call("cmake", "--install", folder, "--prefix", self.home / "first")
        prefix = (self.home / "first").rename(self.home / "moved")
        shutil.rmtree(folder)
        for scene in ("deer", "frogger"):
            self.call(prefix / "bin/wits", "run", scene, "--ticks", 30)
        folder = self.build(HERE / "game", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertEqual(self.call(folder / "game").stdout, FLIGHT)
        self.call(folder / "everything", "rules.brain.yaml")
