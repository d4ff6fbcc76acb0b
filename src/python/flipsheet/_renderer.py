"""The renderer, and the functions of GL that it calls."""

import ctypes
import functools
import sys
from collections.abc import Callable
from typing import Any

from . import _generated as api
from ._arrays import Image
from ._convert import Encoder, pointer_of
from ._library import check, create, function

GlLoader = Callable[[str], int | None]


@functools.cache
def system_library(name: str) -> Any:
    return ctypes.CDLL(name)


def gl_function(name: str) -> int | None:
    """The address of a function of the system's OpenGL, for the context that is current."""
    if sys.platform == "darwin":
        library = system_library("/System/Library/Frameworks/OpenGL.framework/OpenGL")
    else:
        library = system_library("opengl32" if sys.platform == "win32" else "libGL.so.1")
    if hasattr(library, name) or sys.platform == "darwin":
        return ctypes.cast(getattr(library, name, 0), ctypes.c_void_p).value
    # On Linux, what this gives also serves a context of EGL.
    find = library.wglGetProcAddress if sys.platform == "win32" else library.glXGetProcAddressARB
    find.restype = ctypes.c_void_p
    address: int | None = find(name.encode())
    return address


def callback_of(loader: GlLoader) -> Any:
    """An exception cannot pass through the library, so the loader is asked for a first function here."""
    loader("glGetString")
    return ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(lambda name: loader(name.decode()))


class Renderer(api.RendererCalls):
    """Draws into the framebuffer that is bound, in the GL context that is current when it is made."""

    def __init__(self, loader: GlLoader = gl_function, *, restore_state: bool = True) -> None:
        """`loader` gives the address of a GL function by its name."""
        encoder = Encoder()
        options = encoder.address(api.encode_renderer_desc(encoder, {"restore_state": restore_state}))
        self._own(create("fls_renderer_create_with", callback_of(loader), options))

    def recover(self, loader: GlLoader = gl_function) -> None:
        """Goes on in the context that is now current, after the last was lost."""
        function("fls_renderer_recover")(pointer_of(self, "fls_renderer"), callback_of(loader))
        check()

    def read_target(self, target: int) -> Image:
        """A target's pixels, premultiplied."""
        width, height = self.target_size(target)
        pixels = ctypes.create_string_buffer(width * height * 4)
        function("fls_renderer_read_target")(pointer_of(self, "fls_renderer"), target, pixels, width * height)
        check()
        return Image(width, height, pixels.raw, premultiplied=True)
