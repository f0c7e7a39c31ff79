"""Breakpoints, commands, the profile and edits."""

import os

from harness import BRAIN, Case


class Steering(Case):
    def run_to_stop(self, studio, **control):
        state = studio.post("control", step=200, **control)
        return state["tick"], state["stop"]

    def test_a_node_stops_the_run_each_time_it_starts(self):
        studio = self.show("yard")
        first, second = studio.agents("hen")
        nodes = studio.get("agent", agent=first)["mind"]["nodes"]
        peck, lay = (next(one["node"] for one in nodes if one["title"].startswith(title))
                     for title in ("peck", "set"))
        traps = [{"brain": "hen", "node": peck, "agent": second}, {"brain": "hen", "node": lay}]
        self.assertEqual(self.run_to_stop(studio, breakpoints=traps),
                         (1, {"breakpoint": 0, "agent": second}))
        self.assertEqual(self.run_to_stop(studio), (16, {"breakpoint": 1, "agent": first}))
        self.assertEqual(self.run_to_stop(studio), (17, {"breakpoint": 0, "agent": second}))
        self.assertEqual(self.run_to_stop(studio, breakpoints=[]), (217, None))

    def test_an_expression_stops_the_run_when_it_turns_true(self):
        studio = self.show("yard")
        first, second = studio.agents("hen")
        traps = [{"when": "eggs >= 0"}, {"when": "egs"}, {"brain": "hen", "node": 999},
                 {"when": "eggs >= 2", "agent": second}, {"when": "global.purse < 50"}]
        state = studio.post("control", breakpoints=traps, paused=False)
        self.assertEqual(["error" in one for one in state["breakpoints"]],
                         [False, True, True, False, False])
        state = studio.await_state(lambda state: state["paused"])
        self.assertEqual((state["tick"], state["stop"]), (32, {"breakpoint": 3, "agent": second}))
        studio.order("sell", who=first)
        studio.post("control", breakpoints=traps[1:])
        studio.order("buy", at=[20, 10])
        self.assertEqual(self.run_to_stop(studio), (232, None))
        studio.post("control", breakpoints=[{"when": "population.hen < 2"}])
        studio.order("sell", who=second)
        self.assertEqual(self.run_to_stop(studio), (233, {"breakpoint": 0, "agent": None}))

    def test_a_scene_is_played_to_its_end_and_restarted(self):
        studio = self.show("yard")
        self.assertEqual(studio.order("buy", preview=True, at=[20, 10])["price"], 60)
        self.assertEqual(len(studio.agents("hen")), 2)
        bought = studio.order("buy", at=[20, 10])["agent"]
        self.assertEqual(studio.agents("hen")[bought], (20, 10, None))
        self.assertEqual(studio.get("values")["globals"]["global.purse"], "40")
        for refusal, command, arguments in (
            ("cannot_afford", "buy", {"at": [25, 10]}), ("unknown_command", "steal", {}),
            ("bad_argument", "buy", {"at": [1, "x"]}), ("bad_argument", "buy", {"at": [1e300, 0]}),
            ("bad_argument", "sell", {"who": 99999}), ("bad_argument", "sell", {}),
        ):
            self.assertEqual(studio.order(command, **arguments)["refusal"], refusal, arguments)
        self.assertIsNone(studio.order("sell", who=bought)["refusal"])
        self.assertNotIn(bought, studio.agents("hen"))

        studio.order("close")
        ended = studio.post("control", step=100)
        self.assertEqual(ended["ending"], "closed")
        self.assertEqual(studio.post("control", paused=False)["tick"], ended["tick"])
        self.assertEqual(studio.order("close")["refusal"], "scene_over")
        fresh = studio.post("control", restart=True, paused=True)
        self.assertEqual((fresh["tick"], fresh["ending"]), (0, None))
        self.assertNotEqual(fresh["run"], ended["run"])
        self.assertEqual(studio.get("values")["globals"]["global.purse"], "100")

    def test_the_profile_keeps_its_figures(self):
        studio = self.show("yard")
        self.assertTrue(studio.post("control", profile=True, step=20)["profiling"])
        studio.post("control", profile=False, step=5)
        profile = studio.get("profile")
        hen = next(one for one in profile["brains"] if one["brain"] == "hen")
        self.assertEqual(profile["steps"], 20)
        never = [hen["nodes"][node] for node in hen["never_ran"]]
        self.assertIn(("action", BRAIN), [(one["kind"], one["where"]["file"]) for one in never])

    def test_a_draft_applies_and_a_broken_one_does_not(self):
        studio = self.show("yard")
        hen, text = min(studio.agents("hen")), studio.file(BRAIN)["text"]
        studio.post("control", step=20)
        revision = studio.get("scene")["revision"]
        state = studio.post("drafts", **{BRAIN: text.replace("eggs += 1", "egs += 1")})
        problem = state["diagnostics"][0]
        self.assertEqual((state["applied"], problem["file"], problem["line"]), (False, BRAIN, 13))
        self.assertEqual(studio.get("scene")["revision"], revision)

        state = studio.post("drafts", **{BRAIN: text.replace("eggs += 1", "eggs += 100")})
        self.assertEqual((state["applied"], state["drafts"]), (True, [BRAIN]))
        self.assertNotEqual(studio.get("scene")["revision"], revision)
        studio.post("control", step=20)
        self.assertEqual(studio.keys(hen)["eggs"], "101")
        self.assertEqual(studio.keys(hen, tick=18)["eggs"], "1")
        self.assertEqual((self.folder / BRAIN).read_text(), text)
        studio.post("control", restart=True, step=20)
        self.assertEqual(studio.keys(hen)["eggs"], "100")

    def test_a_fault_is_counted(self):
        studio = self.show("yard")
        text = studio.file(BRAIN)["text"].replace("vec3(35,", "vec3(eggs * 1e9,")
        studio.post("drafts", **{BRAIN: text})
        fault = studio.post("control", step=60)["faults"][0]
        self.assertEqual((fault["file"], fault["line"]), (BRAIN, 12))
        self.assertGreater(fault["count"], 1)

    def test_a_save_replaces_the_file_in_one_move(self):
        studio = self.show("yard")
        path, file = self.folder / BRAIN, studio.file(BRAIN)
        path.chmod(0o640)
        text = "\ufeff# Hühner\r\n" + file["text"].replace("+= 1", "+= 7").replace("\n", "\r\n")
        studio.post("drafts", **{BRAIN: text})
        with path.open() as reader:
            answer = studio.post("save", path=BRAIN, text=text, stamp=file["stamp"])
            self.assertEqual(reader.read(), file["text"])
        self.assertEqual(answer, {"saved": True, "stamp": studio.file(BRAIN)["stamp"]})
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (text.encode(), 0o640))
        self.assertEqual(sorted(os.listdir(self.folder)), [BRAIN, "scene.yaml"])
        state = studio.post("control", step=20)
        self.assertEqual((state["drafts"], state["applied"]), ([], True))
        self.assertEqual(studio.get("values")["metrics"]["eggs"], 14)

    def test_a_change_on_disk_is_loaded_and_never_overwritten(self):
        studio = self.show("yard")
        path, file, before = self.folder / BRAIN, studio.file(BRAIN), studio.get("state")["files"]
        theirs = file["text"].replace("+= 1", "+= 2")
        path.write_text(theirs)
        answer = studio.post("save", path=BRAIN, text="mine", stamp=file["stamp"])
        self.assertEqual(answer, {"saved": False, "stamp": studio.file(BRAIN)["stamp"]})
        self.assertEqual(path.read_text(), theirs)
        studio.await_state(lambda state: state["files"] != before)
        studio.post("control", step=20)
        self.assertEqual(studio.get("values")["metrics"]["eggs"], 4)

        path.unlink()
        studio.await_state(lambda state: not state["applied"])
        self.assertFalse(studio.post("save", path=BRAIN, text="", stamp=answer["stamp"])["saved"])
        path.write_bytes(theirs.encode() + b"# H\xfchner\n")
        answer = studio.post("save", path=BRAIN, text="", stamp=studio.file(BRAIN)["stamp"])
        self.assertIn("UTF-8", answer["error"])
        path.write_text(theirs)
        studio.await_state(lambda state: state["applied"])
