import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from running import DATA, NO_DISPLAY, PROGRAM, ProgramTest, contents

SCENE = """<scene>
  <model id="tube" file="tube.ms3d"/>
  <curve id="c" points="0 0 0; 1 0 0; 1 1 0; 0 1 0"/>
  <surface id="s" revolve="c"/>
  <actor id="a" model="mannequin"><path><AP p0="0 0 0"/><AP p0="4 0 0"/></path></actor>
</scene>"""
# Each ends with the name that it writes.
EXPORTS = [
    ["bake", "scene.xml", "-o", "out/a.glb"],
    ["bake", "scene.xml", "-o", "out/a.gltf"],
    ["surface", "scene.xml", "s", "-o", "out/a.obj"],
    ["render", "scene.xml", "--frames", "0:0", "--size", "160x90", "-o", "out/a.png"],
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
                with subprocess.Popen([PROGRAM, *export], cwd=self.folder, env=NO_DISPLAY) as process:
                    # Until it first touches the folder, a kill could do no harm.
                    while process.poll() is None and self.listing() == before:
                        pass
                    time.sleep(chance.uniform(0, 0.05) ** 2)
                    process.kill()
                self.assertIn(process.returncode, (0, -signal.SIGKILL))
                kills += process.returncode != 0
                left = {name: data for name, data in contents(self.out).items() if not str(name).startswith(".")}
                self.assertTrue(left in (old, new), export)

    def test_an_export_with_no_room_says_so_and_keeps_the_old_file(self) -> None:
        for export in EXPORTS:
            with self.subTest(export):
                old = self.start_afresh(export)
                done = self.call(PROGRAM, *export, status=1, caps={resource.RLIMIT_FSIZE: 500})
                self.assertRegex(done.stderr, "error: .*cannot write .*File too large")
                self.assertEqual(contents(self.out), old)

    def test_results_that_cannot_be_printed_are_a_failure(self) -> None:
        for frames in "0:0", "0:99":
            with open("/dev/full", "w") as full:
                done = subprocess.run([PROGRAM, "sample", "scene.xml", "--frames", frames], cwd=self.folder,
                                      stdout=full, stderr=subprocess.PIPE, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertIn("No space left on device", done.stderr)


if __name__ == "__main__":
    unittest.main()
