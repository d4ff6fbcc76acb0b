"""A giant who is animated by bones. He faces right, and stands at the origin."""

from canvas import Canvas, Point, ellipse, stroke, swap
from rig import Bone, Json, Rig, keys, moves, turns

BONES = {
    "root": Bone("", (0, 0), (0, 0)),
    "hip": Bone("root", (0, -36), (0, -36)),
    "torso": Bone("hip", (0, -38), (2, -70)),
    "head": Bone("torso", (8, -74), (22, -74)),
    "cape": Bone("torso", (-10, -76), (-17, -52)),
    "hem": Bone("cape", (-17, -52), (-22, -24)),
    "far_arm": Bone("torso", (12, -66), (20, -50)),
    "far_forearm": Bone("far_arm", (20, -50), (33, -46)),
    "torch": Bone("far_forearm", (39, -64), (45, -64)),
    "arm": Bone("torso", (-6, -66), (-9, -48)),
    "forearm": Bone("arm", (-9, -48), (2, -36)),
    "club": Bone("forearm", (4, -34), (38, -27)),
    "far_step": Bone("root", (9, -5), (9, -5)),
    "far_thigh": Bone("hip", (6, -36), (13, -21)),
    "far_shin": Bone("far_thigh", (13, -21), (9, -5)),
    "step": Bone("root", (-7, -5), (-7, -5)),
    "thigh": Bone("hip", (-6, -36), (0, -21)),
    "shin": Bone("thigh", (0, -21), (-7, -5)),
}
FAR = swap("hgG", "gGd")
EYE = Canvas("kkkkk. .kkkkk .wwyk. .wwyk. ..GG..", 15, -88)


def _flesh(shape: Canvas) -> Canvas:
    return shape.shaded("h", "G", 3).outlined()


def _limb(bone: str, radius: float, bulge: float = 0) -> Canvas:
    (ax, ay), (bx, by) = BONES[bone].start, BONES[bone].end
    middle = (ax * 0.6 + bx * 0.4, ay * 0.6 + by * 0.4)
    return stroke((ax, ay), (bx, by), radius, "g") + ellipse(middle, radius + bulge, radius + bulge + 1, "g")


def _forearm(bone: str) -> Canvas:
    x, y = BONES[bone].end
    bracer = ellipse((x - 4, y - 3), 5, 5, "b").shaded("O", "B")
    return _flesh(_limb(bone, 5, 1)) + bracer.outlined() + _flesh(ellipse((x + 2, y + 1), 6, 6, "g"))


def _foot(at: Point) -> Canvas:
    x, y = at
    shape = stroke((x - 1, y + 1), (x + 8, y + 2), 4.5, "g").without(stroke((x - 9, y + 10), (x + 19, y + 10), 5, "g"))
    return _flesh(shape) + Canvas("ww.ww ww.ww", int(x) + 7, int(y) + 2)


def _torso() -> Canvas:
    body = ellipse((0, -61), 19, 17, "g") + ellipse((4, -46), 17, 14, "g")
    belly = ellipse((9, -48), 10, 9, "h").without(ellipse((6, -51), 10, 9, "h"))
    strap = stroke((-8, -75), (17, -45), 2, "b").shaded("O", "B", 1)
    belt = stroke((-11, -37), (17, -37), 3, "B") + Canvas("Yyyy YkkY YkkY YYYY", 9, -39)
    return _flesh(body) + belly + strap + belt.outlined()


def _head() -> Canvas:
    horn = stroke((7, -92), (2, -99), 2.6, "w") + stroke((2, -99), (4, -104), 1.4, "w")
    skull = ellipse((13, -84), 11, 11, "g") + ellipse((17, -75), 11, 6.5, "g") + ellipse((24, -82), 4, 3, "g")
    ear = _flesh(stroke((6, -82), (-1, -87), 2.2, "g"))
    mouth = stroke((15, -75), (27, -76), 0.7, "k") + Canvas(".w ww ww wW", 22, -79).outlined()
    horns = horn.shaded("w", "W").outlined()
    return horns.moved(11, 0).recoloured(swap("w", "W")) + _flesh(skull) + horns + ear + mouth


def _club() -> Canvas:
    wood = stroke((-3, -35), (20, -31), 2.5, "b") + stroke((20, -31), (30, -29), 5, "b") + ellipse((36, -27), 9, 8, "b")
    studs = sum((Canvas("ws sS", x, y) for x, y in ((27, -32), (34, -32), (39, -28), (32, -26))), Canvas())
    return wood.shaded("O", "B", 3).outlined() + studs


def _cloth(rows: range, centre: float, lean: float, width: float, spread: float) -> Canvas:
    """It hangs in folds, and has a ragged hem."""
    pixels = []
    for y in rows:
        share = (y - rows[0]) / len(rows)
        middle, half = centre + lean * share, width + spread * share
        for x in range(round(middle - half), round(middle + half)):
            if rows[-1] - y >= abs(x % 6 - 3):
                pixels.append(((x, y), "R" if (x - middle) / half % 0.7 < 0.22 else "r"))
    return Canvas.of(pixels).outlined()


def _dress(rig: Rig) -> None:
    rig.mesh("cape", _cloth(range(-78, -20), -9, -12, 7, 7), 3, 4,
             lambda v: {"torso": 1 - 4 * v, "cape": 1 - abs(v - 0.25) * (4 if v < 0.25 else 1.6),
                        "hem": min((v - 0.25) * 1.6, 1)})
    rig.image("far_arm", "far_arm", _flesh(_limb("far_arm", 5, 1)).recoloured(FAR))
    torch = stroke((34, -39), (39, -60), 1.6, "b") + ellipse((39, -61), 3.5, 3, "B")
    rig.image("torch", "far_forearm", torch.outlined())
    rig.image("far_forearm", "far_forearm", _forearm("far_forearm").recoloured(FAR))
    for side in "far_", "":
        letters = FAR if side else {}
        rig.image(f"{side}shin", f"{side}shin", _flesh(_limb(f"{side}shin", 4.5, 1)).recoloured(letters))
        rig.image(f"{side}foot", f"{side}step", _foot(BONES[f"{side}step"].start).recoloured(letters))
        rig.image(f"{side}thigh", f"{side}thigh", _flesh(_limb(f"{side}thigh", 6, 1.5)).recoloured(letters))
        rig.iks.append({"name": f"{side}leg", "bone": f"{side}shin", "target": f"{side}step", "chain": 1})
    rig.mesh("kilt", _cloth(range(-37, -19), 2, 0, 14, 2), 2, 2, lambda v: {"hip": 1})
    rig.image("torso", "torso", _torso())
    rig.image("head", "head", _head())
    rig.image("eye", "head", EYE)
    rig.image("eye", "head", Canvas("kkkkk. .kkkkk .GGGG. .kkkk.", 15, -88), "closed_eye")
    rig.image("club", "club", _club())
    rig.image("arm", "arm", _flesh(_limb("arm", 6, 2)))
    rig.image("forearm", "forearm", _forearm("forearm"))
    rig.box("hit", "club", (34, -28), 24, 20)


def _sway(frames: int, reach: float) -> list[Json]:
    """The kilt's hem swings."""
    hem: list[tuple[int, Json]] = [(frames // 2, {"offset": 12, "vertices": [x, 0] * 3}) for x in (reach, -reach)]
    return [{"name": "kilt", "slot": "kilt", "frame": keys(*hem)}]


def _events(*spans: tuple[int, str]) -> list[Json]:
    return [{"duration": frames, "events": [{"name": name}] if name else []} for frames, name in spans]


def _animate(rig: Rig) -> None:
    blink = [{"name": "eye", "displayFrame": [{"duration": 40}, {"duration": 3, "value": 1}, {"duration": 5}]}]
    rig.animate("idle", 48, {
        "hip": moves((24, 0, 0), (24, 0, 2)), "torso": turns((24, -1), (24, 2)), "head": turns((24, 2), (24, -3)),
        "arm": turns((24, 3), (24, -3)), "far_arm": turns((24, -3), (24, 2)),
        "cape": turns((24, 0), (24, 4)), "hem": turns((12, 3), (24, -2), (12, 7)),
    }, slot=blink, ffd=_sway(48, 0.6))
    rig.animate("walk", 32, {
        "hip": moves((8, 0, 3), (8, 0, 0), (8, 0, 3), (8, 0, 0)),
        "step": moves((16, 16, 0), (5, -6, 0), (6, -1, -8), (5, 11, -7), eased=False),
        "far_step": moves((5, -18, 0), (6, -13, -8), (5, -1, -7), (16, 4, 0), eased=False),
        "torso": turns((8, 7), (8, 4), (8, 7), (8, 4)), "head": turns((8, -3), (8, -7), (8, -3), (8, -7)),
        "arm": turns((16, 22), (16, -18)), "forearm": turns((16, -10), (16, -26)), "far_arm": turns((16, -18), (16, 8)),
        "cape": turns((8, 8), (8, 15), (8, 8), (8, 15)), "hem": turns((8, 20), (8, 6), (8, 20), (8, 6)),
    }, frame=_events((16, "step"), (16, "step")), ffd=_sway(32, 2.5))
    rig.animate("smash", 30, {
        "hip": moves((12, 0, 0), (4, -4, -1), (6, 6, 8), (8, 6, 7), (0, 0, 0)),
        "torso": turns((12, 0), (4, -16), (6, 30), (8, 27), (0, 0)),
        "head": turns((12, 0), (4, 6), (6, -18), (8, -14), (0, 0)),
        "arm": turns((12, 0), (4, -165), (6, -62), (8, -60), (0, 0)),
        "forearm": turns((12, 0), (4, -25), (6, 25), (8, 22), (0, 0)),
        "club": turns((12, 0), (4, 15), (6, 22), (8, 22), (0, 0)),
        "far_arm": turns((12, 0), (4, -15), (6, -35), (8, -30), (0, 0)),
        "cape": turns((12, 0), (4, 14), (6, 10), (8, -20), (0, 0)),
        "hem": turns((12, 0), (4, -6), (6, 35), (8, -8), (0, 0)),
    }, once=True, frame=_events((16, ""), (14, "smash")))
    rig.animate("cheer", 16, {
        "arm": turns((8, -150), (8, -125)), "forearm": turns((8, 15), (8, -20)), "club": turns((8, 20), (8, 0)),
    })


def write() -> None:
    rig = Rig("giant", BONES, {"frost": swap("hgGdrR", "icCVvV")})
    _dress(rig)
    _animate(rig)
    rig.write()
