"""Runs the program, the probe and the peers, and keeps the generated inputs."""

import json
import os
import re
import resource
import shutil
import subprocess
from functools import cached_property
from pathlib import Path

import workloads

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PRONK = Path(os.environ.get("PRONK", ROOT / "build/pronk")).resolve()


class Failed(Exception):
    """A measurement went wrong."""


class Unavailable(Exception):
    """A peer cannot be had here."""


def run(*words, cwd=None, env=None):
    """Everything that a command printed."""
    words = list(map(str, words))
    result = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True, check=False)
    if result.returncode:
        raise Failed(f"{' '.join(words)}: exit status {result.returncode}\n{result.stderr.strip()}")
    return result.stdout + result.stderr


def figures(*words, **options):
    """The `key number` lines that a command printed."""
    found = re.findall(r"^(\w+) ([\d.]+)$", run(*words, **options), re.MULTILINE)
    if not found:
        raise Failed(f"{words[0]} printed no figures")
    return {key: json.loads(value) for key, value in found}


def children_cpu_ns():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1e9


class Runner:
    def __init__(self, seed, quick, with_peers):
        self.seed, self.quick, self.with_peers = seed, quick, with_peers
        self.folder = PRONK.parent / "bench" / str(seed)
        self.folder.mkdir(parents=True, exist_ok=True)
        # A player's own settings must not change the figures.
        self.environment = {"XDG_CONFIG_HOME": str(self.folder / "config")}

    def made(self, name, make):
        """The path of an input, which `make(path)` writes unless it is newer than this code."""
        path = self.folder / name
        newest = max(source.stat().st_mtime for source in (HERE / "workloads.py", HERE / "inputs.py"))
        if not path.exists() or path.stat().st_mtime < newest:
            # Made aside, so that an interrupted run leaves no half file to be trusted.
            draft = self.folder / "draft" / name
            shutil.rmtree(draft.parent, ignore_errors=True)
            draft.parent.mkdir()
            make(draft)
            shutil.rmtree(path, ignore_errors=True)
            draft.replace(path)
        return path

    @cached_property
    def workload(self):
        def make(folder):
            folder.mkdir()
            workloads.write_all(self.seed, folder)

        return self.made("workload", make)

    def level(self, dimensions):
        return self.workload / ("level2d.txt" if dimensions == 2 else "level3d.obj")

    def passes(self, count):
        return 1 if self.quick else count

    def probe(self, task, level, *files, mods=(), passes=5, **numbers):
        words = [f"--{name}={value}" for name, value in numbers.items()] + [f"--mod={mod}" for mod in mods]
        return figures(PRONK.with_name("pronk_probe"), task, level, *files, *words, f"--passes={self.passes(passes)}")

    def command_ns(self, *words, passes=5):
        """The CPU time of a whole `pronk` command, from the best pass."""
        times = []
        for _ in range(self.passes(passes)):
            start = children_cpu_ns()
            run(PRONK, *words, cwd=self.folder, env=self.environment)
            times.append(children_cpu_ns() - start)
        return min(times)

    def play(self, *words):
        headless = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
        return figures(PRONK, "play", *words, "--stats", cwd=self.folder, env=self.environment | headless)
