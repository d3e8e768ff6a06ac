"""Opens a glTF or an FBX that Hitmark baked, with its frame rate, range, cuts, zooms, focus, lights and fades in place.

    blender --python open_in_blender.py -- scene.glb

Or install this file as an add-on, and use File > Import > Hitmark Bake. It is written for Blender 3.4 to 5.x.
"""

import base64
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any, Iterable

import addon_utils
import bpy
import numpy

bl_info = {"name": "Hitmark Bake", "category": "Import-Export", "blender": (3, 4, 0)}
PINHOLE = 10000.0
FBX_TICKS_IN_SECOND = 46186158000

Keys = list[tuple[float, float]]


def curves_in(action: Any, slot: Any = None) -> list[Any]:
    """From Blender 4.4 an action has a slot for each thing that it animates, and from 5.0 no curves of its own."""
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    bags = [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]
    return [curve for bag in bags if slot is None or bag.slot_handle == slot.handle for curve in bag.fcurves]


def curves_of(owner: Any) -> list[Any]:
    """Those that animate an object, a camera, a node tree or the like."""
    animation = owner.animation_data
    if not animation or not animation.action:
        return []
    return curves_in(animation.action, getattr(animation, "action_slot", None))


def set_keys(block: Any, name: str, keys: Keys) -> None:
    """Straight lines through the frames and values, on a property that has no curve yet. One key is a plain value."""
    if keys:
        setattr(block, name, keys[0][1])
    if len(keys) < 2:
        return
    block.keyframe_insert(name, frame=keys[0][0])
    curve = next(curve for curve in curves_of(block.id_data) if curve.data_path == block.path_from_id(name))
    curve.keyframe_points.add(len(keys) - 1)
    for point, key in zip(curve.keyframe_points, keys):
        point.co, point.interpolation = key, "LINEAR"
    curve.update()


def scaled(keys: Keys, frames: float = 1, values: float = 1) -> Keys:
    return [(frame * frames, value * values) for frame, value in keys]


def stretch(curves: Iterable[Any], factor: float) -> None:
    for curve in curves if abs(factor - 1) > 1e-6 else ():
        for key in curve.keyframe_points:
            key.co.x *= factor
        curve.update()


def set_focus(camera: Any, distances: Keys, stops: Keys) -> None:
    camera.dof.use_dof = True
    set_keys(camera.dof, "focus_distance", distances)
    # The camera that follows the cut has an f-stop of 0 in the shots where all is sharp.
    set_keys(camera.dof, "aperture_fstop", [(frame, stop or PINHOLE) for frame, stop in stops])


def white_energy(light: Any) -> float:
    """A sun of strength pi shows white as white, and so does a point of 4 pi squared watts at a metre."""
    return math.pi if light.type == "SUN" else 4 * math.pi ** 2


def set_shadows(holder: Any, casts: bool) -> None:
    light = holder.data
    light.shadow_soft_size, light.use_shadow = 0.05, casts
    # Blender 4.2 made one setting of these two, and dropped a material's own.
    is_early = bpy.app.version < (4, 2)
    if is_early and hasattr(light, "cycles"):
        light.cycles.cast_shadow = casts
    if holder.parent and holder.parent.type == "MESH":
        # A lamp's shade is solid, and would shut its bulb in.
        holder.parent.visible_shadow = False
        for slot in holder.parent.material_slots:
            if is_early and slot.material.name.startswith("glow"):
                slot.material.shadow_method = "NONE"


def set_ambient(color: Iterable[float]) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("Hitmark")
    if not world.node_tree:
        world.use_nodes = True
    next(node for node in world.node_tree.nodes if node.type == "BACKGROUND").inputs[0].default_value = (*color, 1)


def set_cuts(cuts: list[Any], cameras: dict[str, Any], follower: Any) -> None:
    for cut in cuts:
        marker = bpy.context.scene.timeline_markers.new(cut["name"], frame=cut["frame"])
        marker.camera = cameras.get(cut["camera"], follower)


def by_name(objects: Iterable[Any], kind: str) -> dict[str, Any]:
    """Blender numbers a name that is taken, and no id has a dot."""
    return {each.data.name.partition(".")[0]: each for each in objects if each.type == kind}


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


def pointer_keys(gltf: Any, buffer: bytes, group: str, ending: str = "") -> dict[int, Keys]:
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
    for action in set(bpy.data.actions) - earlier:
        stretch(curves_in(action), fps / round(fps))


def set_lens(camera: Any, described: Any, zoom: Keys, fps: float) -> None:
    def focal_length(angle: float) -> float:
        return float(camera.sensor_width / described["perspective"]["aspectRatio"] / 2 / math.tan(angle / 2))

    camera.animation_data_clear()
    camera.sensor_fit, camera.lens_unit = "HORIZONTAL", "MILLIMETERS"
    extras = described["extras"]
    camera.sensor_width = extras["sensor"]
    camera.lens = focal_length(described["perspective"]["yfov"])
    set_keys(camera, "lens", [(time * fps, focal_length(angle)) for time, angle in zoom])
    if "fstop" in extras:
        set_focus(camera, list(enumerate(extras["focus"])), list(enumerate(extras["fstop"])))


def set_lights(gltf: Any, buffer: bytes, lights: dict[str, Any], facts: Any) -> None:
    """Gives them the strengths that show as bright as in Hitmark at Blender's usual exposure."""
    group = "extensions/KHR_lights_punctual/lights"
    powers, cones = (pointer_keys(gltf, buffer, group, ending) for ending in ("intensity", "outerConeAngle"))
    for index, described in enumerate(gltf["extensions"]["KHR_lights_punctual"]["lights"]):
        holder = lights[described["name"]]
        light = holder.data
        light.animation_data_clear()
        power = powers.get(index, [(0, described["intensity"])])
        set_keys(light, "energy", scaled(power, facts["fps"], white_energy(light) / facts["whiteLux"]))
        set_keys(light, "spot_size", scaled(cones.get(index, []), facts["fps"], 2))
        set_shadows(holder, described.get("extras", {}).get("shadows", True))
    set_ambient(lux / facts["whiteLux"] for lux in facts["ambientLux"])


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


def set_fade(material: Any, fade: Keys) -> None:
    if bpy.app.version < (4, 2):
        material.blend_method, material.show_transparent_back = "BLEND", False
    else:
        material.surface_render_method, material.use_transparency_overlap = "BLENDED", False
    material.node_tree.animation_data_clear()
    set_keys(alpha_factor(material), "default_value", fade)


def open_gltf(file: Path) -> None:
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

    added = set(scene.objects) - earlier
    cameras = by_name(added, "CAMERA")
    zooms = pointer_keys(gltf, buffer, "cameras")
    for index, described in enumerate(gltf.get("cameras", [])):
        set_lens(cameras[described["name"]].data, described, zooms.get(index, []), facts["fps"])
    if "whiteLux" in facts:
        set_lights(gltf, buffer, by_name(added, "LIGHT"), facts)
    fades = pointer_keys(gltf, buffer, "materials")
    for material in set(bpy.data.materials) - earlier_materials:
        if material.get("fade") in fades:
            set_fade(material, scaled(fades[material["fade"]], facts["fps"]))
    if cameras:
        scene.camera = cameras[gltf["cameras"][0]["name"]]
        set_cuts(facts.get("cuts", []), cameras, cameras[gltf["cameras"][-1]["name"]])


class Fbx:
    """The properties and curves of an FBX, many of which Blender's importer passes over."""

    def __init__(self, file: Path) -> None:
        addon_utils.enable("io_scene_fbx")
        from io_scene_fbx import parse_fbx
        self.root = parse_fbx.parse(str(file))[0]
        if not self.child(self.root, b"Creator").props[0].startswith(b"Hitmark"):
            raise ValueError(f"{file.name} was not baked by Hitmark")
        self.settings = self.child(self.root, b"GlobalSettings")
        self.fps = self.values(self.settings, "CustomFrameRate")[0]
        self.objects = {record.props[0]: record for record in self.child(self.root, b"Objects").elems}
        links = [record.props for record in self.child(self.root, b"Connections").elems]
        self.drivers = {(link[2], link[3].decode()): self.objects[link[1]] for link in links if link[0] == b"OP"}

    @staticmethod
    def child(record: Any, name: bytes) -> Any:
        return next(each for each in record.elems if each.id == name)

    def named(self, kind: bytes, subtype: bytes = b"") -> dict[str, Any]:
        records = [record for record in self.objects.values() if (record.id, record.props[2]) == (kind, subtype)]
        return {record.props[1].partition(b"\0")[0].decode(errors="replace"): record for record in records}

    def values(self, record: Any, name: str) -> list[Any]:
        """Of one of its properties; none if it lacks that."""
        properties = self.child(record, b"Properties70").elems
        return next((each.props[4:] for each in properties if each.props[0] == name.encode()), [])

    def frame_of(self, ticks: int) -> int:
        return int(round(ticks * self.fps / FBX_TICKS_IN_SECOND))

    def keys(self, record: Any, name: str) -> Keys:
        node = self.drivers.get((record.props[0], name))
        if not node:
            return [(0, value) for value in self.values(record, name)]
        curve = self.drivers[node.props[0], f"d|{name}"]
        times, values = (self.child(curve, part).props[0] for part in (b"KeyTime", b"KeyValueFloat"))
        return list(zip(map(self.frame_of, times), values))


def set_fbx_cameras(fbx: Fbx, cameras: dict[str, Any]) -> None:
    scene = bpy.context.scene
    nodes = fbx.named(b"Model", b"Camera")
    for name, record in fbx.named(b"NodeAttribute", b"Camera").items():
        camera = cameras[name].data
        camera.animation_data_clear()
        camera.sensor_fit = "HORIZONTAL"
        set_keys(camera, "lens", fbx.keys(record, "FocalLength"))
        if stops := fbx.keys(nodes[name], "fStop"):
            set_focus(camera, scaled(fbx.keys(record, "FocusDistance"), values=0.01), stops)
        for shots in fbx.values(nodes[name], "shots"):
            set_cuts(json.loads(shots), cameras, cameras[name])
        scene.render.resolution_y = round(scene.render.resolution_x / fbx.values(record, "FilmAspectRatio")[0])
    if nodes:
        scene.camera = cameras[next(iter(nodes))]


def set_fbx_lights(fbx: Fbx, lights: dict[str, Any]) -> None:
    for name, record in fbx.named(b"NodeAttribute", b"Light").items():
        light = lights[name].data
        light.animation_data_clear()
        set_keys(light, "energy", scaled(fbx.keys(record, "Intensity"), values=white_energy(light) / 100))
        set_keys(light, "spot_size", scaled(fbx.keys(record, "OuterAngle"), values=math.radians(1)))
        set_shadows(lights[name], bool(fbx.values(record, "CastShadows")[0]))
    if lights:
        set_ambient(fbx.values(fbx.settings, "AmbientColor"))


def open_fbx(file: Path) -> None:
    fbx = Fbx(file)
    scene = bpy.context.scene
    earlier = {*scene.objects, *bpy.data.materials, *bpy.data.actions}
    bpy.ops.import_scene.fbx(filepath=str(file), anim_offset=0)
    scene.frame_start, scene.frame_end = 0, fbx.frame_of(fbx.values(fbx.settings, "TimeSpanStop")[0])
    # Some versions place the keys by the nearest whole frame rate. Every curve should end on the last frame.
    curves = [curve for action in set(bpy.data.actions) - earlier for curve in curves_in(action)]
    if curves and scene.frame_end > 0:
        stretch(curves, scene.frame_end / max(curve.range()[1] for curve in curves))

    added = set(scene.objects) - earlier
    set_fbx_cameras(fbx, by_name(added, "CAMERA"))
    set_fbx_lights(fbx, by_name(added, "LIGHT"))
    records = fbx.named(b"Material")
    for material in set(bpy.data.materials) - earlier:
        record = records.get(material.name) or records.get(material.name.rpartition(".")[0])
        if record and any(fbx.values(record, "TransparentColor")):
            set_fade(material, [(frame, 1 - clear) for frame, clear in fbx.keys(record, "TransparencyFactor")])


def open_bake(file: Path) -> None:
    (open_fbx if file.suffix.lower() == ".fbx" else open_gltf)(file)
    bpy.context.scene.frame_set(0)


class ImportBake(bpy.types.Operator):  # type: ignore[misc]
    """Import a glTF or an FBX from Hitmark, with its frame rate, cuts, zooms, focus, lights and fades"""

    bl_idname = "import_scene.hitmark"
    bl_label = "Hitmark Bake (.glb/.gltf/.fbx)"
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
