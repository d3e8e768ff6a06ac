#!/usr/bin/env python3
"""Bakes scenes and has two outside judges check them: the Khronos validator, and Blender.

Fails unless the validator finds no error, and Blender plays every vertex within 1 mm of `hitmark sample --vertices`.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Union

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
TOLERANCE = 0.001


def output_of(*command: Union[str, Path], **environment: str) -> str:
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def judge(scene: Path, build: Path, every: int, scratch: Path) -> bool:
    hitmark = build / "bin/hitmark"
    baked, samples, result = scratch / "baked.glb", scratch / "samples.jsonl", scratch / "result"
    facts = json.loads(output_of(hitmark, "check", scene, "--json"))
    last = math.ceil(facts["duration"] * facts["fps"] - 1e-6)
    frames = [*range(0, last, every), last]
    output_of(hitmark, "bake", scene, "-o", baked)
    times = ",".join(f"{frame}f" for frame in frames)
    samples.write_text(output_of(hitmark, "sample", scene, "--vertices", "--times", times), encoding="utf-8")

    issues = json.loads(output_of("node", SCRIPTS / "validate_gltf.js", baked, NODE_PATH=str(build / "node_modules")))
    for message in issues["messages"]:
        if message["severity"] == 0:
            print(f"{scene.name}: {message['pointer']}: {message['message']}")
    # Blender takes its libraries from the first Python on the path, which must be the system's.
    output_of("blender", "--background", "--factory-startup", "--python-exit-code", "1",
              "--python", SCRIPTS / "compare_in_blender.py", "--", baked, samples, str(facts["fps"]), result,
              PATH="/usr/bin" + os.pathsep + os.environ["PATH"])
    worst = float(result.read_text(encoding="utf-8"))
    print(f"{scene.name}: {issues['numErrors']} validator errors; "
          f"Blender is within {1000 * worst:.4f} mm on {len(frames)} frames")
    return bool(issues["numErrors"] == 0 and worst <= TOLERANCE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="the bundled scenes by default")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="compare every Nth frame")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scenes = arguments.scenes or sorted((ROOT / "scenes").glob("*.xml"))
        verdicts = [judge(scene, arguments.build.resolve(), arguments.every, Path(scratch)) for scene in scenes]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
