"""Arrays that the library reads where they lie."""

from __future__ import annotations

import ctypes
import functools
import struct
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Union, overload

from . import _declarations
from ._library import Error

if TYPE_CHECKING:
    from ._generated import SpriteId

ORDER = "<" if sys.byteorder == "little" else ">"
# Each type that is a row of one kind of number: the codes of `struct` and of NumPy for that, its size, and the shape of
# a row.
ROWS: dict[str, tuple[str, str, int, tuple[int, ...]]] = {
    c_type: (letter, ("|" if size == 1 else ORDER) + f"{kind}{size}", size, row) for c_type, letter, kind, row in [
        ("bool", "?", "b", ()), ("float", "f", "f", ()), ("int32_t", "i", "i", ()), ("uint16_t", "H", "u", ()),
        ("size_t", "N", "u", ()), ("fls_vec2", "f", "f", (2,)), ("fls_color", "B", "u", (4,)),
        ("fls_sprite_id", "I", "u", (2,))] for size in [struct.calcsize(letter)]
}
first_byte_of = ctypes.c_char.from_buffer


class Array(Protocol):
    @property
    def __array_interface__(self) -> dict[str, Any]: ...


Items = Union[Array, Sequence[Any]]


def view(items: Any, c_type: str, keep: list[Any], packed: bool) -> tuple[int, int, int] | None:
    """The address, stride and length of an array. One of another float type, or in an unsuitable order, is copied.

    Nothing for what is no array, or has to be converted item by item.
    """
    if c_type not in ROWS:
        return None
    letter, code, size, row = ROWS[c_type]
    try:  # A buffer is quicker to get than NumPy's interface, but it gives its address only if packed and writable.
        memory: Any = memoryview(items)
        if memory.format == letter and memory.shape[1:] == row:
            if (address := ctypes.addressof(first_byte_of(memory))) % size == 0:
                keep.append(memory)
                return address, 0, memory.shape[0]
    except (TypeError, ValueError, IndexError, BufferError):
        pass
    if (interface := getattr(items, "__array_interface__", None)) is None:
        return None
    shape, strides = interface["shape"], interface.get("strides")
    if not shape or shape[1:] != row:
        raise Error(f"an array has the shape {shape}, where {('n', *row)} is needed".replace("'", ""))
    address = interface["data"][0]
    lies_well = address % size == 0 and (strides is None or (not packed and strides[0] > 0
                                                             and strides[1:] in ((), (size,))))
    if interface["typestr"] == code and lies_well:
        keep.append(items)
        return address, strides[0] if strides else 0, shape[0]
    if hasattr(items, "astype") and (interface["typestr"] == code or code[1] == "f"):
        return view(items.astype(code, order="C"), c_type, keep, packed)
    return None


class SpriteIds(Sequence["SpriteId"]):
    """The ids of many sprites, as the library has them, so that a call for them all converts nothing."""

    def __init__(self, count: int) -> None:
        self._ids = (_declarations.fls_sprite_id * count)()

    @functools.cached_property
    def __array_interface__(self) -> dict[str, Any]:
        return {"version": 3, "typestr": ORDER + "u4", "shape": (len(self), 2),
                "data": (ctypes.addressof(self._ids), False)}

    def __reduce__(self) -> Any:
        return list, (list(self),)

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> SpriteId: ...

    @overload
    def __getitem__(self, index: slice) -> list[SpriteId]: ...

    def __getitem__(self, index: int | slice) -> SpriteId | list[SpriteId]:
        from ._generated import SpriteId  # That module imports this one.
        if isinstance(index, slice):
            return [SpriteId(each.index, each.generation) for each in self._ids[index]]
        return SpriteId(self._ids[index].index, self._ids[index].generation)


@dataclass(frozen=True)
class Image:
    """A picture, with four bytes for each pixel, row by row from the top. `numpy.asarray` gives a view of it."""

    width: int
    height: int
    pixels: bytes
    premultiplied: bool = False

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 0 or len(self.pixels) not in (0, self.width * self.height * 4):
            raise Error(f"an image of {self.width}x{self.height} cannot have {len(self.pixels)} bytes")

    @property
    def __array_interface__(self) -> dict[str, Any]:
        shape = (self.height, self.width, 4) if self.pixels else (0, 0, 4)
        return {"version": 3, "typestr": "|u1", "shape": shape, "data": self.pixels}

    @staticmethod
    def of(picture: Any) -> Image:
        """Takes an array of bytes whose shape is (height, width, 4)."""
        if isinstance(picture, Image):
            return picture
        interface = getattr(picture, "__array_interface__", {})
        if interface.get("typestr") != "|u1" or interface["shape"][2:] != (4,):
            raise Error("an image is an Image, or an array of bytes whose shape is (height, width, 4)")
        return Image(interface["shape"][1], interface["shape"][0], picture.tobytes())
