"""Pictures as grids of palette letters, and the few ways of drawing on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

Point = tuple[float, float]
Rect = tuple[int, int, int, int]

# A capital is the shade of its small letter.
PALETTE = {
    "k": "241a33",  # ink
    "w": "fff4dc", "W": "cdbdb8",  # cream
    "l": "ffb45a", "o": "f2842f", "O": "c4532b",  # fur
    "b": "8a5238", "B": "57322f",  # wood and leather
    "y": "ffdf5e", "Y": "e0a33a",  # gold
    "p": "ff9d9a", "r": "e8434f", "R": "a52a4a",  # red
    "i": "b6ecff", "c": "3f9be0", "C": "2f5ca8",  # blue
    "h": "c3ea6b", "g": "69bd4f", "G": "35844a", "d": "245546",  # green
    "m": "dca0f0", "v": "9a5fd0", "V": "5f3d99",  # violet
    "s": "9aa3bd", "S": "5f6585",  # stone
    "f": "5aa656",  # meadow
    "F": "4f9a52", "n": "d8b47c", "N": "bf9864",  # grass and sand
    "1": "ffd9a028", "2": "ffd9a058", "3": "ffd9a098", "4": "ffe6bcd8",  # torchlight
    "_": "241a3350",  # shadow on the ground
}


class Canvas:
    """An unbounded picture. A pixel that is not there is transparent."""

    def __init__(self, drawing: str = "", x: int = 0, y: int = 0) -> None:
        """The drawing is rows of letters between white space, with its top left at (x, y). A dot is transparent."""
        self.pixels = {
            (x + column, y + row): letter
            for row, line in enumerate(drawing.split())
            for column, letter in enumerate(line)
            if letter != "."
        }

    @staticmethod
    def of(pixels: Iterable[tuple[tuple[int, int], str]]) -> Canvas:
        canvas = Canvas()
        canvas.pixels = dict(pixels)
        return canvas

    def __add__(self, top: Canvas) -> Canvas:
        return Canvas.of((self.pixels | top.pixels).items())

    def moved(self, dx: float, dy: float) -> Canvas:
        return Canvas.of(((x + round(dx), y + round(dy)), letter) for (x, y), letter in self.pixels.items())

    def mirrored(self) -> Canvas:
        return Canvas.of(((-1 - x, y), letter) for (x, y), letter in self.pixels.items())

    def turned(self, quarters: int) -> Canvas:
        """Clockwise about the origin."""
        once = Canvas.of(((-1 - y, x), letter) for (x, y), letter in self.pixels.items())
        return once.turned(quarters - 1) if quarters % 4 else self

    def enlarged(self, factor: int) -> Canvas:
        block = [(dx, dy) for dx in range(factor) for dy in range(factor)]
        pixels = self.pixels.items()
        return Canvas.of(((x * factor + dx, y * factor + dy), letter) for (x, y), letter in pixels for dx, dy in block)

    def recoloured(self, letters: Mapping[str, str]) -> Canvas:
        return Canvas.of((at, letters.get(letter, letter)) for at, letter in self.pixels.items())

    def outlined(self, letter: str = "k") -> Canvas:
        sides = ((1, 0), (-1, 0), (0, 1), (0, -1))
        return Canvas.of(((x + dx, y + dy), letter) for x, y in self.pixels for dx, dy in sides) + self

    def without(self, hole: Canvas) -> Canvas:
        return Canvas.of((at, letter) for at, letter in self.pixels.items() if at not in hole.pixels)

    def shaded(self, light: str, dark: str, depth: int = 2) -> Canvas:
        """Lights the upper rim and darkens the lower."""
        lit = Canvas.of((at, light) for at in self.without(self.moved(1, 1) + self.moved(0, 2)).pixels)
        return self + lit + Canvas.of((at, dark) for at in self.without(self.moved(-depth // 2, -depth)).pixels)


def swap(old: str, new: str) -> dict[str, str]:
    return dict(zip(old, new))


def _around(low: float, high: float, margin: float) -> range:
    return range(math.floor(low - margin), math.ceil(high + margin) + 1)


def ellipse(centre: Point, rx: float, ry: float, letter: str) -> Canvas:
    cx, cy = centre
    return Canvas.of(
        ((x, y), letter)
        for x in _around(cx, cx, rx)
        for y in _around(cy, cy, ry)
        if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1
    )


def stroke(start: Point, end: Point, radius: float, letter: str) -> Canvas:
    """A line with round ends."""
    (ax, ay), (bx, by) = start, end
    length_squared = (bx - ax) ** 2 + (by - ay) ** 2 or 1

    def covers(x: float, y: float) -> bool:
        along = min(1, max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length_squared))
        return math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay)) <= radius

    return Canvas.of(
        ((x, y), letter)
        for x in _around(min(ax, bx), max(ax, bx), radius)
        for y in _around(min(ay, by), max(ay, by), radius)
        if covers(x + 0.5, y + 0.5)
    )


def polar(turns: float, radius: float) -> Point:
    return radius * math.cos(turns * math.tau), radius * math.sin(turns * math.tau)


def shadow(radius: float) -> Canvas:
    return ellipse((0, 0), radius, max(1.6, radius / 3), "_")
