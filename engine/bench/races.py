"""Pronk beside its peers, on the same levels, queries and bots."""

import sys
from collections import Counter
from functools import cache, partial

import peer_runs
from results import Race
from runner import HERE, Failed, Unavailable

# A hit that only grazes an edge may go either way.
GRAZES = 10


def peer_figures(runner, name):
    try:
        return peer_runs.measure(name, runner) if runner.with_peers else None
    except Unavailable as reason:
        print(f"bench: {name} was not run: {reason}", file=sys.stderr)
        return None


def queries(name, work, task, peers, runner):
    dimensions = 2 if name.endswith("2d") else 3
    ours = runner.probe(task, runner.level(dimensions), runner.workload / f"{name}.txt", passes=15)
    sums = {key: ours[key] for key in ("hits", "fractions") if key in ours}
    race = Race(work, ours["query_ns"], " / ".join(map(str, sums.values())), 2, " or ".join(peers))
    ran = {peer: result for peer in peers if (result := peer_figures(runner, peer))}
    if not ran:
        yield race
        return

    race.peer = min(ran, key=lambda peer: ran[peer][f"{name}_ns"])
    theirs = {key: ran[race.peer][f"{name}_{key}"] for key in sums}
    race.peer_ns, race.peer_checksum = ran[race.peer][f"{name}_ns"], " / ".join(map(str, theirs.values()))
    yield race
    if any(abs(sums[key] - theirs[key]) > GRAZES for key in sums):
        raise Failed(f"the checksums differ: {race.checksum} against {race.peer_checksum}")


def moves(jump_presses, dash_presses, dashes, jumps, wall_jumps, **_):
    return f"{jump_presses} / {dash_presses} / {dashes}, {jumps} + {wall_jumps}"


@cache
def our_crowd(dimensions, bots, runner):
    level = runner.level(dimensions)
    events = Counter(runner.probe("events", level, bots=bots, mods=[HERE / "mods/count_presses.lua"]))
    return events, runner.probe("ticks", level, bots=bots, passes=9)["tick_ns"] / bots


def crowd(dimensions, bots, peer, target, runner):
    events, each = our_crowd(dimensions, bots, runner)
    checksum = moves(*(events[name] for name in ("jump_press", "dash_press", "dash", "jump", "wall_jump")))
    race = Race(f"W{dimensions}, a {dimensions}D character-tick", each, checksum, target, peer)
    if theirs := peer_figures(runner, peer):
        race.peer_ns, race.peer_checksum = theirs[f"w{dimensions}_ns"], moves(**theirs)
    yield race
    if theirs and (theirs["jump_presses"], theirs["dash_presses"]) != (events["jump_press"], events["dash_press"]):
        raise Failed(f"the bots pressed differently: {race.checksum} against {race.peer_checksum}")


ROWS = {
    "w2": partial(crowd, 2, 1000, "bump.lua on LuaJIT", 2),
    "godot": partial(crowd, 2, 1000, "Godot", 12),
    "w3": partial(crowd, 3, 200, "Jolt", 2),
    "ray2d": partial(queries, "ray2d", "2D ray", "rays", ["Chipmunk", "Box2D"]),
    "overlap2d": partial(queries, "overlap2d", "2D box overlap", "overlaps", ["Chipmunk", "Box2D"]),
    "cast2d": partial(queries, "cast2d", "2D box cast", "sweeps", ["Box2D"]),
    "ray3d": partial(queries, "ray3d", "3D ray", "rays", ["Jolt"]),
    "sphere3d": partial(queries, "sphere3d", "3D sphere cast", "sweeps", ["Jolt"]),
}
