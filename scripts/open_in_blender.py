"""Opens a scene that Hitmark baked to glTF, with its frame rate, range, cuts, zooms, focus, lights and fades in place.

    blender --python open_in_blender.py -- scene.glb

Or install this file as an add-on, and use File > Import > Hitmark Bake.
"""

import base64
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy

bl_info = {"name": "Hitmark Bake", "category": "Import-Export", "blender": (3, 4, 0)}
PINHOLE = 10000.0


def read_gltf(file: Path) -> tuple[Any, bytes]:
    """Its JSON and its one buffer."""
    content = file.read_bytes()
    if content.startswith(b"glTF"):
        end = 20 + struct.unpack_from("<I", content, 12)[0]
        return json.loads(content[20:end]), content[end + 8:]
    gltf = json.loads(content)
    return gltf, b"".join(base64.b64decode(buffer["uri"].partition(",")[2]) for buffer in gltf.get("buffers", []))


def floats_of(gltf: Any, buffer: bytes, index: int) -> tuple[float, ...]:
    accessor = gltf["accessors"][index]
    offset = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
    width = 4 if accessor["type"] == "VEC4" else 1
    return struct.unpack_from(f"<{width * accessor['count']}f", buffer, offset)


def pointer_keys(gltf: Any, buffer: bytes, group: str, ending: str = "") -> dict[int, list[tuple[float, float]]]:
    """What Blender 3 would drop: the times and values of a property of each of a group; of a colour, its alpha."""
    keys = {}
    for animation in gltf.get("animations", []):
        for channel in animation["channels"]:
            pointer = channel["target"].get("extensions", {}).get("KHR_animation_pointer", {}).get("pointer", "")
            if pointer.startswith(f"/{group}/") and pointer.endswith(ending):
                sampler = animation["samplers"][channel["sampler"]]
                times, values = (floats_of(gltf, buffer, sampler[part]) for part in ("input", "output"))
                width = len(values) // len(times)
                index = int(pointer.removeprefix(f"/{group}/").partition("/")[0])
                keys[index] = list(zip(times, values[width - 1::width]))
    return keys


def import_on_frames(file: Path, scene: Any, fps: float) -> None:
    # Blender 3.4's importer uses a name that NumPy has since dropped, and knows only whole frame rates.
    if "bool" not in vars(numpy):
        setattr(numpy, "bool", bool)
    scene.render.fps, scene.render.fps_base = round(fps), 1
    earlier = set(bpy.data.actions)
    bpy.ops.import_scene.gltf(filepath=str(file))
    scene.render.fps_base = round(fps) / fps
    for action in set(bpy.data.actions) - earlier if fps != round(fps) else ():
        for curve in action.fcurves:
            for key in curve.keyframe_points:
                key.co.x *= fps / round(fps)


def set_keys(block: Any, path: str, keys: list[tuple[float, float]]) -> None:
    """Straight lines through the frames and values, on a property of a camera's or a light's data."""
    if not keys:
        return
    block.keyframe_insert(path, frame=keys[0][0])
    curve = block.animation_data.action.fcurves.find(path)
    curve.keyframe_points.add(len(keys) - 1)
    for point, key in zip(curve.keyframe_points, keys):
        point.co, point.interpolation = key, "LINEAR"
    curve.update()


def set_lens(camera: Any, described: Any, zoom: list[tuple[float, float]], fps: float) -> None:
    def focal_length(angle: float) -> float:
        return float(camera.sensor_width / described["perspective"]["aspectRatio"] / 2 / math.tan(angle / 2))

    camera.animation_data_clear()
    camera.sensor_fit, camera.lens_unit = "HORIZONTAL", "MILLIMETERS"
    camera.sensor_width = described["extras"]["sensor"]
    camera.lens = focal_length(described["perspective"]["yfov"])
    set_keys(camera, "lens", [(time * fps, focal_length(angle)) for time, angle in zoom])
    if "fstop" in described["extras"]:
        # The camera that follows the cut has an f-stop of 0 in the shots where all is sharp.
        stops = [stop or PINHOLE for stop in described["extras"]["fstop"]]
        camera.dof.use_dof = True
        for name, values in ("focus_distance", described["extras"]["focus"]), ("aperture_fstop", stops):
            setattr(camera.dof, name, values[0])
            set_keys(camera, f"dof.{name}", list(enumerate(values)) if len(values) > 1 else [])


def set_lights(gltf: Any, buffer: bytes, objects: set[Any], facts: Any) -> None:
    """Gives them the strengths that show as bright as in Hitmark at Blender's usual exposure."""
    group = "extensions/KHR_lights_punctual/lights"
    lights = {each.data.name.partition(".")[0]: each for each in objects if each.type == "LIGHT"}
    powers, cones = (pointer_keys(gltf, buffer, group, ending) for ending in ("intensity", "outerConeAngle"))
    for index, described in enumerate(gltf["extensions"]["KHR_lights_punctual"]["lights"]):
        holder = lights[described["name"]]
        light = holder.data
        light.animation_data_clear()
        # A sun of strength pi shows white as white, and so does a point of 4 pi squared watts at a metre.
        scale = (math.pi if light.type == "SUN" else 4 * math.pi ** 2) / facts["whiteLux"]
        light.energy = described["intensity"] * scale
        set_keys(light, "energy", [(time * facts["fps"], value * scale) for time, value in powers.get(index, [])])
        set_keys(light, "spot_size", [(time * facts["fps"], 2 * value) for time, value in cones.get(index, [])])
        light.shadow_soft_size = 0.05
        light.use_shadow = light.cycles.cast_shadow = described.get("extras", {}).get("shadows", True)
        if holder.parent and holder.parent.type == "MESH":
            # A lamp's shade is solid, and would shut its bulb in.
            holder.parent.visible_shadow = False
            for slot in holder.parent.material_slots:
                if slot.material.name.startswith("glow"):
                    slot.material.shadow_method = "NONE"
    world = bpy.context.scene.world = bpy.data.worlds.new("Hitmark")
    world.use_nodes = True
    ambient = [lux / facts["whiteLux"] for lux in facts["ambientLux"]]
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*ambient, 1)


def alpha_factor(material: Any) -> Any:
    """The socket for the material's own alpha, which multiplies that of any texture."""
    tree = material.node_tree
    alpha = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED").inputs["Alpha"]
    if not alpha.is_linked:
        return alpha
    source = alpha.links[0].from_socket
    if source.node.type == "MATH":
        return source.node.inputs[1]
    product = tree.nodes.new("ShaderNodeMath")
    product.operation = "MULTIPLY"
    tree.links.new(source, product.inputs[0])
    tree.links.new(product.outputs[0], alpha)
    return product.inputs[1]


def set_fade(material: Any, fade: list[tuple[float, float]], fps: float) -> None:
    material.show_transparent_back = False
    socket = alpha_factor(material)
    for time, alpha in fade:
        socket.default_value = alpha
        socket.keyframe_insert("default_value", frame=time * fps)
    for key in material.node_tree.animation_data.action.fcurves[0].keyframe_points:
        key.interpolation = "LINEAR"


def open_bake(file: Path) -> None:
    gltf, buffer = read_gltf(file)
    facts = gltf.get("extras", {}).get("hitmark")
    if not facts:
        raise ValueError(f"{file.name} was not baked by Hitmark")
    scene = bpy.context.scene
    earlier = set(scene.objects)
    earlier_materials = set(bpy.data.materials)
    import_on_frames(file, scene, facts["fps"])
    scene.frame_start, scene.frame_end = 0, facts["frames"] - 1
    scene.render.resolution_y = round(scene.render.resolution_x / facts["aspect"])

    # Blender numbers a name that is taken, and no id has a dot.
    cameras = {each.data.name.partition(".")[0]: each for each in set(scene.objects) - earlier if each.type == "CAMERA"}
    zooms = pointer_keys(gltf, buffer, "cameras")
    for index, described in enumerate(gltf.get("cameras", [])):
        set_lens(cameras[described["name"]].data, described, zooms.get(index, []), facts["fps"])
    if "whiteLux" in facts:
        set_lights(gltf, buffer, set(scene.objects) - earlier, facts)
    fades = pointer_keys(gltf, buffer, "materials")
    for material in set(bpy.data.materials) - earlier_materials:
        if material.get("fade") in fades:
            set_fade(material, fades[material["fade"]], facts["fps"])
    if cameras:
        scene.camera = cameras[gltf["cameras"][0]["name"]]
    for cut in facts.get("cuts", []):
        follower = cameras[gltf["cameras"][-1]["name"]]
        scene.timeline_markers.new(cut["name"], frame=cut["frame"]).camera = cameras.get(cut["camera"], follower)
    scene.frame_set(0)


class ImportBake(bpy.types.Operator):  # type: ignore[misc]
    """Import a glTF from Hitmark, with its frame rate, cuts, zooms, focus, lights and fades"""

    bl_idname = "import_scene.hitmark"
    bl_label = "Hitmark Bake (.glb/.gltf)"
    __annotations__ = {"filepath": bpy.props.StringProperty(subtype="FILE_PATH")}

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, _context: Any) -> set[str]:
        open_bake(Path(self.filepath))
        return {"FINISHED"}


def add_to_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(ImportBake.bl_idname)


def register() -> None:
    bpy.utils.register_class(ImportBake)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportBake)


if __name__ == "__main__":
    if "--" not in sys.argv[:-1]:
        sys.exit(__doc__)
    # With no file of the user's open, what is there is only Blender's own cube, lamp and camera.
    for default in list(bpy.data.objects) if not bpy.data.filepath else ():
        bpy.data.objects.remove(default)
    open_bake(Path(sys.argv[-1]))
