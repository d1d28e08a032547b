"""What the black-box tests share: they run the program in $PRONK and look only at what comes out of it.

    class Jumping(ProgramTest):
        def test_a_press_jumps_once(self):
            trace = self.simulate(FLAT, "10; 30 jump")
            self.assertEqual(trace.ticks_of("jump"), [11])

Run one file with `PRONK=build/pronk python3 engine/tests/program/test_NAME.py`; each ends by calling main().
"""

import json
import os
import queue
import re
import shlex
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[3]
LEVELS = ROOT / "levels"
EXAMPLES = ROOT / "scripts/examples"
PRONK = Path(os.environ.get("PRONK", ROOT / "build/pronk")).resolve()

# Seconds. It only ends a test that would otherwise hang, so it allows for sanitizers on a busy machine.
PATIENCE = 90

# The player stands at (40.5, 1).
FLAT = " " * 40 + "@\n" + "#" * 400 + "\n"
# A floor at y = 0, with the player at the origin. Give it to ProgramTest.write() under a name that ends in .obj.
FLAT_OBJ = """o floor
v -99 0 -99
v -99 0 99
v 99 0 99
v 99 0 -99
f 1 2 3 4
o spawn
v -0.5 0 -0.5
v 0.5 0 0.5
v 0 1 0
f 5 6 7
"""

main = unittest.main


def parse_frame(line):
    return json.loads(line, object_hook=lambda fields: SimpleNamespace(**fields))


class Trace(list):
    """Frames in order, each with the fields of a trace line as attributes."""

    stderr = ""

    @classmethod
    def parse(cls, text):
        return cls(map(parse_frame, text.splitlines()))

    def tick(self, number):
        return next(frame for frame in self if frame.tick == number)

    def ticks_of(self, event):
        return [frame.tick for frame in self if event in frame.events]

    def column(self, field):
        return [getattr(frame, field) for frame in self]


def wait_for(condition, what):
    """Polls until `condition()` gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return result


class LiveGame:
    """A running `pronk play`. `trace` holds the frames that wait_until() and advance() have taken so far."""

    def __init__(self, command, environment, folder):
        self.trace = Trace()
        self._lines = queue.SimpleQueue()
        descriptor, log = tempfile.mkstemp(prefix=".stderr", dir=environment["HOME"])
        self._log = Path(log)
        self.process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=descriptor
        )
        os.close(descriptor)
        threading.Thread(target=self._forward_lines, daemon=True).start()

    def _forward_lines(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def _next_frame(self, what, deadline):
        try:
            line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
        except queue.Empty:
            line = None
        if line is None or time.monotonic() > deadline:
            raise AssertionError(f"no {what}; the last frame was {self.trace[-1:]}, and stderr has:\n{self.stderr}")
        self.trace.append(parse_frame(line))
        return self.trace[-1]

    @property
    def stderr(self):
        return self._log.read_text(errors="replace")

    def catch_up(self):
        """Takes the frames that are already there, so that the next one is from after this call."""
        while self.process.poll() is None and not self._lines.empty():
            self._next_frame("frame", time.monotonic() + PATIENCE)

    def wait_until(self, condition, what="matching frame"):
        """Takes frames up to the first for which `condition(frame)` holds, and returns that one."""
        deadline = time.monotonic() + PATIENCE
        while not condition(frame := self._next_frame(what, deadline)):
            pass
        return frame

    def advance(self, ticks):
        """Takes the next frames."""
        return Trace(self.wait_until(lambda _: True, "further frame") for _ in range(ticks))

    def wait_for_message(self, text):
        wait_for(lambda: self.process.poll() is not None or text in self.stderr, f"{text!r} on stderr")
        if text not in self.stderr:
            raise AssertionError(f"the game ended without {text!r}; stderr has:\n{self.stderr}")

    def quit(self):
        """Asks the game to end, as closing its window does, and returns the exit status."""
        self.process.send_signal(signal.SIGTERM)
        status = self.process.wait(PATIENCE)
        if "Sanitizer" in self.stderr:
            raise AssertionError(self.stderr)
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()


class ProgramTest(unittest.TestCase):
    """Each test works in an empty `folder`, with a home of its own, no display and no sound.

    `environment` is what commands get, and a test may change it. Settings go to `config`, its XDG_CONFIG_HOME.
    """

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="pronk-test-")
        self.addCleanup(scratch.cleanup)
        home = Path(scratch.name).resolve()
        self.folder, self.config = home / "work", home / "config"
        self.folder.mkdir()
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")} | {
            "HOME": str(home),
            "XDG_CONFIG_HOME": str(self.config),
            "XDG_DATA_HOME": str(home / "data"),
            "XDG_STATE_HOME": str(home / "state"),
            # Shared, because the software renderer would otherwise compile its shaders again for every test.
            "MESA_SHADER_CACHE_DIR": str(PRONK.parent / "shader-cache"),
            "SDL_VIDEODRIVER": "offscreen",
            "SDL_AUDIODRIVER": "dummy",
        }

    def write(self, name, content):
        """Writes text or bytes to a file in the folder, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def write_mod(self, name, source):
        """Writes NAME.lua with `pronk` already required, without shifting its line numbers."""
        return self.write(f"{name}.lua", f'local pronk = require("pronk"); {source}')

    def command(self, *words, status=0, **options):
        """Runs any command to its end and checks its exit status, unless `status` is None."""
        options = {"cwd": self.folder, "env": self.environment, "stdout": subprocess.PIPE} | options
        result = subprocess.run(
            list(map(str, words)), stderr=subprocess.PIPE, errors="replace", timeout=PATIENCE, check=False, **options
        )
        self.assertNotRegex(result.stderr, r"Sanitizer|: runtime error: ")
        if status is not None:
            self.assertEqual(result.returncode, status, f"stderr has:\n{result.stderr}")
        return result

    def pronk(self, *words, **options):
        return self.command(PRONK, *words, **options)

    def replay_hint(self, message, *options):
        """Runs the `pronk run` command that a tool printed for a fault, and checks that it faults too."""
        return self.pronk(*shlex.split(re.search(r"To see it again.*?: pronk (.*)", message)[1]), *options, status=1)

    def pronk_json(self, *words):
        return json.loads(self.pronk(*words, "--json").stdout)

    def assert_refused(self, words, *expected):
        """The command exits with 2, and its message has each expected piece of text."""
        message = self.pronk(*words, status=2).stderr
        for text in expected:
            self.assertIn(text, message)

    def _scene(self, level, keys):
        words = [level if isinstance(level, Path) else self.write("level.txt", level), "--trace", "-"]
        if keys is not None:
            words += ["--input", self.write("input.txt", "".join(f"{line.strip()}\n" for line in keys.split(";")))]
        return words

    def simulate(self, level, keys, *options, status=0):
        """The trace of `pronk run`. `level` is a Path or text; `keys` is None, or input lines split by `;`."""
        result = self.pronk("run", *self._scene(level, keys), *options, status=status)
        trace = Trace.parse(result.stdout)
        trace.stderr = result.stderr
        return trace

    def play(self, level, keys, *options, program=PRONK):
        """Starts `pronk play` in a small window, with arguments as for simulate(), and waits for its first tick."""
        size = [] if "--size" in options else ["--size", "320x180"]
        words = [program, "play", *self._scene(level, keys), *size, *options]
        game = LiveGame(list(map(str, words)), self.environment, self.folder)
        self.addCleanup(game.kill)
        game.advance(1)
        return game

    def start_display(self, size="1280x720"):
        """Starts a private X server, which play() and command("xdotool", ...) use from then on."""
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        number = server.stdout.readline().strip()
        self.assertTrue(number, "Xvfb did not start")
        self.environment |= {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
