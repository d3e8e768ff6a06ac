#!/usr/bin/env python3
"""Bakes scenes to glTF and FBX, and has outside judges check them: the Khronos validator, and Blender.

Fails unless the validator finds no error in the glTF, and Blender plays every vertex, actor and camera of each file
within 1 mm and 0.1° of `hitmark sample --vertices`.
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
MOST_METRES = 0.001
MOST_DEGREES = 0.1
AGENTS_JUDGED = 20
FORMATS = ["glb", "fbx"]


def output_of(*command: Union[str, Path], **environment: str) -> str:
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def chosen_actors(hitmark: Path, scene: Path, last_frame: int) -> list[str]:
    """The flag that keeps a few of a large crowd or volley, half of them fallen, and everyone else."""
    actors = json.loads(output_of(hitmark, "sample", scene, "--times", f"{last_frame}f"))["actors"]
    chosen = [name for name in actors if "[" not in name or name.endswith("[0]")]
    for state in ("ragdoll", "animated"):
        members = [name for name in actors if name not in chosen and actors[name]["state"] == state]
        chosen += members[::-max(1, 2 * len(members) // AGENTS_JUDGED)][:AGENTS_JUDGED // 2]
    return ["--actors", ",".join(chosen)] if len(chosen) < len(actors) else []


def is_valid_gltf(baked: Path, build: Path) -> bool:
    issues = json.loads(output_of("node", SCRIPTS / "validate_gltf.js", baked, NODE_PATH=str(build / "node_modules")))
    for message in issues["messages"]:
        if message["severity"] == 0:
            print(f"{baked.name}: {message['pointer']}: {message['message']}")
    print(f"{baked.name}: {issues['numErrors']} validator errors")
    return bool(issues["numErrors"] == 0)


def plays_in_blender(baked: Path, samples: Path, frames: int) -> bool:
    result = baked.with_name("result")
    # Blender takes its libraries from the first Python on the path, which must be the system's.
    output_of("blender", "--background", "--factory-startup", "--python-exit-code", "1",
              "--python", SCRIPTS / "compare_in_blender.py", "--", baked, samples, result,
              PATH="/usr/bin" + os.pathsep + os.environ["PATH"])
    metres, degrees = json.loads(result.read_text(encoding="utf-8"))
    print(f"{baked.name}: Blender is within {1000 * metres:.4f} mm and {degrees:.4f}° on {frames} frames", flush=True)
    return bool(metres <= MOST_METRES and degrees <= MOST_DEGREES)


def judge(scene: Path, build: Path, every: int, formats: list[str], scratch: Path) -> bool:
    hitmark = build / "bin/hitmark"
    samples = scratch / "samples.jsonl"
    facts = json.loads(output_of(hitmark, "check", scene, "--json"))
    last = math.ceil(facts["duration"] * facts["fps"] - 1e-6)
    frames = [*range(0, last, every), last]
    chosen = chosen_actors(hitmark, scene, last)
    times = ",".join(f"{frame}f" for frame in frames)
    samples.write_text(output_of(hitmark, "sample", scene, "--vertices", "--times", times, *chosen), encoding="utf-8")

    verdicts = []
    for extension in formats:
        baked = scratch / f"{scene.stem}.{extension}"
        validates_all = extension == "glb" and every == 1
        output_of(hitmark, "bake", scene, "-o", baked, *([] if validates_all else chosen))
        if extension == "glb":
            verdicts.append(is_valid_gltf(baked, build))
        if chosen and validates_all:
            output_of(hitmark, "bake", scene, "-o", baked, *chosen)
        verdicts.append(plays_in_blender(baked, samples, len(frames)))
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="the bundled scenes by default")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="compare every Nth frame, and validate only the agents that are compared")
    parser.add_argument("--only", choices=FORMATS, help="judge one format")
    arguments = parser.parse_args()
    build, formats = arguments.build.resolve(), [arguments.only] if arguments.only else FORMATS
    with tempfile.TemporaryDirectory() as scratch:
        scenes = arguments.scenes or sorted((ROOT / "scenes").glob("*.xml"))
        verdicts = [judge(scene, build, arguments.every, formats, Path(scratch)) for scene in scenes]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
