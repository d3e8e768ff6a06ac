#!/usr/bin/env python3
"""Times Hitmark and Blender on the same walkers and the same OBJ, and prints the ratios.

Each has one processor, except to play in its window, when it has two.
It needs Blender, Xvfb, and a build with its tests.
"""

import argparse
import itertools
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Union

Word = Union[str, Path]

ROWS = ["play", "frame", "bake15", "bake100", "render", "start", "obj"]
BLENDER = ["blender", "--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1"]
BLENDER_WINDOW = ["blender", "--factory-startup", "--window-geometry", "0", "0", "1440", "900"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def cost_of_process(*command: Word) -> Cost:
    """The processor time and peak memory of the quickest of five runs."""
    costs = []
    for _ in range(5):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def show(work: str, theirs: Cost, ours: Cost) -> None:
    def worded(cost: Cost) -> str:
        return f"{1000 * cost.seconds:.2f} ms" + (f", {cost.megabytes:.0f} MB" if cost.megabytes else "")

    print(f"{work:<8} Blender {worded(theirs):<24} Hitmark {worded(ours):<20} {theirs.seconds / ours.seconds:.1f}x",
          flush=True)


def write_terrain(file: Path) -> None:
    """500,000 triangles, with normals and texture coordinates."""
    side = 501
    with open(file, "w", encoding="utf-8") as out:
        for z, x in itertools.product(range(side), repeat=2):
            slope = 0.2 * math.cos(x / 25)
            out.write(f"v {x / 50:.6f} {0.1 * math.sin(x / 25):.6f} {z / 50:.6f}\nvt {x / side:.6f} {z / side:.6f}\n"
                      f"vn {-slope / math.hypot(slope, 1):.4f} {1 / math.hypot(slope, 1):.4f} 0.0000\n")
        for z, x in itertools.product(range(side - 1), repeat=2):
            first = z * side + x + 1
            for corners in ((first, first + side, first + 1), (first + 1, first + side, first + side + 1)):
                out.write("f " + " ".join(f"{corner}/{corner}/{corner}" for corner in corners) + "\n")


class Comparison:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs = programs
        self.folder = folder

    def benchmarks(self, *arguments: str) -> str:
        return subprocess.run([self.programs / "benchmarks", *arguments], check=True, capture_output=True,
                              text=True).stdout

    def benchmark(self, name: str) -> Cost:
        """Its last figure, which is in milliseconds."""
        return Cost(float(self.benchmarks(name).splitlines()[-1].split("\t")[1]) / 1000)

    def scene(self, walkers: int) -> Path:
        scene = self.folder / "walkers.xml"
        scene.write_text(self.benchmarks("--walkers", str(walkers)), encoding="utf-8")
        return scene

    def in_blender(self, job: str, file: Path) -> Cost:
        result = self.folder / "result.json"
        command: list[Word] = [*(BLENDER_WINDOW if job == "play" else BLENDER), "--python",
                               Path(__file__).with_name("time_in_blender.py"), "--", job, file, result]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return Cost(**json.loads(result.read_text(encoding="utf-8")))

    def run(self, row: str) -> None:
        if row == "play":
            played = subprocess.run([self.programs / "editor_benchmarks", "play-walkers"], check=True,
                                    capture_output=True, text=True).stdout
            show(row, self.in_blender("play", self.scene(16)), Cost(1 / float(played.splitlines()[-1].split("\t")[1])))
        elif row == "frame":
            theirs = Cost(self.in_blender("frame", self.scene(100)).seconds)
            show("frame", theirs, self.benchmark("frame"))
            show("drag", theirs, self.benchmark("drag"))
        elif row == "render":
            show(row, Cost(self.in_blender("render", self.scene(100)).seconds), self.benchmark("render"))
        elif row == "obj":
            terrain = self.folder / "terrain.obj"
            write_terrain(terrain)
            show(row, self.in_blender("obj", terrain), cost_of_process(self.programs / "hitmark", "info", terrain))
        elif row == "start":
            show(row, cost_of_process(*BLENDER, "--python-expr", "pass"),
                 cost_of_process(self.programs / "editor_benchmarks", "until-first-frame"))
        else:
            walkers = int(row.removeprefix("bake"))
            show(row, self.in_blender("export", self.scene(walkers)),
                 cost_of_process(self.programs / "hitmark", "bake", self.scene(walkers), "-o", self.folder / "a.glb"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="bake100 can take half an hour")
    options = parser.parse_args()
    if "DISPLAY" not in os.environ:
        server = "-screen 0 1600x1000x24 -noreset"
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", server, sys.executable, *sys.argv])
    # Debian's Blender takes the first Python on the path for its own.
    os.environ["PATH"] = "/usr/bin:" + os.environ["PATH"]
    processors = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        for row in options.rows:
            count = 2 if row == "play" else 1
            os.sched_setaffinity(0, processors[:count])
            os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", LP_NUM_THREADS=str(count))
            Comparison(options.build / "bin", Path(folder)).run(row)


if __name__ == "__main__":
    main()
