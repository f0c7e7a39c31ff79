import contextlib
import csv
import html.parser
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import psutil
import wits
from support import ROOT, Case
from wits.sweep import __main__ as program
from wits.sweep._grid import Grid, Refusal, Run, parse_settings
from wits.sweep._statistics import Goal, Results, estimate, t_critical

SWEEP = [sys.executable, "-m", "wits.sweep"]
HOSTILE = ['=cmd|" /C calc"!A0', " +1+1", "@SUM(A1)", "<script>alert(1)</script>", "</svg>&{{7*7}}"]
SCENE = """
    wits: 1
    name: "<b>shop</b>"
    steering: straight
    settings: {price: 1, sign: open, buyers: 20}
    map: {size: [20, 20]}
    populations:
      buyer: {brain: ../brains/buyer.yaml, count: buyers}
    metrics: {takings: global.takings, nobody: {mean: purse, of: ghost}}
    objects:
      ghost: {keys: {purse: 1}}
"""
BUYER = """
    wits: 1
    global: {takings: 0}
    behaviors:
      main: [{check: "random(0, 10) > global.price"}, {set: global.takings += global.price}]
"""


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), set()
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.add(data)


class Sweeps(Case):
    def setUp(self):
        super().setUp()
        self.write("shop/scene.yaml", SCENE)
        self.write("brains/buyer.yaml", BUYER)

    def start(self, *words):
        process = subprocess.Popen([*SWEEP, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def await_runs(self, count, process):
        journal = Path("sweep/journal.jsonl")
        while not journal.exists() or journal.read_bytes().count(b"\n") <= count:
            self.assertIsNone(process.poll())
            time.sleep(0.02)

    def here(self, *words):
        """Runs a sweep in this process, and gives its exit code and what it printed."""
        said = io.StringIO()
        with (mock.patch("sys.argv", ["sweep", *words]), mock.patch("signal.signal"),
              mock.patch("warnings.showwarning"),
              contextlib.redirect_stdout(said), contextlib.redirect_stderr(said)):
            return program.main(), said.getvalue()

    def test_killing_a_worker_and_then_the_sweep_loses_and_changes_nothing(self):
        words = ["shop", "--set", "price=2,5,9", "--set", "buyers=200", "--ticks", "3000",
                 "--maximize", "takings", "--json"]
        first = self.start(*words, "--workers", "2")
        self.await_runs(1, first)
        family = [psutil.Process(first.pid), *psutil.Process(first.pid).children()]
        ports = {one: [link.laddr.ip for link in one.connections() if link.status == "LISTEN"]
                 for one in family}
        self.assertEqual({ip for ips in ports.values() for ip in ips}, {"127.0.0.1"})
        workers = [one for one in family[1:] if ports[one]]
        self.assertEqual(len(workers), 2)
        workers[0].kill()
        self.assertLess(Path("sweep/journal.jsonl").read_text().count("\n"), 16, "too late")
        self.assertIn("another sweep", self.here(*words)[1])
        self.assertEqual(json.loads(first.communicate()[0])["runs"], 15)
        self.assertEqual(first.returncode, 0)

        words += ["--seeds", "10", "--workers", "1"]
        second = self.start(*words)
        self.await_runs(16, second)
        second.send_signal(signal.SIGTERM)
        self.assertIn("goes on from here", second.communicate()[1])
        self.assertEqual(second.returncode, 130)
        with open("sweep/journal.jsonl", "a") as journal:
            journal.write('{"settings": {"pri')

        out, progress = self.start(*words).communicate()
        told = json.loads(out)
        self.assertTrue(16 <= told["resumed"] < 30, told)
        self.assertIn("30 of 30 runs", progress)
        self.assertEqual(told["best"]["settings"], {"price": "5", "buyers": "200"})
        self.assertEqual(Path("sweep/journal.jsonl").read_text().count("\n"), 31)
        rows = rows_of("sweep/runs.csv")
        self.assertEqual([(row["settings.price"], int(row["seed"])) for row in rows],
                         [(price, seed) for price in "259" for seed in range(10)])
        for row in rows:
            alone = wits.run("shop", ticks=3000, seed=int(row["seed"]),
                             settings={"price": row["settings.price"], "buyers": 200})
            self.assertEqual((row["state_hash"], int(row["metrics.takings"])),
                             ("0x" + alone["state_hash"], alone["metrics"]["takings"]))

    def test_on_a_scheduler_whose_workers_lack_the_files(self):
        import distributed
        from wits.sweep import _cluster

        address = self.enterContext(distributed.LocalCluster(
            host="127.0.0.1", protocol="tcp://", processes=False, n_workers=1, threads_per_worker=1,
            dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False},
        )).scheduler_address
        signs = ",".join(f"'{text}'" for text in HOSTILE)
        words = ["shop", "--scheduler", address, "--ticks", "20", "--set", f"sign={signs}"]
        asked = [*words, "--set", "buyers=-1,3", "--seeds", "2", "--minimize", "takings"]
        connect = _cluster.connect

        def hide_files_and_connect(*arguments):
            shutil.move("brains", "hidden")
            return connect(*arguments)

        with mock.patch.object(_cluster, "connect", hide_files_and_connect):
            code, said = self.here(*asked)
        shutil.move("hidden", "brains")
        self.assertEqual(code, 1)
        self.assertRegex(said, r"10 runs failed, such as with:\n.*scene.yaml:\d+")
        self.check_that_text_stays_text()

        self.assertIn("Resuming: 10 runs", self.here(*asked, "--seeds", "3")[1])
        for changed, cause in [([*asked, "--ticks", "21"], "another --ticks"),
                               ([*asked, "--set", "price=2"], "other settings"),
                               ([*words, "--set", "buyers=4"], "other values")]:
            code, said = self.here(*changed)
            self.assertEqual(code, 2)
            self.assertIn(cause, said)
        self.write("brains/buyer.yaml", BUYER.replace("10", "11"))
        self.assertIn("before an edit", self.here(*asked)[1])
        self.assertEqual(self.here(*words, "--seeds", "1", "--restart")[0], 0)
        self.assertEqual({row["low"] for row in rows_of("sweep/summary.csv")}, {""})
        self.check_that_values_go_by_their_settings_type(address)
        self.check_the_manuals_example(address)

    def check_that_values_go_by_their_settings_type(self, address):
        self.write("shop/scene.yaml", SCENE.replace("sign: open", "sign: open, tax: 0.5"))
        words = ["shop", "--scheduler", address, "--ticks", "1", "--seeds", "1", "--json"]

        def sweep(taxes, signs, *more):
            return self.here(*words, "--set", f"tax={taxes}", "--set", f"sign={signs}", *more)

        # Runs that failed are no results, so a value with which all did may be left out later.
        self.assertEqual(sweep("0:1:0.5", "007", "--set", "buyers=-1,1", "--restart")[0], 1)
        self.assertIn('"resumed": 3', sweep("0:1:0.25", "007", "--set", "buyers=1")[1])
        self.assertIn('\n0.25,"007",1,', Path("sweep/runs.csv").read_text())
        self.assertIn("other values", sweep("0:1:0.25", "7", "--set", "buyers=1")[1])
        with mock.patch.object(program, "_make_missing_runs", side_effect=KeyboardInterrupt):
            self.assertEqual(sweep("1", "7", "--restart")[0], 130)
        self.assertEqual(os.listdir("sweep"), ["journal.jsonl"])

    def check_that_text_stays_text(self):
        rows = rows_of("sweep/runs.csv")
        self.assertEqual([row["settings.sign"] for row in rows[::4]],
                         ["'" + text for text in HOSTILE[:3]] + HOSTILE[3:])
        self.assertEqual([(row["settings.buyers"], bool(row["error"])) for row in rows[1:3]],
                         [("-1", True), ("3", False)])
        self.assertEqual(rows_of("sweep/summary.csv")[0]["settings.sign"], "'" + HOSTILE[0])
        page = Page("sweep/report.html")
        self.assertLessEqual({*HOSTILE, "Sweep of <b>shop</b>"}, page.texts)
        self.assertIn("svg", page.tags)
        self.assertFalse({"script", "link", "img"} & page.tags or {"src", "href"} & page.attributes)

    def check_the_manuals_example(self, address):
        page = (ROOT / "docs/sweep.md").read_text()
        line = re.search(r"^    python -m wits\.sweep (mall(?:.*\\\n)*.*)", page, re.M)[1]
        words = shlex.split(line.replace("\\\n", " "))
        self.assertEqual(["python", "-m", "wits.sweep", *words], program.EXAMPLE.split())
        code, said = self.here(*words, "--ticks", "1", "--seeds", "1", "--scheduler", address,
                               "--restart")
        self.assertEqual(code, 0, said)
        self.assertIn("Highest profit", said)

    def test_the_malls_prices_have_a_best_value(self):
        def profit(price):
            settings = {"outlet_price": price, "boutique_price": price, "steering": "straight"}
            result = wits.run(wits.example("mall"), ticks=3600, settings=settings)
            return result["metrics"]["profit"]

        self.assertGreater(profit(100), max(profit(10), profit(600)))

    def test_mistakes_are_refused_before_any_run(self):
        for words, cause in [(["shop", "--set", "prise=1"], "did you mean 'price'"),
                             (["shop", "--set", "price=1,cheap"], "--set price=cheap"),
                             (["shop", "--maximize", "taking"], "did you mean 'takings'"),
                             (["shop", "--set", "price=1:999999", "--seeds", "2"], "the limit"),
                             (["shop", "--out", "shop/scene.yaml"], "check --out"),
                             (["absent"], "cannot read")]:
            code, said = self.here(*words)
            self.assertEqual(code, 2)
            self.assertIn(cause, said)
        self.assertFalse(os.path.exists("sweep"))

    def test_values(self):
        self.assertEqual(
            parse_settings(["a=0.1:0.3:0.1", " b = 1:3, 7", "c=vec3(1, 0, 2),[1,2]",
                            "d='x,y',it's"]),
            {"a": ["0.1", "0.2", "0.3"], "b": ["1", "2", "3", "7"],
             "c": ["vec3(1, 0, 2)", "[1,2]"], "d": ["x,y", "it's"]})
        for bad in (["a"], ["a=1,1.0"], ["a=1", "a=2"], ["a=3:1"], ["a=1:2:0"], ["a=1,,2"]):
            self.assertRaises(Refusal, parse_settings, bad)

    def test_a_rival_is_one_that_is_not_shown_to_be_worse(self):
        scores = {"lucky": [None, 50, 1, 1], "close": [0, 49, 3, 0], "worse": [0, -50, -99, -99],
                  "apart": [9, None, None, None], "once": [None, 0, None, None],
                  "better": [None, None, 5, 5], "failed": [None] * 4}
        for sign in (1, -1):
            outcomes = {Run((name,), seed): {"metrics": {"m": value and sign * value}}
                        for name, values in scores.items() for seed, value in enumerate(values)}
            results = Results(Grid({"a": list(scores)}, range(4)), ["m"], outcomes,
                              Goal("m", sign > 0))
            self.assertEqual(results.best[0], ("lucky",))
            self.assertEqual(results.rivals, {("close",), ("apart",), ("once",), ("better",)})
        said = io.StringIO()
        with contextlib.redirect_stdout(said):
            program._tell(results, [])
        self.assertIn("Only 3 of its 4 runs gave a value", said.getvalue())

    def test_a_scheduler_that_goes_at_once_is_the_clusters_failure(self):
        from wits.sweep import _cluster

        client = mock.Mock(**{"nthreads.side_effect": OSError("closed")})
        self.assertRaises(_cluster.ClusterError, _cluster.thread_count, client)

    def test_intervals_are_students(self):
        for freedom, value in {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042,
                               10**6: 1.960}.items():
            self.assertAlmostEqual(t_critical(freedom), value, 3)
        found = estimate([2, 4, 4, 4, 5, 5, 7, 9])
        self.assertAlmostEqual(found.low, 3.2125, 3)
        self.assertAlmostEqual(found.high, 6.7875, 3)
