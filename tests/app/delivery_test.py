"""Videos, chunks, storyboards and tables, as outside programs read them."""
import array
import csv
import json
import os
import signal
import struct
import subprocess
import tempfile
import time
import unittest
import wave
from pathlib import Path

PROGRAM = Path(os.environ["HITMARK_BUILD"]) / "bin/hitmark"
NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}

# The first camera sees only a red box, and the second only a blue one. The click comes with the cut.
CUT = """<scene fps="24000/1001" duration="47f">
  <actor id="red" model="box" color="1 0 0" position="0 5 0" scale="4"/>
  <actor id="blue" model="box" color="0 0 1" position="50 5 0" scale="4"/>
  <camera id="one" position="0 5 4"><key time="0" lens="50"/><key time="1" lens="100"/></camera>
  <camera id="two" position="50 5 4" lens="50"/>
  <cue id="bang" time="17f"/>
  <shot camera="one" name="it's 100%: &lt;b&gt;&quot;x&quot;"/>
  <shot camera="two" start="bang"/>
  <audio file="a click.wav" start="bang"/>
</scene>"""

BRAWL = """<scene duration="3">
  <crowd id="a" model="boxy_soldier" count="24" columns="6" position="0 0 -4" enemy="b" lethality="0.3"/>
  <crowd id="b" count="24" columns="6" position="0 0 4" enemy="a"/>
  <projectile id="rock" from="9 1 0" target="0 1 0" hit="1"/>
</scene>"""


class Delivery(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "cut.xml").write_text(CUT)
        (self.folder / "brawl.xml").write_text(BRAWL)
        with wave.open(str(self.folder / "a click.wav"), "wb") as click:
            click.setparams((1, 2, 22050, 0, "NONE", ""))
            click.writeframes(struct.pack("<2h", 20000, 10000) * 200)

    def call(self, *command, status=0, **environment):
        done = subprocess.run(command, cwd=self.folder, env={**NO_DISPLAY, **environment}, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def decode(self, name, *options):
        return self.call("ffmpeg", "-v", "error", "-i", f"file:{name}", *options, "-").stdout

    def colours_of(self, name):
        """For each frame, whether its middle is red."""
        pixels = self.decode(name, "-vsync", "0", "-vf", "crop=2:2,scale=1:1", "-pix_fmt", "rgb24", "-f", "rawvideo")
        return [red > blue for red, blue in zip(pixels[::3], pixels[2::3])]

    def test_a_video_has_exactly_its_frames_with_the_cut_and_the_sound_in_place(self):
        for name in ["-it's 100%d: a.mp4", "b.webm"]:
            said = self.call(PROGRAM, "render", "cut.xml", f"--output={name}", "--frames", "5:40", "--size", "161x91",
                             "--burn-in").stderr
            self.assertIn(b"padded to 162x92", said)
            self.assertEqual(self.colours_of(name), [True] * 12 + [False] * 24)
            heard = array.array("h", self.decode(name, "-ac", "1", "-ar", "48000", "-f", "s16le"))
            onset = next(i for i, level in enumerate(heard) if level > 5000) / 48000
            self.assertAlmostEqual(onset, 12 * 1001 / 24000, delta=0.01)
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_gif_says_that_it_has_no_sound_and_one_camera_overrides_the_cut(self):
        said = self.call(PROGRAM, "render", "cut.xml", "-o", "a.gif", "--size", "64x36", "--camera", "two").stderr
        self.assertIn(b"GIF has no sound", said)
        self.assertEqual(self.colours_of("a.gif"), [False] * 48)
        self.assertIn(b"did you mean 'two'?",
                      self.call(PROGRAM, "render", "cut.xml", "-o", "a.gif", "--camera", "tow", status=1).stderr)

    def test_a_failed_or_cancelled_video_leaves_the_old_file(self):
        (self.folder / "old.mp4").write_text("old")
        command = [PROGRAM, "render", "cut.xml", "-o", "old.mp4", "--frames", "0:9000", "--size", "320x180"]
        self.assertIn(b"needs the ffmpeg program", self.call(*command, status=1, PATH="/nowhere").stderr)
        self.assertIn(b"cannot write", self.call("prlimit", "--fsize=2000", "env", "--ignore-signal=XFSZ", *command,
                                                 status=1).stderr)
        (self.folder / "silent.xml").write_text(CUT.replace("<audio", "<!--").replace('wav" start="bang"/>', "-->"))
        self.assertIn(b"ffmpeg could not write", self.call(
            "prlimit", "--fsize=2000", "env", "--ignore-signal=XFSZ", PROGRAM, "render", "silent.xml", "-o", "old.mp4",
            "--size", "320x180", status=1).stderr)
        with subprocess.Popen(command, cwd=self.folder, env=NO_DISPLAY, stderr=subprocess.PIPE) as running:
            while not list(self.folder.glob(".*")) and running.poll() is None:
                time.sleep(0.01)
            running.send_signal(signal.SIGINT)
            self.assertIn(b"cancelled", running.communicate()[1])
        self.assertEqual((self.folder / "old.mp4").read_text(), "old")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_chunks_from_gnu_parallel_are_identical_to_a_whole_run(self):
        render = [PROGRAM, "render", "brawl.xml", "--size", "200x112", "-o"]
        self.call(*render, "whole_##.png", "--frames", "20:67")
        self.call("parallel", "-q", *render, "part_##.png", "--frames", "{}", ":::", "56:67", "20:23", "24:55")
        frames = [(self.folder / f"whole_{frame}.png").read_bytes() for frame in range(20, 68)]
        self.assertEqual([(self.folder / f"part_{frame}.png").read_bytes() for frame in range(20, 68)], frames)
        self.assertEqual(len(set(frames)), 48)

        (self.folder / "part_30.png").unlink()
        (self.folder / "part_31.png").write_text("kept")
        self.call(*render, "part_##.png", "--frames", "20:67", "--skip-existing")
        self.assertEqual((self.folder / "part_30.png").read_bytes(), frames[10])
        self.assertEqual((self.folder / "part_31.png").read_text(), "kept")

    def test_a_storyboard_has_each_shot_and_a_plan(self):
        self.call(PROGRAM, "render", "cut.xml", "-o", "board.pdf")
        shots, plan = self.call("pdftotext", "board.pdf", "-").stdout.decode().split("\f")[:2]
        self.assertIn("it's 100%: <b>\"x\"", shots)
        self.assertIn("Frames 17 to 47", shots)
        self.assertIn("2. two", plan)

    def test_the_cut_as_open_timeline(self):
        self.call(PROGRAM, "bake", "cut.xml", "-o", "cut.otio")
        picture, sound = json.loads((self.folder / "cut.otio").read_text())["tracks"]["children"]
        self.assertEqual([clip["source_range"]["duration"]["value"] for clip in picture["children"]], [17, 31])
        self.assertAlmostEqual(sound["children"][0]["source_range"]["duration"]["value"], 17)
        self.assertTrue(sound["children"][1]["media_reference"]["target_url"].endswith("/a%20click.wav"))

    def test_a_gltf_has_the_cameras_the_zoom_the_cut_and_the_sun_and_says_what_it_lacks(self):
        self.assertIn(b"glTF has no sound", self.call(PROGRAM, "bake", "cut.xml", "-o", "cut.gltf").stderr)
        gltf = json.loads((self.folder / "cut.gltf").read_text())
        self.assertEqual([camera["name"] for camera in gltf["cameras"]], ["one", "two", "cut"])
        targets = [channel["target"] for channel in gltf["animations"][0]["channels"]]
        self.assertEqual([target["extensions"]["KHR_animation_pointer"]["pointer"] for target in targets
                          if "node" not in target], ["/cameras/0/perspective/yfov", "/cameras/2/perspective/yfov"])
        self.assertEqual(gltf["extensions"]["KHR_lights_punctual"]["lights"][0]["type"], "directional")

    def test_a_csv_of_chosen_agents_at_another_rate_matches_sample(self):
        chosen = ["--actors", "a[3],rock"]
        self.call(PROGRAM, "bake", "brawl.xml", "-o", "t.csv", "--rate", "10", "--frames", "24:48", "--bones", *chosen)
        with open(self.folder / "t.csv", newline="") as table:
            rows = list(csv.DictReader(table))
        self.assertEqual(sorted({int(row["frame"]) for row in rows}), list(range(10, 21)))
        sampled = json.loads(self.call(PROGRAM, "sample", "brawl.xml", "--times", "1.5", "--bones", *chosen).stdout)
        row = next(row for row in rows if (row["frame"], row["actor"], row["bone"]) == ("15", "a[3]", "head"))
        self.assertEqual([float(row[axis]) for axis in "xyz"], sampled["actors"]["a[3]"]["bones"]["head"]["position"])

    def test_check_reports_a_collision_and_a_missing_sound(self):
        (self.folder / "s.xml").write_text("""<scene>
          <actor id="a"><path><AP p0="0 0 0" speed="2"/><AP p0="9 0 0" speed="2"/></path><collider radius="1"/></actor>
          <actor id="b" model="box" position="5 0 0"/><audio file="none.wav"/></scene>""")
        missing, met = json.loads(self.call(PROGRAM, "check", "s.xml", "--json", status=1).stdout)["diagnostics"]
        self.assertEqual((missing["code"], missing["line"]), ("bad-sound", 3))
        self.assertEqual((met["code"], met["actors"], met["line"]), ("collision", ["a", "b"], 2))
        self.assertAlmostEqual(met["time"], 1.75, delta=1e-5)


if __name__ == "__main__":
    unittest.main()
