"""Draws a crowd that NumPy moves, with three calls of flipsheet in each frame, however many sprites there are."""

import argparse
import ctypes
import ctypes.util
import statistics
import sys
import time
from collections import deque
from pathlib import Path

import numpy

import flipsheet

WIDTH, HEIGHT = 1280, 720


class Window:
    """A GLFW window with an OpenGL 3.3 context. Any library that gives a loader of GL functions would do."""

    def __init__(self) -> None:
        self.glfw = glfw = ctypes.CDLL(ctypes.util.find_library("glfw") or "glfw3")
        glfw.glfwCreateWindow.restype = glfw.glfwGetProcAddress.restype = ctypes.c_void_p
        glfw.glfwInit()
        major, minor, profile, core = 0x22002, 0x22003, 0x22008, 0x32001  # From glfw3.h.
        for hint, value in (major, 3), (minor, 3), (profile, core):
            glfw.glfwWindowHint(hint, value)
        self.handle = ctypes.c_void_p(glfw.glfwCreateWindow(WIDTH, HEIGHT, b"flipsheet from Python", None, None))
        if not self.handle:
            sys.exit("no window could be opened")
        glfw.glfwMakeContextCurrent(self.handle)
        glfw.glfwSwapInterval(1)
        self.loader = glfw.glfwGetProcAddress
        self.gl_clear = ctypes.CFUNCTYPE(None, ctypes.c_uint)(self.loader(b"glClear"))

    def next_frame(self) -> bool:
        """Shows what was drawn, and clears. Returns false once the window is closed."""
        self.glfw.glfwSwapBuffers(self.handle)
        self.glfw.glfwPollEvents()
        self.gl_clear(0x4000)  # GL_COLOR_BUFFER_BIT
        return not self.glfw.glfwWindowShouldClose(self.handle)


class Crowd:
    """Sprites that walk to the right, each at its own pace, and come back in on the left."""

    def __init__(self, fls: ctypes.CDLL, scene: int, clip: flipsheet.Id, count: int) -> None:
        random = numpy.random.default_rng(1)
        self.positions = random.uniform(0, (WIDTH, HEIGHT), (count, 2)).astype(numpy.float32)
        self.steps = random.uniform((0.2, 0), (1, 0), (count, 2)).astype(numpy.float32)

        desc = fls.fls_default_sprite_desc()
        desc.clip = clip
        descs = (flipsheet.SpriteDesc * count)(*[desc] * count)
        for each, offset in zip(descs, random.integers(flipsheet.TICKS_PER_SECOND, size=count)):
            each.play.offset = offset
        self.ids = (flipsheet.Id * count)()
        fls.fls_scene_spawn_many(scene, descs, count, ctypes.sizeof(desc), self.ids)
        # flipsheet reads NumPy's own memory, so `positions` must be changed in place.
        self.arrays = flipsheet.SpriteArrays(positions=flipsheet.Array(self.positions.ctypes.data))

    def move(self) -> None:
        self.positions += self.steps
        values = self.positions.reshape(-1)  # No y is ever as great as the width.
        values[numpy.flatnonzero(values > WIDTH)] -= WIDTH


def run(options: argparse.Namespace) -> None:
    fls = flipsheet.load(options.library)
    scene = fls.fls_scene_create(None)
    sheet = flipsheet.Id()
    fls.fls_scene_load_sheet(scene, options.file.encode(), None, sheet)
    crowd = Crowd(fls, scene, fls.fls_scene_clip(scene, sheet, options.clip.encode()), options.count)

    window = Window()
    renderer = fls.fls_renderer_create(window.loader)
    draw, stats = fls.fls_default_draw_desc(), flipsheet.DrawStats()
    draw.camera.width, draw.camera.height, draw.camera.center = WIDTH, HEIGHT, (WIDTH / 2, HEIGHT / 2)

    seconds: deque[float] = deque(maxlen=200)
    for _ in range(options.frames):
        start = time.perf_counter()
        crowd.move()
        fls.fls_scene_set_many(scene, crowd.ids, options.count, crowd.arrays)
        fls.fls_scene_update(scene, flipsheet.TICKS_PER_SECOND // 60)
        fls.fls_renderer_draw(renderer, scene, draw, stats)
        seconds.append(time.perf_counter() - start)
        if not window.next_frame():
            break
    print(f"{stats.quads} sprites in {stats.draw_calls} draw call: {statistics.median(seconds) * 1000:.3f} ms a frame")

    fls.fls_renderer_destroy(renderer)
    fls.fls_scene_destroy(scene)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of the C API's shared library, such as libflipsheet_c.so")
    parser.add_argument("--file", default=str(Path(__file__).parent.parent / "art" / "fox.json"), help="the art")
    parser.add_argument("--clip", default="walk_right")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--frames", type=int, default=sys.maxsize, help="stop after this many")
    try:
        run(parser.parse_args())
    except flipsheet.Error as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
