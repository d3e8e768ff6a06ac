"""Run inside Blender by judge_imports.py: imports each glTF, and writes into its job how far it is from Hitmark's."""

import json
import sys
from pathlib import Path

import bpy
import numpy

sys.path.append(str(Path(__file__).parent))
sys.dont_write_bytecode = True
from blender_vertices import farthest_apart, played_vertices  # noqa: E402


def distance_from(samples: str) -> float:
    scene = bpy.context.scene
    metres = 0.0
    with open(samples, encoding="utf-8") as lines:
        for sample in map(json.loads, lines):
            scene.frame_set(round(sample["time"] * scene.render.fps))
            metres = max(metres, farthest_apart(played_vertices(scene.objects), sample["actors"]["a"]["vertices"]))
    return metres


def main(listed: Path) -> None:
    # Blender 3.4's importer uses a name that NumPy has since dropped.
    setattr(numpy, "bool", bool)
    jobs = json.loads(listed.read_text(encoding="utf-8"))
    for job in (job for job in jobs if "samples" in job):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        try:
            bpy.ops.import_scene.gltf(filepath=job["file"])
        except RuntimeError as error:
            job["failure"] = [line for line in str(error).splitlines() if line and "Location" not in line][-1]
        else:
            job["metres"] = distance_from(job["samples"])
    listed.write_text(json.dumps(jobs), encoding="utf-8")


main(Path(sys.argv[-1]))
