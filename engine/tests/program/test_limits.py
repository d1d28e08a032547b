"""Small files that would cost a great deal are refused by the name of a limit."""

import json
import struct

from harness import ProgramTest

CORNERS = "v 0 0 0\nv 1 0 0\nv 0 0 1\n"
FACE = "f 1 2 3\n"


def numbered(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


class Limits(ProgramTest):
    def assert_refused(self, name, content, what):
        self.assertIn(f"more {what} than the limit", self.pronk("info", self.write(name, content), status=2).stderr)

    def test_an_obj_file_with_too_many_parts(self):
        self.assert_refused("a.obj", CORNERS + numbered("usemtl m{}\n", 10001) + FACE, "materials")
        self.assert_refused("a.obj", CORNERS + "usemtl a\nusemtl b\n" * 100001 + FACE, "changes of material")
        self.assert_refused("a.obj", CORNERS + "o a\n" * 200001 + FACE, "objects")

    def test_material_libraries_are_counted_together_and_each_once(self):
        self.write("a.mtl", numbered("newmtl a{}\n", 100))
        self.write("b.mtl", numbered(" newmtl b{}\r", 9901))
        self.pronk("info", self.write("a.obj", "mtllib a.mtl\n" * 5000 + CORNERS + FACE))
        self.assert_refused("a.obj", "mtllib a.mtl\nmtllib b.mtl\n" + CORNERS + FACE, "materials")

    def test_a_gltf_file_with_too_many_parts(self):
        instanced = {
            "scenes": [{"nodes": list(range(500))}],
            "nodes": [{"mesh": 0}] * 500,
            "meshes": [{"primitives": [{}] * 401}],
        }
        for what, parts in {
            "materials": {"materials": [0] * 10001},
            "nodes": {"nodes": [0] * 200001},
            "primitives": instanced,
        }.items():
            self.assert_refused("a.gltf", json.dumps({"asset": {"version": "2.0"}} | parts), what)

    def test_a_recording_that_unpacks_to_too_much(self):
        frame = b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", 257 << 20) + b"\1\0\0"
        said = self.pronk("replay", self.write("a.rec", b"PRONKREC\1" + frame), status=2).stderr
        self.assertIn("limit of 256 MiB", said)

    def test_a_test_that_asks_for_too_much_memory(self):
        self.write("mine/mine.lua", "")
        self.write("mine/tests/big_test.lua", 'return { big = function() return ("x"):rep(1 << 30) end }')
        self.assertIn("more memory than the limit of 512 MiB", self.pronk("test", "mine", status=1).stdout)
