import json
import os
import pty
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["HITMARK_BUILD"])
DATA = ROOT / "tests/data"
NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}

PAIR = """<scene fps="25">
  <actor id="a" model="mannequin">
    <path><AP id="go" p0="0 0 0" speed="2"/><AP id="end" p0="4 0 0" speed="2"/></path>
  </actor>
  <actor id="b" model="mannequin" position="0 0 2"/>
</scene>"""


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "pair.xml").write_text(PAIR)

    def run_hitmark(self, *arguments, status=0, program=BUILD / "bin/hitmark", **environment):
        done = subprocess.run([program, *arguments], cwd=self.folder, env={**NO_DISPLAY, **environment},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_lines(self, *arguments, **options):
        return [json.loads(line) for line in self.run_hitmark(*arguments, **options).stdout.splitlines()]

    def test_help_and_version(self):
        self.assertIn("bake", self.run_hitmark("--help").stdout)
        self.assertRegex(self.run_hitmark("--version").stdout, r"^hitmark \d+\.\d+")

    def test_bad_usage_exits_with_2(self):
        for arguments in (["bake", "pair.xml"], ["bake", "pair.xml", "-o", "x.abc"], ["sample", "pair.xml"],
                          ["sample", "pair.xml", "--frames", "5:1"], ["sample", "pair.xml", "--times", "nan"],
                          ["bake", "pair.xml", "-o", "./pair.xml"],
                          ["check"], ["--frobnicate"], ["render", "pair.xml", "-o", "one.png"]):
            self.assertEqual(self.run_hitmark(*arguments, status=2).stdout, "")
        self.assertIn("did you mean 'check'?", self.run_hitmark("chek", status=2).stderr)

    def test_an_export_never_replaces_a_model_of_the_scene(self):
        triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
        (self.folder / "prop.obj").write_text(triangle)
        (self.folder / "s.xml").write_text('<scene><model id="m" file="prop.obj"/><actor id="a" model="m"/></scene>')
        for command in (["bake", "s.xml", "--frames", "0"], ["surface", "s.xml", "m"]):
            self.assertIn("scene needs", self.run_hitmark(*command, "-o", "./prop.obj", status=2).stderr)
        self.assertEqual((self.folder / "prop.obj").read_text(), triangle)

    def test_every_command_works_on_the_take_that_is_asked_for(self):
        scene, take = DATA / "format-1/takes.xml", ("--take", "Slow & north")
        alone = ElementTree.parse(scene).find("takes/kept/scene")
        (self.folder / "alone.xml").write_bytes(ElementTree.tostring(alone))
        [frame] = self.json_lines("sample", scene, "--times", "2", *take)
        self.assertAlmostEqual(frame["actors"]["cart"]["position"][2], -2)
        for command in (["solve"], ["check", "--json"], ["sample", "--frames", "0:9"]):
            self.assertEqual(self.run_hitmark(*command, scene, *take).stdout,
                             self.run_hitmark(*command, "alone.xml").stdout)
        for command, extension in ((["bake"], ".csv"), (["render", "--frames", "30", "--size", "64x48"], ".png")):
            made = []
            for source in ([scene, *take], ["alone.xml"], [scene]):
                self.run_hitmark(*command, *source, "-o", "out" + extension)
                made.append((self.folder / ("out" + extension)).read_bytes())
            self.assertEqual(made[0], made[1])
            self.assertNotEqual(made[0], made[2])
        self.run_hitmark("collect", scene, "-o", "one", *take)
        collected = ElementTree.parse(self.folder / "one/takes.xml").getroot()
        self.assertEqual([child.get("id") for child in collected], ["cart", "post"])

    def test_takes_are_listed_by_info_and_by_a_wrong_name(self):
        scene = DATA / "format-1/takes.xml"
        takes = [{"name": "Slow & north", "current": False}, {"name": "Fast", "current": True}]
        self.assertEqual(self.json_lines("info", scene, "--json", "--take", "Slow & north"),
                         [{"fps": 25, "duration": 6, "actors": 2, "takes": takes}])
        self.assertIn("  Slow & north\n* Fast\n", self.run_hitmark("info", scene).stdout)
        for command in (["check"], ["solve"], ["info"], ["sample", "--times", "0"], ["bake", "-o", "a.glb"],
                        ["render", "-o", "a.mp4"], ["surface", "vase", "-o", "a.obj"], ["collect", "-o", "all"]):
            said = self.run_hitmark(command[0], scene, *command[1:], "--take", "slow", status=1).stderr
            self.assertIn("takes.xml: error: there is no take 'slow'; the scene has 'Slow & north', 'Fast'", said)
        self.run_hitmark("check", scene, "--take", "", status=2)
        self.run_hitmark("info", "box", "--take", "Fast", status=2)

    def test_an_export_never_replaces_a_model_of_another_take(self):
        (self.folder / "prop.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        (self.folder / "s.xml").write_text("""<scene><actor id="a" model="box"/><takes><current name="a"/>
            <kept name="b"><scene><model id="m" file="prop.obj"/></scene></kept></takes></scene>""")
        self.assertIn("scene needs", self.run_hitmark("bake", "s.xml", "--frames", "0", "-o", "prop.obj",
                                                      status=2).stderr)

    def test_a_refused_option_is_named(self):
        for command, file, option, value in (("bake", "a.glb", "--handles", "2"), ("bake", "a.edl", "--handles", "-1"),
                                             ("bake", "a.glb", "--tolerance", "nan"), ("bake", "a.glb", "--rate", "0"),
                                             ("bake", "a.glb", "--size", "64x48"), ("render", "a.mp4", "--size", "64"),
                                             ("render", "a.mp4", "--size", "8193x2"),
                                             ("render", "a.pdf", "--paper", "b5"),
                                             ("render", "a.pdf", "--layout", "gird")):
            self.assertIn(option, self.run_hitmark(command, "pair.xml", "-o", file, option, value, status=2).stderr)

    def test_a_simulation_is_the_same_on_a_processor_without_fused_multiply_add(self):
        for scene in ("knock-down", "battle"):
            sample = ("sample", ROOT / f"scenes/{scene}.xml", "--times", "9")
            older = self.run_hitmark(*sample, GLIBC_TUNABLES="glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX")
            self.assertTrue(older.stdout == self.run_hitmark(*sample).stdout, scene)

    def test_the_editor_says_when_there_is_no_display(self):
        self.assertIn("needs a display", self.run_hitmark("pair.xml", status=1).stderr)

    def test_solve_gives_the_published_example_as_json_and_as_xml(self):
        aps = self.json_lines("solve", DATA / "three-marks.txt", "--json")[0]["paths"]["actor"]["aps"]
        self.assertAlmostEqual(aps[1]["time"], 6.07517, delta=2e-4)
        self.assertEqual(aps[2]["a0"], [0, 0, 0])
        printed = ElementTree.fromstring(self.run_hitmark("solve", DATA / "three-marks.txt").stdout).iter("AP")
        self.assertEqual([float(ap.get("time")) for ap in printed], [ap["time"] for ap in aps])

    def test_sample_answers_in_the_order_asked_in_any_locale(self):
        lines = self.json_lines("sample", "pair.xml", "--times", "1.5,-1,25f,a.end", "--bones", LC_ALL="de_DE.UTF-8")
        for line, x in zip(lines, [3, 0, 2, 4], strict=True):
            self.assertAlmostEqual(line["actors"]["a"]["position"][0], x)
        self.assertAlmostEqual(lines[0]["actors"]["a"]["velocity"][0], 2)
        self.assertAlmostEqual(lines[0]["actors"]["b"]["bones"]["head"]["position"][1], 1.56)
        self.assertEqual([line["time"] for line in self.json_lines("sample", "pair.xml", "--frames", "0:2")],
                         [0, 0.04, 0.08])

    def test_info(self):
        facts = self.json_lines("info", DATA / "obj/texture-options.obj", "--json")[0]
        self.assertEqual((facts["triangles"], facts["bounds"]["max"]), (1, [0.5, 1, 0]))
        self.assertEqual(facts["textures"], [{"path": "red.png", "found": True}])
        self.assertIn("walk: 1 s", self.run_hitmark("info", "mannequin").stdout)

    def test_a_bake_is_one_animation_with_shared_meshes(self):
        self.run_hitmark("bake", "pair.xml", "-o", "out.glb", "--frames", "25:50")
        baked = (self.folder / "out.glb").read_bytes()
        gltf = json.loads(baked[20:20 + struct.unpack_from("<I", baked, 12)[0]])
        self.assertEqual((len(gltf["animations"]), len(gltf["meshes"]), len(gltf["skins"])), (1, 1, 2))
        self.assertEqual([gltf["nodes"][root]["name"] for root in gltf["scenes"][0]["nodes"]], ["a", "b", "sun"])
        times = gltf["accessors"][gltf["animations"][0]["samplers"][0]["input"]]
        self.assertEqual((times["count"], times["min"], times["max"]), (26, [0], [1]))

    def test_frames_past_the_end_are_written_with_a_warning(self):
        (self.folder / "short.xml").write_text(PAIR.replace('fps="25"', 'fps="25" duration="2"'))
        for command in (["bake", "-o", "out.csv"], ["render", "-o", "f_##.png", "--size", "64x48"]):
            self.assertEqual(self.run_hitmark(*command, "short.xml", "--frames", "50:50").stderr, "")
            self.assertIn("short.xml: warning: --frames goes on to 51, but the scene ends at frame 50",
                          self.run_hitmark(*command, "short.xml", "--frames", "50:51").stderr)
        self.assertTrue((self.folder / "f_51.png").exists())

    def test_progress_shows_only_on_a_terminal(self):
        self.assertEqual(self.run_hitmark("bake", "pair.xml", "-o", "out.gltf").stderr, "")
        screen, terminal = pty.openpty()
        subprocess.run([BUILD / "bin/hitmark", "bake", "pair.xml", "-o", "out.glb", "--frames", "0:3"],
                       cwd=self.folder, stderr=terminal, check=True)
        os.close(terminal)
        self.assertIn(b"Baking [", os.read(screen, 4096))
        os.close(screen)

    def test_bad_input_names_file_and_line_and_writes_nothing(self):
        (self.folder / "cut.ms3d").write_bytes((DATA / "tube.ms3d").read_bytes()[:900])
        (self.folder / "out.glb").write_text("old")
        for body, cause in [("<actor id=x/>", "malformed XML"),
                            ('<model id="m" file="none.obj"/>', "No such file"),
                            ('<model id="m" file="cut.ms3d"/>', "cut off"),
                            ('<actor id="x" model="fox"/>', "no model 'fox'"),
                            ('<cue id="c" time="c"/>', "circular"),
                            ('<actor id="x"><path solver="strict"><AP p0="0 0 0"/><AP p0="1 0 0"/></path></actor>',
                             "natural")]:
            (self.folder / "bad.xml").write_text(f"<scene>\n{body}\n</scene>")
            self.assertRegex(self.run_hitmark("bake", "bad.xml", "-o", "out.glb", status=1).stderr,
                             f"^bad.xml:2: error: .*{cause}")
            found = self.json_lines("check", "bad.xml", "--json", status=1)[0]["diagnostics"][0]
            self.assertEqual((found["severity"], found["line"]), ("error", 2))
        self.assertEqual((self.folder / "out.glb").read_text(), "old")
        self.assertIn("cannot write", self.run_hitmark("bake", "pair.xml", "-o", "no/such.glb", status=1).stderr)

    def test_render_numbers_its_frames(self):
        self.run_hitmark("render", "pair.xml", "-o", "f_###.png", "--frames", "9:10", "--size", "64x48")
        self.assertEqual(struct.unpack(">II", (self.folder / "f_009.png").read_bytes()[16:24]), (64, 48))
        self.assertNotEqual((self.folder / "f_009.png").read_bytes(), (self.folder / "f_010.png").read_bytes())

    def test_a_surface_exports_as_obj(self):
        self.run_hitmark("surface", ROOT / "scenes/goblet.xml", "vessel", "-o", "goblet.obj", "--shape", "1")
        self.assertAlmostEqual(self.json_lines("info", "goblet.obj", "--json")[0]["bounds"]["max"][1], 0.5, places=5)
        self.assertIn("did you mean 'vessel'?", self.run_hitmark(
            "surface", ROOT / "scenes/goblet.xml", "vesel", "-o", "x.obj", status=1).stderr)

    def test_the_installed_program_runs_its_scenes_with_no_warning(self):
        subprocess.run(["cmake", "--install", BUILD, "--prefix", self.folder], check=True, capture_output=True)
        scenes = list((self.folder / "share/hitmark/scenes").glob("*.xml"))
        self.assertTrue(scenes)
        for scene in scenes:
            self.assertEqual(self.run_hitmark("check", scene, program=self.folder / "bin/hitmark").stderr, "")


if __name__ == "__main__":
    unittest.main()
