"""Runs the examples of docs/python.md from the page itself, and holds the page and the types to the module."""
import csv
import inspect
import os
import re
import shutil
import sys
import unittest
from pathlib import Path

import hitmark
from running import ROOT
from scripting import SCENES, ScriptTest

PAGE = (ROOT / "docs/python.md").read_text()
FIRST, VARIATIONS, TRACKING = re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)
[TRACK] = re.findall(r"^```csv\n(.*?)^```", PAGE, re.M | re.S)


class Manual(ScriptTest):
    def test_the_first_example(self) -> None:
        shutil.copy(SCENES / "apartment.xml", ".")
        self.run_script(FIRST)
        self.assertEqual(hitmark.load("moved.xml")["dining"].get("position"), (-0.9, 0, 0.9))
        self.assertEqual((Path("out.glb").read_bytes()[:4], Path("out.mp4").read_bytes()[4:8]), (b"glTF", b"ftyp"))

    def test_ten_variations_are_all_different(self) -> None:
        shutil.copy(SCENES / "apartment.xml", ".")
        self.run_script(VARIATIONS)
        self.assertEqual(len({file.read_bytes() for file in Path("variations").glob("*.png")}), 10)

    def test_the_path_is_at_each_tracked_position_on_time(self) -> None:
        self.write("track.csv", TRACK)
        self.run_script(TRACKING)
        self.assertEqual(hitmark.load("tracked.xml").check(), [])
        for row in csv.DictReader(TRACK.splitlines()):
            [frame] = self.json_lines("sample", "tracked.xml", "--times", row["time"])
            x, _, z = frame["actors"]["ada"]["position"]
            self.assertAlmostEqual(x, float(row["x"]))
            self.assertAlmostEqual(z, float(row["z"]))

    def test_every_name_has_a_docstring_and_is_on_the_page(self) -> None:
        for holder in hitmark.Scene, hitmark.Element, hitmark:
            for name in getattr(holder, "__all__", [name for name in vars(holder) if not name.startswith("_")]):
                self.assertTrue(inspect.getdoc(getattr(holder, name)), name)
                self.assertRegex(PAGE, rf"[`.]{name}[`(]")

    @unittest.skipUnless(os.path.exists("/usr/bin/stubtest") and sys.executable == "/usr/bin/python3", "no mypy")
    def test_the_types_are_true_and_the_examples_keep_to_them(self) -> None:
        # pybind11 gives its classes a metaclass of its own, which no stub can name.
        self.write("allowed.txt", r"hitmark\._native\.(Diagnostic|Element|ExportOptions|Scene)")
        self.call("/usr/bin/stubtest", "hitmark", "--allowlist", "allowed.txt", "--ignore-unused-allowlist")
        examples = [self.write(f"example{i}.py", text) for i, text in enumerate((FIRST, VARIATIONS, TRACKING))]
        self.call("/usr/bin/mypy", "--strict", *examples)


if __name__ == "__main__":
    unittest.main()
