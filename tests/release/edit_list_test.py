"""An edit list and its videos, conformed as an editing program would."""
import array
import json
import os
import re
import struct
import subprocess
import unittest
import wave
from typing import NamedTuple

from running import PROGRAM, ProgramTest, contents

# The first camera sees a red box go by, and the second a blue one. The click comes with the cut.
CUT = """<scene fps="{fps}" duration="23f">
  <actor id="red" model="box" color="1 0 0"><key time="0" position="-2 5 0"/><key time="30f" position="2 5 0"/></actor>
  <actor id="blue" model="box" color="0 0 1">
    <key time="0" position="52 5 0"/><key time="30f" position="48 5 0"/>
  </actor>
  <camera id="one" position="0 5.5 4"/>
  <camera id="two" position="50 5.5 4"/>
  <shot camera="one" name="../it's 100%: é&#10;002  AX" note="Look!&#13;&#10;FCM: DROP FRAME"/>
  <shot camera="two" start="{cut}f"/>
  <shot camera="one" start="{back}f" name="🎬"/>
  <audio file="click.wav" start="{cut}f"/>
</scene>"""
SMALL = ["--size", "64x36"]
EVENT = re.compile(r"(?m)^(\d{3})  (\w{1,8}) +(\S+) +C {8}(\S{11}) (\S{11}) (\S{11}) (\S{11})\n"
                   r"\* FROM CLIP NAME: (.*)$")


class Event(NamedTuple):
    number: str
    reel: str
    tracks: str
    source_in: str
    source_out: str
    record_in: str
    record_out: str
    clip: str


def frame_of(timecode: str) -> int:
    hours, minutes, seconds, frames = map(int, timecode.split(":"))
    return ((60 * hours + minutes) * 60 + seconds) * 24 + frames


class EditList(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("cut.xml", CUT.format(fps=24, cut=9, back=16))
        with wave.open(str(self.folder / "click.wav"), "wb") as click:
            click.setparams((1, 2, 22050, 0, "NONE", ""))
            click.writeframes(struct.pack("<2h", 20000, 10000) * 200)

    def events_of(self, name: str) -> list[Event]:
        return [Event(*fields) for fields in EVENT.findall((self.folder / name).read_text())]

    def decode(self, name: str, options: str) -> bytes:
        return subprocess.run(["ffmpeg", "-v", "error", "-i", f"file:{name}", *options.split(), "-"], cwd=self.folder,
                              capture_output=True, check=True).stdout

    def frames_of(self, name: str) -> list[bytes]:
        pixels, size = self.decode(name, "-vsync 0 -pix_fmt rgb24 -f rawvideo"), 64 * 36 * 3
        return [pixels[start:start + size] for start in range(0, len(pixels), size)]

    def timecode_of(self, name: str) -> str:
        facts = json.loads(self.call("ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{name}").stdout)
        return str(facts["streams"][0]["tags"]["timecode"])

    def assert_same_pictures(self, found: list[bytes], wanted: list[bytes]) -> None:
        """Each is nearer to its own than to any other, which allows for compression but not for a slip of a frame."""
        def nearest(frame: bytes) -> int:
            return min(range(len(wanted)), key=lambda i: sum((a - b) ** 2 for a, b in zip(frame, wanted[i])))

        self.assertEqual([nearest(frame) for frame in found], list(range(len(wanted))))

    def test_the_videos_conform_to_the_whole_render(self) -> None:
        self.call(PROGRAM, "bake", "cut.xml", "-o", "my cut.edl", "--handles", "3", *SMALL)
        events = self.events_of("my cut.edl")
        self.assertEqual([(event.record_in, event.record_out) for event in events],
                         [("01:00:00:00", "01:00:00:09"), ("01:00:00:09", "01:00:00:16"),
                          ("01:00:00:16", "01:00:01:00")])
        self.assertEqual([(event.number, event.reel, event.tracks) for event in events],
                         [("001", "SH0001", "AA/V"), ("002", "SH0002", "AA/V"), ("003", "SH0003", "AA/V")])
        conformed = []
        for event in events:
            start, frames = frame_of(self.timecode_of(event.clip)), self.frames_of(event.clip)
            first, end = frame_of(event.source_in) - start, frame_of(event.source_out) - start
            self.assertEqual((first, len(frames) - end), (3, 3))
            conformed += frames[first:end]
        self.call(PROGRAM, "render", "cut.xml", "-o", "whole.mp4", *SMALL)
        self.assert_same_pictures(conformed, self.frames_of("whole.mp4"))

        self.call(PROGRAM, "render", "cut.xml", "-o", "two.mp4", "--camera", "two", "--frames", "6:18", *SMALL)
        self.assert_same_pictures(self.frames_of(events[1].clip), self.frames_of("two.mp4"))
        for event, frame in (events[0], 12), (events[1], 3):
            heard = array.array("h", self.decode(event.clip, "-ac 1 -ar 48000 -f s16le"))
            self.assertAlmostEqual(next(i for i, level in enumerate(heard) if level > 5000) / 48000, frame / 24, 2)

    def test_drop_frame_skips_its_labels_in_the_list_and_in_the_videos(self) -> None:
        for fps, minute, before, after in ("29.97", 1800, "01:00:59;28", "01:01:00;02"), (
                "60000/1001", 3600, "01:00:59;58", "01:01:00;04"):
            self.write("cut.xml", CUT.format(fps=fps, cut=minute, back=9999))
            self.call(PROGRAM, "bake", "cut.xml", "-o", "a.edl", "--frames", f"{minute - 2}:{minute + 1}", *SMALL)
            self.assertIn("\nFCM: DROP FRAME\n", (self.folder / "a.edl").read_text())
            events = self.events_of("a.edl")
            self.assertEqual([event.source_in for event in events], [before, after])
            self.assertEqual([self.timecode_of(event.clip) for event in events], [before, after])

    def test_names_and_notes_stay_text(self) -> None:
        before = contents(self.folder)
        self.call(PROGRAM, "bake", "cut.xml", "-o", "a\nb.edl", "--list-only")
        (name, text), = contents(self.folder).items() - before.items()
        self.assertEqual([event.clip for event in self.events_of(str(name))],
                         ["a b_001_it_s_100_e_002_AX.mp4", "a b_002_two.mp4", "a b_003.mp4"])
        lines = text.decode("ascii").split("\r\n")
        self.assertEqual(lines[:2], ["TITLE: a b", "FCM: NON-DROP FRAME"])
        self.assertIn("* COMMENT: Look! FCM: DROP FRAME", lines)
        self.assertEqual(len([line for line in lines[2:] if line and not line.startswith("* ")]), 3)

    def test_with_no_ffmpeg_the_list_is_written_with_a_warning(self) -> None:
        said = self.call("env", "PATH=/nowhere", PROGRAM, "bake", "cut.xml", "-o", "a.edl", "--frames", "10:23").stderr
        self.assertRegex(said, "warning: .*without its videos.*ffmpeg")
        self.assertEqual([(event.number, event.reel) for event in self.events_of("a.edl")],
                         [("001", "SH0002"), ("002", "SH0003")])

    def test_a_video_never_replaces_a_source(self) -> None:
        os.link(self.folder / "click.wav", self.folder / "a_003.mp4")
        before = contents(self.folder)
        self.assertIn("which the scene needs", self.call(PROGRAM, "bake", "cut.xml", "-o", "a.edl", status=2).stderr)
        self.assertEqual(contents(self.folder), before)

    def test_what_a_list_cannot_hold_is_refused_before_anything_is_drawn(self) -> None:
        shots = "".join(f'<shot camera="c" start="{frame}f"/>' for frame in range(1000))
        self.write("many.xml", f'<scene duration="999f"><camera id="c"/>{shots}</scene>')
        self.write("fast.xml", '<scene fps="120"/>')
        before = contents(self.folder)
        for flags, status, words in [(["many.xml", "-o", "a.edl"], 1, "holds 999 shots, and there are 1000"),
                                     (["fast.xml", "-o", "a.edl"], 1, "the scene has 120"),
                                     (["cut.xml", "-o", "a.edl", "--frames", "2000000"], 1, "24 hours"),
                                     (["cut.xml", "-o", "a.edl", "--handles", "-1"], 2, "--handles"),
                                     (["cut.xml", "-o", "a.glb", "--handles", "1"], 2, "for an edit list")]:
            self.assertIn(words, self.call(PROGRAM, "bake", *flags, status=status).stderr)
        self.assertEqual(contents(self.folder), before)
        self.call(PROGRAM, "bake", "many.xml", "-o", "a.edl", "--frames", "0:998", "--list-only")
        self.assertEqual(self.events_of("a.edl")[-1][:3], ("999", "SH0999", "V"))


if __name__ == "__main__":
    unittest.main()
