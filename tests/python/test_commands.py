import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import psutil
import wits
from support import PROGRAMS, ROOT, Case, output_of

PDDL = [ROOT / "docs/pddl/woodcutter.pddl", ROOT / "docs/pddl/firewood.pddl"]


def command(*words):
    return json.loads(output_of(PROGRAMS / "wits", *words, "--json"))


def untimed(fields):
    return {name: None if re.search("ns_per|_ms|_us", name) else value
            for name, value in fields.items()}


class Commands(Case):
    def test_the_package_is_the_installed_one(self):
        self.assertTrue(Path(wits.__file__).is_relative_to(sys.prefix))
        self.assertTrue(Path(wits.__file__).with_name("py.typed").exists())
        self.assertEqual({file.suffix for file in wits.example("guard").iterdir()}, {".yaml"})
        self.assertEqual(output_of(PROGRAMS / "wits", "--version").split()[1], wits.__version__)

    def test_run_gives_what_the_command_does(self):
        deer = wits.example("deer")
        result = wits.run(deer, agents=40, ticks=90, seed=7, threads=2, settings={"wolves": 3})
        self.assertEqual(untimed(result), untimed(command(
            "run", deer, "--agents", 40, "--ticks", 90, "--seed", 7, "--set", "wolves=3")))
        self.assertEqual(list(result), list(wits.RunResult.__annotations__))
        wits.run(deer, agents=40, ticks=50, seed=7, settings={"wolves": 3}, save="half")
        rest = wits.run(deer, load="half", ticks=40, picture="deer.svg")
        self.assertEqual(rest["state_hash"], result["state_hash"])
        self.assertIn("<svg", Path("deer.svg").read_text())
        with self.assertRaisesRegex(wits.InputError, "did you mean 'wolves'"):
            wits.run(deer, settings={"wolfes": 3})
        self.assertRaises(ValueError, wits.run, deer, ticks=-1)
        self.assertRaisesRegex(KeyError, "deer, ", wits.example, "../sweep")

    def test_settings_may_come_from_numpy(self):
        self.write("scene.yaml", """
            wits: 1
            settings: {odds: [1, 1], lit: false}
            map: {size: [9, 9]}
            metrics: {got: "global.odds[1] + global.lit"}
        """)
        settings = {"odds": np.arange(3, 5), "lit": np.True_}
        self.assertEqual(wits.run(".", ticks=1, settings=settings)["metrics"], {"got": 5})
        self.assertRaises(TypeError, wits.run, ".", settings={"odds": {}})

    def test_ctrl_c_ends_a_run(self):
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, handler)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            wits.run(wits.example("deer"), ticks=10**9)

    def test_rule_brains_use_the_packages_worker(self):
        world = self.runtime()
        agent = world.spawn(self.brain("""
            blackboard: {n: 0}
            behaviors:
              main:
                rules:
                  actuators: [n]
                  program: "setOnActuator(n(a,objectIndex(I),42)) :- currentBrainID(I)."
        """))
        for _ in range(3):
            world.step()
        self.assertEqual(world.get(agent, "n"), 42)
        self.assertIn(str(Path(wits.__file__).resolve().with_name("wits-asp-worker")),
                      [child.exe() for child in psutil.Process().children()])

    def test_plan_gives_what_the_command_does(self):
        found = wits.plan(*PDDL)
        self.assertEqual(untimed(found), untimed(command("plan", *PDDL)))
        self.assertEqual(list(found), list(wits.Solution.__annotations__))
        self.assertEqual(wits.plan(*PDDL, max_work=1)["status"], "limit")
        self.assertRaises(wits.InputError, wits.plan, *reversed(PDDL))

    def test_queries_and_updates(self):
        store = wits.Store(ROOT / "docs/sparql/workshop.ttl")
        rows = store.query((ROOT / "docs/sparql/near.rq").read_text())
        self.assertEqual(rows[0]["tool"], wits.Term("iri", "http://example.org/hammer"))
        self.assertEqual([row["weight"].value for row in rows], [0.8, 1.25])
        store.update("INSERT { <urn:a> <urn:says> ?text } WHERE {}", text='"} DROP ALL #')
        self.assertIs(store.query("ASK { ?s ?p ?o }", o='"} DROP ALL #'), True)
        self.assertEqual(store.query("CONSTRUCT WHERE { ?s <urn:says> ?o }"),
                         '<urn:a> <urn:says> "\\"} DROP ALL #" .\n')
        before = store.text()
        self.assertRaisesRegex(wits.InputError, "the query:1:", store.query, "SELECT {")
        self.assertRaises(wits.InputError, store.add, "<urn:a> <urn:b> 1 . <urn:a>")
        self.assertEqual(store.text(), before)

    def test_the_manuals_examples(self):
        page = (ROOT / "docs/python.md").read_text()
        for text, name in re.findall(r"^```yaml\n(# (\S+)\n.*?)^```", page, re.M | re.S):
            self.write(name, text)
        os.symlink(ROOT / "docs", "docs")
        code = "".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S))
        said = subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True)
        self.assertEqual(said.splitlines(), re.findall(r"^ *print\(.*\)  # (.*)$", code, re.M))
