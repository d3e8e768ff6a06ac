import copy
import pickle
import random
import shutil
import unittest
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import hitmark
from running import DATA, PROGRAM
from scripting import SCENES, ScriptTest


def text_of(scene: hitmark.Scene) -> str:
    scene.save("saved.xml")
    return Path("saved.xml").read_text()


def position_of(scene: hitmark.Scene, actor: str, time: float | str) -> list[float]:
    return [round(number, 6) for number in scene.sample(time)["actors"][actor]["position"]]


def conversation() -> hitmark.Scene:
    scene = hitmark.Scene()
    ada = scene.add("actor", id="ada", model="woman", position=(-1, 0, 0))
    ben = scene.add("actor", id="ben", model="man", position=(1, 0, 0))
    scene.add("say", id="asks", actor=ada, to=ben, text="Ready?", start=1)
    scene.add("say", id="answers", actor=ben, to=ada, text="Nearly.")
    return scene


class Values(ScriptTest):
    def test_they_are_written_as_the_file_has_them_and_come_back_as_they_were_given(self) -> None:
        scene = hitmark.Scene()
        wall = scene.add("wall", points=[(0, 0, 0), [4, 0, 0.5]], closed=False, height=Fraction(5, 2), color="#102030")
        person = scene.add("actor", id="ada", model="woman", hair_color=(1, 0, 0), name='<"Ada" & é>\n')
        thrown = scene.add("projectile", from_=person, time="12f", target=(1, 2, 3))
        self.assertEqual(wall.attributes, {"points": ((0, 0, 0), (4, 0, 0.5)), "closed": False, "height": 2.5,
                                           "color": "#102030"})
        self.assertIs(wall.get("closed"), False)
        self.assertEqual([thrown.get(name) for name in ("from_", "from", "time", "target")],
                         ["ada", "ada", "12f", (1, 2, 3)])
        written = ElementTree.fromstring(text_of(scene))
        self.assertEqual(written[0].attrib["points"], "0 0 0; 4 0 0.5")
        self.assertEqual(written[1].attrib, {"id": "ada", "model": "woman", "hair-color": "1 0 0",
                                             "name": '<"Ada" & é>\n'})

    def test_any_float_survives_a_save(self) -> None:
        scene = hitmark.Scene()
        chance = random.Random(1)
        points = [tuple(chance.uniform(-1, 1) * 10.0 ** chance.randint(-12, 3) for _ in range(3)) for _ in range(200)]
        for point in points:
            scene.add("actor", position=point)
        scene.save("many.xml")
        self.assertEqual([actor.get("position") for actor in hitmark.load("many.xml")], points)

    def test_what_is_unwritten_is_its_default_or_none(self) -> None:
        path = hitmark.Scene().add("actor").add("path", cruise=3, route="direct")
        path.set("cruise", None)
        path.set("route", None)
        self.assertEqual((path.attributes, path.get("cruise"), path.get("route")), ({}, 1.4, None))

    def test_setting_what_was_got_changes_no_result(self) -> None:
        for name in "fight", "sentinel", "goblet":
            scene = hitmark.load(SCENES / f"{name}.xml")
            before = scene.sample(1, bones=True)
            waiting = [scene.root]
            while waiting:
                element = waiting.pop()
                waiting += element
                for attribute, value in element.attributes.items():
                    if attribute not in ("id", "parent", "at"):
                        element.set(attribute, value)
            self.assertEqual(scene.sample(1, bones=True), before, name)

    def test_what_the_format_does_not_know_is_kept(self) -> None:
        scene = hitmark.load(self.write("own.xml", '<scene xmlns:s="s"><!-- mine -->'
                                                   '<actor id="a" s:asset_id="7" old_one="1"/><s:note/></scene>'))
        self.assertEqual([each.tag for each in scene], ["actor", "s:note"])
        self.assertEqual(scene["a"].get("s:asset_id"), "7")
        scene["a"].set("old_one", None)
        self.assertEqual(scene["a"].attributes, {"id": "a", "s:asset_id": "7"})
        self.assertIn("<!-- mine -->", text_of(scene))

    def test_paths_hold_wherever_the_scene_is_saved(self) -> None:
        for folder in "models", "shots", "out/deep":
            Path(folder).mkdir(parents=True)
        shutil.copy(DATA / "tube.ms3d", "models")
        scene = hitmark.load(self.write("shots/a.xml", "<scene/>"))
        scene.add("model", id="near", file="../models/tube.ms3d")
        scene.add("model", id="far", file=Path("models/tube.ms3d"))
        for model in scene.all("model"):
            scene.add("actor", model=model)
        scene.save("out/deep/b.xml")
        self.assertEqual(scene["near"].get("file"), "../models/tube.ms3d")
        self.assertEqual(hitmark.load("out/deep/b.xml").sample(0, vertices=True), scene.sample(0, vertices=True))


class Handles(ScriptTest):
    def test_a_handle_follows_its_element_and_says_when_it_is_gone(self) -> None:
        scene = hitmark.load(SCENES / "first-steps.xml")
        ada, home = scene["ada"], scene["ada.home"]
        ada.rename("eve")
        self.assertEqual({ada, home}, {scene["eve"], scene["eve"]["home"]})
        self.assertEqual(("eve" in scene, "ada" in scene), (True, False))
        self.assertEqual((ada.parent, scene.root.parent), (scene.root, None))
        self.assertEqual(scene.all("play")[0].get("start"), "eve.home+0.4")
        ada.remove()
        self.assertEqual((home.exists, repr(home)), (False, "<hitmark.Element, removed>"))
        self.refusal("removed", lambda: home.get("p0"))
        self.refusal("removed", lambda: ada.add("path"))
        self.refusal("removed", ada.remove)

    def test_a_copy_is_edited_apart(self) -> None:
        scene = conversation()
        for other in scene.copy(), copy.deepcopy(scene):
            other["ada"].set("position", (0, 0, 5))
            self.assertNotEqual(other["ada"], scene["ada"])
            self.assertEqual([position_of(each, "ada", 0) for each in (scene, other)], [[-1, 0, 0], [0, 0, 5]])


class Edits(ScriptTest):
    def test_what_was_tied_to_a_removed_mark_keeps_its_time(self) -> None:
        scene = hitmark.load(SCENES / "first-steps.xml")
        arrival = scene.sample("ada.dash")["time"]
        cue = scene.add("cue", time=scene["ada.dash"])
        scene["ada.dash"].remove()
        self.assertAlmostEqual(scene.sample(cue.id)["time"], arrival, 2)

    def test_marks_and_duplicates(self) -> None:
        scene = hitmark.Scene()
        walker = scene.add("actor", id="a", model="mannequin", position=(1, 0, 1))
        walker.add_mark((4, 0, 5)).set("time", 6)
        twin = walker.duplicate()
        self.assertEqual([position_of(scene, "a", time) for time in (0, 6)], [[1, 0, 1], [4, 0, 5]])
        self.assertEqual(position_of(scene, twin.id, 6), [5, 0, 5])

    def test_a_key_is_added_and_then_changed(self) -> None:
        scene = hitmark.Scene()
        box = scene.add("actor", id="a")
        last = box.set_key("position", (9, 9, 9), "48f")
        box.set_key("position", (0, 0, 0), 0)
        self.assertEqual(box.set_key("position", (4, 0, 0.000012), 2), last)
        self.assertEqual(position_of(scene, "a", 1), [2, 0, 0.000006])
        self.assertEqual(len(box.all("key")), 2)

    def test_framing_covering_and_inserting_time(self) -> None:
        scene = conversation()
        scene.cover_conversation()
        self.assertGreater(len(scene.solve()["shots"]), 1)
        camera = scene["ben"].frame("close", "answers.end")
        self.assertEqual(camera.all("frame")[0].attributes, {"subject": "ben", "size": "close"})
        self.assertEqual(scene.sample("answers.end+0.1")["camera"], camera.id)
        starts = [line["start"] for line in scene.solve()["lines"]]
        scene.insert_time(0.5, 2)
        for line, start in zip(scene.solve()["lines"], starts):
            self.assertAlmostEqual(line["start"], start + 2)

    def test_a_screenplay_comes_in_as_the_command_stages_it(self) -> None:
        scene = hitmark.Scene()
        scene.import_screenplay(DATA / "kitchen.fountain")
        self.call(PROGRAM, "import", DATA / "kitchen.fountain", "-o", "staged.xml")
        self.assertEqual(text_of(scene), Path("staged.xml").read_text())

    def test_a_fix_clears_its_problem_once(self) -> None:
        scene = hitmark.Scene()
        scene.add("wall", points=[(-9, 0, 0), (9, 0, 0)]).add("door", id="door", position=(0, 0, 0))
        path = scene.add("actor", model="man").add("path", route="direct")
        path.add("AP", p0=(0, 0, -3))
        path.add("AP", p0=(0, 0, 3))
        [problem] = [found for found in scene.check() if "fix" in found]
        scene.fix(problem)
        self.assertEqual(scene.check(), [])
        self.refusal("stale", lambda: scene.fix(problem))


class Errors(ScriptTest):
    def test_a_refused_edit_changes_nothing(self) -> None:
        scene = conversation()
        ada, before = scene["ada"], text_of(scene)
        refused: list[tuple[str, Any]] = [
            ("not-found", partial(scene.__getitem__, "adda")),
            ("unknown-attribute", partial(ada.set, "postion", (0, 0, 0))),
            ("unknown-attribute", partial(ada.add, "play", clip="wave", begin=1)),
            ("unknown-element", partial(ada.add, "AP", p0=(0, 0, 0))),
            ("missing-attribute", partial(scene.add, "say", text="Who?")),
            ("duplicate-id", partial(scene.add, "camera", id="ben")),
            ("bad-value", partial(ada.rename, "ben")),
            ("bad-value", partial(ada.set, "position", (1, 2))),
            ("bad-value", partial(ada.set, "name", "a\0b")),
            ("bad-value", partial(ada.add_mark, (float("nan"), 0, 0))),
            ("refused", partial(ada.set_key, "model", "man", 1)),
            ("refused", scene["asks"].duplicate),
            ("refused", scene.root.remove),
            ("bad-argument", partial(ada.frame, "nearer")),
            ("bad-argument", partial(scene.insert_time, "nobody.home", 1)),
            ("bad-argument", partial(scene.insert_time, 0, float("nan"))),
            ("bad-argument", partial(scene.all, "cameras")),
            ("bad-argument", partial(scene.save, "scene.glb")),
            ("bad-file", partial(scene.import_screenplay, DATA / "kitchen.fountain", 99)),
        ]
        for code, call in refused:
            with self.subTest(call=call):
                self.refusal(code, call)
                self.assertEqual(text_of(scene), before)
        for value in {1, 2, 3}, (1, "two", 3), object(), b"1 2 3":
            self.assertRaises(TypeError, ada.set, "position", value)
        self.assertRaises(KeyError, scene.__getitem__, "adda")

    def test_an_error_carries_the_diagnostic(self) -> None:
        file = self.write("bad.xml", '<scene>\n<actor id="a" model="nothing"/>\n</scene>')
        scene = hitmark.load(file)
        [found] = scene.check()
        calls: list[Any] = [scene.solve, partial(scene.sample, 0), partial(scene.bake, "a.glb"),
                            partial(scene.render, "a.mp4")]
        for call in calls:
            error = pickle.loads(pickle.dumps(self.refusal(found["code"], call)))
            self.assertEqual((type(error), error.file, error.line, error.message),
                             (hitmark.Error, str(file), 2, found["message"]))
            self.assertEqual(str(error), f"{file}:2: {found['message']}")
        cut = self.write("cut.xml", "<scene>\n<actor")
        self.assertEqual(self.refusal("bad-file", lambda: hitmark.load(cut)).line, 2)
        self.assertEqual(self.refusal("bad-file", lambda: hitmark.load("caf\udce9.xml")).file, "caf\udce9.xml")


class Takes(ScriptTest):
    def test_a_kept_take_is_left_alone_and_handles_follow_their_ids(self) -> None:
        scene = hitmark.Scene()
        crate = scene.add("actor", id="crate", model="box", position=(1, 0, 0))
        self.assertEqual((scene.takes, scene.take), (["Take 1"], "Take 1"))
        scene.keep_take('near <&"> é')
        crate.set("position", (5, 0, 0))
        scene.rename_take("Take 1", "far")
        before = text_of(scene)
        self.assertEqual(position_of(hitmark.load("saved.xml", take='near <&"> é'), "crate", 0), [1, 0, 0])

        scene = hitmark.load("saved.xml")
        crate, extra = scene["crate"], scene.add("cue", time=1)
        self.assertEqual(len(scene.all("actor")), 1)
        scene.open_take(scene.takes[1])
        self.assertEqual((crate.get("position"), extra.exists), ((1, 0, 0), False))
        scene.open_take("far")
        scene.all("cue")[0].remove()
        self.assertEqual(text_of(scene), before)
        scene.remove_take("far")
        self.assertEqual((scene.takes, crate.get("position")), (['near <&"> é'], (1, 0, 0)))

    def test_refusals(self) -> None:
        scene = hitmark.load(DATA / "format-1/takes.xml")
        self.assertIn("'Slow & north', 'Fast'", self.refusal("not-found", partial(scene.open_take, "x")).message)
        for name in ("Fast", " ", "a\0b"):
            self.refusal("refused", partial(scene.keep_take, name))
        self.refusal("refused", partial(scene.add, "takes"))
        self.refusal("refused", partial(scene.rename_take, "Fast", "Slow & north"))

    def test_shots_are_written_as_they_play_until_a_note_swaps_them(self) -> None:
        scene = conversation()
        bell = scene.add("cue", id="bell", time=30)
        scene.add("camera", id="eye")
        late = scene.add("shot", camera="eye", start="bell")
        scene.add("shot", camera="eye", start=0)
        scene["ada"].frame("close", 20)
        scene.cover_conversation()

        def starts() -> list[Any]:
            return [shot.get("start") for shot in scene.root.all("shot")]

        def swaps() -> list[Any]:
            return [problem for problem in scene.check() if problem["code"] == "shot-order"]

        self.assertEqual((starts()[0], starts()[-2:]), (0, [20, "bell"]))
        late.set("start", "bell-15")
        self.assertEqual((starts()[-2:], swaps()), (["bell-15", 20], []))
        bell.set("time", 40)
        self.assertEqual(starts()[-2:], ["bell-15", 20])
        scene.fix(swaps()[0])
        self.assertEqual((starts()[-2:], swaps()), ([20, "bell-15"], []))

    def test_a_run_of_additions_is_the_same_as_single_ones(self) -> None:
        def built(read_between: bool) -> str:
            chance = random.Random(3)
            scene = hitmark.Scene()
            paths = [scene.add("actor", id=name, model="man").add("path") for name in "ab"]
            for number in range(200):
                path = paths[chance.random() < 0.1]
                if chance.random() < 0.1:
                    path.add("sit", target="a")
                elif chance.random() < 0.1:
                    scene.add("cue", time=number)
                else:
                    path.add("AP", id=f"m{number}", p0=(number, 0, 0))
                    self.refusal("duplicate-id", partial(path.add, "AP", id=f"m{number}", p0=(0, 0, 0)))
                if read_between:
                    self.assertTrue(path.exists)
            return text_of(scene.copy())

        self.assertEqual(built(False), built(True))


if __name__ == "__main__":
    unittest.main()
