"""Writes a skeleton as DragonBones does: its bones and animations in one file, and an atlas of its pictures."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from canvas import Canvas, Point
from export import FOLDER, Cell, write_image

Json = dict[str, object]
PAGE_WIDTH = 256


@dataclass(frozen=True)
class Bone:
    """At rest, in the skeleton's own space."""

    parent: str
    start: Point
    end: Point

    @property
    def angle(self) -> float:
        return math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])

    def local(self, point: Point, angle: float = 0) -> Json:
        """The transform, relative to this bone, of something that is at that point and angle."""
        dx, dy = point[0] - self.start[0], point[1] - self.start[1]
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        degrees = round(math.degrees(angle - self.angle), 2)
        return {"x": round(dx * cos + dy * sin, 2), "y": round(dy * cos - dx * sin, 2), "skX": degrees, "skY": degrees}


def _box(picture: Canvas) -> tuple[int, int, int, int]:
    xs, ys = zip(*picture.pixels)
    return min(xs), min(ys), max(xs) + 1 - min(xs), max(ys) + 1 - min(ys)


def keys(*values: tuple[int, Mapping[str, object]], eased: bool = True) -> list[Json]:
    """Each is a number of frames, and the value at their start."""
    curve: Json = {"curve": [0.4, 0, 0.6, 1]} if eased else {"tweenEasing": 0}
    return [{"duration": frames, **curve, **value} for frames, value in values]


def turns(*values: tuple[int, float]) -> Json:
    return {"rotateFrame": keys(*((frames, {"rotate": degrees}) for frames, degrees in values))}


def moves(*values: tuple[int, float, float], eased: bool = True) -> Json:
    return {"translateFrame": keys(*((frames, {"x": x, "y": y}) for frames, x, y in values), eased=eased)}


@dataclass
class Rig:
    """Pictures are drawn where they lie in the skeleton at rest."""

    name: str
    bones: Mapping[str, Bone]
    recolourings: Mapping[str, Mapping[str, str]]  # One for each further skin.
    slots: list[Json] = field(default_factory=list)
    displays: dict[str, list[Json]] = field(default_factory=dict)
    pictures: dict[str, Canvas] = field(default_factory=dict)
    iks: list[Json] = field(default_factory=list)
    animations: list[Json] = field(default_factory=list)

    def _add(self, slot: str, bone: str, display: Json) -> None:
        if slot not in self.displays:
            self.slots.append({"name": slot, "parent": bone})
        self.displays.setdefault(slot, []).append(display)

    def image(self, slot: str, bone: str, picture: Canvas, name: str = "") -> None:
        x, y, width, height = _box(picture)
        self.pictures[name or slot] = picture
        centre = self.bones[bone].local((x + width / 2, y + height / 2))
        self._add(slot, bone, {"name": name or slot, "transform": centre})

    def box(self, slot: str, bone: str, centre: Point, width: int, height: int) -> None:
        self._add(slot, bone, {"name": slot, "type": "boundingBox", "width": width, "height": height,
                               "transform": self.bones[bone].local(centre)})

    def mesh(self, slot: str, picture: Canvas, columns: int, rows: int,
             weigh: Callable[[float], Mapping[str, float]]) -> None:
        """`weigh` gives the bones that a vertex follows, from how far down the picture it is."""
        x, y, width, height = _box(picture)
        uvs = [(column / columns, row / rows) for row in range(rows + 1) for column in range(columns + 1)]
        corners = [row * (columns + 1) + column for row in range(rows) for column in range(columns)]
        weights = [{bone: weight for bone, weight in weigh(v).items() if weight > 0} for _, v in uvs]
        followed = list(dict.fromkeys(bone for each in weights for bone in each))
        number = list(self.bones).index
        poses: list[float] = []
        for name in followed:
            cos, sin = math.cos(self.bones[name].angle), math.sin(self.bones[name].angle)
            poses += [number(name), *(round(value, 4) for value in (cos, sin, -sin, cos)), *self.bones[name].start]
        self.pictures[slot] = picture
        self._add(slot, followed[0], {
            "name": slot, "type": "mesh",
            "vertices": [round(value, 2) for u, v in uvs for value in (x + u * width, y + v * height)],
            "uvs": [round(value, 5) for uv in uvs for value in uv],
            "triangles": [at + step for at in corners for step in (0, 1, columns + 1, columns + 1, 1, columns + 2)],
            "weights": [value for each in weights for value in (
                len(each), *(part for bone, weight in each.items() for part in (number(bone), round(weight, 3))))],
            "slotPose": [1, 0, 0, 1, 0, 0], "bonePose": poses})

    def animate(self, name: str, frames: int, bones: Mapping[str, Json], once: bool = False, **more: object) -> None:
        timelines = [{"name": bone} | timeline for bone, timeline in bones.items()]
        self.animations.append({"name": name, "duration": frames, "playTimes": int(once), "bone": timelines} | more)

    def _skin(self, name: str, letters: Mapping[str, str]) -> Json:
        """It has the slots of which some picture changes."""
        slots = []
        for slot, displays in self.displays.items():
            names = [str(each["name"]) for each in displays]
            own = {each: self.pictures[each] for each in names if each in self.pictures}
            if any(letter in letters for picture in own.values() for letter in picture.pixels.values()):
                self.pictures |= {f"{name}/{each}": picture.recoloured(letters) for each, picture in own.items()}
                changed = [each | {"path": f"{name}/{each['name']}"} for each in displays]
                slots.append({"name": slot, "display": changed})
        return {"name": name, "slot": slots}

    def _write_atlas(self) -> None:
        page, regions, x, y, row_height = Canvas(), [], 1, 1, 0
        for name, picture in sorted(self.pictures.items(), key=lambda entry: -_box(entry[1])[3]):
            left, top, width, height = _box(picture)
            if x + width >= PAGE_WIDTH:
                x, y, row_height = 1, y + row_height + 1, 0
            page += picture.moved(x - left, y - top)
            regions.append({"name": name, "x": x, "y": y, "width": width, "height": height})
            x, row_height = x + width + 1, max(row_height, height)
        write_image(f"{self.name}_tex", Cell(PAGE_WIDTH, y + row_height + 1, 0, 0), [[page]])
        _write_json(f"{self.name}_tex", {"name": self.name, "imagePath": f"{self.name}_tex.png", "SubTexture": regions})

    def write(self) -> None:
        bones = [{"name": name, "length": round(math.dist(bone.start, bone.end), 2)} |
                 ({"parent": bone.parent, "transform": self.bones[bone.parent].local(bone.start, bone.angle)}
                  if bone.parent else {})
                 for name, bone in self.bones.items()]
        default = {"name": "", "slot": [{"name": slot, "display": each} for slot, each in self.displays.items()]}
        skins = [default, *(self._skin(name, letters) for name, letters in self.recolourings.items())]
        armature = {"name": self.name, "bone": bones, "slot": self.slots, "ik": self.iks, "skin": skins,
                    "animation": self.animations}
        _write_json(f"{self.name}_ske", {"name": self.name, "version": "5.5", "frameRate": 24, "armature": [armature]})
        self._write_atlas()


def _laid_out(value: object, indent: str = "") -> str:
    """What does not fit on a line has a line for each of its members, unless those are numbers."""
    text, inner = json.dumps(value), indent + " "
    lines: Sequence[str] = ()
    if len(text) > 400 and isinstance(value, dict):
        lines = [f"{json.dumps(key)}: {_laid_out(member, inner)}" for key, member in value.items()]
    elif len(text) > 400 and isinstance(value, list) and isinstance(value[0], dict):
        lines = [_laid_out(member, inner) for member in value]
    return text[0] + ",".join(f"\n{inner}{line}" for line in lines) + f"\n{indent}{text[-1]}" if lines else text


def _write_json(name: str, document: Json) -> None:
    (FOLDER / f"{name}.json").write_text(_laid_out(document) + "\n", encoding="utf-8")
