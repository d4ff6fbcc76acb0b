"""What the generated code needs to take values from C to Python."""

import ctypes
from typing import Any

from ._arrays import Image
from ._convert import ctype
from ._library import check, function


def text_of(text: bytes | None) -> str:
    return (text or b"").decode(errors="surrogateescape")


def image_of(value: Any) -> Image:
    size = value.width * value.height * 4 if value.pixels else 0
    return Image(value.width, value.height, ctypes.string_at(value.pixels or 0, size), value.premultiplied)


def items_at(address: int | None, c_type: str, count: int) -> Any:
    return (ctype(c_type) * count).from_address(address) if address else ()


def listed_by(name: str, c_type: str, *arguments: Any) -> Any:
    """Calls a function that writes as many items as fit, and returns how many there are, until all have fitted."""
    count = 16
    while True:
        items = (ctype(c_type) * count)()
        count = function(name)(*arguments, items, count)
        check(stacklevel=4)
        if count <= len(items):
            return items[:count]
