"""The part of flipsheet.h that crowd.py uses, declared for ctypes. Add what else you need in the same way."""

import ctypes
from ctypes import POINTER, Structure, c_bool, c_char_p, c_double, c_float, c_size_t, c_void_p
from ctypes import c_int32, c_int64, c_uint8, c_uint32, c_uint64
from typing import Any

TICKS_PER_SECOND = 705_600_000


class Error(Exception):
    """What a call of flipsheet gave as the cause of its failure."""


class Id(Structure):
    _fields_ = [("index", c_uint32), ("generation", c_uint32)]


class Vec2(Structure):
    _fields_ = [("x", c_float), ("y", c_float)]


class PlayDesc(Structure):
    _fields_ = [
        ("speed", c_double), ("offset", c_int64),
        ("paused", c_bool), ("despawn_at_end", c_bool), ("keep_phase", c_bool), ("in_step", c_bool),
    ]


class SpriteDesc(Structure):
    _fields_ = [
        ("clip", Id), ("machine", Id), ("sheet", Id), ("user", c_uint64), ("play", PlayDesc),
        ("position", Vec2), ("scale", Vec2), ("rotation", c_float), ("depth", c_float), ("height", c_float),
        ("tint", c_uint8 * 4), ("frame", c_int32), ("layer", c_int32), ("group", c_int32),
        ("flip_x", c_bool), ("flip_y", c_bool), ("visible", c_bool),
        ("report_loops", c_bool), ("report_states", c_bool),
    ]


class Array(Structure):
    _fields_ = [("data", c_void_p), ("stride", c_size_t)]


class SpriteArrays(Structure):
    _fields_ = [
        ("positions", Array), ("scales", Array), ("rotations", Array), ("flips_x", Array), ("flips_y", Array),
        ("tints", Array), ("depths", Array), ("headings", Array),
    ]


class Camera(Structure):
    _fields_ = [
        ("width", c_int32), ("height", c_int32), ("center", Vec2),
        ("zoom", c_float), ("rotation", c_float), ("whole_pixels", c_bool),
    ]


class DrawDesc(Structure):
    _fields_ = [
        ("matrix", POINTER(c_float)), ("camera", Camera),
        ("first_layer", c_int32), ("last_layer", c_int32), ("view", c_int32), ("target", c_uint32),
    ]


class DrawStats(Structure):
    _fields_ = [("quads", c_uint64), ("bytes_uploaded", c_uint64), ("draw_calls", c_int32)]


# Each function's result, and then its parameters.
FUNCTIONS: dict[str, list[Any]] = {
    "default_sprite_desc": [SpriteDesc],
    "default_draw_desc": [DrawDesc],
    "scene_create": [c_void_p, c_void_p],
    "scene_destroy": [None, c_void_p],
    "scene_result": [c_int32, c_void_p],
    "scene_error": [c_char_p, c_void_p],
    "scene_load_sheet": [c_int32, c_void_p, c_char_p, c_void_p, POINTER(Id)],
    "scene_clip": [Id, c_void_p, Id, c_char_p],
    "scene_spawn_many": [c_int32, c_void_p, POINTER(SpriteDesc), c_size_t, c_size_t, POINTER(Id)],
    "scene_set_many": [c_int32, c_void_p, POINTER(Id), c_size_t, POINTER(SpriteArrays)],
    "scene_update": [c_int32, c_void_p, c_int64],
    "renderer_create": [c_void_p, c_void_p],
    "renderer_destroy": [None, c_void_p],
    "renderer_result": [c_int32, c_void_p],
    "renderer_error": [c_char_p, c_void_p],
    "renderer_draw": [c_int32, c_void_p, c_void_p, POINTER(DrawDesc), POINTER(DrawStats)],
}


def load(path: str) -> ctypes.CDLL:
    """Opens the shared library. A call on a scene or a renderer that fails then raises `Error`."""
    library = ctypes.CDLL(path)

    def check(value: Any, function: Any, arguments: tuple[Any, ...]) -> Any:
        _, kind, action = function.__name__.split("_", 2)
        target = None if action == "create" else arguments[0]
        if getattr(library, f"fls_{kind}_result")(target) != 0:
            raise Error(getattr(library, f"fls_{kind}_error")(target).decode())
        return value

    for name, (result, *parameters) in FUNCTIONS.items():
        function = getattr(library, f"fls_{name}")
        function.restype, function.argtypes = result, parameters
        if not name.endswith(("_desc", "_destroy", "_result", "_error")):
            function.errcheck = check
    return library
