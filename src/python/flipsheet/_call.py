"""Calls a function of the library by its slots."""

import ctypes
from typing import Any

from ._convert import Encoder, ctype, decode, new
from ._declarations import FUNCTIONS
from ._library import check, function


def call(name: str, *values: Any) -> Any:
    """There is a value for each slot that the function reads."""
    _, result_type, slots = FUNCTIONS[name]
    encoder, given = Encoder(), iter(values)
    arguments: list[Any] = []
    places = {}  # Of what is filled in afterwards, by its form.
    for _, form, c_type, _, _ in slots:
        if form in ("length", "out", "out_list"):
            places[form] = len(arguments), c_type
            arguments += [None, 0] if form == "out_list" else [None]
        else:
            arguments += encode(encoder, form, c_type, next(given))
    if "length" in places:
        arguments[places["length"][0]] = encoder.length or 0
    if "out_list" in places:
        return call_for_list(name, arguments, *places["out_list"])
    if "out" not in places:
        result = function(name)(*arguments)
        check()
        return decode(result_type, result)
    place, c_type = places["out"]
    out = (ctype(c_type) * 1)(new(c_type))
    arguments[place] = ctypes.addressof(out)
    found = function(name)(*arguments)
    check()
    return decode(c_type, out[0]) if found or result_type != "bool" else None


def encode(encoder: Encoder, form: str, c_type: str, value: Any) -> list[Any]:
    if form == "value":
        return [encoder.value(c_type, value)]
    if form == "list":
        address, _, length = encoder.items(c_type, value)
        if c_type == "fls_sprite_id":
            encoder.expect_length(length)
        return [address, length]
    if form in ("array", "strided"):
        array = encoder.array(c_type, value)
        return [array] if form == "array" else [array.data, array.stride]
    return [encoder.pointer(c_type, value)]


def call_for_list(name: str, arguments: list[Any], place: int, c_type: str) -> list[Any]:
    count = 16
    while True:
        items = (ctype(c_type) * count)()
        arguments[place:place + 2] = ctypes.addressof(items), count
        count = function(name)(*arguments)
        check()
        if count <= len(items):
            return [decode(c_type, item) for item in items[:count]]
