"""Runs the built program in a folder of its own, with no display."""
import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
BUILD = Path(os.environ["HITMARK_BUILD"])
PROGRAM = BUILD / "bin/hitmark"
SANITIZED = bool(os.environ.get("HITMARK_SANITIZE"))
NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, content: str | bytes) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def call(self, *command: str | Path, status: int | None = 0,
             caps: dict[int, int] | None = None) -> subprocess.CompletedProcess[str]:
        """`caps` are resource limits. With no `status`, any will do."""
        def apply_caps() -> None:
            for kind, most in (caps or {}).items():
                resource.setrlimit(kind, (most, most))

        done = subprocess.run(command, cwd=self.folder, env=NO_DISPLAY, capture_output=True, text=True,
                              errors="replace", preexec_fn=apply_caps)
        if status is not None:
            self.assertEqual(done.returncode, status, (done.stderr + done.stdout)[:2000])
        return done

    def extensions_of(self, command: str) -> list[str]:
        """Of the formats that `bake` or `render` writes, as it lists them when given another."""
        said = self.call(PROGRAM, command, "none.xml", "-o", "none", status=2).stderr
        return said.splitlines()[0].split("one of ")[1].split(", ")

    def json_lines(self, *arguments: str | Path) -> list[Any]:
        return [json.loads(line) for line in self.call(PROGRAM, *arguments).stdout.splitlines()]


def contents(folder: Path) -> dict[Path, bytes]:
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
