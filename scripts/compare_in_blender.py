"""Run inside Blender by judge_bakes.py: plays a baked glTF and compares it with the output of `hitmark sample`."""

import json
import sys
from typing import Any, Sequence

import bpy
import numpy
from mathutils import Vector, kdtree

Point = Sequence[float]


def played_vertices(actor: Any) -> list[Point]:
    """Of the actor and all below it, in Hitmark's axes."""
    graph = bpy.context.evaluated_depsgraph_get()
    points: list[Point] = []
    for part in [actor, *actor.children_recursive]:
        if part.type == "MESH":
            posed = part.evaluated_get(graph)
            world = [posed.matrix_world @ vertex.co for vertex in posed.to_mesh().vertices]
            points += [(point.x, point.z, -point.y) for point in world]
            posed.to_mesh_clear()
    return points


def farthest_from(points: list[Point], others: list[Point]) -> float:
    if not others:
        return float("inf")
    tree = kdtree.KDTree(len(others))
    for index, other in enumerate(others):
        tree.insert(other, index)
    tree.balance()
    return max((float(tree.find(Vector(point))[2]) for point in points), default=0.0)


def main(baked: str, samples: str, fps: str, result: str) -> None:
    # Blender 3.4's importer uses a name that NumPy has since dropped.
    setattr(numpy, "bool", bool)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = round(float(fps))
    bpy.ops.import_scene.gltf(filepath=baked)

    worst = 0.0
    with open(samples, encoding="utf-8") as lines:
        for sample in map(json.loads, lines):
            frame = sample["time"] * scene.render.fps
            scene.frame_set(int(frame), subframe=frame % 1)
            for name, actor in sample["actors"].items():
                if actor["vertices"]:
                    played = played_vertices(bpy.data.objects[name])
                    wanted = actor["vertices"]
                    worst = max(worst, farthest_from(wanted, played), farthest_from(played, wanted))
    with open(result, "w", encoding="utf-8") as out:
        out.write(repr(worst))


main(*sys.argv[sys.argv.index("--") + 1:])
