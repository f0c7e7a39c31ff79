"""Assembles the Unity package and the Godot add-on, and runs them against stand-ins for the
engines. WITS_LIBRARY names libwits.so."""

import json
import os
import re
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

import yaml

import mono


def assemble(engine, folder, *more):
    return Path(mono.run(sys.executable, mono.BINDING / "assemble.py", engine, folder, "--linux",
                         os.environ["WITS_LIBRARY"], *more).strip())


def guids_of(package):
    return {meta.relative_to(package): yaml.load(meta.read_text(), yaml.BaseLoader)["guid"]
            for meta in package.rglob("*.meta")}


class Engines(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def compile_asmdef(self, package, name, engine, editor):
        """As Unity's editor would, by what the definition says; with no `editor`, for a player."""
        path = next(package.rglob(f"{name}.asmdef"))
        definition = json.loads(path.read_text())
        references = [self.folder / f"{other}.dll" for other in definition.get("references", [])]
        references += [] if definition.get("noEngineReferences") else filter(None, [engine, editor])
        flags = ["-unsafe"] if definition.get("allowUnsafeCode") else []
        flags += ["-define:UNITY_EDITOR"] if editor else []
        return mono.compile_to(self.folder / f"{definition['name']}.dll", mono.sources(path.parent),
                               references, flags)

    def test_the_unity_package_and_its_sample_run(self):
        package = assemble("unity", self.folder)
        ours = mono.TESTS / "unity"
        engine = mono.compile_to(self.folder / "UnityEngine.dll",
                                 mono.sources(ours / "UnityEngine"))
        editor = mono.compile_to(self.folder / "UnityEditor.dll",
                                 [ours / "UnityEditor.cs"], [engine])
        assemblies = [self.compile_asmdef(package, name, engine, editor)
                      for name in ("Wits.Managed", "Wits.Unity", "Wits.Unity.Editor")]
        sample = package / json.loads((package / "package.json").read_text())["samples"][0]["path"]
        files = mono.sources(sample, ours / "UnityTests.cs", mono.TESTS / "Harness.cs")
        tests = mono.compile_to(self.folder / "tests.exe", files, [engine, editor, *assemblies])
        print(mono.run("env", f"WITS_SAMPLE={sample}", "mono", tests,
                       library=package / "Plugins/Linux/x86_64/libwits.so"))
        self.compile_asmdef(package, "Wits.Unity", engine, editor=None)

    def test_every_asset_of_the_unity_package_has_a_lasting_id(self):
        (self.folder / "libwits.dll").touch()
        package = assemble("unity", self.folder / "a", "--windows", self.folder / "libwits.dll")
        guids = guids_of(package)
        assets = {Path(f"{path.relative_to(package)}.meta") for path in package.rglob("*")
                  if path.suffix != ".meta" and "Samples~" not in path.parts}
        self.assertEqual(set(guids), assets)
        self.assertEqual(len(set(guids.values())), len(assets))
        self.assertTrue(all(re.fullmatch("[0-9a-f]{32}", guid) for guid in guids.values()))
        self.assertLess(guids_of(assemble("unity", self.folder / "b")).items(), guids.items())

        meta = yaml.safe_load((package / "Plugins/Windows/x86_64/wits.dll.meta").read_text())
        enabled = [each["first"] for each in meta["PluginImporter"]["platformData"]
                   if each["second"]["enabled"]]
        self.assertEqual(enabled, [{"Standalone": "Win64"}, {"Editor": "Editor"}])
        with tarfile.open(next(package.parent.glob("*.tgz"))) as archive:
            self.assertNotEqual(json.load(archive.extractfile("package/package.json"))["version"],
                                "0.0.0")
        with self.assertRaisesRegex(AssertionError, "remove it first"):
            assemble("unity", self.folder / "a")

    def test_the_godot_add_on_runs(self):
        add_on = assemble("godot", self.folder)
        files = mono.sources(add_on, mono.TESTS / "godot", mono.TESTS / "Harness.cs")
        tests = mono.compile_to(self.folder / "tests.exe", files, flags=["-unsafe"])
        print(mono.run("env", f"WITS_PROJECT={self.folder}", "mono", tests,
                       library=add_on / "native/libwits.so"))
