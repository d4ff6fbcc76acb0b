"""Renders the pictures of the manual's features into docs/images. Each is a row of captioned cells."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import pyglet  # type: ignore[import]

import flipsheet as fl

ROOT = Path(__file__).parents[2]
ART = ROOT / "examples" / "art"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
ZOOM = 3
CAPTION = 26
PAPER, SLATE, GRASS, GOLD, RED = (246, 243, 236), (52, 56, 78), (79, 154, 82), (255, 220, 0), (230, 60, 70)


class Cell:
    """A scene of its own, whose origin is in the middle."""

    def __init__(self, renderer: fl.Renderer) -> None:
        self.renderer, self.scene = renderer, fl.Scene()
        self.assets, self.crowd = fl.Assets(self.scene), fl.Crowd(self.scene)
        self.solid = self.scene.add_sheet(fl.solid_sheet())
        self.draw: dict[str, Any] = {}
        self.center, self.zoom, self.shows_shapes = fl.Vec2(), float(ZOOM), False

    def clip(self, file: str, name: str) -> fl.ClipId:
        return self.scene.clip(self.assets.load(ART / file), name)

    def spawn(self, file: str, clip: str, **desc: Any) -> fl.SpriteId:
        return self.scene.spawn(clip=self.clip(file, clip), **desc)

    def fox(self, **desc: Any) -> fl.SpriteId:
        return self.spawn("fox.json", "idle_right", **{"position": (0, 14), **desc})

    def line(self, points: list[tuple[float, float]], width: float, **desc: Any) -> None:
        self.scene.set_mesh(self.scene.spawn(sheet=self.solid, **desc), fl.line_mesh(points, width))

    def text(self, text: str, **style: Any) -> fl.SpriteId:
        font = fl.Typesetter(self.scene, fl.load_font(FONT, size=9))
        return font.spawn(text, fl.TextStyle(pivot=(0.5, 0.5)) | style)  # type: ignore


def render(renderer: fl.Renderer, cell: Cell, size: fl.Size, ground: tuple[int, int, int]) -> Any:
    target = renderer.add_target(size)
    renderer.clear_target(target, ground)
    camera = fl.Camera(size, cell.center, cell.zoom)
    renderer.draw(cell.scene, camera, target=target, **cell.draw)
    if cell.shows_shapes:
        renderer.draw_lines(cell.scene.debug_lines(), cell.scene.camera_matrix(camera), target)
    return numpy.asarray(renderer.read_target(target))


def picture(name: str, size: tuple[int, int], ground: tuple[int, int, int],
            cells: dict[str, Callable[[Cell], object]]) -> None:
    columns = []
    for caption, fill in cells.items():
        with fl.Renderer() as renderer:
            cell, label = Cell(renderer), Cell(renderer)
            fill(cell)
            label.zoom = 1
            fl.Typesetter(label.scene, fl.load_font(FONT, size=14)).spawn(caption, {"pivot": (0.5, 0.5)}, tint=SLATE)
            column = numpy.vstack([render(renderer, cell, fl.Size(size[0] * ZOOM, size[1] * ZOOM), ground),
                                   render(renderer, label, fl.Size(size[0] * ZOOM, CAPTION), PAPER)])
        columns.append(numpy.pad(column, ((4, 0), (2, 2), (0, 0)), mode="constant"))
    whole = numpy.hstack(columns)
    whole[whole[..., 3] == 0] = (*PAPER, 255)
    fl.save_png(whole, ROOT / "docs" / "images" / f"{name}.png")


def recoloured(cell: Cell) -> None:
    art = fl.load(ART / "fox.json")
    colors = numpy.unique(numpy.asarray(art.pages()[0]).reshape(-1, 4), axis=0)
    art.set_palette(numpy.stack([colors, colors[:, [2, 1, 0, 3]]]))
    cell.scene.spawn(clip=cell.scene.clip(cell.scene.add_sheet(art), "idle_right"), position=(0, 14),
                     effects=fl.Effects(palette_row=1))


def curve(ease: fl.Ease) -> Callable[[Cell], object]:
    def plot(cell: Cell) -> None:
        cell.line([(-16, -10), (-16, 16), (16, 16)], 0.4, tint=(150, 155, 180))
        cell.line([(32 * t - 16, 16 - 26 * fl.ease(ease, t)) for t in numpy.linspace(0, 1, 120)], 0.9, tint=GOLD)
    return plot


def boxes(cell: Cell) -> None:
    cell.scene.seek_index(cell.spawn("fighter_fox.json", "kick", position=(-4, 20)), 2)
    cell.shows_shapes = True


def armed(cell: Cell) -> None:
    hero = cell.spawn("rpg/hero.sheet.json", "run_right", position=(-6, 14))
    cell.scene.attach(cell.spawn("rpg/items.json", "sword"), hero, socket="hand", rotation=-0.7)


def masked(cell: Cell) -> None:
    frame = cell.scene.spawn(sheet=cell.solid, position=(-18, -16), tint=(130, 190, 235))
    cell.scene.set_panel(frame, {"size": (36, 32)})
    cell.scene.set_mask(frame, ((0, 0), (36, 32)))
    cell.scene.attach(cell.fox(), frame, offset=(17, 50), scale=(2, 2))


def decorated(cell: Cell) -> None:
    crowd = cell.crowd
    for i in range(14):
        crowd.push(clip=cell.clip("battle/knights.sheet.json", "walk"), position=(i * 15 - 98, i % 2 * 20 + 2),
                   play={"offset": i * 0.17})
    crowd.add_decoration(clip=cell.clip("battle/props.sheet.json", "shadow"), layer=-1)
    ring = crowd.add_decoration(clip=cell.clip("battle/props.sheet.json", "ring"), order=-1)
    bar = crowd.add_decoration(sheet=cell.solid, offset=(-7, -25), layer=1, size=(14, 2), tint=RED, empty_tint=SLATE)
    crowd.set_decoration(ring, shown=[4 <= i < 9 for i in range(14)])
    crowd.set_decoration(bar, fills=[(i * 7 % 10 + 1) / 10 for i in range(14)])


def spans(cell: Cell) -> None:
    cell.text("Take*to win", colors=[fl.ColorSpan(0, 4, fl.Color(*GOLD))], motions=[{"begin": 8, "end": 11}],
              icons=[{"begin": 4, "end": 5, "clip": cell.clip("effects.json", "heart")}])


def panel(file: str, **shape: Any) -> Callable[[Cell], object]:
    def show(cell: Cell) -> None:
        sprite = cell.scene.spawn(sheet=cell.assets.load(ART / file, pivot=(0.5, 0.5)))
        cell.scene.set_panel(sprite, shape)  # type: ignore
    return show


def flag(cell: Cell) -> None:
    sprite = cell.spawn("scenery.json", "oak", position=(-20, -22))
    mesh = fl.grid_mesh(((0, 0), (40, 44)), 1, 16)
    cell.scene.set_mesh(sprite, mesh)
    cell.scene.set_vertices(sprite, [(x + math.sin(y / 5) * (44 - y) / 8, y) for x, y in numpy.array(mesh["vertices"])])


def trail(cell: Cell) -> None:
    ribbon = cell.scene.spawn(sheet=cell.solid, position=(-22, 14))
    cell.scene.set_trail(ribbon, {"life": 0.6, "widths": [6, 0], "colors": [(255, 255, 255), (255, 120, 0, 0)]})
    for step in range(40):
        cell.scene.set_position(ribbon, (step * 1.1 - 22, 14 * math.cos(step / 6)))
        cell.scene.update(1 / 60)


def orders(cell: Cell) -> None:
    cell.line([(-20, 16), (-12, -12), (6, -4), (8, 8)], 1.5, tint=GOLD)
    cell.scene.set_mesh(cell.scene.spawn(sheet=cell.solid, position=(8, 8)), fl.circle_mesh((14, 7), 1))


def blast(seconds: float) -> Callable[[Cell], object]:
    def play(cell: Cell) -> None:
        cell.spawn("battle/fire.sheet.json", "blast", position=(0, 14))
        cell.scene.update(seconds)
        cell.zoom = 2
    return play


def lit(**lighting: Any) -> Callable[[Cell], object]:
    def show(cell: Cell) -> None:
        for x in -16, 16:
            cell.spawn("battle/knights.sheet.json", "stand", position=(x, 14), flip_x=x > 0, scale=(1.5, 1.5))
        cell.draw["lighting"] = lighting or None
    return show


def level(cell: Cell) -> None:
    cell.assets.load_map(ART / "rpg" / "level.tmx", layers=[{"name": "trees", "layer": 0, "y_sorted": True}])
    cell.center, cell.zoom = fl.Vec2(1040, 1020), 2
    cell.fox(position=(1064, 1040))


def filtered(kind: fl.Filter) -> Callable[[Cell], object]:
    def show(cell: Cell) -> None:
        art = fl.load(ART / "fox.json")
        art.set_sampling(kind)
        cell.scene.spawn(sheet=cell.scene.add_sheet(art), position=(-6, 20), rotation=0.3, scale=(1.55, 1.55))
    return show


def dissolving(cell: Cell) -> None:
    cell.renderer.set_fragment_hook("""vec4 hook(vec4 color, vec2 uv, vec4 custom) {
        float noise = fract(sin(dot(floor(uv * fs_frame_size), vec2(12.9, 78.2))) * 43758.5);
        return noise < custom.x ? vec4(0.0) : color; }""")
    cell.fox(position=(0, 20), scale=(1.5, 1.5), effects=fl.Effects(custom=(0.45, 0, 0, 0)))


def main() -> None:
    window = pyglet.window.Window(visible=False)
    picture("colors", (40, 40), SLATE, {
        "plain": Cell.fox,
        "tint": lambda cell: cell.fox(tint=(120, 255, 255, 200)),
        "flash": lambda cell: cell.fox(effects=fl.Effects(flash=fl.Color(255, 255, 255, 170))),
        "outline": lambda cell: cell.fox(effects=fl.Effects(outline=fl.Color(*GOLD))),
        "palette row": recoloured,
        "additive": lambda cell: [cell.fox(position=(x, 14), effects=fl.Effects(additive=True)) for x in (-3, 4)]})
    picture("easings", (40, 44), SLATE, {
        name: curve(fl.Ease[name]) for name in "linear in_quad in_out_cubic out_back out_elastic out_bounce".split()})
    picture("attachments", (72, 48), SLATE, {"boxes": boxes, "a sword on a socket": armed, "a mask": masked})
    picture("crowd", (232, 58), GRASS, {"a shadow, a ring and a bar": decorated})
    picture("text", (84, 40), SLATE, {
        "outline and shadow": lambda cell: cell.text("Game over", outline_width=1, outline_color=RED,
                                                     shadow_offset=(1, 1.5)),
        "wrapped, in four scripts": lambda cell: cell.text("Key, ключ, מפתח, مفتاح", width=56, align=fl.Align.center),
        "a colour, an icon and a wave": spans})
    picture("shapes", (52, 48), SLATE, {
        "a nine-slice": panel("rpg/panel.png", size=(44, 28), borders=(4, 4, 4, 4)), "a line and a circle": orders,
        "a trail": trail, "a mesh": flag})
    picture("particles", (60, 56), SLATE, {f"{ms} ms": blast(ms / 1000) for ms in (60, 200, 450, 700)})
    picture("lighting", (76, 46), SLATE, {
        "unlit": lit(),
        "a lamp between them": lit(ambient=(50, 50, 100), points=[
            fl.PointLight(position=(0, -4), radius=70, color=(255, 170, 90), intensity=2.2, height=8)]),
        "a low sun on the left": lit(ambient=(60, 60, 100), directional=[
            fl.DirectionalLight(direction=(1, 0), color=(255, 220, 180), intensity=1.3, elevation=0.35)])})
    picture("map", (232, 80), GRASS, {"a Tiled map, with a sprite among its trees": level})
    picture("filters", (56, 52), SLATE, {
        **{name: filtered(fl.Filter[name]) for name in ("nearest", "linear", "smooth")}, "a hook": dissolving})
    window.close()


if __name__ == "__main__":
    main()
