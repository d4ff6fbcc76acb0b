"""The fox: its sheet, its relatives in the parade, and the two images of the animator example."""

from canvas import Canvas, shadow, swap
from export import Cell, clip, write_image, write_sheet
from walker import FACINGS, Pose, Walker

CELL = Cell(32, 32, 16, 29)
BODY = (-4, -13, 8, 12)

HEADS = {
    "right": Canvas("""
        .BB.......BB....
        .BBo.....oBB....
        .opoo...oopo....
        .oppollllopo....
        .oolllllllloo...
        Ooooollllloooo..
        Ooooookooookoo..
        OOooookooookoo..
        OOowwwkwoookwwkk
        wwwwppwwwwwwwwww
        .Wwwwwwwwwwwwww.
        ...WWwwwwwwwW...
        """, -7, -25),
    "down": Canvas("""
        .BB........BB.
        .BBo......oBB.
        .opoo....oopo.
        .oppolllloppo.
        .oolllllllloo.
        oooolllllloooo
        oookooooookooo
        Oookooooookooo
        OwwkwoooowkwwO
        wppwwwkkwwwppw
        .wwwwwwwwwwww.
        ...WWwwwwWW...
        """, -7, -25),
    "up": Canvas("""
        .BB........BB.
        .BBB......BBB.
        .oBoo....ooBo.
        .oooolllloooo.
        .oolllllllloo.
        oooolllllloooo
        oooooooooooooo
        oooooooooooooo
        OooooooooooooO
        wOOooooooooOOw
        .WOOOOOOOOOOW.
        ...OOOOOOOO...
        """, -7, -25),
}

SIDE_TAILS = [
    Canvas("ww..... wwwo... wwooo.. .loooo. .Oooooo ..OOOOO", -11, -13),
    Canvas(".ww.... .www... .wooo.. .loooo. .Oooooo ..OOOOO", -11, -14) + Canvas("OOO", -7, -8),
    Canvas("ww..... wwwo... wwooo.. .loooo. .Oooooo ..OOOOO", -11, -13),
    Canvas("..wloo.. wwwooooo wwoooooo .WOOOOO.", -12, -10),
]
BACK_TAIL = Canvas(".oo. looo oooO oooO wwoO .ww.", -2, -9)
FRONT_TAIL = Canvas("..ww .oww ooow oooO OOO.", 4, -9)

FOX = Walker(
    heads=HEADS,
    bodies={
        "right": Canvas("Rrrrrrrr Cccccrrc Cccccccc Cccccccc BBBBBByB Cccccccc", -4, -12),
        "down": Canvas("Rrrrrrrr cccrrccC ccccrccC cccccccC BBByyBBB cccccccC", -4, -12),
        "up": Canvas("RrrrrrrR cccRrccC cccccccC cccccccC BBBBBBBB cccccccC", -4, -12),
    },
    legs="oO",
    feet="bB",
    sleeves="oO",
    hands="wW",
    tails={
        "right": SIDE_TAILS,
        "down": [FRONT_TAIL.moved(0, dy) for dy in (0, -1, 0, 1)],
        "up": [BACK_TAIL.moved(dx, 0) for dx in (0, 1, 1, 1, 0, -1, -1, -1)],
    },
    shut_eyes={
        "right": Canvas(".o....o. .o....o. kk....kk", -2, -19),
        "down": Canvas(".o......o. .o......o. kk......kk", -5, -19),
        "up": Canvas(),
    },
)


def wave() -> list[Canvas]:
    hands = ((5, -1), (5, -4), (4, -6), (6, -3), (5, -5))
    poses = [Pose(wag=beat, hands=((2, 2), hand), eyes_shut=beat > 2) for beat, hand in enumerate(hands)]
    return [shadow(7) + FOX.draw("down", pose) for pose in poses]


def somersault() -> list[Canvas]:
    crouch = FOX.draw("right", Pose(bob=2, hands=((-4, 1), (-4, 1))))
    leap = FOX.draw("right", Pose(step=4, bob=-1, wag=3, hands=((5, 0), (5, -1))))
    tuck = FOX.draw("right", Pose(step=6, bob=2, hands=((3, 2), (3, 2)), eyes_shut=True)).moved(0, 12)
    fall = FOX.draw("right", Pose(step=7, wag=1, hands=((-5, -1), (5, 0))))
    land = FOX.draw("right", Pose(bob=2, wag=3, hands=((3, 2), (4, 1)), eyes_shut=True))
    spins = [shadow(4) + tuck.turned(turns).moved(0, y) for turns, y in ((1, -26), (2, -29), (3, -25))]
    rising = [shadow(7) + crouch, shadow(6) + leap.moved(0, -6)]
    return rising + spins + [shadow(6) + fall.moved(0, -5), shadow(8) + land, FOX.idle("right")[0]]


def write() -> None:
    walks = [clip(f"walk_{facing}", FOX.walk(facing), 90, body=BODY) for facing in FACINGS]
    idles = [clip(f"idle_{facing}", FOX.idle(facing), 160, body=BODY) for facing in FACINGS]
    write_sheet("fox", CELL, walks + idles)

    coats: dict[str, dict[str, str]] = {
        "red": {},
        "arctic": swap("loOBcCrR", "wwWSrRyY"),
        "gold": swap("loOcCrR", "wyYgGwW"),
        "silver": swap("loOcCrR", "WsSyYcC"),
        "rose": swap("loOpcCrR", "wprrvVyY"),
        "brown": swap("loOcCrR", "YbBhgrR"),
    }
    walk = FOX.walk("right")
    # Enlarged, so that with mipmaps it is both crisp close by and steady far away.
    marches = [clip(name, [step.recoloured(coats[name]).enlarged(4) for step in walk], 90) for name in coats]
    write_sheet("parade", Cell(128, 128, 64, 116), marches)

    tall = Cell(32, 48, 16, 45)
    write_image("fox_walk", tall, [walk])
    write_image("fox_tricks", tall, [wave()[:3], wave()[3:], somersault()])
