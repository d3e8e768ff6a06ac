import configparser
import json
import re
import shutil
import unittest
from pathlib import Path

from running import BUILD, PROGRAM, ROOT, SANITIZED, ProgramTest


class Package(ProgramTest):
    @unittest.skipIf(SANITIZED, "a plain program cannot load a sanitized library")
    def test_the_examples_build_against_the_installed_library(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", "installed")
        (self.folder / "installed").rename(self.folder / "moved")
        cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
        self.call("cmake", "-S", "moved/share/doc/hitmark/docs/example", "-B", "example",
                  f"-DCMAKE_PREFIX_PATH={self.folder / 'moved'}",
                  *(f"-D{name}={cache[name]}" for name in ("CMAKE_CXX_COMPILER", "glm_DIR")))
        self.call("cmake", "--build", "example")
        # Under constant acceleration, a leg takes its length over the mean of its two speeds.
        self.assertEqual(self.call(self.folder / "example/solve_path").stdout.splitlines(),
                         ["0 s: x = 0 m, at 1 m/s", "2 s: x = 4 m, at 3 m/s", "6 s: x = 10 m, at 0 m/s"])

        sampled, refusal = self.call(self.folder / "example/edit_scene").stdout.splitlines()
        self.assertEqual([json.loads(sampled)], self.json_lines("sample", "walk.xml", "--times=5", "--actors=ada"))
        for got, wanted in zip(json.loads(sampled)["actors"]["ada"]["position"], (3, 0, 4)):
            self.assertAlmostEqual(got, wanted)
        self.assertRegex(refusal, '^bad-value: position="over there" on <actor>')
        for name, magic in ("walk.glb", b"lTF"), ("walk.png", b"PNG"):
            self.assertEqual((self.folder / name).read_bytes()[1:4], magic)

        for header in (self.folder / "moved/include").rglob("*.h"):
            for included in re.findall(r'#include [<"](.*)[>"]', header.read_text()):
                self.assertRegex(included, r"^(hitmark/.*|glm/.*|[a-z_]+)$", header.name)
        [library] = (self.folder / "moved").rglob("libhitmark-core.so")
        for symbol in self.call("nm", "--dynamic", "--defined-only", "--demangle", library).stdout.splitlines():
            self.assertRegex(symbol, r"hitmark::(api::|solvePath)")
        self.require_python_package_under(self.folder / "moved")

    def require_python_package_under(self, prefix: Path) -> None:
        """It imports in each interpreter that it was built for, and loads the library that is installed with it."""
        [pythons] = re.findall(r"^HITMARK_PYTHONS:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
        packages = prefix / "lib/python3/dist-packages"
        script = "import hitmark; print(hitmark.Scene().root.get('fps')); print(open('/proc/self/maps').read())"
        has_headers = "import os, sysconfig; print(os.path.exists(sysconfig.get_config_var('INCLUDEPY') + '/Python.h'))"
        served = [python for python in pythons.split(";") if "True" in self.call(python, "-c", has_headers).stdout]
        self.assertTrue(served)
        for python in served:
            fps, maps = self.call("env", f"PYTHONPATH={packages}", python, "-c", script).stdout.split("\n", 1)
            self.assertEqual(fps, "24.0")
            self.assertRegex(maps, re.escape(str(prefix.resolve())) + "/lib.*/libhitmark-core")
        for name in "py.typed", "_native.pyi":
            self.assertTrue((packages / "hitmark" / name).is_file(), name)

    def test_the_deb_holds_a_program_that_works_away_from_the_checkout(self) -> None:
        if SANITIZED or not shutil.which("dpkg-shlibdeps") or "libassimp" not in self.system_libraries():
            self.skipTest("a .deb is made from a plain build against Debian's own libraries")
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd")
        [deb] = self.folder.glob("hitmark_*.deb")
        depends = self.call("dpkg-deb", "--field", deb, "Depends").stdout
        for needed in "libassimp", "libqt6widgets", "libtinyxml2", "qt6-qpa-plugins", "libegl1":
            self.assertIn(needed, depends)
        self.call("dpkg-deb", "--extract", deb, ".")
        share = self.folder / "usr/share"
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(share / "applications/hitmark.desktop")
        for file in (f"icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg", "man/man1/hitmark.1",
                     "doc/hitmark/copyright", "hitmark/scene.xsd"):
            self.assertTrue((share / file).is_file(), file)
        program = self.folder / "usr/bin" / entry["Desktop Entry"]["Exec"].split()[0]
        self.assertNotIn(str(BUILD), self.call("readelf", "--dynamic", program).stdout)
        scene = share / "hitmark/scenes/hand-over.xml"
        self.call(program, "bake", scene, "-o", "out.glb", "--frames", "0:5")
        self.call(program, "render", scene, "-o", "out.png", "--frames", "0:0", "--size", "64x48")
        self.assertEqual([(self.folder / name).read_bytes()[1:4] for name in ("out.glb", "out.png")], [b"lTF", b"PNG"])
        self.require_python_package_under(self.folder / "usr")

    def system_libraries(self) -> str:
        return " ".join(re.findall(r"=> (?:/usr)?/lib/\S+", self.call("ldd", PROGRAM).stdout))

    def test_the_man_page_has_every_command_and_option(self) -> None:
        page = (ROOT / "docs/hitmark.1").read_text().replace("\\-", "-")
        helps = self.call(PROGRAM, "--help").stdout
        commands = re.findall(r"^  (\w+)  ", helps.lower().split("subcommands:")[1], re.M)
        self.assertIn("bake", commands)
        for command in commands:
            self.assertRegex(page, rf"(?m)^\.BI? {command}\b")
            helps += self.call(PROGRAM, command, "--help").stdout
        self.assertEqual(set(re.findall(r"--[a-z][a-z-]*", page)), set(re.findall(r"--[a-z][a-z-]*", helps)))


if __name__ == "__main__":
    unittest.main()
