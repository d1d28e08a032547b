"""`pronk play`: off screen, and on a private X server with real key and mouse events."""

import struct
import zlib

from harness import FLAT, FLAT_OBJ, ProgramTest, Trace, main, wait_for

KEYS = "5 right; 8 right jump; 5 dash"


def read_png(path):
    """The width, the height, and a function from (x, y) to (red, green, blue), for the RGB files that `play` saves."""
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), 3 * width + 1
    rows = [bytes(stride + 2)]
    for start in range(0, len(raw), stride):
        row, above = bytearray(3), rows[-1]
        for i, value in enumerate(raw[start + 1 : start + stride]):
            left, up, corner = row[i], above[i + 3], above[i]
            nearest = min(left, up, corner, key=lambda side, guess=left + up - corner: abs(guess - side))
            row.append((value + (0, left, up, (left + up) // 2, nearest)[raw[start]]) % 256)
        rows.append(row)
    return width, height, lambda x, y: tuple(rows[y + 1][3 * x + 3 : 3 * x + 6])


def png(rows):
    header = struct.pack(">IIBBBBB", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def square(color):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="{color}"/></svg>'


class OffScreen(ProgramTest):
    def picture(self, level, *options):
        self.pronk("play", level, "--ticks", 3, "--size", "160x90", "--screenshot", "shot.png", *options)
        return read_png(self.folder / "shot.png")

    def test_the_trace_is_that_of_run(self):
        expected = self.simulate(FLAT, KEYS)
        shown = self.pronk("play", "level.txt", "--input", "input.txt", "--trace", "-", "--size", "160x90", "--stats")
        self.assertEqual(Trace.parse(shown.stdout), expected)
        self.assertRegex(shown.stderr, r"^frames [1-9]\d*\nframe_cpu_ns \d+\ndraw_calls [1-9]\d?\n$")

    def test_a_mesh_level_shows_grass_under_sky(self):
        width, height, pixel = self.picture(self.write("floor.obj", FLAT_OBJ))
        self.assertEqual((width, height), (160, 90))
        sky, floor = pixel(150, 1), pixel(150, 60)
        self.assertEqual((max(sky), max(floor)), (sky[2], floor[1]))

    def test_tiles_are_flipped_and_have_no_seams(self):
        red, green, blue = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"
        self.write("tiles.png", png([(blue if y < 8 else red) * 8 + red * 24 + green * 16 for y in range(16)]))
        cells = ["2"] * 40 * 24
        flip_x, flip_y, swap = 1 << 31, 1 << 30, 1 << 29
        for flips, corner in ((0, (0, 0)), (flip_y, (0, 1)), (swap | flip_x, (1, 0))):
            self.write(
                "map.tmx",
                f"""<map orientation="orthogonal" width="40" height="24" tilewidth="16" tileheight="16">
                <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="3" columns="3">
                <image source="tiles.png" width="48" height="16"/></tileset>
                <layer name="background" width="40" height="24"><data encoding="csv">
                {",".join(cells[:416] + [str(1 | flips), *cells[417:880]] + ["0"] * 80)}</data></layer>
                <layer name="ground" width="40" height="24"><data encoding="csv">
                {",".join(["0"] * 880 + ["2"] * 80)}</data></layer></map>""",
            )
            _, _, pixel = self.picture("map.tmx", "--spawn", "20,2", "--size", "256x144")
            # The view is 16 tiles high, so a tile is 9 pixels, and the marked one has its top left at (92, 18).
            self.assertEqual(pixel(94 + 4 * corner[0], 20 + 4 * corner[1]), (0, 0, 255))
            self.assertEqual({pixel(x, y) for x in range(256) for y in range(30, 70)}, {(255, 0, 0)})

    def test_animated_tiles_play(self):
        self.write("tiles.png", png([b"\xff\0\0" * 4 + b"\0\xff\0" * 4 + b"\0\0\xff" * 4] * 4))
        level = self.write(
            "map.tmx",
            f"""<map orientation="orthogonal" width="30" height="20" tilewidth="4" tileheight="4">
            <tileset firstgid="1" tilewidth="4" tileheight="4" columns="3"><image source="tiles.png"/>
            <tile id="0"><animation><frame tileid="1" duration="70"/><frame tileid="0" duration="0"/>
            <frame tileid="2" duration="70"/></animation></tile></tileset>
            <layer name="background" width="30" height="20"><data encoding="csv">{"1," * 599}1</data></layer>
            <layer name="ground" width="30" height="20"><data encoding="csv">{"0," * 570}{"2," * 29}2</data></layer>
            </map>""",
        )
        for ticks, color in ((2, (0, 255, 0)), (6, (0, 0, 255)), (10, (0, 255, 0))):
            self.assertEqual(self.picture(level, "--ticks", ticks)[2](120, 20), color)

    def test_vertex_colours_blend_across_a_face(self):
        painted = "v -9 0.01 -9 1 0 0\nv -9 0.01 9 1 0 0\nv 9 0.01 9 0 0 1\nv 9 0.01 -9 0 0 1\nf -4 -3 -2 -1\n"
        _, _, pixel = self.picture(self.write("floor.obj", f"{FLAT_OBJ}o rug\n{painted}"))
        left, right, beyond = pixel(20, 55), pixel(140, 55), pixel(5, 34)
        self.assertTrue(left[0] > left[2] > left[1] and right[2] > right[0] > right[1], (left, right))
        self.assertEqual(max(beyond), beyond[1], "the floor that has none is still grass")

    def test_a_saved_sprite_is_drawn_anew(self):
        self.write("pack/look.svg", square("#00f"))
        self.write_mod(
            "pack/main",
            """local look = pronk.sprite({ file = "look.svg", width = 60, height = 60 })
            pronk.ability("show", {}):on("tick", function(_, actor) actor:draw(look) end)""",
        )
        game = self.play(FLAT, "9000", "--mod", "pack", "--size", "160x90", "--screenshot", "shot.png")
        self.write("pack/look.svg", square("#f0f"))
        game.catch_up()
        game.advance(10)
        self.assertEqual(game.quit(), 0)
        self.assertEqual(read_png(self.folder / "shot.png")[2](150, 40), (255, 0, 255))

    def test_it_plays_with_no_sound_device(self):
        self.environment["SDL_AUDIODRIVER"] = "none-such"
        self.assertEqual(self.pronk("play", self.write("a.txt", FLAT), "--ticks", 2, "--size", "64x36").stderr, "")

    def test_with_no_display_it_points_to_run(self):
        self.environment = {name: value for name, value in self.environment.items() if name != "SDL_VIDEODRIVER"}
        self.environment["XDG_RUNTIME_DIR"] = str(self.folder)
        self.assert_refused(["play", self.write("a.txt", FLAT), "--ticks", 1], "no display", "pronk run")

    def test_bad_options_are_refused(self):
        level = self.write("a.txt", FLAT)
        for size in ("640", "0x0", "640x", "99999x100", "-5x100"):
            self.assert_refused(["play", level, "--size", size], f"'{size}'")
        self.assert_refused(["play", level, "--screenshot", "a.txt"], "'a.txt'")
        self.assert_refused(["play", level, "--ticks", 0, "--size", "64x36", "--screenshot", "no/a.png"], "no/a.png")


class OnScreen(ProgramTest):
    HOOK = """pronk.action("hook", { bindings = { "key:g" } })
    pronk.ability("hook", {}):on("tick", function(_, actor)
      if actor.input.hook.pressed then actor:emit(actor.aim.y > 0.5 and "high" or "hook") end
    end)"""
    # X's numbers for places on the keyboard, whatever is printed there.
    A, D, G, W, SHIFT = 38, 40, 42, 25, 50

    def xdotool(self, *words):
        return self.command("xdotool", *words, status=None).stdout.strip()

    def start(self, level, *options):
        self.start_display("640x360")
        self.xdotool("mousemove", 0, 0)
        game = self.play(level, None, "--mod", self.write_mod("hook", self.HOOK), *options)
        self.window = wait_for(lambda: self.xdotool("search", "--onlyvisible", "--name", "Pronk"), "the window")
        self.xdotool("windowfocus", "--sync", self.window)
        return game

    def test_keys_go_by_place_and_the_pointer_aims(self):
        game = self.start(FLAT, "--record", "play.rec")
        for layout in ("us", "fr", "ru"):
            self.command("setxkbmap", layout)
            self.xdotool("keydown", self.SHIFT, "keydown", self.A)
            game.wait_until(lambda frame: frame.vx == -8, f"a run to the left on {layout}")
            self.xdotool("keyup", self.SHIFT, "keyup", self.A, "key", "--delay", 0, self.G)
            game.wait_until(lambda frame: "hook" in frame.events, f"the mod's action on {layout}")
        self.xdotool("mousemove", "--window", self.window, 150, 9, "mousemove", "--window", self.window, 160, 5)
        self.xdotool("key", "--delay", 0, self.G)
        game.wait_until(lambda frame: "high" in frame.events, "an aim upward")
        self.assertEqual(len(game.trace.ticks_of("hook")), 3)
        self.assertEqual(game.quit(), 0)
        replayed = Trace.parse(self.pronk("replay", "play.rec", "--trace", "-").stdout)
        self.assertEqual(replayed[: len(game.trace)], game.trace)

    def test_without_the_focus_keys_are_released_and_saves_still_load(self):
        game = self.start(FLAT)
        self.xdotool("keydown", self.D)
        game.wait_until(lambda frame: frame.vx == 8, "a run")
        self.xdotool("windowfocus", self.xdotool("search", "--maxdepth", 0, "--name", ""))
        game.wait_until(lambda frame: frame.vx == 0, "a stop")
        self.xdotool("keyup", self.D)
        self.write_mod("hook", 'pronk.ability("hook", {}):on("tick", function(_, actor) actor:emit("saved") end)')
        game.wait_until(lambda frame: "saved" in frame.events, "the save")
        self.xdotool("windowfocus", "--sync", self.window)
        game.catch_up()
        self.assertEqual(set(game.advance(10).column("vx")), {0})

    def test_dragging_turns_the_camera_and_forward_with_it(self):
        game = self.start(self.write("floor.obj", FLAT_OBJ), "--size", "160x90")
        self.xdotool("mousemove", "--window", self.window, 10, 40, "sleep", 0.05, "mousedown", 3)
        self.xdotool("mousemove_relative", 130, 0, "sleep", 0.05, "mouseup", 3, "keydown", self.W)
        game.wait_until(lambda frame: frame.vx > 2 and frame.vz < -7, "a run forward and to the right")

    def test_a_click_captures_the_mouse_and_forward_holds_when_it_looks_straight_down(self):
        game = self.start(self.write("floor.obj", FLAT_OBJ), "--size", "160x90")
        self.xdotool("mousemove", "--window", self.window, 80, 40, "click", 1, "keydown", self.W)
        game.wait_until(lambda frame: frame.vz == -8, "a run forward")
        for _ in range(4):
            self.xdotool("mousemove_relative", "--", -40, 200)
            game.advance(2)
        turned = game.wait_until(lambda frame: frame.vx < -1, "a turn to the left")
        self.assertLess(turned.vz, -6)


if __name__ == "__main__":
    main()
