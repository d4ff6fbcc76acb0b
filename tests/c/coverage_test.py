"""Each public call of C++ has a C form, or cpp_forms.txt says why not."""

import re
import unittest
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from c_header import read_api

INCLUDE = Path(__file__).parents[2] / "include"
# What a class's calls begin with in C, unless cpp_forms.txt names them.
PREFIXES = {"": "fls_", "Scene": "fls_scene_", "Poser": "fls_scene_", "Typesetter": "fls_scene_", "Sheet": "fls_sheet_",
            "MapView": "fls_scene_", "Atlas": "fls_sheet_", "Crowd": "fls_crowd_", "Renderer": "fls_renderer_",
            "Box": "fls_box_", "Camera": "fls_scene_", "PixelCamera": "fls_scene_pixel_"}


def calls_in(text):
    """Each has a comment, which `./dev docs` sees to. Moves, destructors and operators of values are no calls."""
    owner, public = "", True
    for line, declaration in re.findall(r"(?m)^(?=(.*)\n(?: *template <.*>\n)?(.*(?:\n {8,}.*)?))", text):
        if found := re.match(r"(?:template <.*> )?(?:class|struct) (?:FLIPSHEET_\w+ )?(\w+)[^;]*\{$", line):
            owner, public = found[1], True
        elif line in ("};", "private:"):
            owner, public = ("", True) if line == "};" else (owner, False)
        elif public and re.match(r" {0,4}/// ", line) and not re.match(r" *(///|using|struct|class|enum)", declaration):
            start = re.sub(r"std::function<.*> |<[^()]*>|\[\[\w+\]\]", "", declaration.replace("operator[]", "at"))
            found = re.match(r"[^=;{(]*?(~?\w+)\((\w*&&)?", start)
            if found and "operator" not in found[0] and found[1][0] != "~" and found[2] != owner + "&&":
                yield f"{owner}::{found[1]}".removeprefix("::")


def cpp_calls():
    """The second of several that have one name is NAME/2, and so on."""
    seen = Counter()
    for header in sorted(INCLUDE.rglob("*.hpp")):
        for name in calls_in(header.read_text(encoding="utf-8")):
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name}/{seen[name]}"


def listed():
    """By the patterns of names, their C functions or their reason."""
    text = Path(__file__).with_name("cpp_forms.txt").read_text(encoding="utf-8")
    entries = re.findall(r"(?m)^([^#\s].*(?:\n .*)*)", text)
    return {pattern: answer.strip() for names, answer in (entry.split(" = ", 1) for entry in entries)
            for pattern in names.split()}


def usual_form(name):
    owner, _, call = name.rpartition("::")
    return PREFIXES.get(owner, "?") + call


class Coverage(unittest.TestCase):
    functions = read_api(INCLUDE).functions

    def test_calls_are_found_in_a_header(self):
        header = ("struct Plain {\n    /// A field.\n    int size = (1);\n};\n/// Free.\nint twice(int n);\n"
                  "class FLIPSHEET_API Thing {\npublic:\n    /// Made.\n    Thing(int n);\n    /// Moved.\n"
                  "    Thing(Thing&& other);\n    /// Asked.\n    [[nodiscard]] std::vector<int> ask() const;\n\n"
                  "private:\n    /// Hidden.\n    void hide();\n};\n")
        self.assertEqual(list(calls_in(header)), ["twice", "Thing::Thing", "Thing::ask"])

    def test_each_call_has_a_c_form_or_a_reason(self):
        patterns = listed()
        lacking = [name for name in cpp_calls() if usual_form(name) not in self.functions
                   and not any(fnmatchcase(name, pattern) for pattern in patterns)]
        self.assertFalse(lacking, " ".join(lacking))

    def test_the_list_names_only_what_exists(self):
        calls = list(cpp_calls())
        for pattern, answer in listed().items():
            self.assertTrue(any(fnmatchcase(name, pattern) for name in calls), f"C++ has no {pattern}")
            for name in re.findall(r"fls_\w+", answer):
                self.assertIn(name, self.functions.keys())


if __name__ == "__main__":
    unittest.main()
