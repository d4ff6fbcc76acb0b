"""Values, from Python to C and back. A *slot* says how a field or a parameter holds its type, by one of these forms:

    value               as it is
    pointer, optional   through a pointer, which for the second may be null
    keywords            a description through a pointer, whose fields are a function's keywords
    list                a pointer, and then a count
    fixed               an array within a struct
    array, strided      an `fls_array`, or a pointer and then a stride; all those of a call have one length
    length              that length
    out, out_list       the function writes one, or as many as fit
"""

import ctypes
import math
import operator
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Union

from . import _declarations
from ._arrays import Image, view
from ._declarations import STRUCTS, TICKS_PER_SECOND
from ._library import Error, Handle, function

Text = Union[str, "os.PathLike[str]"]
FOREVER = 2**63 - 1
CLASSES: dict[str, Any] = {}  # By the names of their C types. The generated module adds them.
OBJECTS = ("fls_scene", "fls_sheet", "fls_crowd", "fls_renderer")
SCALARS: dict[str, Any] = {
    "text": ctypes.c_char_p, "bool": ctypes.c_bool, "float": ctypes.c_float, "double": ctypes.c_double,
    "fls_time": ctypes.c_int64, "int64_t": ctypes.c_int64, "int32_t": ctypes.c_int32, "size_t": ctypes.c_size_t,
    "uint8_t": ctypes.c_uint8, "uint16_t": ctypes.c_uint16, "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64,
    **dict.fromkeys(OBJECTS, ctypes.c_void_p), **dict.fromkeys(_declarations.ENUMS, ctypes.c_int32),
}


def ctype(c_type: str) -> Any:
    return SCALARS.get(c_type) or getattr(_declarations, c_type)


def is_description(c_type: str) -> bool:
    return "fls_init_" + c_type[4:] in _declarations.FUNCTIONS


def new(c_type: str) -> Any:
    """Zeros, or the defaults of a description."""
    value = ctype(c_type)()
    if is_description(c_type):
        function("fls_init_" + c_type[4:])(ctypes.byref(value), ctypes.sizeof(value))
    return value


def ticks_of(seconds: float) -> int:
    if math.isnan(seconds):
        raise Error("a time is not a number")
    return round(max(-FOREVER, min(FOREVER, seconds * TICKS_PER_SECOND)))


def bytes_of(text: Text) -> bytes:
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise Error("a text has a null character")
    return encoded


def integer_of(c_type: str, value: Any) -> int:
    if c_type in _declarations.ENUMS and not isinstance(value, int):
        raise TypeError(f"a member of {CLASSES[c_type].__name__} is needed, not {type(value).__name__}")
    number = operator.index(value)
    if SCALARS[c_type](number).value != number:
        raise Error(f"{number} is out of range")
    return number


def tween_properties(fields: dict[str, Any]) -> int:
    """C has a bit for each property that a tween is given."""
    bits = CLASSES["fls_tween_property"]
    custom = [*fields.get("custom", ()), None, None, None, None][:max(4, len(fields.get("custom", ())))]
    fields["custom"] = [value or 0 for value in custom]
    return int(sum(bit for bit in bits if bit.name in fields and bit != bits.custom)
               + sum(bits.custom << place for place, value in enumerate(custom) if value is not None))


@dataclass
class Encoder:
    """Converts the arguments of one call, and keeps alive what they point to."""

    keep: list[Any] = field(default_factory=list)
    length: int | None = None  # Of the call's arrays.

    def value(self, c_type: str, value: Any) -> Any:
        if c_type in STRUCTS:
            return self.struct(c_type, value)
        if c_type in OBJECTS:
            if not isinstance(value, Handle) or value._kind != c_type:
                raise TypeError(f"a {c_type[4:].title()} is needed, not {type(value).__name__}")
            if not value._pointer:
                raise Error(f"the {c_type[4:]} is closed")
            self.keep.append(value)
            return value._pointer
        if c_type == "text":
            self.keep.append(bytes_of(value))
            return self.keep[-1]
        if c_type in ("float", "double"):
            return value + 0.0  # Unlike float(), this refuses text.
        if c_type == "fls_time":
            return ticks_of(value)
        return bool(value) if c_type == "bool" else integer_of(c_type, value)

    def pointer(self, c_type: str, value: Any) -> int | None:
        if value is None:
            return None
        encoded = self.value(c_type, value)
        self.keep.append(encoded if c_type in STRUCTS else ctype(c_type)(encoded))
        return ctypes.addressof(self.keep[-1])

    def items(self, c_type: str, items: Any, packed: bool = True) -> tuple[int, int, int]:
        """The address, the stride and the length."""
        if found := view(items, c_type, self.keep, packed):
            return found
        if c_type == "uint8_t":
            array = (ctypes.c_uint8 * memoryview(items).nbytes).from_buffer_copy(items)
        elif isinstance(items, str):
            raise TypeError("a list is needed, not a text")
        else:
            items = list(items)
            # A list is often one description, many times over.
            encoded = {key: self.value(c_type, item) for key, item in {id(item): item for item in items}.items()}
            array = (ctype(c_type) * len(items))(*(encoded[id(item)] for item in items))
        self.keep.append(array)
        return ctypes.addressof(array), 0, len(array)

    def array(self, c_type: str, items: Any) -> _declarations.fls_array:
        address, stride, length = self.items(c_type, items, packed=False)
        self.expect_length(length)
        return _declarations.fls_array(address, stride)

    def expect_length(self, length: int) -> None:
        if self.length not in (None, length):
            raise Error(f"the arrays differ in length: {self.length} and {length}")
        self.length = length

    def struct(self, c_type: str, value: Any) -> Any:
        if c_type == "fls_image":
            image = Image.of(value)
            pixels = self.items("uint8_t", image.pixels)[0] if image.pixels else None
            return _declarations.fls_image(image.width, image.height, pixels, image.premultiplied)
        result = new(c_type)
        fields = fields_of(c_type, value)
        if c_type == "fls_tween_desc":
            result.properties = tween_properties(fields)
        for name, form, item_type, c_name, count in STRUCTS[c_type]:
            if name in fields:
                try:
                    setattr(result, c_name, self.field(result, form, item_type, count, fields.pop(name)))
                except (TypeError, Error) as error:
                    error.args = (f"{name}: {error}",)
                    raise
        if fields:
            raise TypeError(f"{CLASSES[c_type].__name__} has no field '{next(iter(fields))}'")
        return result

    def field(self, struct: Any, form: str, c_type: str, count: Any, value: Any) -> Any:
        if form == "list":
            address, _, length = self.items(c_type, value)
            setattr(struct, count, length)
            return address
        if form == "fixed":
            if len(value) != count:
                raise Error(f"{count} values are needed, not {len(value)}")
            return tuple(self.value(c_type, item) for item in value)
        return {"value": self.value, "optional": self.pointer, "array": self.array}[form](c_type, value)


def fields_of(c_type: str, value: Any) -> dict[str, Any]:
    """A description is a mapping. Any other struct is of its class, or else a sequence of its fields."""
    kind = CLASSES[c_type]
    if c_type == "fls_state_desc" and isinstance(value, tuple):
        return dict(zip(("name", "clip_name" if isinstance(value[1], str) else "clip", "speed"), value))
    if is_description(c_type):
        if not isinstance(value, Mapping):
            raise TypeError(f"a {kind.__name__} is needed, not {type(value).__name__}")
        return {name: each for name, each in value.items() if each is not None}
    if not isinstance(value, kind):
        if isinstance(value, str) or (c_type.endswith("_id") and not hasattr(value, "__array_interface__")):
            raise TypeError(f"a {kind.__name__} is needed, not {type(value).__name__}")
        if c_type == "fls_matrix" or (c_type == "fls_tile" and not hasattr(value, "__len__")):
            value = (value,)
        elif c_type.endswith("_range") and not hasattr(value, "__len__"):
            value = (value, value)
        elif c_type in ("fls_vec2", "fls_cell", "fls_size") and len(value) != 2:
            raise Error(f"2 values are needed, not {len(value)}")
        value = kind(*value)
    return {slot[0]: getattr(value, slot[0]) for slot in STRUCTS[c_type]}


def decode(c_type: str, value: Any) -> Any:
    if c_type == "fls_image":
        size = value.width * value.height * 4 if value.pixels else 0
        return Image(value.width, value.height, ctypes.string_at(value.pixels or 0, size), value.premultiplied)
    if c_type in STRUCTS:
        return CLASSES[c_type](**{slot[0]: decode_field(value, *slot[1:]) for slot in STRUCTS[c_type]})
    if c_type == "fls_sheet":
        return CLASSES[c_type]()._own(value)
    if c_type in _declarations.ENUMS:
        return CLASSES[c_type](value)
    if c_type == "text":
        return (value or b"").decode(errors="surrogateescape")
    return value / TICKS_PER_SECOND if c_type == "fls_time" else value


def decode_field(struct: Any, form: str, c_type: str, c_name: str, count: Any) -> Any:
    value = getattr(struct, c_name)
    if form == "value":
        return decode(c_type, value)
    if form == "optional":
        return decode(c_type, (ctype(c_type) * 1).from_address(value)[0]) if value else None
    if form == "list":
        value = (ctype(c_type) * getattr(struct, count)).from_address(value) if value else ()
    return tuple(decode(c_type, item) for item in value)
