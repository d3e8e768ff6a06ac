"""No export replaces a file that its scene reads."""
import json
import os
import shutil
import struct
import unittest

from running import DATA, PROGRAM, ProgramTest, contents

SCENE = """<scene duration="3f">
  <include file="shapes.xml"/>
  <model id="set" file="set.obj"/>
  <model id="flat" file="flat.gltf"/>
  <model id="tube" file="tube.ms3d"><clip id="borrowed" file="motion.ms3d"/></model>
  <model id="painted" file="plain.obj" texture="spare.png"/>
  <model id="dressed" file="set.obj" textures="maps"/>
  <actor id="a" model="set"/>
  <actor id="b" model="mannequin"/>
  <audio file="beep.wav"/>
</scene>"""
LIBRARY = """<scene>
  <curve id="c" points="0 0 0; 1 0 0; 1 1 0; 0 1 0"/>
  <surface id="vase" revolve="c"/>
  <model id="unused" file="take_02.obj"/>
</scene>"""
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
GLTF = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "flat.bin", "byteLength": 36}]}
SOURCES = ("scene.xml shapes.xml set.obj set.mtl tex.png flat.gltf flat.bin tube.ms3d motion.ms3d plain.obj spare.png "
           "maps/tex.png take_02.obj beep.wav").split()
SMALL = ["--size", "32x18"]


class Sources(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scene.xml", SCENE)
        self.write("shapes.xml", LIBRARY)
        self.write("set.obj", "mtllib set.mtl\nusemtl wall\n" + TRIANGLE)
        self.write("set.mtl", "newmtl wall\nmap_Kd TEX.png\n")
        self.write("flat.gltf", json.dumps(GLTF))
        self.write("flat.bin", struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))
        for name in "plain.obj", "take_02.obj":
            self.write(name, TRIANGLE)
        for name in "tex.png", "spare.png", "maps/tex.png":
            self.write(name, (DATA / "obj/red.png").read_bytes())
        for name in "tube.ms3d", "motion.ms3d":
            shutil.copy(DATA / "tube.ms3d", self.folder / name)
        shutil.copy(DATA / "format-1/beep.wav", self.folder)

    def refuses(self, command: str, output: str, *flags: str, writing: str, replacing: str) -> None:
        """Nothing at all is written, and the message names both files."""
        before = contents(self.folder)
        said = self.call(PROGRAM, command, "scene.xml", *flags, "-o", output, status=2).stderr
        self.assertRegex(said, f"writing '{writing}' would replace '(.*/)?{replacing}', which the scene needs")
        self.assertEqual(contents(self.folder), before)

    def test_each_kind_of_source_is_known(self) -> None:
        link = self.folder / "out.csv"
        for source in SOURCES:
            with self.subTest(source):
                link.unlink(missing_ok=True)
                link.symlink_to(source)
                self.refuses("bake", "out.csv", writing="out.csv", replacing=source)

    def test_each_format_is_checked(self) -> None:
        for command in "bake", "render":
            for extension in self.extensions_of(command):
                with self.subTest(extension):
                    name = "out" + extension
                    os.link(self.folder / "beep.wav", self.folder / name)
                    flags = ["--actors", "b"] if command == "bake" else SMALL
                    self.refuses(command, name, "--frames", "0", *flags, writing=name, replacing="beep.wav")

    def test_side_files_are_checked(self) -> None:
        self.refuses("bake", "set_####.obj", writing="set.mtl", replacing="set.mtl")
        (self.folder / "out_texture1.png").symlink_to("spare.png")
        for output in "out_#.obj", "out.ms3d":
            self.refuses("bake", output, "--actors", "a", writing="out_texture1.png", replacing="spare.png")

    def test_a_late_frame_stops_the_early_ones(self) -> None:
        self.refuses("bake", "take_##.obj", writing="take_02.obj", replacing="take_02.obj")
        (self.folder / "f3.png").symlink_to("tex.png")
        self.refuses("render", "f#.png", *SMALL, writing="f3.png", replacing="tex.png")

    def test_other_spellings_are_checked(self) -> None:
        (self.folder / "here").symlink_to(".")
        for name in "tex.png", "maps/../tex.png", "here/tex.png", str(self.folder / "tex.png"):
            self.refuses("render", name, "--frames", "0", *SMALL, writing=name, replacing="tex.png")

    def test_a_surface_and_a_collection_spare_them_too(self) -> None:
        self.refuses("surface", "set.obj", "vase", writing="set.obj", replacing="set.obj")
        before = contents(self.folder)
        for folder in ".", "maps":
            self.assertIn("new or empty", self.call(PROGRAM, "collect", "scene.xml", "-o", folder, status=1).stderr)
        self.assertEqual(contents(self.folder), before)

    def test_what_harms_no_source_is_written(self) -> None:
        before = contents(self.folder)
        for _ in range(2):
            self.call(PROGRAM, "bake", "scene.xml", "--actors", "a", "-o", "maps/set_#.obj")
        self.call(PROGRAM, "render", "scene.xml", "--frames", "0", "--skip-existing", "-o", "tex.png")
        after = contents(self.folder)
        self.assertEqual({name: after[name] for name in before}, before)
        self.assertEqual(sorted(file.name for file in after.keys() - before.keys()),
                         ["set.mtl", "set_0.obj", "set_1.obj", "set_2.obj", "set_3.obj", "set_texture1.png"])


if __name__ == "__main__":
    unittest.main()
