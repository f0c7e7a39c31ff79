"""CPack's archive, unpacked in a fresh prefix, and the programs that are built on it."""

import json
import re
import shlex
import shutil
import subprocess
import urllib.request

from harness import BUILD, ENVIRONMENT, FLIGHT, HERE, ROOT, Outside

WITHOUT_READERS = [
    f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
    for name in "PkgConfig yaml-cpp pugixml OpenSSL nlohmann_json".split()
]


class Archive(Outside):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.home / "my prefix"
        cls.prefix.mkdir()
        cls.call("tar", "-xf", cls.pack("TGZ"), "--strip-components=1", "-C", cls.prefix)
        cls.wits = cls.prefix / "bin/wits"
        cls.data = cls.prefix / "share/wits"
        cls.libraries = next(cls.prefix.rglob("pkgconfig")).parent
        cls.found = f"-DCMAKE_PREFIX_PATH={cls.prefix}"
        # The worker leaves a mark, which tells that no other was started in its place.
        worker = cls.prefix / "bin/wits-asp-worker"
        real = shlex.quote(str(worker.rename(worker.with_name("real-worker"))))
        worker.write_text(f'#!/bin/sh\ntouch {cls.home}/mark\nexec {real} "$@"\n', encoding="utf-8")
        worker.chmod(0o755)

    def expect_own_worker(self, *command, **variables):
        (self.home / "mark").unlink(missing_ok=True)
        self.call(*command, **variables)
        self.assertTrue((self.home / "mark").exists())

    def compile(self, compiler, source, module):
        """Gives the program that is built with pkg-config's flags."""
        flags = self.call("pkg-config", "--cflags", "--libs", module,
                          PKG_CONFIG_PATH=self.libraries / "pkgconfig").stdout
        program = self.home / f"{source.stem}-{module}"
        self.call(*compiler.split(), source, "-o", program, *shlex.split(flags),
                  f"-Wl,-rpath,{self.libraries}")
        return program

    def test_the_deer_run_as_in_the_checkout(self):
        options = ("--ticks", 120, "--json")
        there = self.call(BUILD / "bin/wits", "run", ROOT / "examples/deer", *options)
        for name in ("deer", "examples/deer"):
            here = self.call(self.wits, "run", name, *options)
            self.assertEqual(json.loads(here.stdout)["state_hash"],
                             json.loads(there.stdout)["state_hash"])
            self.assertIn(f"{self.data}/examples/deer", here.stderr)
        self.call(self.wits, "test", "examples/deer/deer.test.yaml")

    def test_a_folder_of_the_user_hides_the_example(self):
        (self.home / "mall").mkdir()
        for name in ("mall", "mall/scene.yaml"):
            done = self.call(self.wits, "run", name, status=2)
            self.assertTrue(done.stderr.startswith("mall/scene.yaml"), done.stderr)

    def test_help_says_where_the_files_are_even_through_a_link(self):
        (self.home / "link").symlink_to(self.wits)
        text = self.call(self.home / "link", "--help").stdout
        folders = dict(re.findall(r"^  (\w+) +(/.*)$", text, re.MULTILINE))
        for name, file in (("examples", "deer/scene.yaml"), ("schemas", "brain.schema.json"),
                           ("docs", "tutorial.md")):
            self.assertEqual(folders[name], str(self.data / name))
            self.assertTrue((self.data / name / file).is_file())

    def test_studio_is_served(self):
        command = [self.wits, "run", "deer", "--studio", "--no-open", "--paused", "--port", "0"]
        with subprocess.Popen(command, cwd=self.home, env=ENVIRONMENT, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as wits:
            try:
                address = wits.stdout.readline().partition("#")[0]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address + "studio.js", timeout=60) as script:
                    self.assertEqual(script.read(), (ROOT / "studio/dist/studio.js").read_bytes())
            finally:
                wits.kill()

    def test_the_command_finds_the_worker(self):
        self.expect_own_worker(self.wits, "run", "frogger", "--ticks", 30)

    def test_nothing_names_the_build_folder(self):
        for file in self.prefix.rglob("*"):
            if file.is_file():
                self.assertFalse(f"{BUILD}/".encode() in file.read_bytes(), file)

    def test_cmake_finds_everything_by_default(self):
        folder = self.build(HERE / "game", self.found)
        self.assertEqual(self.call(folder / "game").stdout, FLIGHT)
        self.expect_own_worker(folder / "everything", "rules.brain.yaml")

    def test_the_runtime_needs_only_highway(self):
        components = "-DCOMPONENTS=runtime;tree;utility;planner"
        self.configure(HERE / "game", self.found, components, "-DVERSION=0.1", *WITHOUT_READERS)
        self.configure(HERE / "game", self.found, *WITHOUT_READERS)

    def test_cmake_says_what_is_missing(self):
        for options, complaint in (
            (["-DCOMPONENTS=formats", "-DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON"],
             "wits::formats needs the development files of pugixml"),
            (["-DCOMPONENTS=stage"], "There is no component 'stage'"),
            (["-DVERSION=99"], 'compatible with requested version "99"'),
        ):
            _, errors = self.configure(HERE / "game", self.found, *options, status=1)
            self.assertIn(complaint, errors)

    def test_an_installed_example_builds(self):
        folder = self.build(self.data / "examples/embed", self.found)
        self.assertIn("90: " + FLIGHT, self.call(folder / "embed", cwd=folder.parent).stdout)

    def test_cxx_with_pkg_config(self):
        game = self.compile("g++ -std=c++20", HERE / "game/game.cpp", "wits-runtime")
        self.assertEqual(self.call(game).stdout, FLIGHT)
        everything = self.compile("g++ -std=c++20", HERE / "game/everything.cpp", "wits-cxx")
        self.expect_own_worker(everything, "rules.brain.yaml",
                               PATH=f"{self.prefix}/bin:{ENVIRONMENT['PATH']}")

    def test_c_with_cmake(self):
        folder = self.build(HERE / "c_game", self.found)
        for game in (folder / "game-c", folder / "game-c_static"):
            self.assertEqual(self.call(game).stdout, FLIGHT)
            self.expect_own_worker(game, "rules.brain.yaml")

    def test_c_with_pkg_config(self):
        shared = self.compile("cc -std=c99", HERE / "c_game/game.c", "wits")
        static = self.compile("cc -std=c99", HERE / "c_game/game.c", "wits-static")
        for game in (shared, static):
            self.assertEqual(self.call(game).stdout, FLIGHT)
            self.assertEqual("libwits.so" in self.call("ldd", game).stdout, game == shared)
        self.expect_own_worker(shared, "rules.brain.yaml")

    def test_unreal_module_names_installed_files(self):
        module = self.home / "Wits"
        shutil.copytree(self.data / "examples/unreal", module)
        (module / "Linux").symlink_to(self.prefix)
        self.call("mcs", "-out:rules.exe", module / "Wits.Build.cs", ROOT / "tests/unreal/Rules.cs")
        flags = self.call("mono", "rules.exe", module).stdout.splitlines()
        self.call("g++", "-std=c++20", "-fno-exceptions", "-fno-rtti", HERE / "game/game.cpp",
                  "-o", "module", *flags)
        self.assertEqual(self.call(self.home / "module").stdout, FLIGHT)
