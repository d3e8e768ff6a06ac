"""A GIF plays at the scene's speed, and a long one needs no more memory than a short one."""
import os
import shutil
import unittest

from running import PROGRAM, ProgramTest

SCENE = """<scene fps="{}" duration="1">
  <actor id="a" model="box"><key time="0" position="-1 0 0"/><key time="1" position="1 0 0"/></actor>
</scene>"""
# Runs the real ffmpeg, and notes its peak memory in kilobytes.
MEASURING = """#!/usr/bin/python3
import resource, subprocess, sys
status = subprocess.run([{!r}, *sys.argv[1:]]).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=open("peaks", "a"))
sys.exit(status)
"""


class Gif(ProgramTest):
    def test_it_lasts_as_long_as_the_scene_with_no_delay_that_browsers_slow_down(self) -> None:
        for fps, frames in (24, 24), (50, 50), (60, 30), (120, 40), (240, 48):
            with self.subTest(fps):
                self.write("scene.xml", SCENE.format(fps))
                said = self.call(PROGRAM, "render", "scene.xml", "--frames", f"0:{fps - 1}", "--size", "32x18",
                                 "-o", "a.gif").stderr
                self.assertEqual("at most 50 frames a second" in said, fps > 50)
                # Each frame's graphic control block holds its delay, in hundredths of a second.
                delays = [block[1] for block in (self.folder / "a.gif").read_bytes().split(b"\x21\xf9\x04")[1:]]
                self.assertEqual(len(delays), frames)
                self.assertGreaterEqual(min(delays), 2)
                self.assertAlmostEqual(sum(delays), 100, delta=1)

    def test_its_frames_are_not_held_in_memory(self) -> None:
        self.write("scene.xml", SCENE.format(24))
        self.write("bin/ffmpeg", MEASURING.format(shutil.which("ffmpeg"))).chmod(0o755)

        def peak_for(frames: int) -> int:
            peaks = self.write("peaks", "")
            self.call("env", f"PATH={self.folder}/bin:{os.environ['PATH']}", PROGRAM, "render", "scene.xml",
                      "--frames", f"1:{frames}", "--size", "256x144", "-o", "a.gif")
            return 1024 * max(map(int, peaks.read_text().split()))

        self.assertLess(peak_for(260) - peak_for(20), 240 * 256 * 144 * 4 / 2)


if __name__ == "__main__":
    unittest.main()
