"""This build and those in $PRONK_OTHER_BUILDS, which ./dev test sets, simulate alike to the last bit."""

import os
import unittest

from harness import EXAMPLES, LEVELS, PRONK, ProgramTest

OTHERS = [path for path in os.environ.get("PRONK_OTHER_BUILDS", "").split(":") if path]
PLAY = "20 right\n14 right jump\n6 right up dash\n25 move=-0.3,0.8 yaw=37 jump\n10 left attack\n" * 4
ARITHMETIC = """
pronk.ability("wobble", {}):on("tick", function(_, actor)
  local x = math.random() + math.abs(actor.x) % 3
  actor.vx = actor.vx + (x ^ 1.7 - math.exp(x) + math.log(x + 1) + math.atan(x, 2)) * math.sin(x) / 50
end)
"""


@unittest.skipUnless(OTHERS, "there is no other build to compare with")
class Agreement(ProgramTest):
    def agree(self, level, *options):
        """The trace shows the first player; a replay checks the recorded digests, which cover every actor."""
        words = ["run", level, "--input", self.write("play.txt", PLAY), "--bots", 6, "--trace", "-", *options]
        expected = self.command(PRONK, *words, "--record", "play.pronk").stdout
        self.assertEqual(len(expected.splitlines()), 300)
        for other in OTHERS:
            with self.subTest(other):
                self.assertEqual(self.command(other, *words).stdout.splitlines(), expected.splitlines())
                self.command(other, "replay", "play.pronk")

    def test_the_playgrounds(self):
        levels = [path for path in LEVELS.glob("playground*") if path.suffix in (".txt", ".obj", ".gltf", ".glb")]
        self.assertGreaterEqual(len(levels), 2)
        for level in levels:
            self.agree(level, "--mod", self.write_mod("wobble", ARITHMETIC))

    def test_all_examples_together(self):
        mods = [word for mod in sorted(EXAMPLES.iterdir()) if mod.is_dir() for word in ("--mod", mod)]
        self.agree(LEVELS / "playground.txt", *mods)
