"""The level of the role-playing game, as a Tiled map with its tiles."""

import base64
import math
import struct
import zlib
from collections.abc import Callable

from canvas import Canvas
from export import FOLDER, Cell, write_image
from scenery import scatter

SIDE = 128
CAMP = (64, 64)

# The first tile of each kind, counted from 1 as Tiled does. The tall ones are those of scenery.png.
GRASS, SAND, WATER, SHORE, VERGE, TALL = 1, 9, 13, 17, 33, 49
OAK, PINE, ROCK, BUSH, FIRE = (TALL + 6 * row for row in range(5))

GREETING = ("THE WOODS ARE FULL OF MONSTERS, LITTLE FOX. STRIKE THREE TIMES FOR A COMBO, "
            "OR THROW FIRE. YOUR TORCH WILL LIGHT THE NIGHT!")
GREETING_IN_HEBREW = "היער מלא מפלצות, שועל קטן. הכה 3 פעמים בשביל קומבו, או זרוק אש. הלפיד שלך יאיר את הלילה!"


def filled(letter: str) -> Canvas:
    return Canvas((letter * 16 + " ") * 16)


def strewn(ground: str, mark: str, seed: int) -> Canvas:
    return filled(ground) + Canvas(mark, 1 + scatter(seed) % 10, 1 + scatter(seed + 99) % 11)


def water(beat: int) -> Canvas:
    ripples = (".ii.", "i..i", "", ".i")
    return (filled("c") + Canvas(ripples[beat], 2, 3) + Canvas(ripples[(beat + 2) % 4], 9, 11)
            + Canvas("CCC", 9 + beat % 2, 6) + Canvas("CC", 3 - beat % 2, 14))


def border(sides: int, bands: str) -> Canvas:
    """Grass that reaches in from the top, right, bottom and left, as the bits of `sides` say. Corners are round."""
    def letter(x: int, y: int) -> str:
        gaps = [gap for bit, gap in enumerate((y, 15 - x, 15 - y, x)) if sides >> bit & 1]
        depth = 7 - math.hypot(*(max(0, 7 - gap) for gap in gaps)) + 0.6 * math.sin((x + y) * math.tau / 8)
        return bands[max(int(depth), 0)] if depth < len(bands) else "."

    return Canvas(" ".join("".join(letter(x, y) for x in range(16)) for y in range(16)))


def noise(x: float, y: float) -> float:
    """From 0 to 1, and smooth over a distance of 1."""
    left, top = math.floor(x), math.floor(y)
    return sum(scatter((left + i) * 577 + (top + j) * 7919) / 65535 * (1 - abs(x - left - i)) * (1 - abs(y - top - j))
               for i in (0, 1) for j in (0, 1))


def terrain(x: int, y: int) -> int:
    dx, dy = x - CAMP[0], y - CAMP[1]
    if not (2 <= x < SIDE - 2 and 2 <= y < SIDE - 2) or math.hypot((dx - 7) / 1.6, dy + 4.4) < 2.7:
        return WATER
    if math.hypot(dx, dy * 1.3) < 3.3 or abs(dy - 1 - 2 * math.sin(dx / 7)) < 1.1 or abs(dx + 3 * math.sin(dy / 9)) < 1:
        return SAND
    return WATER if noise(x / 8, y / 6) > 0.8 and math.hypot(dx, dy) > 16 else GRASS


def ground(x: int, y: int) -> int:
    kind = terrain(x, y)
    return kind + scatter(x * 131 + y * 1009) % {GRASS: 8, SAND: 4, WATER: 1}[kind]


def edge(x: int, y: int) -> int:
    kind = terrain(x, y)
    around = (terrain(x, y - 1), terrain(x + 1, y), terrain(x, y + 1), terrain(x - 1, y))
    sides = sum(1 << bit for bit, other in enumerate(around) if other != kind)
    return {WATER: SHORE, SAND: VERGE}[kind] + sides if sides and kind != GRASS else 0


def tall(x: int, y: int) -> int:
    if (x, y) == (CAMP[0] - 1, CAMP[1] - 1):
        return FIRE
    if terrain(x, y) != GRASS or (x + y) % 2 or math.hypot(x - CAMP[0] - 3, (y - CAMP[1]) * 1.5) < 8:
        return 0
    chance = scatter(x * 313 + y * 4099) / 65535
    if chance < (noise(x / 6 + 40, y / 6) - 0.4) * 0.7:
        return OAK if noise(x / 14, y / 14 + 9) > 0.5 else PINE
    return (ROCK, BUSH)[x % 2] if chance > 0.965 else 0


def layer(name: str, tile_at: Callable[[int, int], int]) -> str:
    cells = b"".join(struct.pack("<I", tile_at(x, y)) for y in range(SIDE) for x in range(SIDE))
    data = base64.b64encode(zlib.compress(cells, 9)).decode()
    return (f' <layer name="{name}" width="{SIDE}" height="{SIDE}">\n'
            f'  <data encoding="base64" compression="zlib">{data}</data>\n </layer>\n')


def solid(number: int, frames: int = 0, ms: int = 0) -> str:
    steps = "".join(f'<frame tileid="{number + frame}" duration="{ms}"/>' for frame in range(frames))
    return f'  <tile id="{number}" type="solid">{f"<animation>{steps}</animation>" if steps else ""}</tile>\n'


def point(number: int, name: str, dx: float, dy: float, speaks: bool = False) -> str:
    text = (f'<properties><property name="says" value="{GREETING}"/>'
            f'<property name="says_in_hebrew" value="{GREETING_IN_HEBREW}"/></properties>' if speaks else "")
    return (f'  <object id="{number}" name="{name}" x="{(CAMP[0] + dx) * 16:g}" y="{(CAMP[1] + dy) * 16:g}">'
            f"{text}<point/></object>\n")


def write() -> None:
    marks = ("f..f .ff.", "G.G .G.", "fff", "", "f.f.f .fff.", "", ".f. ff.", "f.f")
    plain = [strewn("F", mark, seed) for seed, mark in enumerate(marks)]
    plain += [strewn("n", mark, seed) for seed, mark in enumerate(("NN", "", ".N N.", "w N"))]
    borders = [[border(sides, bands) for sides in range(16)] for bands in ("FFGbBi", "FFFN")]
    write_image("rpg/tiles", Cell(16, 16, 0, 0), [plain + [water(beat) for beat in range(4)], *borders])
    (FOLDER / "rpg/level.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">\n'
        ' <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="48" columns="16">\n'
        f'  <image source="tiles.png" width="256" height="48"/>\n{solid(WATER - 1, 4, 260)} </tileset>\n'
        f' <tileset firstgid="{TALL}" name="tall" tilewidth="48" tileheight="48" tilecount="30" columns="6">\n'
        '  <tileoffset x="-16" y="2"/>\n  <image source="../scenery.png" width="288" height="240"/>\n'
        f'{solid(0, 4, 450)}{solid(6, 4, 500)}{solid(12)}{solid(18)}{solid(24, 6, 90)} </tileset>\n'
        f'{layer("ground", ground)}{layer("edges", edge)}{layer("trees", tall)}'
        ' <objectgroup name="places">\n'
        f'{point(1, "start", 2.5, 1)}{point(2, "fire", -0.5, -0.5)}{point(3, "elder", 1.2, -0.8, speaks=True)}'
        " </objectgroup>\n</map>\n",
        encoding="utf-8",
    )
