import re
import unittest
from pathlib import Path
from xml.sax.saxutils import quoteattr

from running import PROGRAM, ProgramTest

# Debian's assimp-testmodels.
MODELS = Path("/usr/share/assimp/models")
FOLDERS = "MS3D OBJ FBX Collada X BVH glTF2".split()
EXTENSIONS = ".ms3d .obj .fbx .dae .zae .x .bvh .gltf .glb".split()
BROKEN_ON_PURPOSE = ("BadNormals|Incorrect|IndexOutOfRange|Infinites|MissingBin|NoRootNode|outofrange|RecursiveNodes|"
                     "SchemaFailures|issue_3269|wrongTypes")
REFUSALS = {
    "point_cloud|testline|testpoints": "it has no faces",
    "Collada/(cameras|lights)": "it has no triangles",
    "PrimitiveMode_(0[0-37-9]|10)": "it has only points and lines",
    "techniqueWebGL": "requires the glTF extension KHR_technique_webgl",
    "transparentTest": "saved as text",
}
WARNINGS = {
    "anim_test": "bones that it lacks",
    "Boxing_Toes": "it says that it has 3069 frames",
    "number_formats": "no face uses it",
    "maxPbrMaterial|spider.fbx|regr01.dae": "cannot find the texture",
}


def cause_for(file: Path, causes: dict[str, str]) -> str:
    return next((cause for names, cause in causes.items() if re.search(names, str(file))), "")


class Models(ProgramTest):
    def test_each_real_model_opens_and_bakes_or_is_refused_with_its_reason(self) -> None:
        files = [file for folder in FOLDERS for file in sorted((MODELS / folder).rglob("*"))
                 if file.suffix.lower() in EXTENSIONS and not re.search(BROKEN_ON_PURPOSE, str(file))]
        self.assertGreater(len(files), 100)
        for file in files:
            with self.subTest(file):
                refusal = cause_for(file, REFUSALS)
                self.write("scene.xml", f'<scene><model id="m" file={quoteattr(str(file))}/>'
                                        '<actor id="a" model="m"/></scene>')
                done = self.call(PROGRAM, "bake", "scene.xml", "-o", "out.glb", "--frames", "0:0", status=None)
                self.assertEqual(done.returncode, 1 if refusal else 0, done.stderr)
                self.assertRegex(done.stderr, refusal or cause_for(file, WARNINGS) or "^$")


if __name__ == "__main__":
    unittest.main()
