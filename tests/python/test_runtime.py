import sys
import urllib.request

import numpy as np
import wits
from support import PROGRAMS, ROOT, Case, output_of

WALKER = """
blackboard: {goal: vec3, scared: false, trips: 0}
actions: {go_to: {to: vec3, gait: symbol}, hide: }
behaviors:
  main:
    priority:
      - {if: scared, hide: }
      - [{go_to: {to: goal, gait: trot}}, {set: trips += 1}]
"""


class Running(Case):
    def setUp(self):
        super().setUp()
        self.walker = self.brain(WALKER)
        self.world = self.runtime()
        self.herd = self.world.spawn(self.walker, 3)

    def test_the_state_hash_is_that_of_cpp(self):
        twin = output_of(sys.executable, ROOT / "tests/bindings/herd.py", 2500, 200)
        self.assertEqual(twin.split()[0], output_of(PROGRAMS / "wits-herd", 2500, 200).split()[0])

    def test_instructions_as_arrays_and_as_a_list(self):
        world = self.world
        world.set(self.herd, "goal", np.eye(3))
        world.step()
        batch, listed = world.started("go_to"), world.instructions()
        self.assertEqual(batch["to"].tolist(), np.eye(3).tolist())
        self.assertEqual(batch["gait"].tolist(), ["trot"] * 3)
        self.assertEqual(batch.indices.tolist(), [0, 1, 2])
        self.assertEqual(listed[1], wits.Instruction(
            "go_to", True, self.herd[1], batch.tickets[1], {"to": (0, 1, 0), "gait": "trot"}))
        self.assertEqual(world.complete(batch.tickets[:1]), 1)
        self.assertEqual(world.complete(listed[0].ticket), 0)
        self.assertEqual(world.complete(listed[1].ticket, False), 1)
        world.set(self.herd[2], "scared", True)
        world.step()
        self.assertEqual(world.get(self.herd, "trips").tolist(), [1, 0, 0])
        self.assertIs(world.status(self.herd[1]), wits.Status.FAILURE)
        self.assertEqual(world.stopped().tickets.tolist(), [listed[2].ticket])
        self.assertEqual((len(world.stopped("hide")), len(world.started("hide"))), (0, 1))
        self.assertEqual(world.complete([listed[2].ticket, 0, 2**64 - 1]), 0)
        self.assertRaisesRegex(KeyError, "did you mean 'go_to'", world.started, "goto")
        self.assertRaises(ValueError, world.complete, 1, wits.Status.RUNNING)
        self.assertRaisesRegex(TypeError, "not iterable", list, batch)

    def test_a_run_that_one_step_begins_and_stops_is_in_no_batch(self):
        actions = wits.Actions()

        @actions.instruction
        def blink(times: int = 2) -> None: ...

        world = self.runtime()
        world.spawn(self.brain("behaviors: {main: {parallel: [blink, fail]}}", actions))
        world.step()
        self.assertEqual([(one.starts, one.arguments) for one in world.instructions()],
                         [(True, {"times": 2}), (False, {})])
        self.assertEqual((len(world.started("blink")), len(world.stopped())), (0, 0))

    def test_senses_and_events(self):
        world = self.runtime(line_of_sight=lambda eye, target: eye.x < 100)
        herd = world.spawn(self.brain("""
            blackboard: {danger: vec3}
            senses: {eyes: {vision: {of: a, range: 5}}, ears: {hearing: {of: shot}}}
            events: {alarm: vec3}
            behaviors: {main: [{receive: alarm}, {set: danger = alarm.value}]}
        """), 5)
        world.place(herd, [(x, 0, 0) for x in (0, 3, 50, 200, 203)])
        world.make_noise((52, 0, 0), kind="shot")
        world.send(herd[0], "alarm", (1, 2, 3))
        world.step()
        self.assertEqual(world.get(herd, "eyes.target").tolist(), [herd[1], herd[0], 0, 0, 0])
        self.assertEqual(world.get(herd, "ears.sensed").nonzero()[0].tolist(), [2])
        self.assertEqual(world.get(herd, "danger")[:2, 2].tolist(), [3, 0])
        world.broadcast("alarm", (0, 0, 7))
        world.step()
        self.assertEqual(world.get(herd, "danger")[:, 2].tolist(), [7] * 5)
        world.send(herd[3:], "alarm", (0, 0, 9))
        world.step()
        self.assertEqual(world.get(herd, "danger")[:, 2].tolist(), [7, 7, 7, 9, 9])
        self.assertRaisesRegex(KeyError, "did you mean", world.send, herd[0], "alram")
        self.assertRaises(TypeError, world.broadcast, "alarm", "north")

    def test_loading_says_what_it_takes(self):
        with self.assertRaisesRegex(TypeError, "read_bytes"):
            self.world.load("game.save", [self.walker])
        with self.assertRaisesRegex(TypeError, "must be a list"):
            self.world.load(self.world.save(), self.walker)

    def test_a_save_or_a_snapshot_goes_on_alike_in_another_runtime(self):
        self.world.step()
        tickets = self.world.started("go_to").tickets
        save, loading, restoring = self.world.save(b"level 3"), self.runtime(), self.runtime()
        self.assertRaises(wits.InputError, loading.load, save[:-9], [self.walker])
        loaded = loading.load(save, [self.brain(WALKER)])
        restoring.restore(self.world.snapshot())
        self.assertEqual(loaded, wits.Loaded(self.world.instructions(), b"level 3"))
        for world in (self.world, loading, restoring):
            self.assertEqual(world.complete(tickets), 3)
            world.step()
            world.step()
            self.assertEqual(len(world.started("go_to")), 3)
            self.assertEqual(world.state_hash(), self.world.state_hash())

    def test_reloading_keeps_agents_and_warns_of_what_is_lost(self):
        self.world.set(self.herd, "trips", 4)
        self.world.step()
        with self.assertWarns(wits.InputWarning) as caught:
            self.world.reload(self.walker, self.brain(
                "blackboard: {trips: 0}\nbehaviors: {main: {set: trips += 10}}"))
        self.assertEqual(caught.filename, __file__)
        self.world.step()
        self.assertEqual(self.world.get(self.herd, "trips").tolist(), [14] * 3)
        self.assertEqual(len(self.world.stopped("go_to")), 3)

    def test_an_earlier_brain_stands_for_the_edited_one(self):
        for parameter in ("pace", "haste"):
            self.world.reload(self.walker, self.brain(
                f"blackboard: {{goal: vec3, scared: false, trips: 0}}\n"
                f"actions: {{go_to: {{{parameter}: 2}}}}\nbehaviors: {{main: go_to}}"))
        self.world.spawn(self.walker)
        self.world.step()
        self.assertEqual(self.world.started("go_to")[parameter].tolist(), [2] * 4)

    def test_a_refused_brain_is_in_no_snapshot(self):
        self.world.spawn(self.brain("global: {weather: 2.5}", name="sky"))
        refused = self.brain("global: {weather: false}", name="other")
        self.assertRaises(wits.InputError, self.world.spawn, refused)
        self.world.restore(self.world.snapshot())
        self.assertEqual(self.world.get_shared("global.weather"), 2.5)

    def test_why(self):
        self.world.watch(self.herd[0])
        self.world.step()
        self.assertIn("go_to", self.world.why(self.herd[0]).summary)
        answer = self.world.why_not(self.herd[0], "hide")
        self.assertIn("scared is false", str(answer))
        self.assertIn(False, [reason.get("holds") for reason in answer.reasons])
        self.assertRaises(wits.InputError, self.world.why_not, self.herd[0], "fly")

    def test_a_recording_replays_without_python(self):
        actions = wits.Actions()
        actions.action(lambda context: context.random() < 0.5, name="toss")
        brain = self.brain("blackboard: {n: 0}\nbehaviors: {main: [toss, {set: n += 1}]}", actions)
        with wits.Runtime(record="run.rec") as world:
            world.spawn(brain, 5)
            for _ in range(20):
                world.step()
            state_hash = world.state_hash()
        replayed = output_of(PROGRAMS / "wits", "replay", "run.rec", "--json")
        self.assertIn(f"{state_hash:016x}", replayed)

    def test_studio_is_served_until_the_runtime_is_closed(self):
        address = self.world.attach_studio(port=0)
        self.world.step()
        self.assertRegex(address, r"^http://127\.0\.0\.1:")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(address) as page:
            self.assertIn(b"<html", page.read())
        self.world.close()
        self.assertRaises(OSError, opener.open, address)

    def test_beliefs(self):
        agent = self.world.spawn(self.brain("""
            blackboard: {fed: false}
            beliefs: {prefixes: {inn: "http://example.org/inn#"}, stores: {menu: {shared: true}}}
            behaviors: {main: [{ask: "ASK { ?self inn:ate 2 }"}, {set: fed = true}]}
        """, name="guest"))
        self.world.beliefs(agent).update("INSERT { ?self inn:ate ?n } WHERE {}", n=2)
        self.world.step()
        self.assertTrue(self.world.get(agent, "fed"))
        menu = self.world.beliefs(store="menu")
        menu.add("<urn:soup> <urn:costs> 3 .")
        self.assertEqual(menu.query("SELECT ?n { ?s ?p ?n }")[0]["n"].value, 3)
