"""Makes the Python package in a folder: the files that are written by hand, and those that follow from the C headers.

usage: generate.py FOLDER [SHARED_LIBRARY]
"""

import os
import re
import shutil
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import python_names
from c_header import Api, Function, Variable, read_api
from conversions import call_of, converters
from model import Slot, c_fields, class_name, is_description, is_tuple, slots_of_function, slots_of_struct

ROOT = Path(__file__).resolve().parents[3]
NOTICE = '"""Generated from the headers of the C API."""\n\n'
IMPORTS = """\
from __future__ import annotations
import enum
import math
import struct
from collections.abc import Sequence
from ctypes import addressof
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict
from . import _declarations as c
from ._arrays import Array, Image, Items
from ._convert import ENCODINGS, Encoder, Text, counted, ctype, defaults_of, enumerator, fields_of, integer
from ._convert import pointer_of, sequence_of, ticks_of, tween_properties
from ._declarations import TICKS_PER_SECOND
from ._decode import image_of, items_at, listed_by, text_of
from ._library import Error, Handle, check, function
"""
CTYPES = {"void": "None", "text": "c_char_p", "fls_time": "c_int64", "fls_result": "c_int", "size_t": "c_size_t"}
SCALARS = {"text": "str", "bool": "bool", "float": "float", "double": "float", "fls_time": "float"}
# What a call takes in place of a value of one of these types.
ACCEPTED = {
    "text": "Text", "fls_image": "Image | Items", "fls_scene": "SceneCalls", "fls_tile": "Tile | int",
    "fls_range": "Sequence[float] | float", "fls_time_range": "Sequence[float] | float",
    "fls_bounds": "Sequence[Sequence[float]]", "fls_matrix": "Mat4 | Sequence[float]",
    "fls_vec2": "Sequence[float]",
    **dict.fromkeys(("fls_color", "fls_cell", "fls_size", "fls_rect", "fls_index_range"), "Sequence[int]"),
}


def ctype(api: Api, variable: Variable) -> str:
    if variable.pointers or variable.type in api.callbacks:
        return "c_void_p"
    name = variable.type if variable.type in api.structs else CTYPES.get(variable.type)
    name = name or "c_" + variable.type.removesuffix("_t")
    return f"{name} * {variable.length}" if variable.length else name


def declarations(api: Api) -> Iterator[str]:
    yield NOTICE + "from ctypes import *\nfrom typing import Any\n"
    yield from (f"{name.removeprefix('FLS_')} = {value}" for name, value in api.constants.items())
    for name in api.structs:
        fields = ", ".join(f'("{field.name}", {ctype(api, field)})' for field in c_fields(api, name))
        yield f"\nclass {name}(Structure):\n    _fields_ = [{fields}]\n"
    yield f"ENUMS = {list(api.enums)}"
    yield "# Each function's C types, from its result on.\nFUNCTIONS: dict[str, Any] = {"
    for name, function in api.functions.items():
        yield f'    "{name}": [{", ".join(ctype(api, each) for each in (function.result, *function.parameters))}],'
    yield "}"


def returned(c_type: str) -> str:
    return SCALARS.get(c_type) or (class_name(c_type) if c_type.startswith("fls_") else "int")


def hint(slot: Slot, given: bool) -> str:
    item = given and ACCEPTED.get(slot.type) or returned(slot.type)
    if slot.form in ("array", "strided"):
        return "Items"
    if slot.form == "list" and slot.type == "uint8_t":
        return "bytes"
    if slot.form == "list" and given:
        return f"Sequence[{item}] | Array"
    if slot.form in ("list", "out_list", "fixed"):
        return f"Sequence[{item}{' | None' if given and slot.name == 'custom' else ''}]"
    return f"{item} | None" if slot.form == "optional" else item


def zero(api: Api, slot: Slot) -> str:
    item = {"text": '""', "bool": "False", "fls_color": "Color(0, 0, 0, 0)"}.get(slot.type)
    item = item or (f"{class_name(slot.type)}()" if slot.type in api.structs else "0")
    item = f"{class_name(slot.type)}(0)" if slot.type in api.enums else item
    return {"value": item, "fixed": f"({item},) * {slot.count}", "list": "()"}[slot.form]


def value_class(api: Api, name: str) -> Iterator[str]:
    slots = slots_of_struct(api, name)
    if is_tuple(api, name):
        yield f"class {class_name(name)}(NamedTuple):"
    else:
        yield f"@dataclass(frozen=True, order=True)\nclass {class_name(name)}:"
    yield f"    {api.structs[name].comment!r}"
    for slot in slots:
        default = python_names.FIELD_DEFAULTS.get(f"{name}.{slot.name}") or zero(api, slot)
        yield f"    {slot.name}: {returned(slot.type) if slot.form == 'value' else hint(slot, False)} = {default}"
    if name.endswith("_id"):
        yield f"    def __bool__(self) -> bool:\n        return self != {class_name(name)}()"
    yield textwrap.indent(python_names.METHODS.get(name, ""), "    ")


def docstring(comment: str) -> str:
    for pattern, replacement in python_names.WORDING.items():
        comment = re.sub(pattern, replacement, comment)
    return repr(comment)


def keywords(api: Api, slot: Slot) -> list[Slot]:
    return slots_of_struct(api, slot.type) if slot.form == "keywords" else []


def result_hint(function: Function, slots: list[Slot]) -> str:
    for slot in slots:
        if slot.form == "out_list":
            return f"list[{returned(slot.type)}]"
        if slot.form == "out":
            return returned(slot.type) + (" | None" if function.result.type == "bool" else "")
    return "None" if function.result.type in ("void", "fls_result") else returned(function.result.type)


def definition(api: Api, function: Function, name: str, owner: str) -> str:
    slots = slots_of_function(api, function)
    listed = ["self"] if owner else []
    named: list[str] = []
    arguments = []
    for place, slot in enumerate(slots):
        if owner and place == 0:
            arguments.append("self._scene" if owner in python_names.CLASS_OF_HEADER.values() else "self")
        elif slot.name == python_names.OWN_SHEET.get(owner):
            arguments.append("self._sheet")
        elif slot.form == "keywords":
            fields = keywords(api, slot)
            for field in fields:
                text = f"{field.name}: {hint(field, True).removesuffix(' | None')} | None = None"
                (listed if field.name == "camera" else named).append(text)
            arguments.append("{" + ", ".join(f'"{field.name}": {field.name}' for field in fields) + "}")
        elif slot.form not in ("out", "out_list", "length"):
            defaults = python_names.PARAMETER_DEFAULTS
            default = defaults.get(f"{function.name}.{slot.name}") or defaults.get(slot.name)
            listed.append(f"{slot.name}: {hint(slot, True)}" + (f" = {default}" if default else ""))
            arguments.append(slot.name)
    result = result_hint(function, slots)
    # A warning names the game's line, which for a private method is beyond the one that is written by hand.
    body, value = call_of(api, function, arguments, stacklevel=4 if name.startswith("_") else 3)
    body += [] if result == "None" else [f"returned: {result} = {value}", "return returned"]
    lines = [f"def {name}({', '.join(listed + (['*', *named] if named else []))}) -> {result}:",
             *("    " + line for line in (docstring(function.comment), *body)), ""]
    return "\n".join(("    " if owner else "") + line for line in lines)


def owner_of(function: Function) -> tuple[str, str]:
    """The class of a function, or nothing, and its name there."""
    _, kind, *rest = function.name.removesuffix("_with").split("_")
    owner, name = "", "_".join([kind, *rest])
    if kind in ("scene", "sheet", "crowd", "renderer", "box"):
        owner, name = kind.title(), "_".join(rest)
    if owner == "Scene":
        owner = python_names.CLASS_OF_HEADER.get(function.header, owner)
    return owner, python_names.FUNCTIONS.get(function.name, name)


def is_generated(api: Api, name: str) -> bool:
    return not (name.startswith("fls_init_") or name + "_with" in api.functions
                or name in python_names.BY_HAND | python_names.LEFT_OUT)


def enum_class(api: Api, name: str) -> Iterator[str]:
    values = api.enums[name].values
    shared = os.path.commonprefix([each for each in values if each != "FLS_OK"]).rpartition("_")[0] + "_"
    yield f"class {class_name(name)}(enum.{'IntFlag' if name == 'fls_inherit' else 'IntEnum'}):"
    yield f"    {api.enums[name].comment!r}"
    yield from (f"    {each.removeprefix(shared).removeprefix('FLS_').lower()} = {value}"
                for each, value in values.items())


def calls(api: Api) -> Iterator[str]:
    yield NOTICE + IMPORTS
    generated = [function for function in api.functions.values() if is_generated(api, function.name)]
    methods = defaultdict(list)
    for function in generated:
        owner, name = owner_of(function)
        methods[owner].append(definition(api, function, name, owner))
    public = [name for name in (*api.enums, *api.structs) if name not in ("fls_image", "fls_array")]
    for name in public:
        if name in api.enums:
            yield from enum_class(api, name)
        elif is_description(api, name):
            yield f"class {class_name(name)}(TypedDict, total=False):\n    {api.structs[name].comment!r}"
            yield from (f"    {slot.name}: {hint(slot, True)}" for slot in slots_of_struct(api, name))
        else:
            yield from value_class(api, name)
            yield from methods.pop(class_name(name), [])
    functions = methods.pop("")
    for owner, definitions in methods.items():
        if owner in python_names.CLASS_OF_HEADER.values():
            yield f"class {owner}Calls:\n    _scene: SceneCalls\n    _sheet: SheetId"
        else:
            yield f"class {owner}{'' if owner == 'Sheet' else 'Calls'}(Handle):\n    _kind = 'fls_{owner.lower()}'"
        yield from definitions
    yield from functions
    yield from converters(api, generated)
    names = [name for owner, name in map(owner_of, generated) if not owner]
    yield f"__all__ = {sorted([*map(class_name, public), 'Sheet', *names])}"


def generate(folder: Path, library: Path | None) -> None:
    package = folder / "flipsheet"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "src" / "python" / "flipsheet", package, ignore=shutil.ignore_patterns("__pycache__"))
    api = read_api(ROOT / "include")
    (package / "_declarations.py").write_text("\n".join(declarations(api)) + "\n", encoding="utf-8")
    (package / "_generated.py").write_text("\n".join(calls(api)) + "\n", encoding="utf-8")
    (package / "py.typed").touch()
    if library:
        shutil.copyfile(library, package / ("flipsheet_c.dll" if library.suffix == ".dll" else "libflipsheet_c.so"))


if __name__ == "__main__":
    generate(Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else None)
