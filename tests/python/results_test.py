"""Python gives what the commands give, to the last bit."""
import os
import shutil
import unittest
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import hitmark
from running import DATA, PROGRAM, contents
from scripting import SCENES, ScriptTest


class Results(ScriptTest):
    def test_check_solve_and_sample(self) -> None:
        scene = hitmark.load(SCENES / "apartment.xml")
        scene.solve()
        scene["dining"].set("position", (-0.9, 0, 0.9))
        scene["jon"].add("play", clip="wave", start="jon.beside")
        scene.save("moved.xml")
        self.assertEqual([scene.solve()], self.json_lines("solve", "moved.xml", "--json"))
        self.assertEqual([scene.sample(2.5, bones=True), scene.sample("line2+3f", bones=True)],
                         self.json_lines("sample", "moved.xml", "--times", "2.5,line2+3f", "--bones"))
        [checked] = self.json_lines("check", "moved.xml", "--json")
        self.assertTrue(checked["diagnostics"])
        self.assertEqual(hitmark.load("moved.xml").check(), checked["diagnostics"])
        self.assertEqual(scene.duration, checked["duration"])

    def test_a_battle(self) -> None:
        # By then the boulders have landed, and Bullet has thrown rag dolls about for seconds.
        scene = hitmark.load(SCENES / "battle.xml")
        printed = self.json_lines("sample", SCENES / "battle.xml", "--times", "1,9")
        self.assertIn("ragdoll", {actor["state"] for actor in printed[1]["actors"].values()})
        self.assertTrue([scene.sample(1), scene.sample(9)] == printed)

    def test_a_simulation_is_kept_only_while_it_is_the_scenes_own(self) -> None:
        scene = hitmark.load(SCENES / "knock-down.xml")
        self.assertTrue([scene.sample(time, bones=True) for time in range(6)] ==
                        self.json_lines("sample", SCENES / "knock-down.xml", "--times", "0,1,2,3,4,5", "--bones"))
        before = scene.sample(5)
        scene.all("projectile")[0].remove()
        scene.save("spared.xml")
        self.assertNotEqual(scene.sample(5), before)
        self.assertEqual([scene.sample(5)], self.json_lines("sample", "spared.xml", "--times", "5"))

    def test_imported_models(self) -> None:
        scene = hitmark.Scene()
        scene.add("actor", model="mannequin")
        scene.bake("made.glb", frames=0)
        for file in Path("made.glb"), DATA / "tube.ms3d", Path("/usr/share/assimp/models/FBX/spider.fbx"):
            scene.add("actor", model=scene.add("model", file=file))
        scene.save("models.xml")
        self.assertTrue([scene.sample(0.5, vertices=True)] ==
                        self.json_lines("sample", "models.xml", "--times", "0.5", "--vertices"))

    def test_exports_have_the_same_bytes_and_warnings(self) -> None:
        file = SCENES / "two-hander.xml"
        scene = hitmark.load(file)
        actor = scene.all("actor")[0].id
        picture = {"size": (96, 54), "burn_in": True, "subtitles": True}
        exports: list[tuple[str, str, dict[str, Any]]] = [
            ("bake", "a.glb", {"tolerance": 0.001, "rate": 12}),
            ("bake", "a.fbx", {"per_actor": True}),
            ("bake", "a.usda", {"actors": [actor]}),
            ("bake", "a.csv", {"bones": True}),
            ("bake", "shots.csv", {"shots": True}),
            ("bake", "list.edl", {"list_only": True, "handles": 3}),
            ("bake", "cut.edl", {"handles": 1, **picture}),
            ("render", "a_##.png", {"camera": scene.all("camera")[-1].id, **picture}),
            ("render", "odd.mp4", {"size": (33, 21)}),
        ]
        all_warned = []
        for command, name, options in exports:
            with self.subTest(name):
                flags = ["--frames", "4:6"]
                for option, value in options.items():
                    flags.append("--" + option.replace("_", "-"))
                    if value is not True:
                        flags.append(("x" if option == "size" else ",").join(map(str, value))
                                     if isinstance(value, (tuple, list)) else str(value))
                os.mkdir("out")
                printed = self.call(PROGRAM, command, file, "-o", f"out/{name}", *flags).stderr
                expected = contents(Path("out"))
                shutil.rmtree("out")
                os.mkdir("out")
                with warnings.catch_warnings(record=True) as warned:
                    warnings.simplefilter("always")
                    getattr(scene, command)(f"out/{name}", frames=(4, 6), **options)
                written = contents(Path("out"))
                shutil.rmtree("out")
                self.assertTrue(written and written == expected)
                self.assertEqual([str(each.message) for each in warned], printed.replace(" warning:", "").splitlines())
                all_warned += warned
        self.assertEqual({(each.category, each.filename) for each in all_warned}, {(hitmark.SceneWarning, __file__)})

    def test_a_storyboard_takes_its_layout_and_paper(self) -> None:
        hitmark.load(SCENES / "first-steps.xml").render("a.pdf", frames=(0, 1), layout="strip", paper="Letter")
        self.assertIn("612 x 792", self.call("pdfinfo", "a.pdf").stdout)

    def test_wrong_options_are_refused_and_nothing_is_written(self) -> None:
        file = self.write("own.xml", (SCENES / "first-steps.xml").read_bytes())
        scene = hitmark.load(file)
        before = contents(self.folder)
        for code, call in [
            ("bad-file", partial(scene.bake, "own.xml")),
            ("bad-file", partial(scene.bake, "a.mp4")),
            ("bad-file", partial(scene.bake, "a.glb", actors="nobody")),
            ("bad-file", partial(scene.render, "one.png")),
            ("bad-argument", partial(scene.bake, "a.glb", actors=[])),
            ("bad-argument", partial(scene.bake, "a.glb", frames=(5, 2))),
            ("bad-argument", partial(scene.bake, "a.glb", rate=0)),
            ("bad-argument", partial(scene.bake, "a.glb", tolerance=-1)),
            ("bad-argument", partial(scene.bake, "a.glb", handles=2)),
            ("bad-argument", partial(scene.bake, "a.csv", per_actor=True)),
            ("bad-argument", partial(scene.render, "a.mp4", size=(0, 10))),
            ("bad-argument", partial(scene.render, "a.mp4", layout="grid")),
            ("bad-argument", partial(scene.render, "a.pdf", layout="gird")),
        ]:
            with self.subTest(call=call):
                self.refusal(code, call)
                self.assertEqual(contents(self.folder), before)


if __name__ == "__main__":
    unittest.main()
