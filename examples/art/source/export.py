"""Writes pictures as PNG, and sheets as a PNG beside JSON as Aseprite exports it, with a pivot for each frame."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image, ImageFilter  # type: ignore[import]

from canvas import PALETTE, Canvas, Rect

FOLDER = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Cell:
    """A frame's size, and where in it the origin of the drawings lies. That is the pivot."""

    width: int
    height: int
    x: int
    y: int


@dataclass
class Frame:
    picture: Canvas
    ms: int = 100
    boxes: dict[str, Rect] = field(default_factory=dict)
    marker: str = ""


@dataclass
class Clip:
    name: str
    frames: list[Frame]
    once: bool = False


def clip(name: str, pictures: Sequence[Canvas], ms: int = 100, once: bool = False, body: Rect | None = None) -> Clip:
    return Clip(name, [Frame(picture, ms, {"body": body} if body else {}) for picture in pictures], once)


def write_image(name: str, cell: Cell, rows: Sequence[Sequence[Canvas]]) -> None:
    image = Image.new("RGBA", (cell.width * max(map(len, rows)), cell.height * len(rows)))
    for row, pictures in enumerate(rows):
        for column, picture in enumerate(pictures):
            for (x, y), letter in picture.moved(cell.x, cell.y).pixels.items():
                if not (0 <= x < cell.width and 0 <= y < cell.height):
                    raise ValueError(f"{name}: row {row}, column {column} leaves its cell at ({x}, {y})")
                colour = tuple(bytes.fromhex(PALETTE[letter].ljust(8, "f")))
                image.putpixel((column * cell.width + x, row * cell.height + y), colour)
    (FOLDER / name).parent.mkdir(exist_ok=True)
    image.save(FOLDER / f"{name}.png", optimize=True)


def write_normal_map(name: str) -> None:
    """Beside an image that was written, as if each figure on it were rounded like a cushion."""
    solid = Image.open(FOLDER / f"{name}.png").getchannel("A").point(lambda alpha: 255 if alpha == 255 else 0)
    heights = solid.filter(ImageFilter.GaussianBlur(2))
    normals = Image.new("RGBA", solid.size)
    for y in range(1, solid.height - 1):
        for x in range(1, solid.width - 1):
            if solid.getpixel((x, y)):
                right = heights.getpixel((x - 1, y)) - heights.getpixel((x + 1, y))
                up = heights.getpixel((x, y + 1)) - heights.getpixel((x, y - 1))
                length = math.hypot(right, up, 60)
                normals.putpixel((x, y), (*(round(127.5 + 127.5 * part / length) for part in (right, up, 60)), 255))
    normals.save(FOLDER / f"{name}_n.png", optimize=True)


def write_palette(name: str, rows: str) -> None:
    """The first row lists colours of the art, and each further one what may be shown instead."""
    write_image(name, Cell(len(rows.split()[0]), len(rows.split()), 0, 0), [[Canvas(rows)]])


def _rect(x: int, y: int, width: int, height: int) -> dict[str, int]:
    return {"x": x, "y": y, "w": width, "h": height}


def _lines(records: Sequence[object]) -> str:
    return "[" + ",".join(f"\n  {json.dumps(record)}" for record in records) + "\n ]"


def _slice(name: str, cell: Cell, frames: Sequence[Frame]) -> dict[str, object]:
    """A key holds until the next, and one of no size hides the slice."""
    keys, held = [], None
    for number, frame in enumerate(frames):
        box = frame.boxes.get(name)
        if box != held:
            bounds = _rect(box[0] + cell.x, box[1] + cell.y, box[2], box[3]) if box else _rect(0, 0, 0, 0)
            keys.append({"frame": number, "bounds": bounds})
            held = box
    return {"name": name, "keys": keys}


def write_sheet(name: str, cell: Cell, clips: Sequence[Clip]) -> None:
    """One row for each clip."""
    write_image(name, cell, [[frame.picture for frame in each.frames] for each in clips])
    records: list[object] = []
    tags: list[object] = []
    for row, each in enumerate(clips):
        tag = {"name": each.name, "from": len(records), "to": len(records) + len(each.frames) - 1}
        tags.append(tag | {"direction": "forward"} | ({"repeat": "1"} if each.once else {}))
        records += [
            {
                "filename": f"{each.name}_{column}",
                "frame": _rect(column * cell.width, row * cell.height, cell.width, cell.height),
                "pivot": {"x": cell.x / cell.width, "y": cell.y / cell.height},
                "duration": frame.ms,
            }
            for column, frame in enumerate(each.frames)
        ]
    frames = [frame for each in clips for frame in each.frames]
    slices = [_slice(box, cell, frames) for box in sorted({box for frame in frames for box in frame.boxes})]
    cels = [{"frame": number, "data": frame.marker} for number, frame in enumerate(frames) if frame.marker]
    layers = [{"name": "art", "cels": cels}]
    (FOLDER / f"{name}.json").write_text(
        f'{{"frames": {_lines(records)},\n "meta": {{"image": "{Path(name).name}.png",\n'
        f' "frameTags": {_lines(tags)},\n "layers": {_lines(layers)},\n "slices": {_lines(slices)}}}}}\n',
        encoding="utf-8",
    )
