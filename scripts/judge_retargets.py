#!/usr/bin/env python3
"""Plays each clip on each person, and compares the result with the clip on its own skeleton.

Fails unless the trunk stays within 5° and each limb within 10° of the source's, and each sole is within 3 cm of the
floor while the source's is down. It sees only what the commands print.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple, Optional, Sequence, Union
from xml.sax.saxutils import quoteattr

Vector = Sequence[float]
Joints = dict[str, Vector]

LIMBS = [(top + side, bottom + side) for side in ("_l", "_r")
         for top, bottom in (("upper_arm", "forearm"), ("forearm", "hand"), ("thigh", "shin"), ("shin", "foot"))]
MOMENTS = 24
HEIGHT = 1.75


def minus(a: Vector, b: Vector) -> Vector:
    return [x - y for x, y in zip(a, b)]


def cross(a: Vector, b: Vector) -> Vector:
    return [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]


def degrees_between(a: Vector, b: Vector) -> float:
    return math.degrees(math.atan2(math.hypot(*cross(a, b)), sum(x * y for x, y in zip(a, b))))


def axis_nearest(direction: Vector) -> str:
    index = max(range(3), key=lambda i: abs(direction[i]))
    return ("-" if direction[index] < 0 else "") + "xyz"[index]


def between(joints: Joints, part: str) -> Vector:
    return [(left + right) / 2 for left, right in zip(joints[part + "_l"], joints[part + "_r"])]


def top_of(joints: Joints) -> Vector:
    return next(joints[part] for part in ("neck", "head", "chest") if part in joints)


def lines_of(joints: Joints) -> list[Vector]:
    """The trunk, and then the limbs."""
    return [minus(top_of(joints), between(joints, "thigh")), *(minus(joints[b], joints[a]) for a, b in LIMBS)]


def turned(vector: Vector, yaw: float) -> Vector:
    x, y, z = vector
    return [x * math.cos(yaw) + z * math.sin(yaw), y, z * math.cos(yaw) - x * math.sin(yaw)]


def yaw_between(source: list[Joints], played: list[Joints]) -> float:
    """The one turn about the vertical that lays the source best on what was played."""
    pairs = [(minus(a[part + "_l"], a[part + "_r"]), minus(b[part + "_l"], b[part + "_r"]))
             for a, b in zip(source, played) for part in ("thigh", "upper_arm")]
    return math.atan2(sum(cross(a, b)[1] for a, b in pairs), sum(a[0] * b[0] + a[2] * b[2] for a, b in pairs))


class Hitmark:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.scene = folder / "scene.xml"
        self.warnings = ""

    def run(self, *arguments: Union[str, Path]) -> str:
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        self.warnings = done.stderr
        return done.stdout

    def sample(self, body: str, times: Sequence[float], *flags: str) -> list[Any]:
        self.scene.write_text(f"<scene>{body}</scene>", encoding="utf-8")
        lines = self.run("sample", self.scene, "--bones", "--times", ",".join(f"{t:.6f}" for t in times), *flags)
        return [json.loads(line)["actors"]["a"] for line in lines.splitlines()]


class Figure:
    """A file, stood upright at a person's height."""

    def __init__(self, hitmark: Hitmark, file: Path) -> None:
        self.hitmark = hitmark
        self.file = file.resolve()
        self.facts = json.loads(hitmark.run("info", file, "--json"))
        self.placing = ""
        if not self.facts["humanoid"]:
            sys.exit(f"{file} is not recognised as a humanoid")

    def scene(self, clip: str = "", name: str = "a", pose: str = "") -> str:
        return (f'<model id="{name}_model" file={quoteattr(str(self.file))} {self.placing}>{clip}</model>'
                f'<actor id="{name}" model="{name}_model" {pose}>'
                + ('<play clip="c" blend="0"/>' if clip else "") + "</actor>")

    def joints_in(self, sample: Any) -> Joints:
        return {part: sample["bones"][bone]["position"] for part, bone in self.facts["parts"].items()}

    def stand(self, poses: list[Joints], height: float) -> None:
        lines = [minus(top_of(joints), between(joints, "foot")) for joints in poses]
        up = [sum(column) for column in zip(*lines)]
        up = [value if abs(value) == max(abs(each) for each in up) else 0 for value in up]
        forward = cross(minus(poses[0]["thigh_l"], poses[0]["thigh_r"]), up)
        self.placing = f'up="{axis_nearest(up)}" forward="{axis_nearest(forward)}" scale="{HEIGHT / height}"'


class Person(Figure):
    def __init__(self, hitmark: Hitmark, file: Path) -> None:
        super().__init__(hitmark, file)
        rest = self.joints_in(hitmark.sample(self.scene(), [0])[0])
        axis = "xyz".index(axis_nearest(minus(top_of(rest), between(rest, "foot")))[-1])
        self.stand([rest], self.facts["bounds"]["max"][axis] - self.facts["bounds"]["min"][axis])
        sample = hitmark.sample(self.scene(), [0], "--vertices")[0]
        ankles = [self.joints_in(sample)["foot" + side] for side in ("_l", "_r")]
        self.floor = min(vertex[1] for vertex in sample["vertices"])
        self.soles: list[list[int]] = [[], []]
        for index, vertex in enumerate(sample["vertices"]):
            if vertex[1] < self.floor + 0.08:
                self.soles[math.dist(vertex, ankles[1]) < math.dist(vertex, ankles[0])].append(index)


class Clip(Figure):
    def __init__(self, hitmark: Hitmark, written: str) -> None:
        file, _, animation = written.partition(":")
        super().__init__(hitmark, Path(file))
        chosen = next(clip for clip in self.facts["clips"] if animation in ("", clip["name"]))
        self.own = f'<clip id="c" source={quoteattr(chosen["name"])}/>'
        self.lent = f'<clip id="c" source={quoteattr(chosen["name"])} file={quoteattr(str(self.file))}/>'
        times = [chosen["duration"] * (i + 0.5) / (10 * MOMENTS) for i in range(10 * MOMENTS)]
        poses = [self.joints_in(sample) for sample in hitmark.sample(self.scene(self.own), times)]
        self.stand(poses, 2.1 * sum(math.hypot(*line) for line in lines_of(poses[-1])[3:5]))
        poses = [self.joints_in(sample) for sample in hitmark.sample(self.scene(self.own), times)]
        self.times, self.poses = times[5::10], poses[5::10]
        # How low the ankle and the toe go, a few stray frames aside.
        self.lows = {part: sorted(pose[part][1] for pose in poses)[len(poses) // 10]
                     for part in ("foot_l", "foot_r", "toe_l", "toe_r") if part in poses[0]}
        self.down = [[side for side in ("_l", "_r") if self.is_down(poses[i - 5:i + 5], side, times[10] - times[0])]
                     for i in range(5, len(poses), 10)]

    def is_down(self, around: list[Joints], side: str, seconds: float) -> bool:
        """As low as it ever goes, or, since a capture's floor may slope, at rest and nearly as low."""
        def rise(foot: str) -> float:
            return min(around[5][part][1] - low for part, low in self.lows.items() if part.endswith(foot))

        rests = all(math.dist(pose["foot" + side], around[5]["foot" + side]) < 0.05 * seconds for pose in around)
        return rise(side) < 0.005 or (rests and rise(side) < min(rise("_l") + 0.01, rise("_r") + 0.01, 0.07))


class Verdict(NamedTuple):
    trunk: float
    limbs: float
    soles: float

    def passes(self) -> bool:
        return self.trunk <= 5 and self.limbs <= 10 and self.soles <= 0.03

    def __str__(self) -> str:
        return f"trunk {self.trunk:4.1f}°  limbs {self.limbs:4.1f}°  soles {100 * self.soles:4.1f} cm"


def judge(person: Person, clip: Clip, samples: list[Any]) -> Verdict:
    played = [person.joints_in(sample) for sample in samples]

    def goes_with(ankle: str, vertex: int) -> bool:
        """A cape or a sword may hang as low as the feet."""
        spans = [math.dist(sample["vertices"][vertex], joints[ankle]) for sample, joints in zip(samples, played)]
        return max(spans) - min(spans) < 0.03

    yaw = yaw_between(clip.poses, played)
    angles = [[degrees_between(turned(a, yaw), b) for a, b in zip(lines_of(source), lines_of(joints))]
              for source, joints in zip(clip.poses, played)]
    soles = [[index for index in sole if goes_with(ankle, index)]
             for sole, ankle in zip(person.soles, ("foot_l", "foot_r"))]
    misses = [abs(min(sample["vertices"][index][1] for index in sole) - person.floor)
              for down, sample in zip(clip.down, samples)
              for side, sole in zip(("_l", "_r"), soles) if side in down]
    return Verdict(max(row[0] for row in angles), max(max(row[1:]) for row in angles), max(misses, default=0))


def draw_row(clip: Clip, cast: list[tuple[Person, list[Any]]], moment: int, picture: Path) -> None:
    """The source on the left, and then each person, all seen from the same side."""
    source = clip.poses[moment]
    hips = minus(source["thigh_l"], source["thigh_r"])
    three_quarters = math.atan2(hips[2], hips[0]) + 0.7

    def standing(figure: Figure, joints: Joints, column: int, floor: float) -> str:
        yaw = three_quarters - yaw_between([source], [joints])
        x, _, z = turned(between(joints, "thigh"), yaw)
        pose = f'position="{1.5 * (column - len(cast) / 2) - x} {-floor} {-z}" euler="0 {math.degrees(yaw)} 0"'
        return figure.scene(clip.own if figure is clip else clip.lent, f"a{column}", pose)

    body = standing(clip, source, 0, min(clip.lows.values()) - 0.02)
    for column, (person, samples) in enumerate(cast, 1):
        body += standing(person, person.joints_in(samples[moment]), column, person.floor)
    width = 1.5 * (len(cast) + 1)
    hitmark = clip.hitmark
    hitmark.scene.write_text(f'<scene fps="1000" aspect="{width / 2.2}">{body}<camera id="eye" position="0 4.15 40" '
                             f'euler="-4.5 0 0" lens="{36 * 40 / width}"/></scene>', encoding="utf-8")
    frame = round(1000 * clip.times[moment])
    hitmark.run("render", hitmark.scene, "-o", picture, "--frames", f"{frame}:{frame}", "--size",
                f"{round(130 * width)}x286")


def judge_all(people: list[Person], clips: list[Clip], sheet: Optional[Path], moment: int, folder: Path) -> bool:
    verdicts = []
    for row, clip in enumerate(clips):
        cast = []
        for person in people:
            cast.append((person, clip.hitmark.sample(person.scene(clip.lent), clip.times, "--vertices")))
            verdicts.append(judge(person, clip, cast[-1][1]))
            print(f"{clip.file.name:26} {person.file.name:26} {verdicts[-1]}", "" if verdicts[-1].passes() else "MISS",
                  *(line for line in clip.hitmark.warnings.splitlines() if "bone map" in line), flush=True)
        if sheet:
            draw_row(clip, cast, moment, folder / f"row{row:03}_#.png")
    if sheet:
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-pattern_type", "glob", "-i", "row*.png", "-vf",
                        f"tile=1x{len(clips)}", "-frames:v", "1", f"file:{sheet.resolve()}"], check=True, cwd=folder)
    passed = sum(verdict.passes() for verdict in verdicts)
    worst = Verdict(*(max(column) for column in zip(*verdicts)))
    print(f"{passed} of {len(verdicts)} pass; at worst, {worst}")
    return passed == len(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", nargs="+", type=Path, required=True)
    parser.add_argument("--clips", nargs="+", required=True, metavar="FILE[:ANIMATION]")
    parser.add_argument("--sheet", type=Path, help="a PNG with a row for each clip")
    parser.add_argument("--moment", type=int, default=MOMENTS // 2, choices=range(MOMENTS), help="for the sheet")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        hitmark = Hitmark(options.build / "bin/hitmark", Path(folder))
        people = [Person(hitmark, file) for file in options.people]
        clips = [Clip(hitmark, written) for written in options.clips]
        return 0 if judge_all(people, clips, options.sheet, options.moment, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
