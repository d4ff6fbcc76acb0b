"""Values, from C to Python."""

import ctypes
import functools
import operator
from collections.abc import Callable
from typing import Any

from ._arrays import Image
from ._convert import CLASSES, ctype
from ._declarations import STRUCTS, TICKS_PER_SECOND

Decoding = Callable[[Any], Any]


def image_of(value: Any) -> Image:
    size = value.width * value.height * 4 if value.pixels else 0
    return Image(value.width, value.height, ctypes.string_at(value.pixels or 0, size), value.premultiplied)


def same(value: Any) -> Any:
    return value


SIMPLE_DECODINGS: dict[str, Decoding] = {
    "fls_image": image_of, "fls_sheet": lambda address: CLASSES["fls_sheet"]()._own(address),
    "text": lambda text: (text or b"").decode(errors="surrogateescape"),
    "fls_time": lambda ticks: ticks / TICKS_PER_SECOND,
}


@functools.cache
def decoding(c_type: str) -> Decoding:
    if c_type in SIMPLE_DECODINGS:
        return SIMPLE_DECODINGS[c_type]
    kind: Decoding = CLASSES.get(c_type, same)
    return struct_decoding(c_type) if c_type in STRUCTS else kind


def struct_decoding(c_type: str) -> Decoding:
    kind, fields = CLASSES[c_type], [(slot[0], field_decoding(*slot[1:])) for slot in STRUCTS[c_type]]
    return lambda struct: kind(**{name: read(struct) for name, read in fields})


def field_decoding(form: str, c_type: str, c_name: str, count: Any) -> Decoding:
    """From the struct that has the field."""
    get: Decoding = operator.attrgetter(c_name)
    if form == "value":
        convert = decoding(c_type)
        return get if convert is same else lambda struct: convert(get(struct))

    def read(struct: Any) -> Any:
        value, convert = get(struct), decoding(c_type)
        if form == "optional":
            return convert((ctype(c_type) * 1).from_address(value)[0]) if value else None
        if form == "list":
            value = (ctype(c_type) * getattr(struct, count)).from_address(value) if value else ()
        return tuple(map(convert, value))
    return read
