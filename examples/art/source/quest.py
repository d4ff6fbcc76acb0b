"""The characters and things of the role-playing game. The hero's sheet file is written by hand."""

import json

from canvas import Canvas, ellipse, polar, shadow, swap
from export import FOLDER, Cell, Clip, Frame, clip, write_image, write_sheet
from hero import CELL, FOX
from monsters import CELL as MONSTER_CELL
from monsters import bat, skeleton, slime, toadstool
from walker import BOB, FACINGS, Pose


def write_hero() -> None:
    bobs = (0, 0, 0, 1, 1, 1, 0, 0)
    idle = [Pose(bob=bob, wag=beat // 2, eyes_shut=beat == 5) for beat, bob in enumerate(bobs)]
    run = [Pose(step, BOB[step], wag=step) for step in range(8)]
    blow = [
        Pose(bob=2, hands=((-3, 0), (-3, 0))),
        Pose(step=4, bob=-1, wag=3, hands=((5, 0), (4, -1))),
        Pose(step=4, wag=1, hands=((5, 2), (3, 2))),
        Pose(bob=1, hands=((3, 3), (2, 3))),
    ]
    rows = [[FOX.draw(facing, pose) for pose in poses] for poses in (idle, run, blow) for facing in FACINGS]
    write_image("rpg/hero", CELL, rows)
    elder = [frame.recoloured(swap("loOcCrR", "wWsvVyY")) for frame in FOX.idle("down")]
    write_sheet("rpg/elder", CELL, [clip("idle", elder, 220)])


def write_enemy(name: str, clips: list[Clip], colours: str) -> None:
    """A grid with a row for each clip, and its sheet file."""
    write_image(f"rpg/{name}", MONSTER_CELL, [[frame.picture.recoloured(swap("mvV", colours)) for frame in each.frames]
                                              for each in clips])
    columns = max(len(each.frames) for each in clips)
    x, y, width, height = clips[0].frames[0].boxes["body"]
    sheet = {
        "flipsheet": 1,
        "source": f"{name}.png",
        "grid": {"cell": [MONSTER_CELL.width, MONSTER_CELL.height]},
        "pivot": [MONSTER_CELL.x / MONSTER_CELL.width, MONSTER_CELL.y / MONSTER_CELL.height],
        "clips": [
            {"name": each.name, "frames": [row * columns + column for column in range(len(each.frames))],
             "durations_ms": each.frames[0].ms, "repeat": int(each.once)}
            for row, each in enumerate(clips)
        ],
        "boxes": [{"name": "body", "rect": [x + MONSTER_CELL.x, y + MONSTER_CELL.y, width, height]}],
        "facings": [{"name": "walk", "clips": ["walk_right", "walk_down", None, "walk_up"]}],
        "machines": [{
            "name": "enemy",
            "states": [{"name": "walk"}, {"name": "hurt"}],
            "transitions": [{"to": "hurt", "trigger": "hit"}, {"from": "hurt", "to": "walk", "at_end": True}],
        }],
    }
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in sheet.items())
    (FOLDER / f"rpg/{name}.sheet.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def arc(thickness: float, letter: str) -> Canvas:
    return ellipse((6, 0), 23, 21, letter).without(ellipse((6 - thickness, 0), 23, 21 + thickness / 3, letter))


def write_items() -> None:
    sword = Canvas("..Y........... ..ywwwwwwwwww. bbyssssssssssw ..ySSSSSSSSSS. ..Y...........", -1, -2).outlined()
    coins = [ellipse((0, -4), width, 3.6, "y").shaded("w", "Y", 1).outlined() for width in (3.6, 2.4, 1, 2.4)]
    arcs = [arc(11, "i") + arc(7, "w"), arc(6, "i") + arc(3, "w"), arc(2, "i")]
    write_sheet("rpg/items", Cell(64, 48, 32, 24), [
        clip("sword", [sword]),
        clip("shadow", [shadow(7)]),
        clip("coin", coins, 80),
        Clip("slash", [Frame(picture, 45, {"hit": (-2, -21, 31, 42)}) for picture in arcs], once=True),
    ])
    flames = []
    for beat in range(4):
        glow = Canvas()
        for band, radius in enumerate((60, 51, 41, 29)):
            flicker = polar(beat / 4 + band / 3, 1.2)[0]
            glow += ellipse((0, 0), radius + flicker, (radius + flicker) * 0.8, str(band + 1))
        flames.append(glow)
    write_sheet("rpg/light", Cell(128, 104, 64, 52), [clip("flicker", flames, 110)])
    corner = Canvas(".kkkk kyyYY kyYkk kYkVV kYkVV", -5, -5)
    half = corner + corner.mirrored()
    write_image("rpg/panel", Cell(10, 10, 5, 5), [[half + half.turned(2)]])


def write() -> None:
    write_hero()
    write_items()
    for draw in (slime, bat, toadstool, skeleton):
        for colour, letters in (("violet", "mvV"), ("red", "prR"), ("blue", "icC")):
            write_enemy(f"{colour}_{draw.__name__}", draw()[:4], letters)
