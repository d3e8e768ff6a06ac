"""The scenes in tests/data/format-1 are frozen: a new element gets a new scene, and no old one is edited."""
import json
import math
import re
import unittest
from typing import Any
from xml.etree import ElementTree

from running import DATA, PROGRAM, ROOT, ProgramTest

SCHEMA = ROOT / "docs/scene.xsd"
FROZEN = DATA / "format-1"

# What Hitmark generates may get better: the bones of figures that walk or fall, and what those carry.
GENERATED = re.compile(r"animation.*: actors (ada bones|cup) |simulation.*: actors (ada|faller|band\[\d\]) bones ")
# By the length of the list: metres for a position, and for a rotation the chord of 45 degrees.
LOOSE = {3: 0.15, 4: 2 * math.sin(math.radians(45) / 4)}
# The first release waved with the edge of the hand.
WAVING_HAND = "animation.jsonl at 2.6 s: actors ada bones hand_r rotation"


class Format(ProgramTest):
    def test_the_shipped_schema_is_the_one_that_the_code_gives(self) -> None:
        self.assertTrue(SCHEMA.read_text() == self.call(PROGRAM, "schema").stdout,
                        "Run: build/bin/hitmark schema > docs/scene.xsd")

    def test_the_schema_accepts_our_scenes(self) -> None:
        self.call("xmllint", "--noout", "--schema", SCHEMA, *ROOT.glob("scenes/*.xml"), *FROZEN.glob("*.xml"))

    def test_the_schema_and_the_reader_agree(self) -> None:
        for template, good, bad in [
            ('<actor id="{}"/>', ["_a1", "zoë"], ["1a", "a-b", ""]),
            ('<actor id="a" position="{}"/>', [".5, 0, 1e-3", " +1 -2. 3E2 ", "(1, 0, 2)", "1 \u22122 30cm"],
             ["1 2", "1 2 3 4", "1 2 nan", "1 2 3s"]),
            ('<actor id="a" scale="{}"/>', ["2", "1 2 3"], ["1 2"]),
            ('<actor id="a" color="{}"/>', ["#a0B1c2", "1 0 .5", "#abc", "red"], ["#abcd", "redd"]),
            ('<actor id="a" mute="{}"/>', ["true", "0"], ["yes"]),
            ('<actor id="a"><path><AP p0="0 0 0" hold="{}"/></path></actor>', ["0", "1e3", "2s", "12f"],
             ["-1", "1,5", "INF", "2m"]),
            ('<actor id="a"><tentacle id="t" count="{}"/></actor>', ["1", "1000"], ["0", "1.5", "1001"]),
            ('<actor id="a"><key time="0" scale="1" ease="{}"/></actor>', ["step"], ["bounce"]),
            ('<cue id="c" time="1"/><cue id="d" time="{}"/>', ["2.5", "60f", "c", "c - 12f+.5", "00:00:01:05"],
             ["c+", "2x", "", "1:05"]),
            ('<actor id="a"/><projectile id="p" from="{}"/>', ["a", "1 2 3"], ["1 2", "a:"]),
            ("<cue {}/>", ['id="c" time="1"'], ['id="c"', 'time="1"', 'id="c" time="1" tmie="2"']),
            ("<{}/>", ['actor id="a"'], ['actr id="a"', "path"]),
        ]:
            for value in good + bad:
                with self.subTest(template.format(value)):
                    scene = self.write("scene.xml", f"<scene>{template.format(value)}</scene>")
                    by_schema = self.call("xmllint", "--noout", "--schema", SCHEMA, scene, status=None).returncode == 0
                    by_reader = self.call(PROGRAM, "check", scene, status=None).stderr == ""
                    self.assertEqual((by_schema, by_reader), (value in good, value in good))

    def test_the_frozen_scenes_use_every_element(self) -> None:
        defined = {element.get("name") for element in ElementTree.parse(SCHEMA).iterfind(".//{*}element")}
        used = {element.tag for scene in FROZEN.glob("*.xml") for element in ElementTree.parse(scene).iter()}
        self.assertEqual(used, defined)

    def assert_holds(self, found: Any, frozen: Any, where: str) -> None:
        """Later releases may report more than was frozen, but nothing different."""
        if isinstance(frozen, dict):
            for key, value in frozen.items():
                self.assertIn(key, found, where)
                self.assert_holds(found[key], value, f"{where} {key}")
        elif where == WAVING_HAND:
            return
        elif isinstance(frozen, list):
            # A quaternion and its negative are one rotation.
            signs = (1, -1) if len(frozen) == 4 else (1,)
            bound = LOOSE[len(frozen)] if GENERATED.match(where) else 1e-3
            self.assertLess(min(math.dist(found, [sign * x for x in frozen]) for sign in signs), bound, where)
        else:
            self.assertEqual(found, frozen, where)

    def test_the_frozen_scenes_still_give_their_poses(self) -> None:
        records = list(FROZEN.glob("*.jsonl"))
        self.assertTrue(records)
        for record in records:
            frozen = [json.loads(line) for line in record.read_text().splitlines()]
            times = ",".join(str(pose["time"]) for pose in frozen)
            found = self.json_lines("sample", record.with_suffix(".xml"), "--times", times, "--bones")
            for now, then in zip(found, frozen, strict=True):
                self.assert_holds(now, then, f"{record.name} at {then['time']} s:")


if __name__ == "__main__":
    unittest.main()
