"""`--record` and `pronk replay`."""

from harness import FLAT, FLAT_OBJ, ROOT, ProgramTest, Trace, main

KEYS = "70 right; 20 right jump; 10 left dash; 70 move=-0.3,0.7 yaw=31.5"


class Replay(ProgramTest):
    def replay(self, *options, status=0):
        result = self.pronk("replay", "run.rec", "--trace", "-", *options, status=status)
        return Trace.parse(result.stdout), result.stderr

    def test_a_recording_needs_no_other_file(self):
        for name, text in (("flat.txt", FLAT), ("flat.obj", FLAT_OBJ)):
            level = self.write(name, text)
            mod = self.write_mod("mine", 'pronk.ability("a", {}):on("tick", function(_, a) a.vx = math.random() end)')
            options = ["--mod", mod, "--seed", 7, "--bots", 2, "--without", "dash", "--set", "jump.height=2"]
            trace = self.simulate(level, KEYS, *options, "--spawn", "3,4", "--record", "run.rec")
            level.unlink()
            mod.unlink()
            self.assertEqual(self.replay(), (trace, ""))

    def test_what_hashes_and_addresses_decide_in_stock_lua_is_alike_in_every_process(self):
        mod = self.write_mod(
            "odd",
            """
            for _, n in pairs({ [math.sin] = 1, [math.abs] = 2, [type] = 3, [string.rep] = 4 }) do print(n) end
            for step = 1, 12 do
              local holed, lengths = {}, {}
              for i = 1, 40 do
                holed["k" .. i], holed["k" .. i - 3], holed[i * step % 13 + 1] = 1, nil, i % 4 ~= 0 or nil
                lengths[i] = #holed
              end
              print(table.concat(lengths, " "))
            end""",
        )
        level = self.write("flat.txt", FLAT)
        printed = {self.pronk("run", level, "--mod", mod, "--ticks", 1).stderr for _ in range(6)}
        self.assertEqual(len(printed), 1)

    def test_other_code_names_the_first_tick_that_differs(self):
        self.simulate(FLAT, KEYS, "--record", "run.rec")
        self.assertIn("tick 71 ", self.replay("--set", "jump.height=3", status=1)[1])
        self.replay("--mod", self.write_mod("harmless", 'pronk.ability("harmless", {})'))

    def test_a_short_or_damaged_file_plays_as_far_as_it_can(self):
        trace = self.simulate(FLAT, KEYS, "--record", "run.rec")
        whole = (self.folder / "run.rec").read_bytes()
        flipped = whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:]
        for content, status, words in ((whole[:-9], 0, "cut short"), (flipped, 1, "damaged")):
            self.write("run.rec", content)
            replayed, message = self.replay(status=status)
            self.assertEqual(replayed, trace[:120])
            self.assertIn(f"{words} after tick 120", message)
        self.assert_refused(["replay", self.write("new.rec", b"PRONKREC\x09")], "new.rec", "format 9")
        self.assert_refused(["replay", self.write("junk.rec", "junk")], "junk.rec", "not a Pronk recording")

    def test_a_recording_in_format_1_still_opens(self):
        result = self.pronk(
            "replay", ROOT / "engine/tests/fuzz/seeds/recording/format_1.rec", "--trace", "-", status=None
        )
        trace = Trace.parse(result.stdout)
        self.assertEqual((len(trace), trace.ticks_of("hop")), (90, [31]))


if __name__ == "__main__":
    main()
