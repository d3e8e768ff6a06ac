"""Opens glTF files in Hitmark and in Blender, and compares every vertex, at rest or through the first animation.

    blender --background --factory-startup --python-exit-code 1 --python scripts/judge_imports.py -- HITMARK FILE...

Fails unless each file that both open matches within 1 mm.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Optional
from xml.sax.saxutils import quoteattr

import bpy
import numpy

sys.path.append(str(Path(__file__).parent))
sys.dont_write_bytecode = True
from blender_vertices import farthest_apart, played_vertices  # noqa: E402
from open_in_blender import curves_of  # noqa: E402

MOST_METRES = 0.001


def key_frames() -> list[float]:
    """A few at which the turns have keys. Between keys, Blender blends quaternions in a line, and glTF on an arc."""
    owners = [*bpy.data.objects, *bpy.data.shape_keys]
    curves = [curve for owner in owners for curve in curves_of(owner) if len(curve.keyframe_points) > 1]
    turns = [curve for curve in curves if "rotation" in curve.data_path] or curves
    if not turns:
        return [0]
    keys = [key.co.x for key in min(turns, key=lambda curve: len(curve.keyframe_points)).keyframe_points]
    return sorted({keys[0], keys[len(keys) // 3], keys[2 * len(keys) // 3]})


def distance_apart(hitmark: str, file: Path, scene_file: Path) -> Optional[float]:
    info = subprocess.run([hitmark, "info", file, "--json"], capture_output=True, text=True)
    if info.returncode != 0:
        print(f"{file}: refused: {info.stderr.strip().rpartition('error: ')[2]}")
        return None
    bpy.ops.wm.read_factory_settings(use_empty=True)
    try:
        bpy.ops.import_scene.gltf(filepath=str(file), loglevel=50)
    except RuntimeError:
        print(f"{file}: Blender cannot open it")
        return None
    clips = [clip["name"] for clip in json.loads(info.stdout)["clips"] if clip["name"] != "all"]
    play = f'<play clip={quoteattr(clips[0])} blend="0" end="1e6"/>' if clips else ""
    scene_file.write_text(f'<scene><model id="m" file={quoteattr(str(file.resolve()))}/>'
                          f'<actor id="a" model="m">{play}</actor></scene>', encoding="utf-8")
    scene = bpy.context.scene
    frames = key_frames()
    # A little late, so that a step has been taken.
    times = ",".join(f"{frame / scene.render.fps + 1e-6:.7f}" for frame in frames)
    samples = subprocess.run([hitmark, "sample", scene_file, "--vertices", "--times", times], capture_output=True,
                             check=True).stdout.splitlines()
    metres = 0.0
    for frame, sample in zip(frames, samples):
        scene.frame_set(int(frame), subframe=frame % 1)
        ours = json.loads(sample)["actors"]["a"]["vertices"]
        metres = max(metres, farthest_apart(played_vertices(scene.objects), ours))
    if metres > MOST_METRES:
        print(f"{file}: {1000 * metres:.3f} mm from Blender's")
    return metres


def main(hitmark: str, *files: str) -> None:
    # Blender 3.4's importer uses a name that NumPy has since dropped.
    setattr(numpy, "bool", bool)
    with tempfile.TemporaryDirectory() as folder:
        results = [distance_apart(hitmark, Path(file), Path(folder) / "scene.xml") for file in files]
    misses = [metres for metres in results if metres is not None]
    matches = [metres for metres in misses if metres <= MOST_METRES]
    print(f"{len(matches)} of the {len(misses)} that both open match, within {1000 * max(matches, default=0):.3f} mm")
    sys.exit(0 if len(matches) == len(misses) else 1)


main(*sys.argv[sys.argv.index("--") + 1:])
