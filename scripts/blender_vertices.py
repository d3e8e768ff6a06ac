"""Used inside Blender: where its vertices are, and how far those are from others."""

from typing import Any, Iterable, Sequence

import bpy
from mathutils import Vector, kdtree

Point = Sequence[float]


def played_vertices(parts: Iterable[Any]) -> list[Point]:
    """Of their faces, in Hitmark's axes."""
    graph = bpy.context.evaluated_depsgraph_get()
    points: list[Point] = []
    for part in parts:
        if part.type == "MESH":
            posed = part.evaluated_get(graph)
            mesh = posed.to_mesh()
            used = {loop.vertex_index for loop in mesh.loops}
            world = [posed.matrix_world @ mesh.vertices[index].co for index in used]
            points += [(point.x, point.z, -point.y) for point in world]
            posed.to_mesh_clear()
    return points


def farthest_from(points: list[Point], others: list[Point]) -> float:
    if not others:
        return float("inf") if points else 0.0
    tree = kdtree.KDTree(len(others))
    for index, other in enumerate(others):
        tree.insert(other, index)
    tree.balance()
    return max((float(tree.find(Vector(point))[2]) for point in points), default=0.0)


def farthest_apart(points: list[Point], others: list[Point]) -> float:
    return max(farthest_from(points, others), farthest_from(others, points))
