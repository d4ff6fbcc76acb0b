"""Calls a function of the library by its slots."""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

from ._convert import Encoder, Encoding, blank, ctype, encoding
from ._declarations import FUNCTIONS
from ._decode import decoding
from ._library import check, function

Invoke = Callable[[list[Any]], Any]
STACKLEVEL = 5  # Past `check`, `invoke`, `call` and the generated method.


def call(name: str, *values: Any) -> Any:
    """There is a value for each slot that the function reads."""
    inputs, blanks, length_place, invoke = plan(name)
    encoder, arguments = Encoder(), blanks.copy()
    for (place, encode), value in zip(inputs, values):
        arguments[place] = encode(encoder, value)
    if length_place is not None:
        arguments[length_place] = encoder.length or 0
    return invoke(arguments)


@functools.cache
def plan(name: str) -> tuple[list[tuple[Any, Encoding]], list[Any], int | None, Invoke]:
    """Where each value goes among the arguments and how it is converted, the empty arguments, where the arrays'
    length goes, and what makes the call."""
    _, result_type, slots = FUNCTIONS[name]
    inputs: list[tuple[Any, Encoding]] = []
    place, length_place, invoke = 0, None, for_result(name, result_type)
    for _, form, c_type, _, _ in slots:
        if form == "length":
            length_place = place
        elif form == "out":
            invoke = for_out(name, place, c_type, is_optional=result_type == "bool")
        elif form == "out_list":
            invoke = for_list(name, place, c_type)
        elif form in ("list", "strided"):
            inputs.append((slice(place, place + 2), functools.partial(encode_pair, form, c_type)))
        else:
            inputs.append((place, encoding(c_type, form)))
        place += 2 if form in ("list", "strided", "out_list") else 1
    return inputs, [None] * place, length_place, invoke


def encode_pair(form: str, c_type: str, encoder: Encoder, items: Any) -> tuple[Any, int]:
    """A pointer, and then a stride or a count."""
    if form == "strided":
        array = encoder.array(c_type, items)
        return array.data, array.stride
    address, _, length = encoder.items(c_type, items)
    if c_type == "fls_sprite_id":
        encoder.expect_length(length)
    return address, length


def for_result(name: str, c_type: str) -> Invoke:
    callee, decode = function(name), None if c_type in ("void", "fls_result") else decoding(c_type)

    def invoke(arguments: list[Any]) -> Any:
        result = callee(*arguments)
        check(STACKLEVEL)
        return decode(result) if decode else None
    return invoke


def for_out(name: str, place: int, c_type: str, is_optional: bool) -> Invoke:
    callee, decode, make, empty = function(name), decoding(c_type), (ctype(c_type) * 1).from_buffer_copy, blank(c_type)

    def invoke(arguments: list[Any]) -> Any:
        arguments[place] = out = make(empty)
        found = callee(*arguments)
        check(STACKLEVEL)
        return decode(out[0]) if found or not is_optional else None
    return invoke


def for_list(name: str, place: int, c_type: str) -> Invoke:
    callee, decode, kind = function(name), decoding(c_type), ctype(c_type)

    def invoke(arguments: list[Any]) -> list[Any]:
        count = 16
        while True:
            items = (kind * count)()
            arguments[place:place + 2] = items, count
            count = callee(*arguments)
            check(STACKLEVEL)
            if count <= len(items):
                return [decode(item) for item in items[:count]]
    return invoke
