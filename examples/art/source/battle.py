"""Two armies, their field and their fire, for the strategy game. Soldiers face right, and stand at the origin."""

import base64
import math
import random
import struct
import zlib

from canvas import Canvas, ellipse, shadow, stroke, swap
from export import FOLDER, Cell, Clip, clip, write_image, write_normal_map, write_sheet

COLUMNS, ROWS = 128, 208  # The armies advance along the columns.
KNIGHT = Canvas("cci... .cWs.. WWssS. Wskkk. .ssSS. ccccC. cicCC. ccccC. BByBB. .cCC..", -3, -13)
ORC = Canvas("w....w wSssSw .ghgy. .gggG. .Gwgw. rrrrRg rprRRG rrrrR. BBYBB. .rRR..", -3, -13)
STRIDES = [".S.S.. .S.S.. .BBBB.", ".S..S. S...S. BB..BB", "..SS.. ..SS.. ..BBB.", ".SS... S..S.. B..BB."]


def _knights_arms(reach: int | None) -> Canvas:
    shield = Canvas("yyy ycy yCy .Y.", 1, -8).outlined()
    if reach is None:
        return Canvas("w W s b b b b b b b b b b b b", -4, -19) + shield
    return Canvas("bbbbbbbbbbsWw", reach - 6, -7) + shield


def _orcs_arms(reach: int | None) -> Canvas:
    axe = Canvas("bsW bsw bsW b.. b.. b.. b..", 0, -7).outlined()
    return axe.turned(1).moved(reach - 2, -8) if reach and reach > 2 else axe.moved(3 + (reach or 0) // 2, -6)


def _soldier(body: Canvas, is_knight: bool) -> list[Clip]:
    def pose(stride: int, bob: int = 0, reach: int | None = None) -> Canvas:
        lean = (reach or 0) // 3
        arms = (_knights_arms if is_knight else _orcs_arms)(reach)
        return (Canvas(STRIDES[stride], -3, -3) + body.moved(lean, bob)).outlined() + arms.moved(0, bob)

    fallen = (Canvas(STRIDES[0], -3, -3) + body).turned(3).moved(6, -3).outlined()
    return [
        clip("stand", [pose(0), pose(0, 1)], 450),
        clip("walk", [pose(1, 1), pose(2), pose(3, 1), pose(0)], 130),
        clip("fight", [pose(1, 0, reach) for reach in (0, -2, 5, 4, 1)], 110),
        clip("fall", [pose(2, 1).moved(-1, -1), fallen.moved(-1, -3), fallen], 90, once=True),
    ]


def _pine(height: int) -> Canvas:
    tree = stroke((0, -2), (0, -8), 1.6, "B").outlined()
    for tier in range(4):
        foot, half = -6 - tier * height // 5, (5 - tier) * height // 15
        rise = half + 4
        rows = ((x, y) for y in range(rise) for x in range(-half, half) if abs(x + 0.5) <= half * (1 - y / rise))
        tree += Canvas.of(((x, foot - y + (x % 3 == 0 and y == 0)), "G") for x, y in rows).shaded("g", "d").outlined()
    return tree


def _props() -> list[Clip]:
    rock = (ellipse((0, -4), 8, 5, "s") + ellipse((-3, -7), 4, 4, "s")).shaded("W", "S").outlined()
    brazier = (Canvas("SsssssS .SSSSS. ..BbB.. ...b... ...b... ...b... ..BbB.. .B.b.B.", -3, -8)).outlined()
    return [
        clip("scenery", [shadow(10) + _pine(36), shadow(8) + _pine(27), shadow(12) + _pine(44), shadow(9) + rock]),
        clip("brazier", [shadow(5) + brazier]),
        clip("shadow", [ellipse((0, 0), 5.5, 2.4, "_")]),
        clip("ring", [ellipse((0, 0), 7.5, 3.9, "y").without(ellipse((0, 0), 6, 2.8, "y"))]),
        clip("scorch", [ellipse((0, 0), 13, 6, "_") + ellipse((0, 0), 7, 3, "B")]),
    ]


def _fire() -> list[Clip]:
    glow = Canvas()
    for radius, letter in (7.5, "1"), (5.5, "2"), (3.8, "3"), (2.2, "4"):
        glow += ellipse((0, 0), radius, radius, letter)
    puff = (ellipse((-1, 1), 5, 4, "W") + ellipse((2, -1), 4, 4, "W")).shaded("w", "s")
    return [clip("glow", [glow]), clip("spark", [Canvas("3ww", -2, 0)]), clip("puff", [puff])]


def _tile(ground: str, flecks: str, seed: int) -> Canvas:
    dice = random.Random(seed)
    inside = [(x, y) for x in range(32) for y in range(16) if abs(x - 15.5) / 2 + abs(y - 7.5) <= 8]
    tile = Canvas.of((at, ground) for at in inside)
    for fleck in flecks.split("/"):
        tile += Canvas(fleck, dice.randint(3, 24), dice.randint(3, 10))
    return Canvas.of((at, tile.pixels[at]) for at in inside)


TILES = [
    ("F", "f.f .f./f"), ("F", "G.G .G./f f"), ("F", "ff"), ("F", "w G/y G/f"),
    ("f", "F.F .F./g"), ("f", "g g/F"), ("N", "nn/b/F.F .F."), ("N", "nnn/W S/n"),
    ("N", "/".join([".FFF. FFFFF .FF..", "FF.F.. .FFFFF ..FF.F", "F.F .F."] * 2)),
    ("F", "/".join([".NNN.. NNNNNN ..NN.N", "N.NN .NNN"] * 3)),
]


def _tile_at(column: int, row: int, dice: random.Random) -> int:
    """The grass is trodden away where the armies meet."""
    trodden = abs(column - COLUMNS / 2 + 1.5 * math.sin(row / 4)) + dice.uniform(0, 2.5)
    if trodden < 5:
        return dice.choice((6, 6, 7))
    if trodden < 8:
        return 8 if trodden < 6.5 else 9
    is_lush = math.sin(column / 5 + math.sin(row / 7) * 2) * math.sin(row / 6) + dice.uniform(0, 0.4) > 0.55
    return dice.choice((4, 5) if is_lush else (0, 0, 1, 1, 2, 2, 2, 3))


def _write_field() -> None:
    write_image("battle/tiles", Cell(32, 16, 0, 0), [[_tile(*tile, seed) for seed, tile in enumerate(TILES)]])
    dice = random.Random(1)
    cells = {(column, row): _tile_at(column, row, dice) for row in range(ROWS) for column in range(COLUMNS)}
    data = base64.b64encode(zlib.compress(b"".join(struct.pack("<I", tile + 1) for tile in cells.values()), 9))
    size = f'width="{COLUMNS}" height="{ROWS}"'
    (FOLDER / "battle/field.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="isometric" renderorder="right-down" {size} tilewidth="32" tileheight="16">\n'
        f' <tileset firstgid="1" name="tiles" tilewidth="32" tileheight="16" tilecount="{len(TILES)}"'
        f' columns="{len(TILES)}">\n  <image source="tiles.png" width="{32 * len(TILES)}" height="16"/>\n </tileset>\n'
        f' <layer id="1" name="ground" {size}>\n'
        f'  <data encoding="base64" compression="zlib">{data.decode()}</data>\n </layer>\n</map>\n',
        encoding="utf-8",
    )
    # A sixteenth of the size, and darker.
    chart = Canvas.of(((column - row, (column + row) // 2), TILES[tile][0]) for (column, row), tile in cells.items())
    cell = Cell(COLUMNS + ROWS, (COLUMNS + ROWS) // 2, ROWS, 0)
    write_sheet("battle/chart", cell, [clip("chart", [chart.recoloured(swap("FfN", "dGb"))])])


def write() -> None:
    for name, cell, clips in (
        ("knights", Cell(28, 26, 12, 22), _soldier(KNIGHT, True)),
        ("orcs", Cell(28, 26, 12, 22), _soldier(ORC, False)),
        ("props", Cell(36, 56, 18, 48), _props()),
    ):
        write_sheet(f"battle/{name}", cell, clips)
        write_normal_map(f"battle/{name}")
    write_sheet("battle/fire", Cell(16, 16, 8, 8), _fire())
    _write_field()
