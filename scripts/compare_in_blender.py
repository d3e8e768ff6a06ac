"""Run inside Blender by judge_bakes.py: plays a baked glTF or FBX and compares it with `hitmark sample`."""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Quaternion, Vector

sys.path.append(str(Path(__file__).parent))
sys.dont_write_bytecode = True
from blender_vertices import farthest_apart, played_vertices, vertices_of  # noqa: E402
from open_in_blender import alpha_factor, open_bake  # noqa: E402


def misses_of(played: Any, wanted: Any, is_fbx: bool) -> tuple[float, float]:
    """In metres and degrees."""
    position, rotation, _ = played.matrix_world.decompose()
    to_blender = Quaternion((1, 0, 0), math.pi / 2)
    # From a glTF, only a camera or a light keeps its own axes; everything else has them turned with the world's.
    keeps_axes = is_fbx or "lens" in wanted or played.type == "LIGHT"
    turn = to_blender @ Quaternion(wanted["rotation"]) @ (Quaternion() if keeps_axes else to_blender.inverted())
    difference = turn.rotation_difference(rotation)
    metres = (position - to_blender @ Vector(wanted["position"])).length
    degrees = math.degrees(2 * math.asin(min(1, Vector(difference[1:]).length))) if min(wanted["scale"]) > 0 else 0
    parts = [played, *played.children_recursive]
    if wanted["vertices"] and is_fbx:
        # It has one mesh, whose vertices keep their order.
        vertices = vertices_of(next(part for part in parts if part.type == "MESH"))
        apart = numpy.linalg.norm(vertices - wanted["vertices"], axis=1).max()
        metres = max(metres, float(numpy.nan_to_num(apart, nan=math.inf)))
    elif wanted["vertices"]:
        metres = max(metres, farthest_apart(wanted["vertices"], played_vertices(parts)))
    if "lens" in wanted:
        view = 2 * math.atan(wanted["sensor"] / 2 / wanted["lens"])
        degrees = max(degrees, math.degrees(abs(played.data.angle_x - view)))
    return metres, degrees


def check_opacity(played: Any, wanted: Any) -> None:
    """The scenes that are judged fade only solid materials."""
    for part in [played, *played.children_recursive] if wanted["opacity"] < 1 else ():
        for slot in part.material_slots:
            alpha = alpha_factor(slot.material).default_value
            if abs(alpha - wanted["opacity"]) > 1e-4:
                raise ValueError(f"{played.name} has an alpha of {alpha}, not {wanted['opacity']}")


def main(baked: str, samples: str, result: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    open_bake(Path(baked))
    scene = bpy.context.scene
    is_fbx = baked.endswith(".fbx")

    misses = [(0.0, 0.0)]
    with open(samples, encoding="utf-8") as lines:
        for sample in map(json.loads, lines):
            scene.frame_set(round(sample["time"] * scene.render.fps / scene.render.fps_base))
            misses += [misses_of(bpy.data.objects[name], actor, is_fbx) for name, actor in sample["actors"].items()]
            for name, actor in sample["actors"].items():
                check_opacity(bpy.data.objects[name], actor)
            if camera := sample["actors"].get(sample["camera"]):
                followers = [scene.camera, *([bpy.data.objects["cut"]] if scene.timeline_markers else [])]
                misses += [misses_of(follower, camera, is_fbx) for follower in followers]
    Path(result).write_text(json.dumps([max(column) for column in zip(*misses)]), encoding="utf-8")


main(*sys.argv[sys.argv.index("--") + 1:])
