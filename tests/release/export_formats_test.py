"""The manual and the help list exactly the formats of the program's own table."""
import re
import unittest

from running import PROGRAM, ROOT, ProgramTest


def extensions_in(text: str) -> set[str]:
    return set(re.findall(r"(?<=[ `#])\.[a-z][a-z0-9]+\b", text))


def part_of(page: str, start: str, end: str) -> str:
    return (ROOT / page).read_text().split(start, 1)[1].split(end, 1)[0]


class ExportFormats(ProgramTest):
    def test_each_list_has_every_format_and_no_other(self) -> None:
        for command in "bake", "render":
            formats = set(self.extensions_of(command))
            self.assertGreater(len(formats), 4)
            self.assertEqual(extensions_in(self.call(PROGRAM, command, "--help").stdout), formats)
            section = part_of("docs/export.md", f": `hitmark {command}`\n", "\n## ")
            self.assertEqual(extensions_in(" ".join(re.findall(r"(?m)^\|([^|]*)\|", section))), formats)
            self.assertEqual(extensions_in(part_of("docs/hitmark.1", f".BI {command} ", ".TP")), formats)


if __name__ == "__main__":
    unittest.main()
