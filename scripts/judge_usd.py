#!/usr/bin/env python3
"""Bakes scenes as .usda and .usdz, and has OpenUSD check them.

Fails unless usdchecker passes both, and OpenUSD's own skinning puts every vertex, actor and camera within 1 mm and 0.1°
of `hitmark sample --vertices`. The first run installs conda-forge's openusd in the build folder, with micromamba.
"""

import argparse
import json
import math
import shutil
import sys
import tempfile
from pathlib import Path

from judge_bakes import MOST_DEGREES, MOST_METRES, ROOT, SCRIPTS, chosen_actors, output_of


def install_openusd(prefix: Path) -> None:
    if (prefix / "bin/usdchecker").exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("OpenUSD is installed with micromamba, which is not on the PATH; install it, or give --openusd")
    output_of("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", "openusd", "numpy")


def judge(scene: Path, hitmark: Path, openusd: Path, every: int, scratch: Path) -> bool:
    facts = json.loads(output_of(hitmark, "check", scene, "--json"))
    last = math.ceil(facts["duration"] * facts["fps"] - 1e-6)
    frames = [*range(0, last, every), last]
    chosen = chosen_actors(hitmark, scene, last)
    samples = scratch / "samples.jsonl"
    times = ",".join(f"{frame}f" for frame in frames)
    samples.write_text(output_of(hitmark, "sample", scene, "--vertices", "--times", times, *chosen), encoding="utf-8")
    metres = degrees = 0.0
    for baked in scratch / "baked.usda", scratch / "baked.usdz":
        output_of(hitmark, "bake", scene, "-o", baked, *chosen)
        output_of(openusd / "bin/usdchecker", "--strict", baked)
        misses = json.loads(output_of(openusd / "bin/python", SCRIPTS / "compare_in_usd.py", baked, samples))
        metres, degrees = max(metres, misses[0]), max(degrees, misses[1])
    print(f"{scene.name}: usdchecker passes; OpenUSD is within {1000 * metres:.4f} mm and {degrees:.4f}° "
          f"on {len(frames)} frames", flush=True)
    return metres <= MOST_METRES and degrees <= MOST_DEGREES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, help="the bundled scenes by default")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--openusd", type=Path, metavar="FOLDER",
                        help="a conda environment with openusd and numpy; BUILD/openusd by default")
    parser.add_argument("--every", type=int, default=7, metavar="N", help="compare every Nth frame; 7 by default")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    openusd = (arguments.openusd or build / "openusd").resolve()
    install_openusd(openusd)
    with tempfile.TemporaryDirectory() as scratch:
        scenes = arguments.scenes or sorted((ROOT / "scenes").glob("*.xml"))
        verdicts = [judge(scene, build / "bin/hitmark", openusd, arguments.every, Path(scratch)) for scene in scenes]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
