"""What the tests of `import hitmark` share."""
import os
import sys
import textwrap
from collections.abc import Callable

import hitmark
from running import ROOT, ProgramTest

SCENES = ROOT / "scenes"


class ScriptTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def refusal(self, code: str, call: Callable[[], object]) -> hitmark.Error:
        with self.assertRaises(hitmark.Error) as raised:
            call()
        self.assertEqual(raised.exception.code, code, raised.exception)
        return raised.exception

    def run_script(self, script: str) -> str:
        """In a process of its own, in which `SCENES` is the folder of the example scenes."""
        start = f"import pathlib\nSCENES = pathlib.Path({str(SCENES)!r})\n"
        return self.call(sys.executable, "-B", self.write("script.py", start + textwrap.dedent(script))).stdout
