"""Checks that the shared libraries in a prefix export what its headers declare, and nothing of their own besides.

usage: exports.py PREFIX
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"}
SCOPES = {"NamespaceDecl", "CXXRecordDecl", "FriendDecl"}
# The editor is a program of its own, and calls these from sheet_file.hpp and frame_prints.hpp.
FOR_THE_EDITOR = ("read_sheet_file", "parse_sheet_file", "parse_condition", "load_source", "cut_source", "build_sheet",
                  "follow_art", "leave_out", "prints_of")
DEFINED_IN_PLACE = ("isImplicit", "explicitlyDefaulted", "explicitlyDeleted", "inline", "constexpr", "pure")


def output(*command: str, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def readable(symbols: list[str]) -> set[str]:
    """The variants of a constructor or a destructor become one name."""
    return set(output("c++filt", given="\n".join(symbols)).splitlines())


def without_bodies(node: dict[str, Any]) -> Iterator[str]:
    inner = node.get("inner", [])
    if node.get("kind") in SCOPES:
        for child in inner:
            yield from without_bodies(child)
    elif node.get("kind") in FUNCTIONS and not any(node.get(key) for key in DEFINED_IN_PLACE):
        if not any(child.get("kind") == "CompoundStmt" for child in inner):
            yield node["mangledName"]


def declared(include: Path) -> set[str]:
    source = "".join(f'#include "{header}"\n' for header in sorted(include.rglob("*.hpp")))
    dump = output("clang++", "-std=c++20", f"-I{include}", "-fsyntax-only", "-xc++", "-", "-Xclang", "-ast-dump=json",
                  "-Xclang", "-ast-dump-filter=flipsheet", given=source)
    trees = [json.loads(text) for text in re.findall(r"^\{$.*?^\}$", dump, re.MULTILINE | re.DOTALL)]
    return readable([name for tree in trees for name in without_bodies(tree)])


def main(prefix: Path) -> int:
    libraries = [str(path) for path in prefix.rglob("libflipsheet*.so") if path.stem != "libflipsheet_c"]
    symbols = re.findall(r"^(\S+) (\w) ", output("nm", "--dynamic", "--defined-only", "-P", *libraries), re.MULTILINE)
    exported = readable([name for name, _ in symbols])
    # The standard library makes its templates visible wherever they are instantiated, as weak symbols.
    strong = readable([name for name, kind in symbols if kind in "TDBR"])
    strong = {name for name in strong if re.sub(r"^flipsheet::(formats::)?|[(\[].*", "", name) not in FOR_THE_EDITOR}
    public = declared(prefix / "include")

    faults = [f"not exported: {name}" for name in public - exported]
    faults += [f"exported, but in no header: {name}" for name in strong - public if not re.match(r"[\w ]+ for ", name)]
    faults += [f"a dependency's symbol: {name}" for name in exported if re.match(r"(?i)glad|stb", name)]
    print("\n".join(sorted(faults)) or f"{len(public)} public functions are exported")
    return 1 if faults or not public else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
