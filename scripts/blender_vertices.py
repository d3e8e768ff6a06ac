"""Used inside Blender: where its vertices are, and how far those are from others."""

from typing import Any, Iterable, Sequence

import bpy
import numpy
from mathutils import Vector, kdtree

Point = Sequence[float]


def vertices_of(part: Any, used_only: bool = False) -> Any:
    """An array of a mesh's, in Hitmark's axes. With `used_only`, just those of its faces."""
    posed = part.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = posed.to_mesh()
    local = numpy.empty(3 * len(mesh.vertices), numpy.float32)
    mesh.vertices.foreach_get("co", local)
    corners = numpy.empty(len(mesh.loops), numpy.int32)
    mesh.loops.foreach_get("vertex_index", corners)
    posed.to_mesh_clear()
    matrix = numpy.array(posed.matrix_world)
    world = (local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])[:, (0, 2, 1)] * (1, 1, -1)
    return world[numpy.unique(corners)] if used_only else world


def played_vertices(parts: Iterable[Any]) -> list[Point]:
    """Of their faces."""
    return [point for part in parts if part.type == "MESH" for point in vertices_of(part, used_only=True).tolist()]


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
