"""The .NET library under Mono. WITS_LIBRARY names libwits.so, and WITS_HERD wits-herd."""

import os
import re
import tempfile
import unittest
from pathlib import Path

import mono

LIBRARY = Path(os.environ["WITS_LIBRARY"])


class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.managed = mono.compile_library(cls.folder)
        cls.programs = mono.compile_programs(cls.folder, cls.managed)

    def test_its_own_tests_pass(self):
        files = mono.sources(mono.TESTS / "Harness.cs", mono.TESTS / "library")
        tests = mono.compile_to(self.folder / "tests.exe", files, [self.managed], ["-debug"])
        print(mono.run("mono", "--debug", tests, library=LIBRARY))

    def test_it_reaches_the_hash_of_cpp(self):
        ours = mono.run("mono", self.programs, "herd", 1500, 300, library=LIBRARY)
        self.assertEqual(ours.split()[0], mono.run(os.environ["WITS_HERD"], 1500, 300).split()[0])

    def test_a_frame_makes_five_native_calls_whatever_the_crowd(self):
        expected = ["set_cells", "complete", "step", "read_frame", "get_cells"]
        for brains, each in (1, 1), (4, 300):
            trace = mono.run("mono", "--trace=T:Wits.Native,M:Wits.Tests.Programs:Mark",
                             self.programs, "frames", brains, each, library=LIBRARY)
            frames = re.split(r"ENTER:.*Programs:Mark", trace)[1:-1]
            calls = [re.findall(r"ENTER:.*Native:wits_(\w+)", frame) for frame in frames]
            self.assertEqual(calls, [expected] * 12)

    def test_its_declarations_agree_with_the_header_and_the_exports(self):
        claims = mono.run("mono", self.programs, "declarations", library=LIBRARY)
        self.assertGreater(claims.count("static_assert"), 400)
        self.compile_claims(claims)
        with self.assertRaisesRegex(AssertionError, "static assertion failed"):
            self.compile_claims(claims.replace("(Handle, double)", "(Handle, float)"))

    def compile_claims(self, claims):
        (self.folder / "claims.cpp").write_text(claims, encoding="utf-8")
        mono.run("g++", "-std=c++20", "-fsyntax-only", "-Iinclude", f"-I{mono.TESTS / 'programs'}",
                 self.folder / "claims.cpp")

    def test_it_can_be_compiled_ahead_of_time(self):
        names = self.managed.read_bytes()
        self.assertIn(b"System.Reflection\0", names)
        for generator in b"Reflection.Emit", b"Linq.Expressions", b"RuntimeBinder":
            self.assertNotIn(generator, names)
        users = [file.name for file in mono.sources(mono.BINDING / "Wits")
                 if "GetFunctionPointerForDelegate" in file.read_text(encoding="utf-8")]
        self.assertEqual(users, ["Callbacks.cs"])
        text = (mono.BINDING / "Wits/Native/Callbacks.cs").read_text(encoding="utf-8")
        marked = re.findall(r"\[MonoPInvokeCallback\(typeof\((\w+)\)\)\]\s+static \w+ (\w+)", text)
        self.assertTrue(marked)
        self.assertCountEqual(re.findall(r"new (\w+Fn)\((\w*)", text), marked)
