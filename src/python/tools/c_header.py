"""Reads the declarations of the C API, with their comments, from its headers. It knows only the style of those."""

import re
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*\*((?:(?!\*/).)*)\*/\s*"


@dataclass
class Variable:
    """A field, a parameter or a result."""

    name: str
    type: str  # Without `const`, stars or brackets. A string is "text".
    pointers: int = 0
    const: bool = False
    length: int = 0  # Of an array.
    comment: str = ""


@dataclass
class Struct:
    name: str
    comment: str
    fields: list[Variable]


@dataclass
class Function:
    name: str
    comment: str
    header: str  # The stem of its file.
    result: Variable
    parameters: list[Variable]


@dataclass
class Enum:
    name: str
    comment: str
    values: dict[str, int]


@dataclass
class Api:
    """Each struct comes after those that it holds."""

    structs: dict[str, Struct] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    objects: set[str] = field(default_factory=set)
    callbacks: set[str] = field(default_factory=set)
    constants: dict[str, int] = field(default_factory=dict)


def prose(comment: str) -> str:
    return " ".join(re.sub(r"(?m)^\s*\*", "", comment).split())


def variable(text: str, comment: str = "") -> Variable:
    text = re.sub(r"const char\*( const)?", lambda found: "const text" if found[1] else "text", " ".join(text.split()))
    found = re.fullmatch(r"(const )?(\w+)( const)?([*]*)(?: const([*]))? (\w+)(?:\[(\d+)\])?", text)
    if not found:
        raise ValueError(f"cannot read the declaration '{text}'")
    pointers = len(found[4] + (found[5] or ""))
    return Variable(found[6], found[2], pointers, bool(found[1]), int(found[7] or 0), prose(comment))


def fields_of(body: str) -> list[Variable]:
    body = re.sub(r"(?s)/\*\*(?!<).*?\*/", "", body)
    return [variable(text, comment) for text, comment in re.findall(r"(?s)([^;]+);\s*(?:/\*\*<(.*?)\*/)?", body)]


def values_of(body: str) -> dict[str, int]:
    values, value = {}, -1
    for name, given in re.findall(r"(\w+)(?: = (\d+))?", re.sub(r"(?s)/\*.*?\*/", "", body)):
        values[name] = value = int(given) if given else value + 1
    return values


def read_into(api: Api, header: Path, include: Path, seen: set[Path]) -> None:
    if header in seen:
        return
    seen.add(header)
    text = header.read_text(encoding="utf-8")
    for name in re.findall(r"#include <(flipsheet/.*)>", text):
        read_into(api, include / name, include, seen)
    for comment, name, body in re.findall(rf"(?s){COMMENT}typedef struct (\w+) {{(.*?)}} \2;", text):
        api.structs[name] = Struct(name, prose(comment), fields_of(body))
    for comment, name, body in re.findall(rf"(?s){COMMENT}(?:typedef )?enum (\w+) {{(.*?)}}", text):
        api.enums[name] = Enum(name, prose(comment), values_of(body))
    functions = re.findall(rf"(?s){COMMENT}FLS_API ([^(]*)\((.*?)\);", text)
    if len(functions) != len(re.findall(r"(?m)^FLS_API ", text)):
        raise ValueError(f"{header}: a function has no comment")
    for comment, start, listed in functions:
        result = variable(start)
        parameters = [variable(each) for each in listed.split(",") if each != "void"]
        api.functions[result.name] = Function(result.name, prose(comment), header.stem, result, parameters)
    api.objects.update(re.findall(r"typedef struct (\w+) \1;", text))
    api.callbacks.update(re.findall(r"typedef \w+ \(\*(\w+)\)", text))
    api.constants.update({name: int(value) for name, value in re.findall(r"#define (\w+) (?:INT64_C\()?(\d+)", text)})


def read_api(include: Path) -> Api:
    """`include` is the folder that holds flipsheet/flipsheet.h."""
    api = Api()
    read_into(api, include / "flipsheet" / "flipsheet.h", include, set())
    return api
