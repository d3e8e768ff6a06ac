"""Prints how far, in metres and degrees, OpenUSD plays a bake from the lines of `hitmark sample --vertices`.

    python compare_in_usd.py BAKE SAMPLES

It runs in OpenUSD's Python, for judge_usd.py. It fails if an actor is missing, or a lens, focus or light is wrong.
"""

import json
import math
import sys
from typing import Any

import numpy
from pxr import Gf, Usd, UsdGeom, UsdLux, UsdSkel


def require_close(what: str, found: float, wanted: float) -> None:
    if not math.isclose(found, wanted, rel_tol=1e-4, abs_tol=1e-5):
        sys.exit(f"{what} is {found}, not {wanted}")


def world_matrix(prim: Any, frame: int) -> Any:
    return UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(frame)


def vertices_of(actor: Any, frame: int) -> Any:
    parts = [numpy.empty((0, 3))]
    for prim in Usd.PrimRange(actor):
        if prim.IsA(UsdGeom.Mesh):
            matrix = numpy.array(world_matrix(prim, frame))
            parts.append(numpy.array(UsdGeom.Mesh(prim).GetPointsAttr().Get(frame)) @ matrix[:3, :3] + matrix[3, :3])
    return numpy.concatenate(parts)


def misses_of_pose(prim: Any, frame: int, state: Any) -> tuple[float, float]:
    matrix = world_matrix(prim, frame)
    metres = math.dist(matrix.ExtractTranslation(), state["position"])
    if min(state["scale"]) <= 0:
        return metres, 0
    turn = matrix.RemoveScaleShear().ExtractRotationQuat() * Gf.Quatd(*state["rotation"]).GetInverse()
    return metres, math.degrees(2 * math.atan2(turn.GetImaginary().GetLength(), abs(turn.GetReal())))


def check_lens(prim: Any, frame: int, state: Any) -> None:
    camera = UsdGeom.Camera(prim).GetCamera(frame)
    metres = UsdGeom.GetStageMetersPerUnit(prim.GetStage())
    where = f"of {prim.GetName()} on frame {frame}"
    require_close(f"the lens {where}", camera.focalLength * Gf.Camera.FOCAL_LENGTH_UNIT * metres, state["lens"] / 1000)
    require_close(f"the field of view {where}", camera.GetFieldOfView(Gf.Camera.FOVHorizontal),
                  math.degrees(2 * math.atan(state["sensor"] / 2 / state["lens"])))
    require_close(f"the f-stop {where}", camera.fStop, state.get("fstop", 0))
    if "focus" in state:
        require_close(f"the focus {where}", camera.focusDistance * metres, state["focus"])


def check_light(actor: Any, frame: int, state: Any) -> None:
    prim, = (prim for prim in Usd.PrimRange(actor) if prim.IsA(UsdLux.SphereLight))
    if "cone" in state["light"]:
        angle = UsdLux.ShapingAPI(prim).GetShapingConeAngleAttr().Get(frame)
        require_close(f"the cone of {actor.GetName()}", 2 * angle, state["light"]["cone"])
    elif prim == actor:
        # A surface of one nit gives π lumens for each square metre.
        lumens = math.pi * UsdLux.SphereLight(prim).GetIntensityAttr().Get(frame)
        require_close(f"the power of {actor.GetName()}", lumens, state["light"]["power"] * state["opacity"])


def compare(stage: Any, sample: Any) -> list[tuple[float, float]]:
    frame = round(sample["time"] * stage.GetTimeCodesPerSecond())
    if not UsdSkel.BakeSkinning(stage.Traverse(), Gf.Interval(frame)):
        sys.exit(f"UsdSkel could not skin frame {frame}")
    top = stage.GetDefaultPrim().GetChildren()
    actors = {prim.GetAttribute("hitmark:id").Get(): prim for prim in top if prim.HasAttribute("hitmark:id")}
    misses = []
    for name, state in sample["actors"].items():
        misses.append(misses_of_pose(actors[name], frame, state))
        found, wanted = vertices_of(actors[name], frame), numpy.array(state["vertices"]).reshape(-1, 3)
        if found.shape != wanted.shape or not numpy.isfinite(found).all():
            sys.exit(f"{name} has {len(found)} vertices, not {len(wanted)} finite ones")
        misses.append((numpy.linalg.norm(found - wanted, axis=1).max(initial=0), 0))
        if "lens" in state:
            check_lens(actors[name], frame, state)
        if "light" in state:
            check_light(actors[name], frame, state)
    for cut in (prim for prim in top if prim.HasAttribute("hitmark:shot")):
        misses.append(misses_of_pose(cut, frame, sample["actors"][sample["camera"]]))
        check_lens(cut, frame, sample["actors"][sample["camera"]])
    return misses


def main() -> None:
    stage = Usd.Stage.Open(sys.argv[1])
    # Skinning writes over the meshes, so it goes in a layer that is emptied for each frame.
    stage.SetEditTarget(stage.GetSessionLayer())
    misses = [(0.0, 0.0)]
    with open(sys.argv[2], encoding="utf-8") as samples:
        for line in samples:
            misses += compare(stage, json.loads(line))
            stage.GetSessionLayer().Clear()
    print(json.dumps([max(metres for metres, _ in misses), max(degrees for _, degrees in misses)]))


if __name__ == "__main__":
    main()
