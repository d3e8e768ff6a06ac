#!/usr/bin/env python3
"""Opens glTF files in Hitmark and in Blender, and compares every vertex, at rest and through the first animation.

Fails unless each file matches within 1 mm, or is refused with a reason.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

SCRIPTS = Path(__file__).resolve().parent
MOST_METRES = 0.001
FPS = 24


def sampled(hitmark: Path, file: Path, scratch: Path) -> dict[str, Any]:
    """A job for Blender, or why the file is refused."""
    info = subprocess.run([hitmark, "info", file, "--json"], capture_output=True, text=True)
    if info.returncode != 0:
        return {"file": str(file), "refusal": info.stderr.strip().rpartition("error: ")[2]}
    clips = [clip for clip in json.loads(info.stdout)["clips"] if clip["name"] != "all"][:1]
    play = "".join(f'<play clip={quoteattr(clip["name"])} blend="0"/>' for clip in clips)
    frames = sorted({int(share * FPS * clip["duration"]) for clip in clips for share in (0, 0.3, 0.7)}) or [0]
    scene = scratch / "scene.xml"
    scene.write_text(f'<scene fps="{FPS}"><model id="m" file={quoteattr(str(file))}/>'
                     f'<actor id="a" model="m">{play}</actor></scene>', encoding="utf-8")
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as samples:
        subprocess.run([hitmark, "sample", scene, "--vertices", "--times", ",".join(f"{frame}f" for frame in frames)],
                       stdout=samples, stderr=subprocess.DEVNULL, check=True)
    return {"file": str(file), "samples": samples.name}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=SCRIPTS.parent / "build")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs = [sampled(options.build / "bin/hitmark", file.resolve(), Path(folder)) for file in options.files]
        listed = Path(folder) / "jobs.json"
        listed.write_text(json.dumps(jobs), encoding="utf-8")
        # Blender takes its libraries from the first Python on the path, which must be the system's.
        subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
                        SCRIPTS / "import_in_blender.py", "--", listed], check=True, stdout=subprocess.DEVNULL,
                       env={**os.environ, "PATH": "/usr/bin" + os.pathsep + os.environ["PATH"]})
        jobs = json.loads(listed.read_text(encoding="utf-8"))
    for job in jobs:
        if "refusal" in job:
            print(f"{job['file']}: refused: {job['refusal']}")
        elif "failure" in job:
            print(f"{job['file']}: Blender cannot open it: {job['failure']}")
        elif job["metres"] > MOST_METRES:
            print(f"{job['file']}: {1000 * job['metres']:.3f} mm from Blender's")
    misses = [job["metres"] for job in jobs if "metres" in job]
    matches = [metres for metres in misses if metres <= MOST_METRES]
    print(f"{len(matches)} of the {len(misses)} that both open match, within {1000 * max(matches, default=0):.3f} mm")
    return 0 if len(matches) == len(misses) else 1


if __name__ == "__main__":
    sys.exit(main())
