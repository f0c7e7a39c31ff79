"""Checks that each behaviour of the guard example occurs in a copy that `wits new` makes."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def wits(*arguments):
    done = subprocess.run(
        [os.environ["WITS"], *arguments, "--json"], capture_output=True, text=True, check=False
    )
    if done.returncode != 0 or done.stderr:
        raise AssertionError(done.stderr + done.stdout)
    return json.loads(done.stdout)


class GuardScene(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scene = Path(folder.name) / "keep"
        wits("new", self.scene, "--from", "guard")

    def test_the_copy_is_data_that_passes_its_scenarios(self):
        self.assertEqual({file.suffix for file in self.scene.iterdir()}, {".yaml"})
        self.assertGreater(wits("test", self.scene)["passed"], 0)

    def test_every_behaviour_occurs(self):
        run = wits("run", self.scene)
        for action in ("patrol", "look", "investigate", "chase", "rush", "search", "sneak", "flee"):
            self.assertGreater(run["actions"][action]["succeeded"], 0, action)
        for metric, value in run["metrics"].items():
            self.assertGreater(value, 0, metric)

    def test_nobody_answers_a_guard_who_cannot_shout(self):
        run = wits("run", self.scene, "--set", "shout=0", "--ticks", "14400")
        self.assertGreater(run["metrics"]["sightings"], 0)
        self.assertEqual(run["metrics"]["calls_answered"], 0)

    def test_only_a_noisy_intruder_is_heard_at_the_gate(self):
        def noises(footsteps):
            run = wits("run", self.scene, "--ticks", "780", "--set", f"footsteps={footsteps}")
            return run["metrics"]["noises"]

        self.assertEqual(noises(0), 0)
        self.assertGreater(noises(5), 0)


if __name__ == "__main__":
    unittest.main()
