import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def documented_uses():
    """Each module's row of the table in docs/architecture.md."""
    rows = re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {module: set(re.findall(r"`(\w+)`", uses)) for module, uses in rows}


def reachable(module, uses):
    return {module}.union(*(reachable(used, uses) for used in uses[module]))


def includes_of(module):
    for source in (ROOT / "src" / module).rglob("*.[hc]*"):
        for header in re.findall(r'^#include [<"](.*)[">]', source.read_text(), re.M):
            yield source.relative_to(ROOT), header.removeprefix("hitmark/")


class Structure(unittest.TestCase):
    def test_each_module_includes_only_those_below_it(self):
        uses = documented_uses()
        self.assertEqual(set(uses), {folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir()} - {"cmake"})
        for module in uses:
            for source, header in includes_of(module):
                folder = header.split("/")[0]
                # <set> is the standard library's.
                if folder in uses and "/" in header:
                    self.assertIn(folder, reachable(module, uses), f"{source} includes {header}")

    def test_the_core_and_the_renderer_use_no_qt(self):
        for module in set(documented_uses()) - {"output", "api", "editor", "ui"}:
            for source, header in includes_of(module):
                self.assertFalse(header.startswith("Q"), f"{source} includes {header}")

    def test_only_the_platform_folder_calls_the_system(self):
        header = r"#include <(sys/\w+|unistd|fcntl|c?signal|spawn|poll|dirent|dlfcn|pthread|termios|iconv|pwd)(\.h)?>"
        call = r"(?<![\w>])::[a-z_]+\(|\b(mk[sd]temp|popen|realpath|setenv|sigaction|std::system)\("
        for source in (ROOT / "src").rglob("*.[hc]*"):
            if ROOT / "src/base/platform" not in source.parents:
                self.assertIsNone(re.search(f"{header}|{call}", source.read_text()), source.relative_to(ROOT))

    def test_exports_write_only_through_the_check_on_their_sources(self):
        writing = r"\b(writeFileAtomically|saveScene|ofstream|fopen|QSaveFile)\b|\bDraft( \w+)?[({]"
        for folder in "io/export", "output", "app":
            for source in (ROOT / "src" / folder).rglob("*.[hc]*"):
                if source.stem != "export_files":
                    self.assertIsNone(re.search(writing, source.read_text()), source.relative_to(ROOT))

    def test_links_in_the_manual_lead_somewhere(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name} links to {link}")


if __name__ == "__main__":
    unittest.main()
