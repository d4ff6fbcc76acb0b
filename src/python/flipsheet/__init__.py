"""Draws very many animated sprites inside an OpenGL program.

Names are those of C++. Times are seconds, the fields of a description are keywords, and a failure raises `Error`.
"""

from . import _generated
from ._arrays import Image, SpriteIds
from ._generated import *
from ._helpers import load_image, property_or, transparent, white
from ._library import VERSION as __version__
from ._library import Error, FlipsheetWarning
from ._renderer import Renderer, gl_function
from ._scene import Assets, Crowd, MapView, Poser, Scene, Typesetter

__all__ = ["Assets", "Crowd", "Error", "FlipsheetWarning", "Image", "MapView", "Poser", "Renderer", "Scene",
           "SpriteIds", "Typesetter", "gl_function", "load_image", "property_or", "transparent", "white", "__version__"]
__all__ += _generated.__all__
