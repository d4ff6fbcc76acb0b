"""Draws a crowd that NumPy moves, in a window of pyglet, with three calls of flipsheet in each frame."""

import argparse
import statistics
import sys
import time
from collections import deque
from pathlib import Path

import numpy
import pyglet  # type: ignore[import]

import flipsheet

WIDTH, HEIGHT = 1280, 720


def run(options: argparse.Namespace) -> None:
    scene = flipsheet.Scene()
    walk = scene.clip(scene.add_sheet(flipsheet.load(options.file)), options.clip)
    crowd = flipsheet.Crowd(scene)
    for index in range(options.count):
        crowd.push(clip=walk, play=flipsheet.Play(offset=scene.random_phase(walk, index)))

    # They walk to the right, each at its own pace. flipsheet reads these positions where they lie.
    random = numpy.random.default_rng(1)
    positions = random.uniform(0, (WIDTH, HEIGHT), (options.count, 2)).astype(numpy.float32)
    steps = random.uniform((0.2, 0), (1, 0), (options.count, 2)).astype(numpy.float32)
    values = positions.reshape(-1)

    window = pyglet.window.Window(WIDTH, HEIGHT, "flipsheet from Python")
    renderer = flipsheet.Renderer()
    camera = flipsheet.Camera(flipsheet.Size(*window.get_framebuffer_size()), flipsheet.Vec2(WIDTH / 2, HEIGHT / 2),
                              zoom=window.get_pixel_ratio())
    seconds: deque[tuple[float, float]] = deque(maxlen=200)
    for _ in range(options.frames):
        window.dispatch_events()
        window.clear()
        start = time.perf_counter()
        positions += steps
        values[numpy.flatnonzero(values > WIDTH)] -= WIDTH  # No y is ever as great as the width.
        moved = time.perf_counter()
        crowd.set(positions=positions)
        scene.update(1 / 60)
        stats = renderer.draw(scene, camera)
        end = time.perf_counter()
        seconds.append((end - start, end - moved))
        window.flip()
        if window.has_exit:
            break
    whole, drawing = (statistics.median(each) * 1000 for each in zip(*seconds))
    print(f"{stats.quads} sprites in {stats.draw_calls} draw call: {whole:.3f} ms a frame, {drawing:.3f} in flipsheet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", default=Path(__file__).parent.parent / "art" / "fox.json", help="the art")
    parser.add_argument("--clip", default="walk_right")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--frames", type=int, default=sys.maxsize, help="stop after this many")
    try:
        run(parser.parse_args())
    except flipsheet.Error as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
