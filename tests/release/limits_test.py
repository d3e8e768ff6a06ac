import json
import math
import os
import re
import resource
import struct
import unittest
import zlib

from running import DATA, PROGRAM, ROOT, SANITIZED, ProgramTest

# The sanitizers reserve terabytes of address space.
CAPS = {} if SANITIZED else {resource.RLIMIT_AS: 2 << 30}
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def numbered(template: str, count: int) -> str:
    return "".join(template.format(number) for number in range(count))


def png_header(width: int, height: int) -> bytes:
    header = b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I17s2I4s", 13, header, zlib.crc32(header), 0, b"IDAT")


class Limits(ProgramTest):
    def complaint(self, *arguments: str, status: int = 1) -> str:
        return self.call(PROGRAM, *arguments, status=status, caps=CAPS).stderr

    def refuses(self, body: str, cause: str, line: int = 1) -> None:
        self.write("big.xml", f"<scene>{body}</scene>")
        self.assertRegex(self.complaint("check", "big.xml"), f"(?m)^big.xml:{line}: error: .*more than {cause}")

    def test_the_page_states_each_limit_as_the_code_has_it(self) -> None:
        declared = re.findall(r"size_t (\w+) = (.*);", (ROOT / "src/base/limits.h").read_text())
        stated = re.findall(r"^\|.*\| ([\d,]+)(?: MB)? \|$", (ROOT / "docs/limits.md").read_text(), re.M)
        self.assertTrue(declared)
        for name, value in declared:
            number = f"{math.prod(map(int, re.findall('[0-9]+', value.replace(chr(39), '')))):,}"
            self.assertIn(number, stated, name)
            stated.remove(number)

    def test_files_of_too_many_bytes(self) -> None:
        for command, name, megabytes in ("check", "big.xml", 128), ("info", "big.obj", 512):
            os.truncate(self.write(name, ""), (megabytes << 20) + 1)
            self.assertIn(f"larger than the limit of {megabytes} MB", self.complaint(command, name))

    def test_too_many_marks_or_keys(self) -> None:
        self.refuses('<actor id="a"><path>' + '<AP p0="1 2 3"/>\n' * 1_000_001 + "</path></actor>",
                     "1,000,000 marks", 1_000_001)
        self.refuses('<actor id="a">' + '<key time="1"/>\n' * 1_000_001 + "</actor>", "1,000,000 keys", 1_000_001)

    def test_the_last_actor_that_fits_and_the_first_that_does_not(self) -> None:
        self.write("full.xml", "<scene>" + numbered('<actor id="a{}"/>', 10_000) + "</scene>")
        self.assertEqual(self.complaint("check", "full.xml", status=0), "")
        self.refuses(numbered('<actor id="a{}"/>\n', 10_001), "10,000 actors", 10_001)

    def test_xml_that_would_swamp_its_parser(self) -> None:
        self.refuses("<a/>" * 2_000_000, "1,200,000 tags")
        self.refuses("<a" + numbered(' b{}=""', 100_000) + "/>", "200 attributes on one element")
        self.refuses(("<a" + numbered(' b{}=""', 100) + "/>") * 50_001, "5,000,000 attributes")
        self.refuses(f'<curve id="c" points="{"0 " * (3 << 20)}"/>', "4,194,304 bytes in one attribute")
        self.refuses("<a/>" * 100_000, "10,000 problems")

    def test_small_scenes_that_ask_for_too_much(self) -> None:
        self.refuses('<cue id="c" time="1e8"/>', "10,000,000 seconds")
        self.refuses(numbered('<actor id="a{}"><tentacle id="t" count="1000"/></actor>', 101), "100,000 bones")
        self.refuses('<actor id="a">' + numbered('<tentacle id="t{}" count="1000"/>', 5) + "</actor>", "4096 bones")
        self.refuses('<include file="none.xml"/>' * 1001, "1,000 libraries")
        self.refuses(f'<curve id="c" points="1 0 0{numbered("; 1 {} 0", 30)}"/>'
                     '<surface id="s" revolve="c" segments="2048"/>', "4,000,000 vertices")

    def test_small_models_that_ask_for_too_much(self) -> None:
        self.write("fan.obj", TRIANGLE + ("f" + " 1 2 3" * 100_000 + "\n") * 27)
        self.assertRegex(self.complaint("info", "fan.obj"), "^fan.obj:31: error: .*8,000,000 triangles")
        self.write("zeros.bin", bytes(12 * 30_000))
        self.write("copies.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(300))}], "nodes": [{"mesh": 0}] * 300,
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30_000, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 360_000}],
            "buffers": [{"uri": "zeros.bin", "byteLength": 360_000}]}))
        self.assertIn("more than 8,000,000 vertices", self.complaint("info", "copies.gltf"))

    def test_a_texture_that_is_too_large_is_left_off_with_a_warning(self) -> None:
        self.write("a.obj", "mtllib a.mtl\nusemtl a\n" + TRIANGLE)
        self.write("a.mtl", "newmtl a\nmap_Kd a.png\n")
        for width, height, cause in (16_385, 1, "16,384 pixels along one side"), (9000, 9000, "67,108,864 pixels"):
            self.write("a.png", png_header(width, height))
            self.assertIn(cause, self.complaint("info", "a.obj", status=0))
        self.write("a.png", (DATA / "obj/red.png").read_bytes())
        self.assertEqual(self.complaint("info", "a.obj", status=0), "")


if __name__ == "__main__":
    unittest.main()
