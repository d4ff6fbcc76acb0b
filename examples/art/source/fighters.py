"""Two fighters with the same moves. Every frame has the box "hurt", and those that strike have "hit"."""

import math
from dataclasses import dataclass, replace

from canvas import Canvas, Point, Rect, ellipse, shadow, stroke
from export import Cell, Clip, Frame, write_sheet
from hero import FOX

FROG_HEAD = Canvas("""
    ...ggg...ggg....
    ..gwwwg.gwwwg...
    ..gwwkg.gwwkg...
    ..gwwkgggwwkg...
    .hhgggghhggggh..
    ghhhhhhhhhhhhhg.
    gggggggggggggggg
    Gggppkgggggggggg
    Gggggwkkkkkkkkkk
    .Gggwwwwwwwwwww.
    ..GGWwwwwwwwwW..
    """, -7, -24)


@dataclass(frozen=True)
class Stance:
    """Hands and feet are the front one, then the rear."""

    hip: Point = (0, -12)
    neck: Point = (1, -22)
    hands: tuple[Point, Point] = ((11, -20), (5, -17))
    feet: tuple[Point, Point] = ((6, -2), (-6, -2))
    hit: Rect | None = None

    def sunk(self, dy: int) -> "Stance":
        hip, neck, front, rear = ((x, y + dy) for x, y in (self.hip, self.neck, *self.hands))
        return replace(self, hip=hip, neck=neck, hands=(front, rear))


@dataclass(frozen=True)
class Fighter:
    """Each colour is two letters: lit, then in shade."""

    head: Canvas
    tail: Canvas
    skin: str
    suit: str
    gloves: str

    def draw(self, stance: Stance) -> Canvas:
        hip, neck = stance.hip, stance.neck
        belt = stroke((hip[0] - 3.5, hip[1] - 1), (hip[0] + 3.5, hip[1] - 1), 1, "B")
        trunk = stroke(hip, (neck[0], neck[1] + 3), 4.2, self.suit[0]).shaded(self.suit[0], self.suit[1]) + belt
        figure = self.tail.moved(hip[0] - 1, hip[1] + 7).outlined() + self._arm(stance, 0)
        figure += (self._leg(stance, 0) + self._leg(stance, 1) + trunk).outlined()
        return shadow(12) + figure + self.head.moved(neck[0], neck[1] + 13).outlined() + self._arm(stance, 1)

    def _arm(self, stance: Stance, rear: int) -> Canvas:
        shoulder, hand = (stance.neck[0] + 2 - 5 * rear, stance.neck[1] + 3), stance.hands[rear]
        elbow = joint(shoulder, hand, 5.5)
        arm = stroke(shoulder, elbow, 1.6, self.skin[1 - rear]) + stroke(elbow, hand, 1.4, self.skin[1 - rear])
        return (arm + ellipse(hand, 3, 3, self.gloves[0]).shaded(self.gloves[0], self.gloves[1])).outlined()

    def _leg(self, stance: Stance, rear: int) -> Canvas:
        hip, foot = (stance.hip[0] + 2 - 4 * rear, stance.hip[1] + 1), stance.feet[rear]
        knee = joint(foot, hip, 5.4)
        toes = stroke(foot, (foot[0] + 2, foot[1] + (0.5 if foot[1] > -6 else -2)), 1.7, self.skin[1 - rear])
        return stroke(knee, foot, 1.9, self.suit[1 - rear]) + toes + stroke(hip, knee, 2.4, self.suit[1 - rear])


def joint(start: Point, end: Point, bone: float) -> Point:
    """Where two bones meet, on the right hand of the way from start to end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    distance = math.hypot(dx, dy)
    out = math.sqrt(max(0, bone**2 - distance**2 / 4)) / distance
    return start[0] + dx / 2 - dy * out, start[1] + dy / 2 + dx * out


GUARD = Stance()
JAB = Stance((3, -11), (6, -21), ((22, -19), (8, -15)), ((9, -2), (-6, -2)))
CHAMBER = Stance((0, -13), (-2, -23), ((8, -21), (2, -17)), ((1, -2), (6, -9)))
KICK = Stance((5, -14), (-1, -22), ((8, -23), (-10, -17)), ((3, -2), (21, -17)))
REEL = Stance((-2, -12), (-7, -21), ((6, -23), (-1, -13)), ((6, -4), (-7, -2)))
STRIDES = ((8, -2, -7, -2), (6, -2, -5, -4), (4, -2, -2, -4), (3, -2, -3, -2), (6, -4, -5, -2), (9, -3, -6, -2))

# Stances, each with the ticks at 60 Hz for which it is held.
MOVES = {
    "idle": [(GUARD.sunk(dy), 9) for dy in (0, 1, 2, 1)],
    "walk": [(replace(GUARD.sunk(i % 3 == 0), feet=((a, b), (c, d))), 5) for i, (a, b, c, d) in enumerate(STRIDES)],
    "punch": [
        (Stance((-1, -11), (-1, -21), ((7, -18), (3, -16))), 4),
        (replace(JAB, hit=(14, -23, 12, 8)), 4),
        (replace(JAB, hands=((17, -18), (8, -15))), 5),
        (GUARD.sunk(1), 4),
    ],
    "kick": [(GUARD.sunk(2), 4), (CHAMBER, 5), (replace(KICK, hit=(12, -22, 15, 10)), 6), (CHAMBER, 8), (GUARD, 5)],
    "hurt": [(REEL, 8), (replace(REEL, neck=(-4, -21)).sunk(1), 7), (GUARD.sunk(2), 5)],
}


def moves(fighter: Fighter) -> list[Clip]:
    def frame(stance: Stance, ticks: int) -> Frame:
        top = round(stance.neck[1]) - 10
        boxes = {"hurt": (round(stance.neck[0] + stance.hip[0]) // 2 - 8, top, 17, -top)}
        boxes |= {"hit": stance.hit} if stance.hit else {}
        return Frame(fighter.draw(stance), round(ticks * 1000 / 60), boxes, "strike" if stance.hit else "")

    return [Clip(name, [frame(*held) for held in MOVES[name]], once=name not in ("idle", "walk")) for name in MOVES]


def write() -> None:
    cell = Cell(64, 48, 32, 43)
    write_sheet("fighter_fox", cell, moves(Fighter(FOX.heads["right"], FOX.tails["right"][0], "oO", "cC", "rR")))
    write_sheet("fighter_frog", cell, moves(Fighter(FROG_HEAD, Canvas(), "gG", "wW", "yY")))
