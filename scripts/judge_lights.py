#!/usr/bin/env python3
"""Has Blender's Cycles render a bake with keyed lights and a rack focus, and compares that with `hitmark render`.

Fails unless the validator finds no error, the light on a white floor agrees to 5%, and so does the width of a blur
to 15%. Its one argument is the build folder. It starts Blender on itself.
"""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).resolve().parent
sys.path.append(str(SCRIPTS))
sys.dont_write_bytecode = True
from judge_bakes import ROOT, output_of  # noqa: E402

WIDTH, HEIGHT = 320, 180
FRAMES = (0, 12)
FLOOR = '<floor points="-9 0 -9; 9 0 -9; 9 0 9; -9 0 9" color="1 1 1"/>'
FROM_ABOVE = '<camera id="eye" position="0 6 0" euler="-90 0 0"/>'
SCENES = {
    "sun": f"""<environment ambient="0 0 0" sun="1 1 1"/>{FLOOR}{FROM_ABOVE}<light id="off" power="0"/>""",
    "point": f"""<environment ambient="0 0 0" strength="0"/>{FLOOR}{FROM_ABOVE}
        <light id="bulb" position="0 2 0"><key time="0" power="500"/><key time="1" power="2000"/></light>""",
    "spot": f"""<environment ambient="0 0 0" strength="0"/>{FLOOR}{FROM_ABOVE}<actor id="mark" position="0.3 0 0"/>
        <light id="key" type="spot" power="80"><look target="mark"/>
          <key time="0" position="-1 3 0" cone="40"/><key time="1" position="1 3 0" cone="70"/></light>""",
    "focus": """<environment ambient="0 0 0" strength="0" ground="0 0 0"/>
        <light id="flood" position="0 6 0" power="12000"/>
        <floor points="0 0 -9; 9 0 -9; 9 0 9; 0 0 9" color="1 1 1"/>
        <camera id="eye" position="0 6 0" euler="-90 0 0" lens="100">
          <key time="0" focus="1.2" fstop="2"/><key time="1" focus="2" fstop="1"/></camera>""",
}


def middle_row(file: Path) -> Any:
    """Of green, in linear light."""
    import bpy
    import numpy
    image = bpy.data.images.load(str(file))
    rows = numpy.array(image.pixels[:]).reshape(HEIGHT, WIDTH, 4)[HEIGHT // 2 - 8:HEIGHT // 2 + 8, :, 1]
    return numpy.where(rows <= 0.04045, rows / 12.92, ((rows + 0.055) / 1.055) ** 2.4).mean(axis=0)


def measure_of(name: str, row: Any) -> float:
    """The light in the middle; or the area between a blurred edge and a sharp one, which grows as its width."""
    if name != "focus":
        return float(row[WIDTH // 2 - 8:WIDTH // 2 + 8].mean())
    edge = row[WIDTH // 2 - 30:WIDTH // 2 + 30] / row[WIDTH // 2 + 30]
    return float(abs(edge - (edge > 0.5)).sum())


def judge_in_blender(scratch: Path) -> None:
    import bpy
    from open_in_blender import open_bake
    ratios = {}
    for name in SCENES:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        open_bake(scratch / f"{name}.glb")
        scene = bpy.context.scene
        scene.render.engine, scene.cycles.use_denoising = "CYCLES", False
        scene.cycles.samples = 32 if name == "focus" else 2
        scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
        scene.view_settings.view_transform = "Standard"
        for material in bpy.data.materials:
            inputs = material.node_tree.nodes["Principled BSDF"].inputs
            inputs["Specular" if bpy.app.version < (4, 0) else "Specular IOR Level"].default_value = 0
            inputs["Roughness"].default_value = 0.3
        for frame in FRAMES:
            scene.frame_set(frame)
            scene.render.filepath = str(scratch / f"cycles_{name}_{frame}.png")
            bpy.ops.render.render(write_still=True)
            ours = measure_of(name, middle_row(scratch / f"{name}_{frame:04}.png"))
            ratios[f"{name} on frame {frame}"] = ours / measure_of(name, middle_row(Path(scene.render.filepath)))
    (scratch / "ratios").write_text(json.dumps(ratios), encoding="utf-8")


def main(build: Path) -> int:
    passes = True
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, body in SCENES.items():
            scene, baked = scratch / f"{name}.xml", scratch / f"{name}.glb"
            scene.write_text(f'<scene duration="1">{body}</scene>', encoding="utf-8")
            output_of(build / "bin/hitmark", "bake", scene, "-o", baked)
            for frame in FRAMES:
                output_of(build / "bin/hitmark", "render", scene, "-o", scratch / f"{name}_####.png",
                          "--frames", f"{frame}:{frame}", "--size", f"{WIDTH}x{HEIGHT}")
            issues = output_of("node", SCRIPTS / "validate_gltf.js", baked, NODE_PATH=str(build / "node_modules"))
            print(f"{name}: {json.loads(issues)['numErrors']} validator errors")
            passes = passes and json.loads(issues)["numErrors"] == 0
        # Blender takes its libraries from the first Python on the path, which must be the system's.
        output_of("blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python", __file__,
                  "--", scratch, PATH="/usr/bin" + os.pathsep + os.environ["PATH"])
        for case, ratio in json.loads((scratch / "ratios").read_text(encoding="utf-8")).items():
            print(f"{case}: Hitmark has {ratio:.3f} of what Cycles has")
            passes = passes and abs(ratio - 1) <= (0.15 if case.startswith("focus") else 0.05)
    return 0 if passes else 1


if __name__ == "__main__":
    if "--" in sys.argv:
        judge_in_blender(Path(sys.argv[-1]))
    else:
        sys.exit(main(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build"))
