"""Values, from Python to C. A *slot* says how a field or a parameter holds its type, by one of these forms:

    value               as it is
    pointer, optional   through a pointer, which for the second may be null
    keywords            a description through a pointer, whose fields are a function's keywords
    list                a pointer, and then a count
    fixed               an array within a struct
    array, strided      an `fls_array`, or a pointer and then a stride; all those of a call have one length
    length              that length
    out, out_list       the function writes one, or as many as fit

All that follows from a type is worked out once, into a function that converts its values.
"""

import ctypes
import functools
import math
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Union

from . import _declarations
from ._arrays import Image, view
from ._declarations import STRUCTS, TICKS_PER_SECOND
from ._library import Error, Handle, function

Text = Union[str, "os.PathLike[str]"]
Fields = Iterable[tuple[str, Any]]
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


@functools.cache
def blank(c_type: str) -> bytes:
    """Zeros, or the defaults of a description."""
    value = ctype(c_type)()
    if is_description(c_type):
        function("fls_init_" + c_type[4:])(ctypes.byref(value), ctypes.sizeof(value))
    return bytes(value)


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


class Encoder:
    """Converts the arguments of one call, and keeps alive what they point to."""

    __slots__ = ("keep", "length")

    def __init__(self) -> None:
        self.keep: list[Any] = []
        self.length: int | None = None  # Of the call's arrays.

    def value(self, c_type: str, value: Any) -> Any:
        return encoding(c_type)(self, value)

    def pointer(self, c_type: str, value: Any) -> Any:
        return encoding(c_type, "pointer")(self, value)

    def text(self, text: Text) -> bytes:
        self.keep.append(encoded := bytes_of(text))
        return encoded

    def image(self, picture: Any) -> _declarations.fls_image:
        image = Image.of(picture)
        pixels = self.items("uint8_t", image.pixels)[0] if image.pixels else None
        return _declarations.fls_image(image.width, image.height, pixels, image.premultiplied)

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


Encoding = Callable[[Encoder, Any], Any]
SIMPLE_ENCODINGS: dict[str, Encoding] = {
    "text": Encoder.text, "fls_image": Encoder.image, "bool": lambda _, value: bool(value),
    "fls_time": lambda _, seconds: ticks_of(seconds),
    **dict.fromkeys(("float", "double"), lambda _, value: value + 0.0),  # Unlike float(), this refuses text.
}


@functools.cache
def encoding(c_type: str, form: str = "value") -> Encoding:
    """For the forms that are one thing in C."""
    if form == "array":
        return lambda encoder, items: encoder.array(c_type, items)
    if form != "value":
        return pointer_encoding(c_type)
    if c_type in SIMPLE_ENCODINGS:
        return SIMPLE_ENCODINGS[c_type]
    if c_type in STRUCTS:
        return struct_encoding(c_type)
    return object_encoding(c_type) if c_type in OBJECTS else integer_encoding(c_type)


def pointer_encoding(c_type: str) -> Encoding:
    convert, box = encoding(c_type), None if c_type in STRUCTS else ctype(c_type)

    def encode(encoder: Encoder, value: Any) -> int | None:
        if value is None:
            return None
        encoded = convert(encoder, value)
        encoder.keep.append(encoded := box(encoded) if box else encoded)
        return ctypes.addressof(encoded)
    return encode


def object_encoding(c_type: str) -> Encoding:
    def encode(encoder: Encoder, value: Any) -> ctypes.c_void_p:
        if not isinstance(value, Handle) or value._kind != c_type:
            raise TypeError(f"a {c_type[4:].title()} is needed, not {type(value).__name__}")
        if not value._pointer:
            raise Error(f"the {c_type[4:]} is closed")
        encoder.keep.append(value)
        return value._pointer
    return encode


def integer_encoding(c_type: str) -> Encoding:
    kind, is_enum = ctype(c_type), c_type in _declarations.ENUMS
    count = 256 ** ctypes.sizeof(kind)
    least = -count // 2 if kind(-1).value < 0 else 0
    end = least + count

    def encode(_: Encoder, value: Any) -> int:
        if is_enum and not isinstance(value, int):
            raise TypeError(f"a member of {CLASSES[c_type].__name__} is needed, not {type(value).__name__}")
        number = operator.index(value)
        if not least <= number < end:
            raise Error(f"{number} is out of range")
        return number
    return encode


def list_encoding(c_type: str) -> Encoding:
    return lambda encoder, items: encoder.items(c_type, items)[::2]


def fixed_encoding(c_type: str, count: int) -> Encoding:
    def encode(encoder: Encoder, items: Any) -> tuple[Any, ...]:
        if len(items) != count:
            raise Error(f"{count} values are needed, not {len(items)}")
        return tuple(encoder.value(c_type, item) for item in items)
    return encode


def struct_encoding(c_type: str) -> Encoding:
    make, defaults, fields_of = ctype(c_type).from_buffer_copy, blank(c_type), field_reader(c_type)
    slots = {name: (c_name, count, list_encoding(item)) if form == "list" else
             (c_name, None, fixed_encoding(item, count) if form == "fixed" else encoding(item, form))
             for name, form, item, c_name, count in STRUCTS[c_type]}
    skips_none, is_tween = is_description(c_type), c_type == "fls_tween_desc"

    def encode(encoder: Encoder, value: Any) -> Any:
        result, fields = make(defaults), fields_of(value)
        if is_tween:
            fields, result.properties = tween_properties(fields)
        for name, each in fields:
            if each is None and skips_none:
                continue
            if name not in slots:
                raise TypeError(f"{CLASSES[c_type].__name__} has no field '{name}'")
            c_name, count_name, convert = slots[name]
            try:
                each = convert(encoder, each)
                if count_name:
                    each, count = each
                    setattr(result, count_name, count)
                setattr(result, c_name, each)
            except (TypeError, Error) as error:
                error.args = (f"{name}: {error}",)
                raise
        return result
    return encode


def tween_properties(given: Fields) -> tuple[Fields, int]:
    """C has a bit for each property that a tween is given."""
    bits = CLASSES["fls_tween_property"]
    fields = {name: each for name, each in given if each is not None}
    custom = [*fields.get("custom", ()), None, None, None, None][:max(4, len(fields.get("custom", ())))]
    fields["custom"] = [value or 0 for value in custom]
    return fields.items(), int(sum(bit for bit in bits if bit.name in fields and bit != bits.custom)
                               + sum(bits.custom << place for place, value in enumerate(custom) if value is not None))


def field_reader(c_type: str) -> Callable[[Any], Fields]:
    """A description is a mapping. Any other struct is of its class, or else a sequence of its fields."""
    kind, names = CLASSES[c_type], [slot[0] for slot in STRUCTS[c_type]]

    def of_description(value: Any) -> Fields:
        if isinstance(value, (dict, Mapping)):  # The first is much the quicker to tell.
            return value.items()
        if c_type == "fls_state_desc" and isinstance(value, tuple):
            return zip(("name", "clip_name" if isinstance(value[1], str) else "clip", "speed"), value)
        raise TypeError(f"a {kind.__name__} is needed, not {type(value).__name__}")

    def of_value(value: Any) -> Fields:
        value = value if isinstance(value, kind) else kind(*sequence_of(c_type, value))
        fields: Fields = zip(names, value) if isinstance(value, tuple) else vars(value).items()
        return fields
    return of_description if is_description(c_type) else of_value


def sequence_of(c_type: str, value: Any) -> Any:
    """The fields of a struct, from what stands for one."""
    if isinstance(value, str) or (c_type.endswith("_id") and not hasattr(value, "__array_interface__")):
        raise TypeError(f"a {CLASSES[c_type].__name__} is needed, not {type(value).__name__}")
    if c_type == "fls_matrix" or (c_type == "fls_tile" and not hasattr(value, "__len__")):
        return (value,)
    if c_type.endswith("_range") and not hasattr(value, "__len__"):
        return value, value
    if c_type in ("fls_vec2", "fls_cell", "fls_size") and len(value) != 2:
        raise Error(f"2 values are needed, not {len(value)}")
    return value
