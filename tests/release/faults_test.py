import contextlib
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from running import DATA, NO_DISPLAY, PROGRAM, SANITIZED, ProgramTest, contents

SCENE = """<scene>
  <model id="tube" file="tube.ms3d"/>
  <curve id="c" points="0 0 0; 1 0 0; 1 1 0; 0 1 0"/>
  <surface id="s" revolve="c"/>
  <actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="4 0 0"/></path></actor>
</scene>"""
# Each ends with the name that it writes.
EXPORTS = [
    *(["bake", "scene.xml", "--actors", "a", "-o", f"out/a.{kind}"] for kind in "glb gltf bvh ms3d csv xml".split()),
    *(["render", "scene.xml", "--frames", "0:0", "--size", "160x90", "-o", f"out/a.{kind}"] for kind in ("png", "mp4")),
    ["surface", "scene.xml", "s", "-o", "out/a.obj"],
    ["collect", "scene.xml", "-o", "out/a"],
]


class Faults(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scene.xml", SCENE)
        shutil.copy(DATA / "tube.ms3d", self.folder)
        self.out = self.folder / "out"

    def start_afresh(self, export: list[str]) -> dict[Path, bytes]:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        if Path(export[-1]).suffix:
            self.write(export[-1], "old")
        return contents(self.out)

    def listing(self) -> list[tuple[str, int]]:
        # A draft may be renamed between being listed and being measured.
        return [(name, 0 if name.startswith(".") else (self.out / name).stat().st_size)
                for name in sorted(os.listdir(self.out))]

    def test_a_killed_export_leaves_the_old_file_or_the_whole_new_one(self) -> None:
        chance = random.Random(9)
        for export in EXPORTS:
            self.start_afresh(export)
            self.call(PROGRAM, *export)
            new = contents(self.out)
            kills = 0
            while kills < 100 // len(EXPORTS):
                old = self.start_afresh(export)
                before = self.listing()
                with subprocess.Popen([PROGRAM, *export], cwd=self.folder, env=NO_DISPLAY,
                                      stderr=subprocess.DEVNULL, start_new_session=True) as process:
                    # Until it first touches the folder, a kill could do no harm.
                    while process.poll() is None and self.listing() == before:
                        pass
                    time.sleep(chance.uniform(0, 0.05) ** 2)
                    # The whole group, to take in ffmpeg.
                    with contextlib.suppress(ProcessLookupError):
                        os.killpg(process.pid, signal.SIGKILL)
                self.assertIn(process.returncode, (0, -signal.SIGKILL))
                kills += process.returncode != 0
                left = {name: data for name, data in contents(self.out).items() if not str(name).startswith(".")}
                self.assertTrue(left in (old, new), export)

    def test_an_export_with_no_room_says_so_and_keeps_the_old_file(self) -> None:
        for export in EXPORTS:
            with self.subTest(export):
                old = self.start_afresh(export)
                done = self.call(PROGRAM, *export, status=1, caps={resource.RLIMIT_FSIZE: 200})
                self.assertRegex(done.stderr, "error: .*(cannot write .*File too large|could not write the video)")
                self.assertEqual(contents(self.out), old)

    def start_drawing(self, *launcher: str) -> subprocess.Popen[str]:
        """A long video, once its draft is there."""
        process = subprocess.Popen(
            [*launcher, PROGRAM, "render", "scene.xml", "--size", "160x90", "--frames", "0:300", "-o", "out/a.mp4"],
            cwd=self.folder, env=NO_DISPLAY, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        while process.poll() is None and not list(self.out.glob(".*")):
            time.sleep(0.001)
        return process

    def test_a_hang_up_leaves_no_draft_even_when_it_comes_twice(self) -> None:
        old = self.start_afresh(["out/a.mp4"])
        with self.start_drawing("env", "--default-signal=HUP") as process:
            for _ in range(2):
                process.send_signal(signal.SIGHUP)
                time.sleep(0.002)
            self.assertIn("cancelled", process.communicate()[1])
        self.assertEqual(contents(self.out), old)

    def test_under_nohup_a_hang_up_is_ignored(self) -> None:
        old = self.start_afresh(["out/a.mp4"])
        with self.start_drawing("nohup") as process:
            process.send_signal(signal.SIGHUP)
            process.communicate()
        self.assertEqual(process.returncode, 0)
        self.assertNotEqual(contents(self.out), old)

    def test_ctrl_c_does_not_wait_for_a_frame_that_never_ends(self) -> None:
        old = self.start_afresh(["out/a.mp4"])
        # This ffmpeg takes one byte, so the first frame is never done.
        stuck = self.write("bin/ffmpeg", "#!/bin/sh\nhead -c 1 >/dev/null\necho $$ >id\nmv id stuck\nexec sleep 600\n")
        stuck.chmod(0o755)
        with subprocess.Popen([PROGRAM, "render", "scene.xml", "--size", "640x360", "-o", "out/a.mp4"], cwd=self.folder,
                              env={**NO_DISPLAY, "PATH": f"{stuck.parent}:{os.environ['PATH']}"},
                              stderr=subprocess.PIPE, text=True) as process:
            while process.poll() is None and not (self.folder / "stuck").exists():
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertIn("cancelled", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(contents(self.out), old)
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            status = Path("/proc", (self.folder / "stuck").read_text().strip(), "status").read_text()
            self.assertIn("zombie", status)

    def test_videos_have_the_permissions_that_the_umask_leaves(self) -> None:
        self.addCleanup(os.umask, os.umask(0o027))
        for name in "a.mp4", "a.webm", "a.gif":
            self.call(PROGRAM, "render", "scene.xml", "--frames", "0:1", "--size", "32x18", "-o", name)
            self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o640)

    def test_the_file_is_synced_before_its_rename_and_the_folder_after(self) -> None:
        if SANITIZED or not shutil.which("strace") or self.call("strace", "true", status=None).returncode != 0:
            self.skipTest("strace cannot follow the program")
        self.out.mkdir()
        calls = self.call("strace", "-y", "-e", "trace=fsync,/rename", PROGRAM, *EXPORTS[0]).stderr
        self.assertRegex(calls, r"fsync\(.*\.tmp>\).*\nrename.*a\.glb.*\nfsync\(.*/out>\)")

    def test_a_number_sign_in_a_name_is_not_the_frame(self) -> None:
        self.out.mkdir()
        for name in "shot #1.png", "C# minor.png", "a_##_take #2.png", "b #.png":
            self.call(PROGRAM, "render", "scene.xml", "--frames", "9", "--size", "32x18", "-o", "out/" + name)
        self.assertEqual(sorted(os.listdir(self.out)), ["C# minor.png", "a_09_take #2.png", "b 9.png", "shot #1.png"])
        said = self.call(PROGRAM, "render", "scene.xml", "-o", "shot #1.png", status=2).stderr
        self.assertIn("name a sequence", said)

    def test_results_that_cannot_be_printed_are_a_failure(self) -> None:
        for frames in "0:0", "0:99":
            with open("/dev/full", "w") as full:
                done = subprocess.run([PROGRAM, "sample", "scene.xml", "--frames", frames], cwd=self.folder,
                                      stdout=full, stderr=subprocess.PIPE, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertIn("No space left on device", done.stderr)


if __name__ == "__main__":
    unittest.main()
