"""From a screenplay to video, subtitles, a shot list and boards, as outside programs read them."""
import array
import csv
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

PROGRAM = Path(os.environ["HITMARK_BUILD"]) / "bin/hitmark"
DATA = Path(__file__).resolve().parents[1] / "data"
NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}

MARKUP = r"""<scene fps="10" aspect="4">
  <actor id="a" name="=Ann" model="woman"/>
  <camera id="c" position="0 1 5"><key time="0" euler="0 0 0"/><key time="2" euler="0 -25 0"/></camera>
  <say actor="a" voice="none" start="0.5" end="1" text="&lt;b>one&lt;/b> {\an8} {two}"/>
  <say actor="a" voice="none" start="1" end="2" text="up&#10;&#10;9&#10;00:00:05,000 --> 00:00:06,000 \N"/>
  <say actor="a" voice="none" start="2" end="3" text="42"/>
  <say actor="a" voice="none" start="3661" end="3662.25" text="Late."/>
  <shot camera="c" name="@home" note="=1+1, &quot;so&quot;&#10;there"/>
  <shot camera="c" start="2"/>
</scene>"""


class Boards(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(DATA / "kitchen.fountain", self.folder)
        self.write("markup.xml", MARKUP)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, env=NO_DISPLAY, capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *command):
        return json.loads(self.call(*command).stdout)

    def test_a_screenplay_becomes_a_video_whose_sound_is_its_lines(self):
        self.assertEqual(self.call(PROGRAM, "import", "kitchen.fountain", "-o", "k.xml").stderr, b"")
        self.assertEqual(self.call(PROGRAM, "render", "k.xml", "-o", "k.mp4", "--size", "64x36").stderr, b"")
        video, audio = self.json_of("ffprobe", "-v", "error", "-show_streams", "-of", "json", "k.mp4")["streams"]
        self.assertEqual((video["codec_name"], audio["codec_name"]), ("h264", "aac"))
        self.assertAlmostEqual(float(video["duration"]), float(audio["duration"]), delta=0.05)
        lines = self.json_of(PROGRAM, "solve", "k.xml", "--json")["lines"]
        self.assertEqual([(line["actor"], line["to"]) for line in lines], 2 * [("ben", "ada"), ("ada", "ben")])
        decode = "ffmpeg", "-v", "error", "-i", "k.mp4", "-ac", "1", "-ar", "8000", "-f", "s16le", "-"
        sound = array.array("h", self.call(*decode).stdout)
        for line in lines:
            self.assertGreater(max(sound[int(8000 * line["start"]):int(8000 * line["end"])]), 1000)
        self.assertLess(max(sound[:int(8000 * lines[0]["start"]) - 800]), 10)

        self.call(PROGRAM, "bake", "k.xml", "-o", "k.otio")
        _, voices = json.loads((self.folder / "k.otio").read_text())["tracks"]["children"]
        gap, clip = voices["children"]
        self.assertAlmostEqual(gap["source_range"]["duration"]["value"], 24 * lines[0]["start"])
        self.assertTrue(clip["media_reference"]["target_url"].endswith("/k_voices.wav"))
        with wave.open(str(self.folder / "k_voices.wav")) as file:
            self.assertAlmostEqual(file.getnframes() / file.getframerate(), lines[-1]["end"] - lines[0]["start"], 2)

    def test_a_wrong_import_says_why_and_writes_nothing(self):
        self.write("empty.fountain", "")
        self.write("mute.fountain", "\nINT. HALL\n\nDust.\n")
        for arguments, message in [(["empty.fountain"], "empty.fountain: error: the script is empty"),
                                   (["mute.fountain"], "mute.fountain:2: error: the script has no dialogue"),
                                   (["kitchen.fountain", "--scene", "3"], "no scene '3'; the script has 2 scenes")]:
            self.assertIn(message, self.call(PROGRAM, "import", *arguments, "-o", "out.xml", status=1).stderr.decode())
        self.assertFalse((self.folder / "out.xml").exists())
        (self.folder / "same.xml").symlink_to("kitchen.fountain")
        for output in "kitchen.fountain", "same.xml":
            self.call(PROGRAM, "import", "kitchen.fountain", "-o", output, status=2)

    def test_markup_in_a_line_stays_text_in_subrip(self):
        def as_ffmpeg_reads(*frames):
            self.call(PROGRAM, "bake", "markup.xml", "-o", "m.srt", *frames)
            text = self.call("ffmpeg", "-v", "error", "-i", "m.srt", "-f", "ass", "-").stdout.decode()
            return re.findall(r"Dialogue: 0,([^,]*),([^,]*),(?:[^,]*,){6}(.*?)\r?\n", text.replace("\u2060", "|"))

        self.assertEqual(as_ffmpeg_reads(), [
            ("0:00:00.50", "0:00:01.00", r"<|b>one<|/b> ❴\|an8❵ ❴two❵"),
            ("0:00:01.00", "0:00:02.00", r"up 9 00:00:05,000 -|-> 00:00:06,000 \|N"),
            ("0:00:02.00", "0:00:03.00", "42"),
            ("1:01:01.00", "1:01:02.25", "Late.")])
        self.assertEqual(as_ffmpeg_reads("--frames", "25:27"), [("0:00:00.00", "0:00:00.30", "42")])

    def test_subtitles_change_only_the_frames_in_which_someone_speaks(self):
        def pixels(*flags):
            self.call(PROGRAM, "render", "markup.xml", "--size", "160x90", "--frames", "4:5", "-o", "f#.png", *flags)
            return [self.call("ffmpeg", "-i", f"f{frame}.png", "-f", "md5", "-").stdout for frame in (4, 5)]

        self.assertEqual([plain == titled for plain, titled in zip(pixels(), pixels("--subtitles"))], [True, False])

    def test_the_shot_list_has_no_formula(self):
        self.call(PROGRAM, "bake", "markup.xml", "--shots", "-o", "shots.csv", "--frames", "0:29")
        with open(self.folder / "shots.csv", newline="", encoding="utf-8") as file:
            first, second = csv.DictReader(file)
        self.assertEqual([first[key] for key in ("shot", "name", "lens", "move", "start", "length", "note")],
                         ["1", "'@home", "35", "pan right", "0", "2", "'=1+1, \"so\"\nthere"])
        self.assertEqual((second["first_frame"], second["dialogue"]), ("20", "'=Ann: 42"))
        self.call(PROGRAM, "bake", "markup.xml", "--shots", "-o", "shots.glb", status=2)

    def test_no_layout_cuts_off_a_note_or_a_line(self):
        words = [f"w{number}x" for number in range(625)]
        self.write("long.xml", MARKUP.replace("42", " ".join(words[600:])).replace("there", " ".join(words[:600])))
        for layout, paper, size in [("grid", "a4", "842 x 595"), ("strip", "letter", "612 x 792"),
                                    ("sheet", "a4", "842 x 595"), ("single", "a4", "842 x 595")]:
            self.call(PROGRAM, "render", "long.xml", "-o", "b.pdf", "--frames", "0:29", "--layout", layout,
                      "--paper", paper)
            self.assertIn(size, self.call("pdfinfo", "b.pdf").stdout.decode())
            text = self.call("pdftotext", "-raw", "b.pdf", "-").stdout.decode()
            self.assertEqual(re.findall(r"w\d+x", text), words)
            for part in "1A", "1B", "PAN", "Pan right", "35 mm", "2.0 s", "<b>one</b>":
                self.assertIn(part, text)
        self.call(PROGRAM, "render", "long.xml", "-o", "b.mp4", "--layout", "grid", status=2)

    def test_near_cameras_get_a_larger_plan_only_where_they_would_be_a_heap(self):
        cameras = "".join(f'<camera id="c{i}"><frame subject="{who}" size="{size}"/></camera>'
                          f'<shot camera="c{i}" start="{i}"/>'
                          for i, (who, size) in enumerate([("a", "close"), ("b", "close"), ("a", "medium")]))
        for distance, plans in (3, 1), (40, 2):
            self.write("plan.xml", f"""<scene duration="3"><actor id="a" model="woman" euler="0 90 0"/>
              <actor id="b" model="man" position="1.2 0 0" euler="0 -90 0"/>
              <actor id="seat" model="chair" position="{distance} 0 0"/>{cameras}</scene>""")
            self.call(PROGRAM, "render", "plan.xml", "-o", "b.pdf")
            text = self.call("pdftotext", "-raw", "b.pdf", "-").stdout.decode().split("Floor plan")[1]
            self.assertEqual(text.count("Grid"), plans)
            self.assertEqual(sorted(re.findall(r"\d\. (?:Close|Medium)", text)), ["1. Close", "2. Close", "3. Medium"])

    def test_boards_are_titled_for_the_scene_and_say_who_listens(self):
        self.write("Supper.xml", """<scene><actor id="ada" model="woman" euler="0 90 0"/>
          <actor id="ben" model="man" position="1.2 0 0" euler="0 -90 0"/>
          <say actor="ada" to="ben" text="Well." voice="none" start="0" end="12"/>
          <camera id="a"><frame subject="ada"/></camera><camera id="b"><frame subject="ben"/></camera>
          <shot camera="a" reaction="b"/></scene>""")
        self.call(PROGRAM, "render", "Supper.xml", "-o", "out.pdf")
        text = self.call("pdftotext", "-raw", "out.pdf", "-").stdout.decode()
        self.assertTrue(text.startswith("Supper"))
        self.assertEqual(text.count("Ben listens to Ada"), 1)

    def test_text_that_no_font_can_draw_gets_a_warning(self):
        # Unicode has given this number no letter.
        self.write("odd.xml", MARKUP.replace("@home", "\u0378").replace("42", "\u0379"))
        for output, flag, letter, place in [("a.png", "--burn-in", "U+0378", "burn-in"),
                                            ("a.png", "--subtitles", "U+0379", "subtitles"),
                                            ("a.pdf", "--layout=sheet", "U+0378", "boards")]:
            arguments = "-o", output, flag, "--size", "64x36", "--frames", "25" if place == "subtitles" else "0"
            self.assertRegex(self.call(PROGRAM, "render", "odd.xml", *arguments).stderr.decode(),
                             f"warning: no installed font can draw .*{re.escape(letter)}.* the {place};")
            self.assertEqual(self.call(PROGRAM, "render", "markup.xml", *arguments).stderr, b"")

    def test_a_sample_has_the_lines_the_lights_and_the_focus(self):
        self.write("lit.xml", """<scene><actor id="a" model="man"/><light id="l" type="spot" power="500" cone="40"/>
            <camera id="c" position="0 1 5" fstop="2" focus="3"/>
            <say id="hi" actor="a" text="Hi." start="1"/></scene>""")
        samples = self.call(PROGRAM, "sample", "lit.xml", "--times", "0,hi").stdout.splitlines()
        quiet, speaking = map(json.loads, samples)
        self.assertEqual((quiet["lines"], [line["id"] for line in speaking["lines"]]), ([], ["hi"]))
        self.assertEqual(quiet["actors"]["l"]["light"], {"type": "spot", "color": [1, 1, 1], "power": 500, "cone": 40})
        self.assertEqual((quiet["actors"]["c"]["fstop"], quiet["actors"]["c"]["focus"]), (2, 3))


if __name__ == "__main__":
    unittest.main()
