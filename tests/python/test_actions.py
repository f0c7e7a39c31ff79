import gc
import subprocess
import sys
import threading
import weakref
from typing import Annotated, List

import wits
from support import Case
from wits import Context, Status


class Actions(Case):
    def setUp(self):
        super().setUp()
        self.actions = wits.Actions()

    def start(self, text, count=1, **options):
        world = self.runtime(**options)
        return world, world.spawn(self.brain(text, self.actions), count)

    def test_annotations_give_the_parameters(self):
        seen = []

        @self.actions.action
        def note(context: Context, from_: wits.Vec3, mood: Annotated[str, "symbol"], who, sizes:
                 list[int], pace: float = 1.5, word: str = "it's", by: int | None = None) -> None:
            seen.append((context.agent, from_, mood, who, sizes, pace, word, by))

        self.actions.constant("most", 4)
        world, (doe,) = self.start(
            "behaviors: {main: {note: {from: [1, 2, 3], mood: calm, who: self, sizes: [most, 5]}}}")
        world.step()
        self.assertEqual(seen, [(doe, (1, 2, 3), "calm", doe, [4, 5], 1.5, "it's", None)])
        self.assertIs(world.status(doe), Status.SUCCESS)

    def test_a_signature_that_cannot_work_is_refused(self):
        def takes_dict(table: dict): ...
        def takes_context(context: Context): ...
        def takes_list(items: List): ...
        def has_odd_default(game=self): ...
        async def waits(): ...

        def yields():
            yield

        for function in (takes_list, has_odd_default, waits, yields):
            self.assertRaises(TypeError, self.actions.condition, function)
        self.assertRaises(TypeError, self.actions.action, takes_dict)
        self.assertRaises(TypeError, self.actions.condition, takes_context)
        self.assertRaises(TypeError, self.actions.action, lambda: None)
        self.assertRaises(TypeError, self.actions.action, takes_context, state={"at": "x"})

    def test_every_decorator_takes_a_name(self):
        @self.actions.condition(name="ready")
        def first(level: Annotated[float | None, "float"]) -> bool:
            return level is None

        @self.actions.function(name="three")
        def second() -> int:
            return 3

        @self.actions.instruction(name="jump")
        def third(times: int) -> None: ...

        world, _ = self.start("behaviors: {main: [ready, {jump: three()}]}")
        world.step()
        self.assertEqual(world.started("jump")["times"].tolist(), [3])

    def test_a_condition_may_give_a_status(self):
        self.actions.condition(lambda number: Status(number), name="gives")
        world, herd = self.start("blackboard: {n: 0}\nbehaviors: {main: {gives: n}}", 2)
        world.set(herd, "n", [Status.SUCCESS.value, Status.FAILURE.value])
        world.step()
        self.assertEqual(list(map(world.status, herd)), [Status.SUCCESS, Status.FAILURE])
        world.set(herd, "n", Status.RUNNING.value)
        self.assertRaises(TypeError, world.step)

    def test_a_state_keeps_its_types(self):
        @self.actions.action(state={"waited": 0})
        def idle(context: Context):
            context.state["waited"] += context.dt

        world, _ = self.start("behaviors: {main: idle}")
        self.assertRaisesRegex(TypeError, "waited: int", world.step)

    def test_a_context_sends_values_of_the_events_type(self):
        @self.actions.action
        def tell(context: Context) -> None:
            context.send(context.agent, "mood", "sulky")
            context.send(context.agent, "friend", None)

        world, (doe,) = self.start("""
            events: {mood: symbol, friend: entity}
            behaviors: {main: [tell, {wait: 0.01}, {receive: mood}, {receive: friend}, {wait: 9}]}
        """)
        for _ in range(3):
            world.step()
            self.assertEqual(world.faults(), [])
        self.assertEqual(world.get(doe, "mood.value"), "sulky")

    def test_an_action_sleeps_keeps_state_and_is_halted_once(self):
        calls = []

        @self.actions.action(state={"strokes": 10}, on_halt=lambda it: calls.append(it.state))
        def dig(context: Context) -> Status:
            context.state["strokes"] += 1
            calls.append((context.tick, context.starting, context.state["strokes"]))
            return context.sleep_ticks(3)

        world, (doe,) = self.start("behaviors: {main: dig}")
        world.step()
        snapshot = world.snapshot()
        for _ in range(2):
            world.restore(snapshot)
            for _ in range(4):
                world.step()
        world.despawn(doe)
        self.assertEqual(calls, [(0, True, 11), (3, False, 12), (3, False, 12), {"strokes": 12}])

    def test_conditions_are_asked_only_after_a_change(self):
        asked = []

        @self.actions.condition
        def below(value: float, limit: int) -> bool:
            asked.append(value)
            return value < limit

        @self.actions.function
        def twice(value: float) -> float:
            return 2 * value

        world, (doe,) = self.start("""
            blackboard: {fear: 1.0}
            actions: [graze]
            behaviors: {main: {reactive_sequence: [{below: {value: twice(fear), limit: 5}}, graze]}}
        """)
        for _ in range(5):
            world.step()
        world.set(doe, "fear", 3)
        world.step()
        self.assertEqual(asked, [2, 6])
        self.assertEqual(len(world.stopped("graze")), 1)

    def test_a_context_reaches_keys_and_others_and_then_expires(self):
        kept = []
        fawn = self.brain("blackboard: {age: 9, heard: 0.0}\nevents: {call: float}\nbehaviors:\n"
                          "  main: [{receive: call}, {set: heard = call.value}]", name="fawn")

        @self.actions.action
        def breed(context: Context) -> None:
            context["born"] += 1
            context.spawn(fawn, {"age": 0})
            context.broadcast("call", 2)
            if context["born"] == 2:
                context.despawn(context.agent)
            kept.append(context)

        world, (doe,) = self.start("blackboard: {born: 0}\nbehaviors: {main: breed}")
        world.step()
        ((child, parent),) = world.spawned()
        world.step()
        self.assertEqual((parent, world.despawned(), world.get(child, "age")), (doe, [doe], 0))
        world.step()
        self.assertEqual(world.get(child, "heard"), 2)
        self.assertRaises(RuntimeError, kept[0].random)
        self.assertRaises(RuntimeError, kept[0].__setitem__, "born", 1)

    def test_an_exception_surfaces_from_step_on_any_number_of_threads(self):
        @self.actions.action
        def risky(context: Context) -> None:
            if context.tick == 0 and context.agent.index % 1000 == 999:
                raise LookupError(context.agent.index)
            context["done"] += 1

        hashes = set()
        for threads in (1, 3):
            world, herd = self.start("blackboard: {done: 0}\nbehaviors: {main: risky}", 3000,
                                     threads=threads)
            with self.assertRaises(LookupError) as caught:
                world.step()
            self.assertEqual(caught.exception.args, (999,))
            self.assertIs(world.status(herd[2999]), Status.FAILURE)
            self.assertIn("'risky' raised", world.faults()[0].message)
            world.step()
            self.assertEqual(world.get(herd, "done").sum(), 5997)
            hashes.add(world.state_hash())
        self.assertEqual(len(hashes), 1)

    def test_every_kind_of_callback_may_raise(self):
        def broken(*arguments):
            raise KeyboardInterrupt

        def text() -> int:
            return "seven"

        def hasty() -> bool:
            return Status.RUNNING

        self.actions.condition(lambda: broken(), name="test")
        self.actions.function(text)
        self.actions.action(hasty)
        self.actions.action(lambda: "yes", name="vague")
        self.actions.action(lambda: Status.RUNNING, name="stay", on_halt=broken)
        for error, main in [(KeyboardInterrupt, "test"), (TypeError, "{check: text() > 1}"),
                            (TypeError, "hasty"), (TypeError, "vague")]:
            world, _ = self.start(f"behaviors: {{main: {main}}}")
            self.assertRaises(error, world.step)
        world, herd = self.start("behaviors: {main: stay}", 2)
        world.step()
        self.assertRaises(KeyboardInterrupt, world.despawn, herd)
        self.assertEqual(world.agent_count, 0)
        world, _ = self.start("senses: {eyes: {vision: {of: a}}}\nbehaviors: {main: stay}", 2,
                              line_of_sight=broken)
        self.assertRaises(KeyboardInterrupt, world.step)

    def test_runtimes_that_share_a_brain_get_their_own_exceptions(self):
        @self.actions.action
        def nest(context: Context, inner: bool) -> None:
            if inner:
                raise OSError
            self.assertRaises(OSError, second.step)

        brain = self.brain("blackboard: {in: false}\nbehaviors: {main: {nest: in}}", self.actions)
        first, second = self.runtime(), self.runtime()
        outer = first.spawn(brain)
        second.set(second.spawn(brain), "in", True)
        first.step()
        self.assertIs(first.status(outer), Status.SUCCESS)

    def test_a_stepping_runtime_refuses_callbacks_and_other_threads(self):
        refused = []

        def meddle():
            for call in (world.step, world.close, world.state_hash, lambda: world.get(herd, "x")):
                self.assertRaisesRegex(RuntimeError, "in use", call)
                refused.append(call)

        @self.actions.action
        def pause() -> None:
            meddle()
            thread = threading.Thread(target=meddle)
            thread.start()
            thread.join()

        world, herd = self.start("blackboard: {x: 0}\nbehaviors: {main: pause}")
        world.step()
        self.assertEqual(len(refused), 8)

    def test_a_step_releases_the_gil(self):
        world, _ = self.start("blackboard: {x: 0}\nbehaviors: {main: {set: x += 1}}", 20_000)
        met = threading.Event()

        def knock():  # With no callback, it can find the runtime in use only if the GIL is free.
            while not met.wait(0.0002):
                try:
                    world.tick
                except RuntimeError:
                    met.set()

        thread = threading.Thread(target=knock)
        thread.start()
        for _ in range(20_000):
            try:
                met.is_set() or world.step()
            except RuntimeError:
                pass
        was_met = met.is_set()
        met.set()
        thread.join()
        self.assertTrue(was_met)

    def test_a_load_is_complete_although_a_callback_raises(self):
        answers = [1]
        self.actions.function(lambda: answers.pop(), name="pick")
        brain = self.brain(
            "global: {n: 7}\nactions: {go: {to: any}}\nbehaviors: {main: {go: pick()}}",
            self.actions)
        first, second = self.runtime(), self.runtime()
        first.spawn(brain)
        first.step()
        self.assertRaises(IndexError, second.load, first.save(), [brain])
        self.assertEqual(second.get_shared("global.n"), 7)

    def test_a_snapshot_brings_its_callbacks(self):
        self.actions.function(lambda: 1, name="one")
        first, (doe,) = self.start("blackboard: {n: 0}\nbehaviors: {main: {set: n += one()}}")
        second = self.runtime()
        second.restore(first.snapshot())
        second.step()
        self.assertEqual(second.get(doe, "n"), 1)

    def test_python_may_exit_while_daemon_threads_step(self):
        self.write("plain.yaml", "wits: 1\nblackboard: {n: 0}\nbehaviors: {main: {set: n += 1}}")
        self.write("calling.yaml", "wits: 1\nbehaviors: {main: nap}")
        self.write("game.py", """
            import threading, time, wits
            actions = wits.Actions()
            actions.action(lambda: time.sleep(1e-5), name="nap")

            def play(path):
                world = wits.Runtime(threads=2)
                world.spawn(wits.load_brain(path, actions), 3000)
                while True:
                    world.step()

            for path in ("plain.yaml", "calling.yaml"):
                threading.Thread(target=play, args=[path], daemon=True).start()
            time.sleep(0.1)
        """)
        subprocess.run([sys.executable, "game.py"], check=True)

    def test_a_cycle_through_a_callback_is_collected(self):
        def make():
            world, actions = wits.Runtime(threads=2), wits.Actions()
            actions.action(lambda: world is not None, name="look")
            world.spawn(self.brain("behaviors: {main: look}", actions))
            world.step()
            return weakref.ref(world)

        made = make()
        gc.collect()
        self.assertIsNone(made())
