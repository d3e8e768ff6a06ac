"""Run inside Blender by compare_speed.py: times the import of an OBJ, or one job on a Hitmark scene's walkers.

Each walker is a 24-bone armature with a walk cycle, on a Follow Path curve through the actor's marks.
"""

import json
import math
import os
import random
import resource
import sys
import time
from pathlib import Path
from typing import Any, Callable
from xml.etree import ElementTree

import bpy
import numpy
from mathutils import Quaternion, Vector

Point = tuple[float, float, float]

FPS = 24
FRAMES = 10 * FPS
# Each chain: the bone that it hangs from, its first joint, the step to the next joint, and its number of bones.
CHAINS: list[tuple[int, Point, Point, int]] = [
    (-1, (0, 0, 0.95), (0, 0, 0.13), 6),
    (3, (0.2, 0, 1.45), (0.02, 0, -0.18), 4),
    (3, (-0.2, 0, 1.45), (-0.02, 0, -0.18), 4),
    (0, (0.1, 0, 0.95), (0, 0, -0.19), 5),
    (0, (-0.1, 0, 0.95), (0, 0, -0.19), 5),
]


def linked(name: str, data: Any) -> Any:
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def make_armature() -> Any:
    rig = linked("rig", bpy.data.armatures.new("rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    bones: list[Any] = []
    for parent, start, step, count in CHAINS:
        for i in range(count):
            bone = rig.data.edit_bones.new(f"bone{len(bones)}")
            bone.head, bone.tail = (Vector(start) + Vector(step) * k for k in (i, i + 1))
            bone.parent = bones[-1] if i > 0 else (bones[parent] if parent >= 0 else None)
            bones.append(bone)
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def add_curve(rig: Any, path: str, index: int) -> Any:
    """Blender 4.4 gave actions slots, and 5.0 dropped `Action.fcurves`."""
    action = rig.animation_data.action
    if bpy.app.version < (4, 4):
        return action.fcurves.new(path, index=index)
    return action.fcurve_ensure_for_datablock(rig, path, index=index)


def make_walk(rig: Any) -> None:
    rig.animation_data_create().action = bpy.data.actions.new("walk")
    # The exporter samples an object's own motion only if something of it is keyed.
    add_curve(rig, "location", 0).keyframe_points.insert(0, 0)
    for number, bone in enumerate(rig.pose.bones):
        for part in range(4):
            curve = add_curve(rig, bone.path_from_id("rotation_quaternion"), part)
            for frame in range(0, FRAMES + 1, 3):
                swing = Quaternion((1, 0, 0), 0.3 * math.sin(2 * math.pi * frame / FPS + number))
                curve.keyframe_points.insert(frame, swing[part], options={"FAST"})
            curve.update()


def make_body(rig: Any) -> Any:
    """A tube on each bone: 1,344 triangles, about as many as the mannequin has."""
    sides, rings = 7, 5
    points = [bone.matrix_local @ Vector((0.07 * math.cos(turn), bone.length * ring / (rings - 1),
                                          0.07 * math.sin(turn)))
              for bone in rig.data.bones for ring in range(rings)
              for turn in (2 * math.pi * side / sides for side in range(sides))]
    faces = [(first + side, first + sides + side, first + sides + (side + 1) % sides, first + (side + 1) % sides)
             for first in range(0, len(points), sides) if (first // sides + 1) % rings for side in range(sides)]
    body = linked("body", bpy.data.meshes.new("body"))
    body.data.from_pydata(points, [], faces)
    for number, bone in enumerate(rig.data.bones):
        own = range(number * sides * rings, (number + 1) * sides * rings)
        body.vertex_groups.new(name=bone.name).add(own, 1, "REPLACE")
    return body


def in_blender_axes(text: str) -> Any:
    x, y, z = map(float, text.split())
    return Vector((x, -z, y))


def make_path(marks: list[Any]) -> Any:
    curve = bpy.data.curves.new("path", "CURVE")
    curve.dimensions, curve.path_duration = "3D", FRAMES
    points = curve.splines.new("BEZIER").bezier_points
    points.add(len(marks) - 1)
    for point, mark in zip(points, marks):
        point.co, point.handle_left_type, point.handle_right_type = mark, "AUTO", "AUTO"
    for frame in (0, FRAMES):
        curve.eval_time = frame
        curve.keyframe_insert("eval_time", frame=frame)
    return linked("path", curve)


def build(source: ElementTree.Element, skinned: bool) -> None:
    for default in list(bpy.data.objects):
        bpy.data.objects.remove(default)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FPS, 0, FRAMES
    rig = make_armature()
    make_walk(rig)
    body = make_body(rig)
    for actor in source.iter("actor"):
        walker = rig.copy()
        scene.collection.objects.link(walker)
        follow = walker.constraints.new("FOLLOW_PATH")
        follow.target = make_path([in_blender_axes(mark.attrib["p0"]) for mark in actor.iter("AP")])
        follow.use_curve_follow = True
        if skinned:
            skin = body.copy()
            scene.collection.objects.link(skin)
            skin.parent = skin.modifiers.new("skin", "ARMATURE").object = walker
    for template in (rig, body):
        bpy.data.objects.remove(template)
    scene.frame_set(0)


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_frame() -> float:
    frames = random.Random(1).sample(range(FRAMES), 20)
    rounds = (cpu_seconds(lambda: [bpy.context.scene.frame_set(frame) for frame in frames]) for _ in range(5))
    return min(rounds) / len(frames)


def time_export(folder: Path) -> float:
    # Blender 3.4's exporter uses a name that NumPy has since dropped.
    setattr(numpy, "bool", bool)
    return cpu_seconds(lambda: bpy.ops.export_scene.gltf(filepath=str(folder / "blender.glb")))


def time_render(source: ElementTree.Element, folder: Path) -> float:
    scene = bpy.context.scene
    written = next(source.iter("camera")).attrib
    scene.camera = linked("camera", bpy.data.cameras.new("camera"))
    scene.camera.data.lens, scene.camera.data.clip_end = float(written["lens"]), 1000
    scene.camera.location = in_blender_axes(written["position"])
    scene.camera.rotation_euler.x = math.radians(90 + float(written["euler"].split()[0]))
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "BLENDER_WORKBENCH", 1280, 720
    scene.render.filepath = str(folder / "blender_####.png")
    # The first frame compiles the shaders.
    bpy.ops.render.render()
    scene.frame_start, scene.frame_end = 100, 105
    return cpu_seconds(lambda: bpy.ops.render.render(animation=True)) / 6


def time_obj(file: str) -> float:
    def once() -> float:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        return cpu_seconds(lambda: bpy.ops.wm.obj_import(filepath=file))

    return min(once() for _ in range(5))


def time_walkers(job: str, scene: str, folder: Path) -> float:
    source = ElementTree.parse(scene).getroot()
    # Hitmark's frame holds bones and no vertices, so neither does Blender's.
    build(source, skinned=job != "frame")
    jobs: dict[str, Callable[[], float]] = {"frame": time_frame, "export": lambda: time_export(folder),
                                            "render": lambda: time_render(source, folder)}
    return jobs[job]()


def time_play(scene: str, result: str) -> None:
    """In Blender's window, which is closed afterwards. The seconds are those of the wall clock, for each frame."""
    build(ElementTree.parse(scene).getroot(), skinned=True)
    drawn: list[float] = []
    bpy.types.SpaceView3D.draw_handler_add(lambda: drawn.append(time.monotonic()), (), "WINDOW", "POST_PIXEL")

    def start() -> None:
        window = bpy.context.window_manager.windows[0]
        area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
        with bpy.context.temp_override(window=window, area=area, region=area.regions[-1]):
            bpy.ops.view3d.view_all()
            bpy.ops.screen.animation_play()

    def stop() -> None:
        late = [moment for moment in drawn if moment > drawn[-1] - FRAMES / FPS]
        Path(result).write_text(json.dumps({"seconds": (late[-1] - late[0]) / (len(late) - 1)}), encoding="utf-8")
        os._exit(0)

    bpy.app.timers.register(start, first_interval=2)
    bpy.app.timers.register(stop, first_interval=8 + FRAMES / FPS)


def main(job: str, file: str, result: str) -> None:
    if job == "play":
        time_play(file, result)
        return
    seconds = time_obj(file) if job == "obj" else time_walkers(job, file, Path(result).parent)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    Path(result).write_text(json.dumps({"seconds": seconds, "megabytes": megabytes}), encoding="utf-8")


main(*sys.argv[sys.argv.index("--") + 1:])
