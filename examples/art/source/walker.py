"""A puppet on two legs, and its walk. The origin is on the ground between the feet."""

from dataclasses import dataclass, field

from canvas import Canvas, shadow, stroke

FACINGS = ("right", "down", "up")

# A step is contact, down, passing, up. The tables follow one leg through both steps; the other is four frames behind.
BOB = (0, 1, 0, -1) * 2
KNEES = ((2, -4), (2, -3), (0, -4), (-1, -4), (-2, -4), (-2, -3), (2, -4), (3, -5))
ANKLES = ((4, -1), (2, -1), (0, -1), (-2, -1), (-4, -2), (-4, -3), (-1, -3), (3, -3))
FEET = {
    "flat": Canvas("xx xxx", -1, -1),
    "heel": Canvas("..x xxx xx", -1, -2),
    "toe": Canvas("xx xx .x", -1, -1),
}
FOOT_SHAPES = ("heel", "flat", "flat", "flat", "toe", "toe", "toe", "flat")
LIFT = (0, 0, 0, 0, 1, 2, 3, 1)  # Of a foot, seen from the front.
SWING = (-4, -3, 0, 3, 4, 3, 0, -3)  # Of the hand on the same side, against the leg.


@dataclass(frozen=True)
class Pose:
    """`step` is a frame of the walk, or None for standing. Hands are given from the shoulder."""

    step: int | None = None
    bob: int = 0
    wag: int = 0
    hands: tuple[tuple[int, int], tuple[int, int]] | None = None
    eyes_shut: bool = False


@dataclass
class Walker:
    """Parts are drawn where they are when it stands. Each colour is two letters: the near side, then the far."""

    heads: dict[str, Canvas]
    bodies: dict[str, Canvas]
    legs: str
    feet: str
    sleeves: str
    hands: str
    tails: dict[str, list[Canvas]] = field(default_factory=dict)
    shut_eyes: dict[str, Canvas] = field(default_factory=dict)

    def draw(self, facing: str, pose: Pose) -> Canvas:
        """Without a shadow, so that it can leave the ground."""
        head = self.heads[facing] + (self.shut_eyes[facing] if pose.eyes_shut else Canvas())
        head = head.outlined().moved(0, pose.bob)
        body = self.bodies[facing].moved(0, pose.bob)
        tails = self.tails.get(facing, [Canvas()])
        tail = tails[pose.wag % len(tails)].outlined().moved(0, pose.bob)
        if facing == "right":
            behind = self._side_arm(pose, 1) + self._side_leg(pose, 1)
            return tail + (behind + self._side_leg(pose, 0) + body + self._side_arm(pose, 0)).outlined() + head
        arms = self._front_arm(pose, 0).mirrored() + self._front_arm(pose, 1)
        trunk = (self._front_leg(pose, 0).mirrored() + self._front_leg(pose, 1) + arms + body).outlined()
        if facing == "up":
            return trunk + head + tail
        return tail + trunk + head + (arms.outlined().without(body) if pose.hands else Canvas())

    def walk(self, facing: str) -> list[Canvas]:
        return [shadow(7) + self.draw(facing, Pose(step, BOB[step], wag=step)) for step in range(8)]

    def idle(self, facing: str) -> list[Canvas]:
        bobs = (0, 0, 0, 1, 1, 1, 0, 0)
        poses = [Pose(bob=bob, wag=beat // 2, eyes_shut=beat == 5) for beat, bob in enumerate(bobs)]
        return [shadow(7) + self.draw(facing, pose) for pose in poses]

    def _side_leg(self, pose: Pose, side: int) -> Canvas:
        if pose.step is None:
            x = 4 * side - 2
            knee, ankle, shape = (x, -4), (x, -1), "flat"
        else:
            step = (pose.step + 4 * side) % 8
            knee, ankle, shape = KNEES[step], ANKLES[step], FOOT_SHAPES[step]
        leg = stroke((knee[0] / 2, pose.bob - 7), knee, 1.2, self.legs[side]) + stroke(knee, ankle, 1, self.legs[side])
        return leg + FEET[shape].recoloured({"x": self.feet[side]}).moved(*ankle)

    def _side_arm(self, pose: Pose, side: int) -> Canvas:
        swing = 0 if pose.step is None else SWING[(pose.step + 4 * side) % 8]
        dx, dy = pose.hands[side] if pose.hands else (round(swing * 1.2), 3 - abs(swing) // 3)
        return self._arm((side - 1, pose.bob - 10), dx, dy, side)

    def _front_leg(self, pose: Pose, side: int) -> Canvas:
        lift = 0 if pose.step is None else LIFT[(pose.step + 4 * side) % 8]
        shade = int(lift > 1)
        foot = Canvas("xxx xxx", 1, -2 - lift).recoloured({"x": self.feet[shade]})
        return stroke((2, pose.bob - 7), (2, -2 - lift), 1, self.legs[shade]) + foot

    def _front_arm(self, pose: Pose, side: int) -> Canvas:
        swing = 0 if pose.step is None else SWING[(pose.step + 4 * side) % 8]
        dx, dy = pose.hands[side] if pose.hands else (2 - (swing > 0), 2 + round(swing / 3.5))
        return self._arm((4, pose.bob - 10), dx, dy, 0)

    def _arm(self, shoulder: tuple[int, int], dx: int, dy: int, side: int) -> Canvas:
        hand = (shoulder[0] + dx, shoulder[1] + dy)
        return stroke(shoulder, hand, 0.9, self.sleeves[side]) + stroke(hand, hand, 1.2, self.hands[side])
