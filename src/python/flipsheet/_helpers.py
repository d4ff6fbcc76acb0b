"""What C++ has, and C does without."""

from collections.abc import Iterable
from typing import Any

from . import _generated as api
from ._arrays import Image
from ._convert import Text

white = api.Color(255, 255, 255)
transparent = api.Color(0, 0, 0, 0)


def load_image(path: Text) -> Image:
    """Reads a PNG, JPEG, BMP or TGA image."""
    return api.load(path).pages()[0]


def property_or(properties: Iterable[api.MapProperty], name: str, fallback: Any) -> Any:
    """The value of the custom property of that name, or else `fallback`."""
    for each in properties:
        if each.name == name:
            return (fallback, each.number != 0, each.number, each.text, each.color)[each.kind]
    return fallback
