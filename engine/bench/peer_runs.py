"""Builds and runs the harnesses in peers/. Each gives its best pass and its checksums, once for each run."""

import os
import shutil
from functools import cache
from pathlib import Path

from runner import HERE, ROOT, Failed, Unavailable, figures, run

SOURCES = HERE / "peers"
JOLT_VERSION = "5.5.0"
# These must match the flags that the packaged library was built with.
JOLT_FLAGS = """
    -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM -DJPH_USE_AVX2 -DJPH_USE_AVX
    -DJPH_USE_SSE4_1 -DJPH_USE_SSE4_2 -DJPH_USE_LZCNT -DJPH_USE_TZCNT -DJPH_USE_F16C
    -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -ffp-contract=off -fno-rtti -pthread
""".split()
GODOT_PROJECT = """config_version=4
[physics]
2d/cell_size=64
2d/bp_hash_table_size=65536
2d/large_object_surface_threshold_in_cells=1000000
"""


def compiled(runner, name, *flags):
    source, program = SOURCES / f"{name}.cpp", runner.folder.parent / name
    changed = max(path.stat().st_mtime for path in (source, SOURCES / "bench.hpp", Path(__file__)))
    if not program.exists() or program.stat().st_mtime < changed:
        run("g++", "-std=c++23", "-O3", "-DNDEBUG", source, "-o", program, *flags)
    return figures(program, cwd=runner.workload)


def chipmunk(runner):
    return compiled(runner, "chipmunk", "-march=native", "-l:libchipmunk.a")


def box2d(runner):
    return compiled(runner, "box2d", "-march=native", "-lbox2d")


def jolt(runner):
    prefix = ROOT / f".tools/jolt-{JOLT_VERSION}"
    if not (prefix / "lib/libJolt.so").exists():
        if not shutil.which("micromamba"):
            raise Unavailable("it comes from conda-forge, so install micromamba")
        package = f"jolt-physics={JOLT_VERSION}"
        run("micromamba", "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", package)
    paths = [f"-isystem{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lJolt"]
    return compiled(runner, "jolt", *JOLT_FLAGS, *paths)


def bump(runner):
    folder = os.environ.get("BUMP_DIR")
    if not folder or not Path(folder, "bump.lua").is_file():
        raise Unavailable("it is not packaged, so set BUMP_DIR to a folder with kikito's bump.lua 3.1.7")
    return figures("luajit", SOURCES / "bump_bots.lua", cwd=runner.workload, env={"BUMP_DIR": os.path.abspath(folder)})


def godot(runner):
    project = runner.folder / "godot"
    project.mkdir(exist_ok=True)
    (project / "project.godot").write_text(GODOT_PROJECT)
    shutil.copyfile(SOURCES / "godot_bots.gd", project / "bots.gd")
    words = ["godot3-server", "--path", project, "--fixed-fps", 60, "--disable-render-loop", "--script", "bots.gd"]
    env = {"WORKLOAD_DIR": str(runner.workload), "HOME": str(project), "LANG": "en"}
    return min((figures(*words, env=env) for _ in range(runner.passes(3))), key=lambda result: result["w2_ns"])


PEERS = {"Chipmunk": chipmunk, "Box2D": box2d, "Jolt": jolt, "bump.lua on LuaJIT": bump, "Godot": godot}


@cache
def measure(name, runner):
    result = PEERS[name](runner)
    if result.get("lost"):
        raise Failed(f"{name} let {result['lost']} bots out of the level, so its figures mean nothing")
    return result
