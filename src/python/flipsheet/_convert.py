"""What the generated code needs to take values from Python to C."""

import ctypes
import functools
import math
import operator
import os
import struct
from collections.abc import Callable, Mapping
from typing import Any, Union

from . import _declarations
from ._arrays import Image, view
from ._declarations import TICKS_PER_SECOND
from ._library import Error, Handle, function

Text = Union[str, "os.PathLike[str]"]
FOREVER = 2**63 - 1
ENCODINGS: dict[str, Callable[["Encoder", Any], Any]] = {}  # By C type. The generated module adds them.
OBJECTS = ("fls_scene", "fls_sheet", "fls_crowd", "fls_renderer")
SCALARS: dict[str, Any] = {
    "text": ctypes.c_char_p, "bool": ctypes.c_bool, "float": ctypes.c_float, "double": ctypes.c_double,
    "fls_time": ctypes.c_int64, "int64_t": ctypes.c_int64, "int32_t": ctypes.c_int32, "size_t": ctypes.c_size_t,
    "uint8_t": ctypes.c_uint8, "uint16_t": ctypes.c_uint16, "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64,
    **dict.fromkeys(OBJECTS, ctypes.c_void_p), **dict.fromkeys(_declarations.ENUMS, ctypes.c_int32),
}
pack_array = struct.Struct("PN").pack_into


def ctype(c_type: str) -> Any:
    return SCALARS.get(c_type) or getattr(_declarations, c_type)


@functools.cache
def defaults_of(c_type: str) -> bytes:
    """For a description."""
    value = ctype(c_type)()
    function("fls_init_" + c_type[4:])(ctypes.byref(value), ctypes.sizeof(value))
    return bytes(value)


def pointer_of(value: Any, c_type: str) -> ctypes.c_void_p:
    if not isinstance(value, Handle) or value._kind != c_type:
        raise TypeError(f"a {c_type[4:].title()} is needed, not {type(value).__name__}")
    if not value._pointer:
        raise Error(f"the {c_type[4:]} is closed")
    return value._pointer


def integer(value: Any, c_type: str) -> int:
    number = operator.index(value)
    if SCALARS[c_type](number).value != number:
        raise Error(f"{number} is out of range")
    return number


def enumerator(value: Any, kind: type) -> int:
    if not isinstance(value, int):
        raise TypeError(f"a member of {kind.__name__} is needed, not {type(value).__name__}")
    return integer(value, "int32_t")


def counted(items: Any, count: int) -> Any:
    if len(items) != count:
        raise Error(f"{count} values are needed, not {len(items)}")
    return items


def ticks_of(seconds: float) -> int:
    ticks = seconds * TICKS_PER_SECOND
    if -FOREVER < ticks < FOREVER:
        return round(ticks)
    if math.isnan(ticks):
        raise Error("a time is not a number")
    return FOREVER if ticks > 0 else -FOREVER


def bytes_of(text: Text) -> bytes:
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise Error("a text has a null character")
    return encoded


class Encoder(list[Any]):
    """Converts the arguments of one call, and holds what they point to, to keep that alive.

    It is a list itself, so that making one runs no Python code.
    """

    length: int | None = None  # Of the call's arrays.

    def address(self, value: Any) -> int:
        self.append(value)
        return ctypes.addressof(value)

    def text(self, text: Text) -> bytes:
        self.append(encoded := bytes_of(text))
        return encoded

    def image(self, picture: Any) -> _declarations.fls_image:
        image = Image.of(picture)
        pixels = self.list("uint8_t", image.pixels)[0] if image.pixels else None
        return _declarations.fls_image(image.width, image.height, pixels, image.premultiplied)

    def copy_of(self, c_type: str, items: Any) -> tuple[int, int, int]:
        """The address, the stride and the length of an array that is made of any items."""
        if c_type == "uint8_t":
            array = (ctypes.c_uint8 * memoryview(items).nbytes).from_buffer_copy(items)
        elif isinstance(items, str):
            raise TypeError("a list is needed, not a text")
        else:
            items = [*items]
            # A list is often one description, many times over.
            encode = ENCODINGS[c_type]
            encoded = {key: encode(self, item) for key, item in {id(item): item for item in items}.items()}
            array = (ctype(c_type) * len(items))(*(encoded[id(item)] for item in items))
        return self.address(array), 0, len(array)

    def list(self, c_type: str, items: Any) -> tuple[int, int]:
        """The address and the length."""
        return (view(items, c_type, self, packed=True) or self.copy_of(c_type, items))[::2]

    def strided(self, c_type: str, items: Any) -> tuple[int, int]:
        """The address and the stride."""
        array = self.array(c_type, items)
        return array.data, array.stride

    def array(self, c_type: str, items: Any) -> _declarations.fls_array:
        self.write_array(result := _declarations.fls_array(), 0, c_type, items)
        return result

    def write_array(self, into: Any, at: int, c_type: str, items: Any) -> None:
        """Writes an `fls_array` at that byte of a struct."""
        address, stride, length = view(items, c_type, self, False) or self.copy_of(c_type, items)
        self.expect_length(length)
        pack_array(into, at, address, stride)

    def expect_length(self, length: int) -> None:
        if self.length not in (None, length):
            raise Error(f"the arrays differ in length: {self.length} and {length}")
        self.length = length


def fields_of(value: Any, kind: Any) -> Mapping[str, Any]:
    """From what stands for a description of that class."""
    if isinstance(value, (dict, Mapping)):  # The first is much the quicker to tell.
        if not kind.__optional_keys__.issuperset(value):
            raise TypeError(f"{kind.__name__} has no field '{min(value.keys() - kind.__optional_keys__)}'")
        return value
    if kind.__name__ == "State" and isinstance(value, tuple):
        return dict(zip(("name", "clip_name" if isinstance(value[1], str) else "clip", "speed"), value))
    raise TypeError(f"a {kind.__name__} is needed, not {type(value).__name__}")


def sequence_of(value: Any, kind: type) -> Any:
    """The fields of any other struct, from what stands for one of that class."""
    name = kind.__name__
    if isinstance(value, str) or (name.endswith("Id") and not hasattr(value, "__array_interface__")):
        raise TypeError(f"a {name} is needed, not {type(value).__name__}")
    if name == "Mat4" or (name == "Tile" and not hasattr(value, "__len__")):
        return (value,)
    if name.endswith("Range") and not hasattr(value, "__len__"):
        return value, value
    return counted(value, 2) if name in ("Vec2", "Point", "Size") else value


def tween_properties(given: Mapping[str, Any], bits: Any) -> tuple[Mapping[str, Any], int]:
    """C has one of those bits for each property that a tween is given."""
    fields = {name: each for name, each in given.items() if each is not None}
    custom = [*fields.get("custom", ()), None, None, None, None][:max(4, len(fields.get("custom", ())))]
    fields["custom"] = [value or 0 for value in custom]
    return fields, int(sum(bit for bit in bits if bit.name in fields and bit != bits.custom)
                       + sum(bits.custom << place for place, value in enumerate(custom) if value is not None))
