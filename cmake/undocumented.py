"""Lists the public functions that have no comment, from the XML that Doxygen wrote in the folder that is given.

Doxygen's own warning cannot be limited to functions, and passes over the members of a class that has no comment.
Functions that are defaulted or deleted need no comment, since the language says what they do.
"""

import sys
from pathlib import Path
from xml.etree import ElementTree


def lacks_comment(member: ElementTree.Element) -> bool:
    arguments = member.findtext("argsstring", "")
    is_function = member.get("kind") in ("function", "friend") and "(" in arguments
    has_comment = any(member.find(f"{part}description/para") is not None for part in ("brief", "detailed"))
    return (is_function and member.get("prot") == "public" and not arguments.endswith(("=default", "=delete"))
            and not has_comment)


def main() -> int:
    members = [member for file in Path(sys.argv[1]).glob("*.xml")
               for member in ElementTree.parse(file).iter("memberdef")]
    if not members:
        sys.exit(f"{sys.argv[1]} has no output of Doxygen")
    faults = {(place.get("file", ""), int(place.get("line", 0)), member.findtext("name", ""))
              for member in members if lacks_comment(member) for place in member.iterfind("location")}
    for file, line, name in sorted(faults):
        print(f"include/{file}:{line}: error: the function '{name}' has no comment", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
