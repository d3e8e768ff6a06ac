"""Writes each fuzzer's first inputs: seeds.py FOLDER"""
import random
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RANDOM = random.Random(1)


def reals(count: int) -> list[float]:
    return [round(RANDOM.uniform(-2, 2), 2) for _ in range(count)]


def words(count: int) -> str:
    return " ".join(map(str, reals(count)))


def milkshape_binary(joints: int, subversion: int) -> bytes:
    out = struct.pack("<10siH", b"MS3D000000", 4, 3)
    for vertex in range(3):
        out += struct.pack("<B3fbB", 0, *reals(3), min(vertex, joints - 1), 0)
    out += struct.pack("<H4H15f2B", 1, 0, 0, 1, 2, *reals(15), 1, 0)
    out += struct.pack("<HB32sHHb", 1, 0, b"group", 1, 0, 0)
    out += struct.pack("<H32s18fB128s128s", 1, b"skin", *reals(18), 0, b"C:\\art\\skin.png", b"")
    out += struct.pack("<2fiH", 24, 0, 10, joints)
    for joint in range(joints):
        out += struct.pack("<B32s32s6f2H", 0, b"j%d" % joint, b"j%d" % (joint - 1) if joint else b"", *reals(6), 2, 1)
        for time in (0, 1, 0.5):
            out += struct.pack("<4f", time, *reals(3))
    if subversion:
        out += struct.pack("<4i2s4i", 1, 1, 0, 2, b"hi", 0, 0, 0, subversion)
        out += 3 * (struct.pack("<3b3B", 1, 0, -1, 50, 30, 20) + bytes(4 * (subversion - 1)))
    return out


def milkshape_text(joints: int) -> str:
    lines = ["// MilkShape 3D ASCII", "Frames: 10", "Frame: 1", "Meshes: 1", '"mesh" 0 0', "3"]
    lines += [f"0 {words(5)} {min(vertex, joints - 1)}" for vertex in range(3)]
    lines += ["1", words(3), "1", "0 0 1 2 0 0 0 1", "Materials: 1", '"skin"', *(words(4) for _ in range(4))]
    lines += ["0", "1", '"skin.png"', '""', f"Bones: {joints}"]
    for joint in range(joints):
        lines += [f'"j{joint}"', f'"j{joint - 1}"', f"0 {words(6)}", "1", f"1 {words(3)}", "2", f"1 {words(3)}",
                  f"9 {words(3)}"]
    return "\n".join(lines)


def obj(corner: str) -> str:
    lines = ['mtllib "a b.mtl" c.mtl', *(f"{kind} {words(3)}" for kind in ("v", "vt", "vn") for _ in range(4))]
    lines += ["usemtl red", "f " + " \\\n".join(corner.format(n) for n in range(1, 5)) + " # quad"]
    return "\n".join(lines) + f"\fnewmtl red\nKd {words(3)}\nd .5\nNs 9\nmap_Kd -s 2 2 -clamp on t.png\n"


def scenes() -> Iterator[str]:
    for scene in sorted([*ROOT.glob("scenes/*.xml"), *ROOT.glob("tests/data/format-1/*.xml")]):
        yield scene.read_text()
    yield f'AP p0="{words(3)}" v0="1 0 0"\nAP p0=\'{words(3)}\' speed="3"'
    yield ('<?xml version="1.0"?>\n<!DOCTYPE scene>\n<scene fps="24000/1001"><!-- é -->\n\n'
           '<x y="&amp;&#10;&#x41;">text<![CDATA[<>]]></x></scene>')


def screenplays() -> Iterator[str]:
    yield (ROOT / "tests/data/kitchen.fountain").read_text()
    yield ("Title:\n\t_**A**_\n\n# Act\n= Plan\n\n.ROOF #2A#\n\n!GO[[note\n  \n]] /* x\n\n*/\n>END<\n\n@李 (V.O.)\n"
           "(soft,\nslow)\n~la \\*la*\n  \nmore\n\nÉVE ^\nNo.\n\n===\n> Burn.\n")


SEEDS = {
    "fountain": [text.encode(encoding) for text in screenplays() for encoding in ("utf-8", "utf-16")],
    "milkshape_binary": [milkshape_binary(joints, subversion) for joints in (0, 3) for subversion in range(4)],
    "milkshape_text": [milkshape_text(joints).encode() for joints in range(4)],
    "obj": [obj(corner).encode() for corner in ("{0}", "-{0}", "{0}/{0}", "{0}//{0}", "{0}/{0}/{0}")],
    "value": [text.encode() for text in ["(1, 0, 2)", "1.5 m \u221230cm 6ft", "90° 0 1rad", "#f00", "red", "12f",
                                         "(2m - 30cm) / 2", "36km/h*2", "f/2.8"]],
    "scene": [text.encode(encoding) for text in scenes() for encoding in ("utf-8", "utf-16")],
    "time": [(anchor + offset).encode() for anchor in ("", "cue", "a.mark", "a.mark.leave")
             for offset in ("", "+2.5", "-12f", " + 1e-3s - .5F")],
}

for name, seeds in SEEDS.items():
    folder = Path(sys.argv[1]) / name
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
