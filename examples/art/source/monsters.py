"""Monsters. Each has the clips walk_*, hurt and die, and the box "body". Its violet is the team colour."""

from canvas import Canvas, Rect, ellipse, polar, shadow, stroke
from export import Cell, Clip, clip, write_palette, write_sheet
from walker import FACINGS, Pose, Walker

CELL = Cell(32, 32, 16, 28)


def puff(y: int, letters: str) -> list[Canvas]:
    """A cloud that bursts and thins out."""
    frames = []
    for distance, size in ((2, 4), (5, 3.6), (7.5, 2.6), (9, 1.7), (10, 1)):
        cloud = Canvas()
        for blob in range(6):
            dx, dy = polar(blob / 6 + 0.04, distance)
            cloud += ellipse((dx, y + dy * 0.7), size, size, letters[1])
        frames.append(cloud.shaded(letters[0], letters[2]))
    return frames


def monster(walks: dict[str, list[Canvas]], ms: int, hurt: list[Canvas], body: Rect) -> list[Clip]:
    alive = [clip(f"walk_{facing}", walks[facing], ms, body=body) for facing in FACINGS]
    alive.append(clip("hurt", hurt, 110, once=True, body=body))
    return alive + [clip("die", hurt[:1] + puff(body[1] + body[3] // 2, "wmv"), 70, once=True)]


def eyes(facing: str, y: int) -> Canvas:
    drawings = {"right": Canvas("k..k k..k", 0, y), "down": Canvas("k....k k....k ..kk..", -3, y)}
    return drawings.get(facing, Canvas("k....k .k..k. k....k", -3, y) if facing == "hurt" else Canvas())


def slime() -> list[Clip]:
    def blob(facing: str, rx: float, height: int, lift: int) -> Canvas:
        jelly = ellipse((0, -height * 0.38), rx, height * 0.62, "v").without(stroke((-16, 4), (16, 4), 4, "v"))
        shine = Canvas(".ww w..", round(-rx * 0.6), 2 - height)
        face = eyes(facing, -height // 2 - 1)
        return shadow(rx + 1 - lift / 3) + (jelly.shaded("m", "V") + shine + face).outlined().moved(0, -lift)

    hop = ((7, 10, 0), (8, 8, 0), (9, 7, 0), (5.5, 13, 1), (6, 12, 5), (6.5, 11, 6), (5.5, 12, 3), (8, 8, 0))
    walks = {facing: [blob(facing, *shape) for shape in hop] for facing in FACINGS}
    return monster(walks, 100, [blob("hurt", 9, 7, 0), blob("hurt", 6, 12, 0)], (-6, -11, 12, 11))


def bat() -> list[Clip]:
    raised = Canvas("....mm .mmmvv mvvvvV vvvVV. vVV... V.....", 3, -19)
    level = Canvas("mmmmmm.. vvvvvvmm vVvVvVvv .V.V.V.V", 3, -15)
    lowered = Canvas("mmm... vvvmm. VvvvvV .VVvvV ...VvV ....V.", 3, -14)
    body = ellipse((0, -13), 4.2, 4, "V").shaded("v", "V") + Canvas("V....V Vv..vV", -3, -19)
    faces = {
        "right": Canvas("y..y y..y .... .w.w", -1, -15),
        "down": Canvas("y..y y..y .... w..w", -2, -15),
        "up": Canvas(),
        "hurt": Canvas("ww..ww", -3, -14),
    }

    def flap(facing: str, wing: Canvas, dy: int) -> Canvas:
        return shadow(4) + (wing + wing.mirrored() + body + faces[facing]).outlined().moved(0, dy)

    beat = ((raised, 1), (level, 1), (lowered, 0), (lowered, -1), (level, -2), (raised, -1))
    walks = {facing: [flap(facing, *wing) for wing in beat] for facing in FACINGS}
    return monster(walks, 70, [flap("hurt", raised, 2), flap("hurt", lowered, 3)], (-5, -18, 10, 12))


def toadstool() -> list[Clip]:
    dome = ellipse((0, -10), 8, 7, "v").without(stroke((-16, -5), (16, -5), 4, "v")).shaded("m", "V", 1)
    cap = (dome + Canvas("....ww..... ....ww...w. w.......... ww.....ww..", -6, -15)).outlined()
    stalk = Canvas("WWWWWWWW wwwwwwww wwwwwwww wwwwwwww wwwwwwwW .wwwwwW.", -4, -8)

    def waddle(facing: str, step: int) -> Canvas:
        sway, bob = (1, 1, 0, -1, -1, 0)[step], (0, 1, -1)[step % 3]
        feet = Canvas()
        for side in (0, 1):
            phase = (step + 3 * side) % 6
            x = (2, 0, -2, -4, -3, 0)[phase] if facing == "right" else 5 * side - 4
            feet += Canvas("bbb bbb" if side else "BBB BBB", x, -2 - (0, 0, 0, 0, 1, 2)[phase])
        trunk = stalk + eyes(facing, -7).moved(-2 * (facing == "right"), 0)
        return shadow(7) + (feet + trunk.moved(0, bob)).outlined() + cap.moved(sway, bob)

    walks = {facing: [waddle(facing, step) for step in range(6)] for facing in FACINGS}
    return monster(walks, 100, [waddle("hurt", 1), waddle("hurt", 5)], (-6, -16, 12, 16))


def skeleton() -> list[Clip]:
    hood = ellipse((0, -18), 6.4, 6, "v").shaded("m", "V")
    skull = Canvas(".wwwwww. wwwwwwww wkkwwkkw wkkwwkkw wwwWWwww .wwwwww. .wkwwkw.", -4, -20)
    puppet = Walker(
        heads={
            "right": hood + Canvas(".vv vvv .VV", -8, -22) + skull.moved(2, 0),
            "down": hood + skull,
            "up": hood + Canvas("V..V .VV.", -2, -17),
        },
        bodies={
            "right": Canvas("vvvvvv Vvvwww VvvSSS Vvvwww VVvSS. V.www.", -3, -12),
            "down": Canvas("vvvvvvvv VwwwwwwV VSSwwSSV VwwwwwwV VSSwwSSV ..wwww..", -4, -12),
            "up": Canvas("vvvvvvvv vvvvvvvV vvVvvVvV vvVvvVvV VVVVVVVV V.VV.V.V", -4, -12),
        },
        legs="wW",
        feet="wW",
        sleeves="wW",
        hands="wW",
    )
    reel = [shadow(7) + puppet.draw("down", Pose(bob=bob, hands=((5, -bob), (5, -bob)))) for bob in (2, 1)]
    return monster({facing: puppet.walk(facing) for facing in FACINGS}, 100, reel, (-5, -22, 10, 22))


def write() -> None:
    write_sheet("slime", CELL, slime())
    write_palette("teams", "mvV prR icC wyY")
