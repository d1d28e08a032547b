"""How costs grow, and what each feature costs as users reach it."""

import shutil
from functools import partial

import inputs
from results import MS, SECOND, Cost, Growth
from runner import HERE, ROOT

MINUTE = 3600
BASE = ROOT / "scripts/base"
PLAYGROUND = ROOT / "levels/playground.txt"
PLAYS = {"10 seconds": MINUTE // 6, "10 minutes": 10 * MINUTE}


def examples():
    return sorted(path for path in (ROOT / "scripts/examples").iterdir() if path.is_dir())


def playground(dimensions):
    return PLAYGROUND if dimensions == 2 else ROOT / "levels/playground3d.obj"


def each_ns(runner, level, bots, **options):
    return runner.probe("ticks", level, bots=bots, **options)["tick_ns"] / bots


def best_in_turn(runner, rounds, *measures):
    """The best of each measure. They take turns, so that a busy spell on the machine does not bend their ratio."""
    return map(min, zip(*([measure() for measure in measures] for _ in range(runner.passes(rounds)))))


def million_triangles(runner):
    return runner.made("million.obj", partial(inputs.ten_copies, runner.level(3)))


def small_mods(runner, version=1):
    return sorted(runner.made(f"small-mods-{version}", partial(inputs.small_mods, 100, version)).iterdir())


def keyboard_play(runner, ticks):
    return runner.made(f"play-{ticks}.txt", partial(inputs.keyboard_play, runner.seed, ticks))


def bots(runner):
    sizes = (partial(each_ns, runner, runner.level(2), count, passes=n) for count, n in ((10_000, 1), (1000, 2)))
    many, few = best_in_turn(runner, 3, *sizes)
    yield Growth("10,000 bots, a tick of each", many, "1,000", few, 1.3)


def entities(runner):
    def each(count):
        level = runner.made(f"entities-{count}.txt", partial(inputs.entity_level, count))
        return runner.probe("ticks", level, passes=2)["tick_ns"] / count

    many, few = best_in_turn(runner, 3, partial(each, 5000), partial(each, 500))
    yield Growth("5,000 enemies and crystals, a tick of each", many, "500", few, 1.3)


def triangles(runner):
    levels = (million_triangles(runner), runner.level(3))
    large, small = best_in_turn(runner, 2, *(partial(each_ns, runner, level, 200, passes=4) for level in levels))
    yield Growth("W3 on a million triangles", large, "100,000", small, 1.5)


def all_examples(runner):
    movesets = (partial(each_ns, runner, runner.level(2), 1000, mods=mods, passes=1) for mods in (examples(), []))
    modded, stock = best_in_turn(runner, 3, *movesets)
    yield Growth(f"W2 with all {len(examples())} example mods", modded, "stock", stock, 2)


def frame(runner):
    for dimensions in (2, 3):
        stats = runner.play(playground(dimensions), "--input", keyboard_play(runner, 240), "--size", "1280x720")
        case = f"{dimensions}D playground at 1280x720"
        yield Cost("A frame, outside the GL driver", case, stats["frame_cpu_ns"], MS)
        yield Cost("A frame's draw calls", case, stats["draw_calls"], 50, "calls")


def start(runner):
    for dimensions in (2, 3):
        time = runner.command_ns("run", playground(dimensions), "--ticks", 1, passes=10)
        yield Cost("Start-up: `run --ticks 1`", f"{dimensions}D playground", time, 50 * MS)
    mods = [word for mod in small_mods(runner) for word in ("--mod", mod)]
    yield Cost("", "with 100 small mods", runner.command_ns("run", PLAYGROUND, "--ticks", 1, *mods), 100 * MS)


def formats(runner):
    def load(name, make):
        return runner.command_ns("run", runner.made(name, make), "--ticks", 1, passes=3)

    for title, extension, make in (
        ("text", "txt", inputs.text_level),
        ("Tiled XML", "tmx", inputs.tiled_xml_level),
        ("Tiled JSON", "tmj", inputs.tiled_json_level),
        ("LDtk", "ldtk", inputs.ldtk_level),
    ):
        small, large = (load(f"map-{side}.{extension}", partial(make, side)) for side in (100, 1000))
        yield Cost(f"Start-up on {title}", "10,000 tiles", small)
        yield Cost("", "a million tiles", large, 200 * MS)
    for title, small, large in (
        ("OBJ", runner.level(3), million_triangles(runner)),
        ("glTF", *(runner.made(f"terrain-{n}.glb", partial(inputs.glb_level, n)) for n in (100_000, 1_000_000))),
    ):
        yield Cost(f"Start-up on {title}", "100,000 triangles", runner.command_ns("run", small, "--ticks", 1))
        yield Cost("", "a million triangles", runner.command_ns("run", large, "--ticks", 1, passes=2), 3 * SECOND)


def edited_base(runner, version, pattern):
    folder = runner.folder / f"edit-{version}/base"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(BASE, folder)
    for file in folder.glob(pattern):
        file.write_text(f"{file.read_text()}-- version {version}\n")
    return folder


def reload(runner):
    def save(versions, **options):
        return runner.probe("reloads", runner.level(2), *versions, ticks=60, **options)["reload_ns"]

    def base(pattern):
        return [edited_base(runner, version, pattern) for version in (1, 2)]

    yield Cost("Reload", "`base/jump.lua`", save(base("jump.lua")), 5 * MS)
    yield Cost("", "all of `base`", save(base("*.lua")), 5 * MS)
    yield Cost("", "all of `base`, with 1,000 bots", save(base("*.lua"), bots=1000))
    mods = small_mods(runner)
    yield Cost("", "one of 100 small mods", save([mods[0], small_mods(runner, 2)[0]], mods=mods), 5 * MS)


def through_time(task, feature, runner):
    cases = [(f"a minute on the {dimensions}D playground", playground(dimensions), MINUTE) for dimensions in (2, 3)]
    cases += [("10 minutes on the 2D playground", PLAYGROUND, 10 * MINUTE)]
    cases += [("10 minutes on W2's level", runner.level(2), 10 * MINUTE)]
    for case, level, ticks in cases:
        yield Cost(feature, case, runner.probe(task, level, ticks=ticks, passes=3)["worst_ns"], 4 * MS)
        feature = ""


def snapshot(runner):
    one, many = (runner.probe("snapshots", runner.level(2), bots=n, ticks=60, passes=20) for n in (0, 1000))
    yield Cost("Snapshot and restore", "one player", one["snapshot_ns"])
    yield Cost("", "1,000 bots", many["snapshot_ns"])


def scripted_runs(feature, options, runner):
    for case, ticks in PLAYS.items():
        time = runner.command_ns("run", runner.level(2), "--input", keyboard_play(runner, ticks), *options)
        yield Cost(feature, case, time)
        feature = ""


def record(runner):
    recording = runner.folder / "play.pronk"
    for case, ticks in PLAYS.items():
        time = runner.command_ns("run", PLAYGROUND, "--input", keyboard_play(runner, ticks), "--record", recording)
        yield Cost("`run --record`", case, time)
        yield Cost("", "its file", recording.stat().st_size / 1000, 200, "KB")
        yield Cost("", "`replay` of it", runner.command_ns("replay", recording))


def lua_query(runner):
    feature = "`actor:raycast` from Lua"
    for dimensions in (2, 3):
        mods = [HERE / "mods/look_around.lua"]
        looking, idle = (each_ns(runner, runner.level(dimensions), 50, mods=m, ticks=100) for m in (mods, []))
        yield Cost(feature, f"{dimensions}D", (looking - idle) / 100 * 50 / 51)
        feature = ""


def check(runner):
    yield Cost("`check`", "one example", runner.command_ns("check", examples()[0], passes=3))
    yield Cost("", "all examples", runner.command_ns("check", *examples(), passes=3))


def test(runner):
    yield Cost("`test`", "one example", runner.command_ns("test", examples()[0], passes=3))
    yield Cost("", "`base` and all examples", runner.command_ns("test", BASE, *examples(), passes=3))


def measure(runner):
    yield Cost("`measure`", "stock", runner.command_ns("measure", "--json", passes=3), SECOND)
    mods = [word for mod in examples() for word in ("--mod", mod)]
    yield Cost("", "all examples", runner.command_ns("measure", "--json", *mods, passes=1))


def solve(runner):
    pit = runner.made("pit.txt", inputs.pit_level)
    yield Cost("`solve`", "one pit", runner.command_ns("solve", pit, "--out", "route.txt"), 5 * SECOND)
    yield Cost("", "2D playground", runner.command_ns("solve", PLAYGROUND, "--out", "route.txt", passes=1), 30 * SECOND)


GROWTH_ROWS = {"bots": bots, "entities": entities, "triangles": triangles, "examples": all_examples}
ROWS = {
    "frame": frame,
    "start": start,
    "formats": formats,
    "reload": reload,
    "rewind": partial(through_time, "rewinds", "Rewind, worst of 40 moments"),
    "trail": partial(through_time, "trails", "10-second ghost trail, worst of 40"),
    "snapshot": snapshot,
    "run": partial(scripted_runs, "`run --input`", []),
    "trace": partial(scripted_runs, "`run --input --trace`", ["--trace", "trace.jsonl"]),
    "record": record,
    "lua-query": lua_query,
    "check": check,
    "test": test,
    "measure": measure,
    "solve": solve,
}
