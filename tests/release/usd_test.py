"""USD bakes, read as text and as a zip file. scripts/judge_usd.py has OpenUSD itself play them."""
import ast
import base64
import json
import math
import re
import struct
import unittest
import zipfile
from typing import Any

from running import DATA, PROGRAM, ProgramTest

# Each prim's attributes, by their names; its own first line is under "".
Layer = dict[str, dict[str, Any]]

FILM = """<scene fps="25" duration="10f" aspect="2">
  <actor id="World" model="mannequin" scale="1.3"><path><AP p0="0 0 0"/><AP p0="4 0 0"/></path></actor>
  <actor id="ghost" model="box"><key time="2f" opacity="1"/><key time="6f" opacity="0"/></actor>
  <actor id="army_1" model="box" color="1 0 0"/>
  <crowd id="army" count="2"/>
  <camera id="one" position="0 1 4" lens="50" fstop="2.8" focus="3"/>
  <camera id="two" position="9 1 4" lens="20" sensor="24"/>
  <light id="bare" position="0 3 0" power="800"/>
  <light id="spot" type="spot" position="0 3 0" cone="50" shadows="false"/>
  <shot camera="one" name="say &quot;a\\b&quot;&#10;"/><shot camera="two" start="5f" name="next"/>
</scene>"""
PAINTED = """<scene duration="4f"><model id="m" file="painted.gltf"/>
  <actor id="a" model="m"><key time="0" shape="0"/><key time="4f" shape="1"/></actor>
</scene>"""


def value_of(text: str) -> Any:
    try:
        return ast.literal_eval(text.split("] (")[0] + "]" if "] (" in text else text)
    except (ValueError, SyntaxError):
        return text


def parse(text: str) -> Layer:
    layer: Layer = {"": {}}
    paths = [""]
    lines = iter(map(str.strip, text.splitlines()))
    for line in lines:
        if prim := re.match(r'(def|over|class) [^"]*"(.*?)"', line):
            paths.append(f"{paths[-1]}/{prim[2]}")
            assert re.fullmatch(r"[A-Za-z_]\w*", prim[2], re.ASCII) and paths[-1] not in layer, paths[-1]
            layer[paths[-1]] = {"": line}
        elif line == "}":
            paths.pop()
        elif keyed := re.search(r"(\S+)\.timeSamples = {$", line):
            layer[paths[-1]][keyed[1]] = ast.literal_eval("{" + "".join(iter(lambda: next(lines), "}")) + "}")
        elif plain := re.search(r"(\S+) = (.*)", line):
            layer[paths[-1]][plain[1]] = value_of(plain[2])
    assert paths == [""]
    return layer


def on(frame: int, value: Any) -> Any:
    return value[max(time for time in value if time <= frame)] if isinstance(value, dict) else value


def moved(point: list[float], translation: Any, rotation: Any, scale: Any) -> list[float]:
    def cross(a: Any, b: Any) -> list[float]:
        return [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]

    scaled = [p * s for p, s in zip(point, scale)]
    once = cross(rotation[1:], scaled)
    twice = cross(rotation[1:], once)
    return [t + p + 2 * (rotation[0] * a + b) for t, p, a, b in zip(translation, scaled, once, twice)]


def painted_gltf() -> str:
    """Two triangles with a morph target: one has vertex colours, and the other a colour map and a moved normal map."""
    lists: list[list[float]] = [[0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0, 0, 0, 2], [1, 0, 0, 0, 1, 0, 0, 0, 1],
                                [0, 0, 1, 0, 0, 0.25]]
    data = b"".join(struct.pack(f"<{len(numbers)}f", *numbers) for numbers in lists)
    image = base64.b64encode((DATA / "obj/red.png").read_bytes()).decode()
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "byteOffset": 36 * i, "componentType": 5126, "count": 3,
                       "type": f"VEC{len(numbers) // 3}"} for i, numbers in enumerate(lists)],
        "images": [{"uri": "data:image/png;base64," + image}], "textures": [{"source": 0}],
        "materials": [
            {"name": "tinted", "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]}},
            {"name": "mapped", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
             "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [2, 0]}}},
             "extensions": {"KHR_materials_sheen": {}}}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "COLOR_0": 2}, "material": 0, "targets": [{"POSITION": 1}]},
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 3}, "material": 1, "targets": [{"POSITION": 1}]}]}]})


class Usd(ProgramTest):
    def bake(self, scene: str, name: str = "a.usda", *flags: str) -> Layer:
        self.write("scene.xml", scene)
        self.write("painted.gltf", painted_gltf())
        self.said = self.call(PROGRAM, "bake", "scene.xml", "-o", name, *flags).stderr
        return parse((self.folder / name).read_text()) if (self.folder / name).suffix == ".usda" else {}

    def test_units_and_names(self) -> None:
        layer = self.bake(FILM, "a.usda", "--rate", "50")
        for name, value in {"metersPerUnit": 1, "upAxis": "Y", "timeCodesPerSecond": 50, "framesPerSecond": 50,
                            "endTimeCode": 20, "defaultPrim": "World_2"}.items():
            self.assertEqual(layer[""][name], value)
        names = {prim["hitmark:id"]: path.split("/")[2] for path, prim in layer.items() if "hitmark:id" in prim}
        self.assertEqual([names[name] for name in ("World", "army_1", "army[1]")], ["World", "army_1", "army_1_2"])
        self.assertEqual(layer["/World_2/army_0"][""].split("references")[1],
                         layer["/World_2/army_1_2"][""].split("references")[1])

    def test_joints_are_where_sample_has_the_bones(self) -> None:
        whole = self.bake(FILM)
        self.bake(FILM, "a.usdz", "--per-actor", "--actors", "World")
        alone = parse(zipfile.ZipFile(self.folder / "a_World.usdz").read("scene.usda").decode())
        samples = self.json_lines("sample", "scene.xml", "--frames", "0:10", "--bones")
        for layer in whole, alone:
            actor, keys = layer["/World_2/World"], layer["/World_2/World/Skeleton/Animation"]
            joints = layer[actor[""].split("<")[1].split(">")[0] + "/Skeleton/Animation"]["joints"]
            self.assertEqual({scale for frame in range(11) for scale in on(frame, keys["scales"])}, {(1, 1, 1)})
            for frame, sample in enumerate(samples):
                for bone, state in sample["actors"]["World"]["bones"].items():
                    path, = (joint for joint in joints if joint.split("/")[-1] == bone)
                    point = [0.0] * 3
                    while path:
                        point = moved(point, *(on(frame, keys[part])[joints.index(path)]
                                               for part in ("translations", "rotations", "scales")))
                        path = path.rpartition("/")[0]
                    point = moved(point, *(on(frame, actor["xformOp:" + op])
                                           for op in ("translate", "orient", "scale")))
                    self.assertLess(math.dist(point, state["position"]), 1e-4)

    def test_cameras_and_the_cut(self) -> None:
        layer = self.bake(FILM)
        one, cut = layer["/World_2/one"], layer["/World_2/cut"]
        self.assertEqual([one[name] for name in ("focalLength", "horizontalAperture", "verticalAperture", "fStop",
                                                 "focusDistance")], [0.5, 0.36, 0.18, 2.8, 3])
        for time, wanted in (4.25, [0.5, 0.36, 2.8, (0, 1, 4)]), (4.75, [0.2, 0.24, 0, (9, 1, 4)]):
            for name, value in zip(("focalLength", "horizontalAperture", "fStop", "xformOp:translate"), wanted):
                self.assertEqual(cut[name][max(key for key in cut[name] if key < time)], value)
                self.assertEqual(cut[name][min(key for key in cut[name] if key > time)], value)
        self.assertEqual([on(frame, cut["hitmark:shot"]).strip() for frame in (4, 5)], ['say "a\\b"', "next"])

    def test_lights_and_fades(self) -> None:
        layer = self.bake(FILM)
        self.assertAlmostEqual(layer["/World_2/bare"]["inputs:intensity"] * math.pi, 800, 2)
        self.assertAlmostEqual(layer["/World_2/spot"]["inputs:shaping:cone:angle"], 25, 3)
        self.assertEqual(layer["/World_2/spot"]["inputs:shadow:enable"], "false")
        self.assertIn("DistantLight", layer["/World_2/sun"][""])

        def surface_of(actor: str) -> dict[str, Any]:
            binding, = (prim["material:binding"] for path, prim in layer.items()
                        if path.startswith(f"/World_2/{actor}/") and "material:binding" in prim)
            return layer[binding.strip("<>") + "/previewSurface"]

        self.assertEqual([on(frame, surface_of("ghost")["inputs:opacity"]) for frame in (1, 4, 9)], [1, 0.5, 0])
        self.assertEqual(layer["/World_2/ghost"]["visibility"], {0: "inherited", 5: "inherited", 6: "invisible"})
        self.assertNotIn("inputs:opacity", surface_of("army_1"))
        self.assertEqual(surface_of("army_1")["inputs:diffuseColor"], (1, 0, 0))

    def test_textures_vertex_colours_and_blend_shapes(self) -> None:
        layer = self.bake(PAINTED, "a@[1].usda")
        tinted, mapped = (prim for prim in layer.values() if "def Mesh" in prim.get("", ""))
        self.assertEqual(tinted["primvars:displayColor"], [(0.5, 0, 0), (0, 1, 0), (0, 0, 1)])
        self.assertIn("displayColor", layer["/World/Materials/tinted/previewSurface"]["inputs:diffuseColor.connect"])
        self.assertEqual(mapped["primvars:st"], [(0, 1), (1, 1), (0, 0.75)])
        self.assertEqual(mapped["primvars:st_normalMap"], [(2, 1), (3, 1), (2, 0.75)])
        normal_map = layer["/World/Materials/mapped/normalMap"]
        self.assertEqual((normal_map["inputs:sourceColorSpace"], normal_map["inputs:bias"]), ("raw", (-1, -1, -1, 0)))
        self.assertEqual((self.folder / normal_map["inputs:file"].strip("@")).read_bytes(),
                         (DATA / "obj/red.png").read_bytes())
        self.assertIn("without KHR_materials_sheen", self.said)
        shape = layer[mapped["skel:blendShapeTargets"].strip("[<>]")]
        self.assertEqual(dict(zip(shape["pointIndices"], shape["offsets"]))[2], (0, 0, 2))
        self.assertEqual(layer["/World/a/Skeleton/Animation"]["blendShapeWeights"],
                         {key: [key / 4] for key in range(5)})

    def test_a_package_is_stored_and_aligned_with_its_textures_inside(self) -> None:
        self.bake(PAINTED, "a.usdz")
        data = (self.folder / "a.usdz").read_bytes()
        with zipfile.ZipFile(self.folder / "a.usdz") as package:
            self.assertIsNone(package.testzip())
            self.assertEqual(package.namelist(), ["scene.usda", "textures/map1.png"])
            self.assertIn(b"@./textures/map1.png@", package.read("scene.usda"))
            for entry in package.infolist():
                checksum, stored, size, name, extra = struct.unpack_from("<3I2H", data, entry.header_offset + 14)
                self.assertEqual((checksum, stored, size), (entry.CRC, entry.file_size, entry.file_size))
                self.assertEqual((entry.header_offset + 30 + name + extra) % 64, 0)
        self.assertEqual(list(self.folder.glob("*.png")), [])


if __name__ == "__main__":
    unittest.main()
