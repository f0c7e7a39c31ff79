"""Reading a run, now and as it was."""

import json
import struct
import time

from harness import API, ROOT, Case, run_wits


class Watching(Case):
    def test_the_scene_is_described(self):
        studio = self.show("yard")
        state, scene = studio.get("state"), studio.get("scene")
        for name, answer in (("State", state), ("Scene", scene)):
            self.assertEqual(set(answer), set(API["components"]["schemas"][name]["properties"]))
        self.assertEqual((state["tick"], state["paused"], state["source"]), (0, True, "scene"))
        self.assertEqual(scene["size"], [40, 30])
        wall = scene["obstacles"][0]
        self.assertEqual([wall[of] for of in ("name", "at", "size")],
                         ["<img onerror=x>", [20, 25], [4, 2]])
        self.assertEqual(scene["kinds"][0]["cones"], [{"range": 3, "angle": 90}])
        self.assertEqual([one["deed"] for one in scene["commands"]], ["spawn", "remove", "nothing"])
        self.assertEqual(studio.get("values")["globals"][scene["purse"]], "100")
        self.assertEqual(list(studio.agents("hen").values()), [(5, 5, None), (10, 5, None)])

    def test_a_pose_does_not_hide_a_walk(self):
        self.folder.mkdir()
        (self.folder / "scene.yaml").write_text(
            "wits: 1\nmap: {size: [40, 30]}\nactions: {face: {}}\n"
            "populations: {hen: {brain: hen.yaml, at: [5, 5]}}")
        (self.folder / "hen.yaml").write_text(
            "wits: 1\nbehaviors: {main: {parallel: [{go_to: [30, 5]}, {face: [5, 9]}]}}")
        studio = self.start("run", self.folder, "--studio", "--no-open", "--paused")
        studio.post("control", step=2)
        self.assertEqual([action for _, _, action in studio.agents("hen").values()], ["go_to"])

    def test_the_past_is_as_it_was_seen(self):
        studio = self.show("deer", "--agents", 30)
        deer = min(studio.agents("deer"))

        def look(**when):
            return (studio.get("frame", **when), studio.get("values", **when),
                    studio.keys(deer, **when), studio.get("find", where="position.x > 30", **when))

        seen = {}
        for steps in (1, 7, 291, 1, 1, 40):
            tick = studio.post("control", step=steps)["tick"]
            seen[tick] = look()
        self.assertEqual(list(seen), [1, 8, 299, 300, 301, 341])
        self.assertNotEqual(seen[1][0][4:], seen[341][0][4:])
        for tick in (301, 1, 341, 300, 8, 299):
            self.assertEqual(look(tick=tick), seen[tick], tick)
        self.assertEqual(studio.get("values", tick=10**9)["tick"], 341)

    def test_an_agent_is_followed_and_explained(self):
        studio = self.show("yard")
        hen = min(studio.agents("hen"))
        studio.post("control", watch=hen, step=20)
        self.assertEqual([tuple(span.values()) for span in studio.history(agent=hen)["spans"]],
                         [("peck", 1, 15), ("peck", 17, 20)])
        studio.post("control", step=80)
        history = studio.history(agent=hen, series=["key:eggs", "metric:eggs", "key:global.limit"])
        self.assertEqual(history["ticks"], list(range(101)))
        self.assertEqual([one["action"] for one in history["spans"]], ["peck"] * 3 + ["go_to"])
        self.assertEqual([(line[0], line[-1]) for line in history["series"].values()],
                         [(0, 3), (0, 6), (3, 3)])
        x, z, action = studio.agents("hen")[hen]
        self.assertEqual((history["trail"][-1], action), ([x, z], "go_to"))

        agent = studio.get("agent", agent=hen)
        self.assertEqual((agent["path"][0], agent["path"][-1]), ([x, z], [35, 5]))
        self.assertEqual(studio.get("agent", agent=hen, tick=80)["path"][-1], [x, z])
        walking = next(one for one in agent["mind"]["nodes"] if one["title"].startswith("go_to"))
        self.assertEqual((walking["is"], walking["where"]["file"]), ("running", "hen.brain.yaml"))
        self.assertIn("eggs >= global.limit", json.dumps(studio.get("why", agent=hen)))
        self.assertIn("peck", studio.get("why", agent=hen, tick=5)["summary"])
        why_not = studio.get("why", agent=hen, tick=5, **{"not": "go_to"})
        self.assertIn(False, [reason.get("holds") for reason in why_not["reasons"]])
        self.assertIn("peck", studio.get("why", agent=hen, **{"not": "pekc"})["error"])
        for route in ("agent", "why"):
            self.assertIn("no agent 77777", studio.get(route, agent=77777)["error"])

    def test_finding_changes_nothing(self):
        studio = self.show("yard")
        hens = list(studio.agents("hen"))
        self.assertEqual(studio.get("find", where="position.x > 7"), {"agents": hens[1:]})
        self.assertIn("did you mean 'eggs'", studio.get("find", where="egs > 1")["error"])
        for where in ("eggs = 5", "random() < 2", "", "(" * 5000):
            self.assertIn("error", studio.get("find", where=where))
        self.assertEqual(studio.get("find", where="eggs == 0"), {"agents": hens})

    def test_an_influence_map_peaks_at_its_sources(self):
        studio = self.show("yard")
        self.assertEqual(studio.get("scene")["influence"], ["flock"])
        self.assertEqual(len(studio.get("influence", name="flock")), 20)
        studio.post("control", step=2)
        grid = studio.get("influence", name="flock")
        x, z, side, columns, rows = struct.unpack_from("<fffII", grid)
        cells = struct.unpack(f"<{columns * rows}f", grid[20:])
        self.assertGreaterEqual(cells[int((5 - z) / side) * columns + int((5 - x) / side)], 1)
        self.assertEqual(cells[0], 0)

    def test_beliefs_can_be_queried_but_not_changed(self):
        studio = self.show("workshop")
        studio.post("control", step=5)
        worker = min(studio.agents("worker"))
        self.assertTrue(studio.get("scene")["kinds"][0]["beliefs"])

        def query(text):
            return studio.post("query", agent=worker, query=text)

        count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
        before = query(count)
        self.assertGreater(int(before["results"]["results"]["bindings"][0]["n"]["value"]), 10)
        self.assertIn("workshop#a>", query("CONSTRUCT { w:a w:b 1 } {}")["triples"])
        self.assertRegex(query("SELECT {")["error"], r"^1:8: ")
        self.assertIn("error", query("DELETE WHERE { ?s ?p ?o }"))
        own = f"http://127.0.0.1:{studio.port}/"
        self.assertIn("SERVICE", query(f"ASK {{ SERVICE <{own}> {{ ?s ?p ?o }} }}")["error"])
        endless = " . ".join(f"?s{i} ?p{i} ?o{i}" for i in range(6))
        self.assertIn("budget", query(f"SELECT * {{ {endless} }}")["error"])
        self.assertEqual(query(count), before)

    def test_each_example_runs_as_it_does_unwatched(self):
        for scene in sorted((ROOT / "examples").glob("*/scene.yaml")):
            with self.subTest(scene.parent.name):
                plain = run_wits("run", scene, "--ticks", 30, "--json")
                studio = self.start("run", scene, "--studio", "--no-open", "--paused")
                studio.post("control", profile=True, breakpoints=[{"when": "position.x < -9"}])
                kinds = [one for one in studio.get("scene")["kinds"] if one["part"] == "walker"]
                for _ in range(2):
                    studio.post("control", step=15)
                    for agents in filter(None, (studio.agents(one["name"]) for one in kinds)):
                        mind = studio.get("agent", agent=min(agents))["mind"]
                        self.assertIn("running", [node["is"] for node in mind["nodes"]])
                        self.assertIn("reasons", studio.get("why", agent=min(agents)))
                metrics = studio.get("values")["metrics"]
                self.assertEqual(metrics, json.loads(plain.stdout)["metrics"])
                self.assertIn(json.loads(plain.stdout)["state_hash"], studio.end())

    def test_a_recording_shows_what_the_run_showed(self):
        recording = self.outside / "yard.rec"
        live = self.show("yard", "--record", recording, "--keyframe-steps", 20)
        self.assertNotIn("restart", live.get("state")["can"])
        live.post("control", step=30)
        live.order("buy", at=[20, 10])
        live.post("control", step=40)

        def look(at):
            return [at.get(route, tick=tick) for tick in (70, 0, 29, 30, 41)
                    for route in ("frame", "values")] + at.get("files")

        seen = look(live)
        live.end()
        self.assertEqual(run_wits("replay", recording).returncode, 0)
        (self.folder / "hen.brain.yaml").unlink()

        studio = self.start("studio", recording, "--no-open")
        state = studio.get("state")
        self.assertEqual([state[of] for of in ("source", "can", "first_tick", "tick")],
                         ["recording", ["rewind", "files"], 0, 70])
        self.assertEqual(look(studio), seen)
        hens = studio.history(series="metric:hens")["series"]["metric:hens"]
        self.assertEqual(hens, [2] * 30 + [3] * 41)
        for route, body in (("control", '{"step": 1}'), ("order", "{}"), ("drafts", "{}"),
                            ("save", "{}")):
            self.assertEqual(studio.send("POST", f"/api/{route}", body).status, 404)
        self.assertEqual(run_wits("studio", self.folder / "scene.yaml", "--no-open").returncode, 2)

    def test_the_ring_moves_on(self):
        studio = self.show("yard")
        hen = min(studio.agents("hen"))
        studio.history(agent=hen)
        studio.get("agent", agent=hen, tick=0)
        state = studio.post("control", step=8000)
        self.assertTrue(0 < state["first_tick"] <= 8000 - 120 * 60)
        self.assertEqual(studio.get("agent", agent=hen, tick=0)["tick"], state["first_tick"])
        self.assertEqual(studio.get("values")["tick"], 8000)
        ticks = studio.history(agent=hen)["ticks"]
        self.assertTrue(ticks[0] >= state["first_tick"] and ticks[-1] == 8000)
        self.assertTrue(400 < len(ticks) <= 1000)

    def test_a_run_is_paced(self):
        studio = self.show("yard")
        began = time.monotonic()
        studio.post("control", paused=False, speed=2)
        tick = studio.await_state(lambda state: state["tick"] >= 30)["tick"]
        self.assertLessEqual(tick, 2 + 120 * (time.monotonic() - began))
