import pickle

import numpy as np
import wits
from support import Case

KEYS = """
blackboard:
  on: false
  count: 3
  hunger: 0.5
  exact: double
  home: vec3
  friend: entity
  mood: {type: symbol, value: calm}
  note: string
  path: list<vec3>
  names: list<string>
  cells: grid<int>
  free: any
global: {weather: 1.0}
groups: {herd: {alarm: false}}
"""


class Keys(Case):
    def setUp(self):
        super().setUp()
        self.deer = self.brain(KEYS)
        self.world = self.runtime()
        self.agents = self.world.spawn(self.deer, 4)
        self.doe = wits.Agent(self.agents[0])

    def test_each_type_comes_back(self):
        values = {
            "on": True, "count": -7, "hunger": 0.25, "exact": 0.1, "home": wits.Vec3(1, 2, 3),
            "friend": self.doe, "mood": "never mentioned", "note": "café\0!",
            "path": [wits.Vec3(1, 0, 0)], "names": ["a", "", "ß"], "cells": [[1, 2], [3, 4]],
        }
        for key, value in values.items():
            with self.subTest(key):
                for into in (key, "free"):
                    self.world.set(self.doe, into, value)
                    self.assertEqual(self.world.get(self.doe, into), value)
                    self.assertIs(type(self.world.get(self.doe, into)), type(value))
                self.world.set(self.agents, key, [value] * 4)
                self.assertEqual(self.world.get(self.agents[3], key), value)
                self.assertTrue(np.array_equal(self.world.get(self.agents, key)[3], value))
        self.assertEqual(self.deer.keys["path"], "list<vec3>")
        self.assertIsNone(self.world.get(self.agents[1], "free"))

    def test_arrays_have_the_keys_dtype(self):
        for key, dtype, shape in [("on", bool, ()), ("count", np.int32, ()), ("exact", float, ()),
                                  ("hunger", np.float32, ()), ("home", np.float32, (3,)),
                                  ("friend", np.uint64, ()), ("mood", object, ())]:
            for agents in (self.agents, self.agents[:0], list(self.agents[::2]), []):
                values = self.world.get(agents, key)
                self.assertEqual((values.dtype, values.shape), (dtype, (len(agents), *shape)))
                self.world.set(agents, key, values)

    def test_any_layout_of_an_array_is_taken(self):
        numbers = np.arange(8, dtype=np.int32)
        unaligned = np.frombuffer(b"x" + numbers[:4].tobytes(), np.int32, offset=1)
        for values in (numbers[::-2], numbers[:4].astype(">i4"), unaligned, [4, 3, 2, 1], 9,
                       pickle.loads(pickle.dumps(numbers[:4]))):
            self.world.set(self.agents[::-1], "count", values)
            self.assertTrue((self.world.get(self.agents, "count")[::-1] == values).all())
        points = np.asfortranarray(np.arange(12.0).reshape(4, 3))
        self.world.set(self.agents, "home", points)
        self.assertTrue((self.world.get(self.agents, "home") == points).all())
        self.world.set(self.agents, "home", (1, 2, 3))
        self.assertEqual(self.world.get(self.agents[3], "home"), (1, 2, 3))

    def test_a_wrong_value_changes_nothing(self):
        before = self.world.state_hash()
        for error, key, value in [
            (TypeError, "count", 1.5), (TypeError, "count", None), (TypeError, "on", 1),
            (TypeError, "hunger", "1"), (TypeError, "note", 5), (TypeError, "friend", 1.0),
            (TypeError, "free", object()), (TypeError, None, 1), (OverflowError, "count", 2**31),
            (ValueError, "home", (1, 2)), (wits.UnknownNameError, "hungre", 1),
        ]:
            for who in (self.doe, self.agents):
                with self.subTest(key=key, value=value), self.assertRaises(error):
                    self.world.set(who, key, value)
        for error, who, key, value in [
            (TypeError, self.agents, "count", np.zeros(4)),
            (TypeError, self.agents, "hunger", np.array(["1"] * 4)),
            (TypeError, self.agents, "friend", np.arange(4)),
            (TypeError, np.arange(4), "count", 1), (TypeError, None, "count", 1),
            (TypeError, [None], "count", 1),
            (OverflowError, self.agents, "count", np.full(4, 2**40)),
            (ValueError, self.agents, "count", np.zeros(3, np.int32)),
            (ValueError, self.agents, "note", ["a"]),
            (ValueError, self.agents.reshape(2, 2), "count", 1),
            (ValueError, self.doe, "cells", [[1], [2, 3]]),
        ]:
            with self.subTest(key=key, value=value), self.assertRaises(error):
                self.world.set(who, key, value)
        self.assertEqual(self.world.state_hash(), before)
        with self.assertRaisesRegex(KeyError, "no key 'hungre'; did you mean 'hunger'"):
            self.world.get(self.agents, "hungre")

    def test_a_stale_handle_is_an_error_and_the_rest_are_written(self):
        self.world.despawn(self.doe)
        self.assertEqual(self.world.spawn(self.deer).index, self.doe.index)
        self.assertFalse(self.world.alive(self.doe))
        for stale in (self.doe, 0, 2**64 - 1):
            for call in (self.world.despawn, self.world.status, self.world.why, self.world.watch,
                         lambda who: self.world.get(who, "on"),
                         lambda who: self.world.get([self.agents[1], who], "on"),
                         lambda who: self.world.place(who, (0, 0, 0)),
                         lambda who: self.world.send(who, "alarm"),
                         lambda who: self.world.set_interval(who, 2)):
                self.assertRaises(wits.StaleAgentError, call, stale)
        self.assertRaises(wits.StaleAgentError, self.world.set, self.agents, "count", 8)
        self.assertEqual(list(self.world.get(self.agents[1:], "count")), [8, 8, 8])

    def test_an_array_may_hold_agents_of_several_brains(self):
        wolf = self.world.spawn(self.brain("blackboard: {pack: 1, count: 5}", name="wolf"))
        self.world.set([self.doe, wolf], "count", [1, 2])
        self.assertEqual(list(self.world.get([wolf, self.doe], "count")), [2, 1])
        self.assertEqual(list(wits.indices([wolf, self.doe])), [wolf.index, 0])
        self.assertRaises(KeyError, self.world.get, [self.doe, wolf], "hunger")

    def test_shared_keys(self):
        self.world.set_shared("global.weather", 3)
        self.world.set_shared("herd.alarm", True, group=2)
        self.world.set(self.doe, "herd", 2)
        self.assertEqual(self.world.get(self.doe, "global.weather"), 3.0)
        self.assertEqual(list(self.world.get(self.agents[:2], "herd.alarm")), [True, False])
        self.assertIs(self.world.get_shared("herd.alarm", group=1), False)
        self.assertRaises(ValueError, self.world.get_shared, "herd.alarm")
        self.assertRaises(ValueError, self.world.get_shared, "count")
        with self.assertRaisesRegex(wits.InputError, "weather"):
            self.world.spawn(self.brain("global: {weather: false}", name="other"))

    def test_an_error_has_every_problem(self):
        with self.assertRaises(wits.InputError) as caught:
            self.brain("blackboard: {hunger: 0}\nbehaviors:\n  main: [eat, {check: hungre > 1}]\n")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual([(one.file, one.line) for one in error.diagnostics], [("a.yaml", 5)] * 2)
        self.assertRegex(str(error), r"a.yaml:5:\d+: .*did you mean 'hunger'")
        self.assertRaises(wits.InputError, wits.load_brain, "absent.yaml")
        self.assertRaises(TypeError, wits.load_brain, None)

    def test_pickling_is_refused_in_every_protocol(self):
        for thing in (self.deer, self.world, self.world.snapshot(), wits.Store()):
            for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
                self.assertRaisesRegex(TypeError, "be pickled", pickle.dumps, thing, protocol)

    def test_a_wrong_type_is_told_of_in_the_callers_words(self):
        for call in (lambda: self.world.step("1"), lambda: self.world.make_noise((0, 0, 0), "1"),
                     lambda: self.world.attach_studio(name=1), lambda: self.world.beliefs(store=1),
                     lambda: wits.Store().query(1), lambda: wits.Runtime(line_of_sight=1)):
            self.assertRaisesRegex(TypeError, r"^[\w ]+, not (int|str)$", call)

    def test_nothing_works_after_close_or_takes_none(self):
        world, doe, snapshot = self.world, self.doe, self.world.snapshot()
        calls = {
            world.spawn: [self.deer], world.despawn: [doe], world.get: [doe, "on"],
            world.set: [doe, "on", True], world.step: [0.1], world.started: ["x"],
            world.complete: [1], world.restore: [snapshot], world.why_not: [doe, "main"],
            world.load: [world.save(), [self.deer]], world.reload: [self.deer, self.deer],
            world.place: [doe, (0, 0, 0)], world.send: [doe, "x"], world.alive: [doe],
            world.make_noise: [(0, 0, 0)], world.get_shared: ["global.weather"],
            world.save: [b""],
            world.state_hash: [], world.instructions: [], world.faults: [], world.attach_studio: [],
            world.beliefs(doe).query: ["ASK {}"],
        }
        for call, arguments in calls.items():
            for at in range(len(arguments)):
                with self.subTest(call.__name__, at=at), self.assertRaises(TypeError):
                    call(*arguments[:at], None, *arguments[at + 1:])
        world.close()
        for call, arguments in calls.items():
            self.assertRaisesRegex(RuntimeError, "closed", call, *arguments)
