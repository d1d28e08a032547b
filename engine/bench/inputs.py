"""Generated levels, mods and input files for the rows that have no peer. Each function writes the path it is given."""

import json
import math
import struct
from array import array

from workloads import Random, ground, write_lines

TILE_PIXELS = 16


def shelves(side):
    """Rows of a square map, top first: 1 for solid. Floors with gaps, and a whole one at the bottom."""
    return [[int(y == side - 1 or (y % 5 == 4 and (x + 3 * y) % 17 < 11)) for x in range(side)] for y in range(side)]


def text_level(side, path):
    rows = ["".join(".#"[cell] for cell in row) for row in shelves(side)]
    rows[-2] = ".@" + rows[-2][2:]
    write_lines(path, rows)


def tiled_xml_level(side, path):
    cells = ",\n".join(",".join(map(str, row)) for row in shelves(side))
    size, tile = f'width="{side}" height="{side}"', f'tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}"'
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" {size} {tile}>'
        f'<tileset firstgid="1" name="tiles" {tile} tilecount="1" columns="0"><tile id="0"/></tileset>'
        f'<layer name="solid" {size}><data encoding="csv">{cells}</data></layer></map>'
    )


def tiled_json_level(side, path):
    size, tile = {"width": side, "height": side}, {"tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS}
    tileset = {"firstgid": 1, "name": "tiles", "tilecount": 1, "columns": 0, "tiles": [{"id": 0}], **tile}
    layer = {"type": "tilelayer", "name": "solid", "data": [cell for row in shelves(side) for cell in row], **size}
    contents = {"type": "map", "orientation": "orthogonal", "tilesets": [tileset], "layers": [layer], **size, **tile}
    path.write_text(json.dumps(contents))


def ldtk_level(side, path):
    pixels = side * TILE_PIXELS
    definition = {"uid": 1, "identifier": "Solid", "intGridValues": [{"value": 1, "identifier": "wall"}]}
    layer = {"__identifier": "Solid", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": TILE_PIXELS}
    layer |= {"layerDefUid": 1, "intGridCsv": [cell for row in shelves(side) for cell in row]}
    level = {"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": pixels, "pxHei": pixels, "layerInstances": [layer]}
    project = {"jsonVersion": "1.5.3", "defaultGridSize": TILE_PIXELS, "worldLayout": "Free", "levels": [level]}
    path.write_text(json.dumps(project | {"defs": {"layers": [definition], "tilesets": []}}))


def glb_level(triangles, path):
    side = math.isqrt(triangles // 2) + 1
    n = side + 1
    points = array("f", (value for z in range(n) for x in range(n) for value in (x, ground(x, z), z)))
    cells = (z * n + x for z in range(side) for x in range(side))
    corners = array("I", (corner for i in cells for corner in (i, i + n, i + n + 1, i, i + n + 1, i + 1)))
    data = points.tobytes() + corners.tobytes()
    bounds = {"min": [0, min(points[1::3]), 0], "max": [side, max(points[1::3]), side]}
    scene = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "terrain", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [
            {"buffer": 0, "byteLength": 4 * len(points)},
            {"buffer": 0, "byteOffset": 4 * len(points), "byteLength": 4 * len(corners)},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": n * n, **bounds},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": len(corners)},
        ],
    }
    text = json.dumps(scene).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def ten_copies(obj, path):
    """An OBJ level ten times side by side, with its spawns dealt out among the copies."""
    source = [line.split() for line in obj.read_text().splitlines()]
    vertices = sum(words[0] == "v" for words in source)

    def copy(number):
        kept = True
        for kind, *values in source:
            if kind == "o":
                spawn = values[0].removeprefix("spawn")
                kept = not spawn.isdecimal() or int(spawn) % 10 == number
            if kind == "v":
                yield f"v {float(values[0]) + 210 * number:.4f} {values[1]} {values[2]}"
            elif kept and kind == "f":
                yield "f " + " ".join(str(int(corner) + vertices * number) for corner in values)
            elif kept:
                yield f"o {values[0]}.{number}"

    write_lines(path, (line for number in range(10) for line in copy(number)))


def entity_level(count, path):
    """Rooms of ten walkers, hoverers and crystals each, so that more of them is a larger level, not a denser one."""
    room = "#..e...*...e...o...*...e...*...e...o...*.."
    floors = count // 100
    storey = ["#".ljust(len(room), ".") * 10 + "#"] * 2 + [room * 10 + "#", "#" * (len(room) * 10 + 1)]
    write_lines(path, [".@", storey[-1], *storey * floors])


def keyboard_play(seed, ticks, path):
    dice, lines = Random(seed), []
    while ticks > 0:
        held = min(5 + dice.below(26), ticks)
        lines.append(f"{held} {('left', '', 'right')[dice.below(3)]} {('jump', '', '', 'jump dash')[dice.below(4)]}")
        ticks -= held
    write_lines(path, lines)


def small_mod(number, version, path):
    path.write_text(
        f"""local pronk = require("pronk")
local mod = pronk.ability("small{number}", {{ tuning = {{ lift = {version} }}, data = {{ uses = 0 }} }})
mod:state("hover{number}", {{ tags = {{ "air" }}, update = function(self, actor) actor.vy = self.lift end }})
mod:transition("start", {{ from = "fall", to = "hover{number}", press = "interact" }})
mod:on("land", function(self) self.uses = self.uses + 1 end)
"""
    )


def small_mods(count, version, folder):
    folder.mkdir()
    for number in range(count):
        small_mod(number, version, folder / f"small{number}.lua")


def pit_level(path):
    write_lines(path, [".@" + "." * 20 + "G", "#" * 8 + "." * 5 + "#" * 12])
