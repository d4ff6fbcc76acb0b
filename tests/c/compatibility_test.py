"""A program that was compiled against a released header goes on working with this library.

released.txt has each declaration as it was first released. To add the new ones to it, run this with --release.
"""

import ctypes
import os
import subprocess
import sys
import unittest
from pathlib import Path

from c_header import read_api
from generate import declarations

INCLUDE = Path(__file__).parents[2] / "include"
RELEASED = Path(__file__).with_name("released.txt")
API = read_api(INCLUDE)


def spelt(variable):
    return variable.type + "*" * variable.pointers + (f"[{variable.length}]" if variable.length else "")


def current():
    for name, function in API.functions.items():
        yield name, [spelt(each) for each in (function.result, *function.parameters)]
    for name, struct in API.structs.items():
        yield name, [f"{field.name}:{spelt(field)}" for field in struct.fields]
    for name, enum in API.enums.items():
        yield name, [f"{each}={value}" for each, value in enum.values.items()]


def released():
    return {name: parts for name, *parts in map(str.split, RELEASED.read_text().splitlines())}


def laid_out():
    """The structs as the Python package declares them."""
    found = {}
    exec("\n".join(declarations(API)), found)
    return {name: found[name] for name in API.structs}


class Compatibility(unittest.TestCase):
    def test_what_was_released_is_unchanged_or_has_only_grown_at_its_end(self):
        now = dict(current())
        for name, parts in released().items():
            may_grow = name in API.enums or "struct_size:uint32_t" in parts
            self.assertEqual(now[name][:len(parts)] if may_grow else now[name], parts, name)

    def test_no_new_field_lies_in_what_was_padding(self):
        for name, struct in laid_out().items():
            count = len(released().get(name, struct._fields_))
            if len(API.structs[name].fields) > count:
                first_new = getattr(struct, API.structs[name].fields[count].name)
                self.assertEqual(first_new.offset % ctypes.alignment(struct), 0, name)

    def test_no_struct_that_can_grow_lies_within_another_or_is_passed_by_value(self):
        grows = {name for name, struct in API.structs.items() if any(f.name == "struct_size" for f in struct.fields)}
        variables = [field for struct in API.structs.values() for field in struct.fields]
        variables += [each for function in API.functions.values() for each in (function.result, *function.parameters)]
        self.assertIn("fls_sprite_desc", grows)
        self.assertEqual([each for each in variables if each.type in grows and not each.pointers], [])

    def test_python_lays_each_struct_out_as_the_c_compiler_does(self):
        source = "#include <flipsheet/flipsheet.h>\n"
        for name, struct in laid_out().items():
            source += f'_Static_assert(sizeof({name}) == {ctypes.sizeof(struct)}, "{name}");\n'
            source += "".join(f'_Static_assert(offsetof({name}, {field.name}) == {getattr(struct, field.name).offset}, '
                              f'"{name}");\n' for field in API.structs[name].fields if hasattr(struct, field.name))
        subprocess.run([os.environ.get("CC", "cc"), "-std=c11", "-fsyntax-only", f"-I{INCLUDE}", "-xc", "-"],
                       input=source, text=True, check=True)


if __name__ == "__main__":
    if "--release" in sys.argv:
        RELEASED.write_text("".join(f"{name} {' '.join(parts)}\n" for name, parts in sorted(current())))
    else:
        unittest.main()
