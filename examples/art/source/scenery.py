"""What stands on the meadow, and effects."""

from canvas import Canvas, ellipse, polar, shadow, stroke, swap
from export import Cell, Clip, Frame, clip, write_sheet


def scatter(number: int) -> int:
    """A number from 0 to 65,535 that looks unrelated to its neighbours'."""
    number = (number * 0x9E3779B1 + 12345) & 0xFFFFFFFF
    return ((number ^ number >> 15) * 0x85EBCA6B >> 13) & 0xFFFF


def oak(sway: int) -> Canvas:
    trunk = Canvas("bbbBBB " * 12 + "bbbbBB", -3, -14) + Canvas("bbbbbBBBB", -4, -1)
    crown = Canvas()
    for x, y, radius in ((0, -33, 9), (-9, -27, 8), (9, -27, 8), (-6, -19, 7.5), (7, -19, 7), (0, -25, 7)):
        crown += ellipse((x + sway * (y < -24), y), radius, radius * 0.85, "g").shaded("h", "G", 4)
    apples = Canvas("pr rR", -9, -24) + Canvas("pr rR", 8, -29).moved(sway, 0) + Canvas("pr rR", 4, -18)
    return shadow(14) + trunk.outlined() + (crown + apples).outlined()


def pine(sway: int) -> Canvas:
    tree = Canvas("bbBB " * 7, -2, -7)
    for tier, top in enumerate((-20, -28, -35, -41)):
        rows = 14 - 2 * tier
        bough = Canvas.of(((x, top + y), "G") for y in range(rows) for x in range(-1 - y * 6 // 7, 1 + y * 6 // 7))
        tree += bough.shaded("g", "d", 3).moved(sway * (tier > 1), 0)
    return shadow(11) + tree.outlined()


def campfire(beat: int) -> Canvas:
    logs = stroke((-6, -1), (6, -3), 1.6, "B") + stroke((-6, -3), (6, -1), 1.6, "b")
    flame = Canvas()
    for letter, size in (("r", 5), ("o", 3.8), ("y", 2.2)):
        for up in range(5):
            lean = polar(beat / 6 - up / 6, up * 0.45)[0]
            flame += ellipse((lean, -6 - up * size * 0.45), size * (1 - up / 5.5), size * (1 - up / 8), letter)
    return shadow(9) + (logs + flame).outlined() + Canvas("y", (-3, 2)[beat // 3], -18 - 2 * (beat % 3))


def star(size: int, letter: str) -> Canvas:
    arms = stroke((-size, 0), (size, 0), 0.8, letter) + stroke((0, -size), (0, size), 0.8, letter)
    return arms + ellipse((0, 0), size / 2 + 0.5, size / 2 + 0.5, letter)


def fireball(beat: int) -> Frame:
    ball = Canvas()
    for letter, size in (("r", 5), ("o", 4), ("y", 2.8), ("w", 1.5)):
        for back in range(5):
            ripple = polar(beat / 4 - back / 4, back * 0.4)[0]
            ball += ellipse((-back * size * 0.5, ripple), size * (1 - back / 9), size * (1 - back / 5.5), letter)
    return Frame(ball.outlined(), 60, {"hit": (-5, -5, 10, 10)})


def write() -> None:
    sways = (0, 1, 0, -1)
    rock = (ellipse((-1, -4), 7, 5, "s") + ellipse((5, -2), 4, 3, "s")).shaded("w", "S", 3).recoloured(swap("w", "W"))
    bush = Canvas()
    for x, y in ((0, -8), (-5, -4), (5, -4)):
        bush += ellipse((x, y), 5.5, 4.5, "g").shaded("h", "G", 3)
    write_sheet("scenery", Cell(48, 48, 24, 43), [
        clip("oak", [oak(sway) for sway in sways], 450),
        clip("pine", [pine(sway) for sway in sways], 500),
        clip("rock", [shadow(10) + rock.outlined()]),
        clip("bush", [shadow(11) + (bush + Canvas("p...... ......p ....... ...p...", -4, -8)).outlined()]),
        clip("campfire", [campfire(beat) for beat in range(6)], 90),
    ])

    gem = Canvas("..ii.. .iicc. iiiccC icccCC .ccCC. ..CC..", -3, -3).outlined()
    heart = Canvas(".rr.rr. rprrrrR rrrrrrR .rrrrR. ..rrR.. ...R...", -3, -3).outlined()
    write_sheet("effects", Cell(32, 32, 16, 16), [
        Clip("fireball", [fireball(beat) for beat in range(4)]),
        clip("spark", [star(3, "w"), star(7, "y") + star(4, "w"), star(9, "o").without(star(5, "o"))], 50, once=True),
        clip("gem", [gem, gem.moved(0, -1), gem.moved(0, -1) + star(2, "w").moved(2, -3), gem], 140),
        clip("heart", [heart]),
        clip("lost_heart", [heart.recoloured(swap("prR", "SSS"))]),
    ])
