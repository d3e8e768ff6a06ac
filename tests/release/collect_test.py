import shutil
import unittest

from running import DATA, PROGRAM, ProgramTest, contents

TRIANGLE = "mtllib {}\nv 0 0 0\nv {} 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n"


class Collect(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        picture = (DATA / "obj/red.png").read_bytes()
        for name in "art/maps/Skin.PNG", "elsewhere/far.png", "extra/lost.png", "extra/unused.png", "spare.png":
            self.write(f"work/{name}", picture)
        for width, (model, texture) in enumerate([("art/one/prop", "..\\maps\\skin.jpg"),
                                                  ("art/two/prop", self.folder / "work/elsewhere/far.png"),
                                                  ("art/third", "C:\\art\\lost.png")], 1):
            self.write(f"work/{model}.obj", TRIANGLE.format(f"m{width}.mtl", width))
            (self.folder / "work" / model).with_name(f"m{width}.mtl").write_text(f"newmtl skin\nmap_Kd {texture}\n")
        self.write("work/lib/трубка.ms3d", (DATA / "tube.ms3d").read_bytes())
        self.write("work/lib/props.xml", '<scene><model id="tube" file="трубка.ms3d" texture="../spare.png"/></scene>')
        self.write("work/shots/take.xml", f"""<scene>
          <!-- Take 3 -->
          <include file="..\\LIB\\props.xml"/>
          <model id="one" file="../art/one/prop.obj"/>
          <model id="two" file="{self.folder}/work/art/two/prop.obj"/>
          <model id="third" file="../art/third.obj" textures="../extra"/>
          <actor id="a" model="one"/><actor id="b" model="two"/><actor id="c" model="third"/>
          <actor id="d" model="tube"><play clip="timeline"/></actor>
        </scene>""")

    def baked(self, scene: str) -> bytes:
        self.assertEqual(self.call(PROGRAM, "bake", scene, "-o", "out.glb").stderr, "")
        return (self.folder / "out.glb").read_bytes()

    def test_the_folder_bakes_the_same_when_moved_and_the_originals_are_gone(self) -> None:
        before = self.baked("work/shots/take.xml")
        originals = contents(self.folder / "work")
        self.call(PROGRAM, "collect", "work/shots/take.xml", "-o", "collected")
        self.assertEqual(contents(self.folder / "work"), originals)
        shutil.rmtree(self.folder / "work")
        moved = (self.folder / "collected").rename(self.folder / "moved")
        self.assertTrue(self.baked("moved/take.xml") == before)
        self.assertIn("<!-- Take 3 -->", (moved / "take.xml").read_text())
        self.assertEqual(list(moved.rglob("unused.png")), [])

    def test_a_missing_file_is_named_and_nothing_is_left(self) -> None:
        (self.folder / "work/art/one/prop.obj").unlink()
        self.assertRegex(self.call(PROGRAM, "collect", "work/shots/take.xml", "-o", "collected", status=1).stderr,
                         "^work/shots/take.xml:4: error: ../art/one/prop.obj: .*No such file")
        self.assertEqual([entry.name for entry in self.folder.iterdir()], ["work"])

    def test_a_folder_in_use_is_left_alone(self) -> None:
        before = contents(self.folder)
        self.assertIn("new or empty folder",
                      self.call(PROGRAM, "collect", "work/shots/take.xml", "-o", "work/shots", status=1).stderr)
        self.assertEqual(contents(self.folder), before)


if __name__ == "__main__":
    unittest.main()
