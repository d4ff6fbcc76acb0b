"""What C++ has, and C does without."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import _generated as api
from ._arrays import Image
from ._convert import Text

white = api.Color(255, 255, 255)
transparent = api.Color(0, 0, 0, 0)


def load_image(path: Text) -> Image:
    """Reads a PNG, JPEG, BMP or TGA image."""
    return api.load(path).pages()[0]


def kind_of(value: Any) -> api.PropertyKind:
    if isinstance(value, bool):
        return api.PropertyKind.boolean
    if isinstance(value, str):
        return api.PropertyKind.text
    return api.PropertyKind.color if isinstance(value, Sequence) else api.PropertyKind.number


def property_or(properties: Iterable[api.MapProperty], name: str, fallback: Any) -> Any:
    """The value of the custom property of that name, or `fallback` if there is none of its kind. None has any kind."""
    for each in properties:
        if each.name == name and (fallback is None or each.kind == kind_of(fallback)):
            return (fallback, each.number != 0, each.number, each.text, each.color)[each.kind]
    return fallback
