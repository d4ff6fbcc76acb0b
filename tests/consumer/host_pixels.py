"""Runs a program of examples/hosts on $DISPLAY, and compares its window with a picture made here from the art.

Every pixel must match, for two frames of the walk, before and after a resize. The program must then close cleanly.

usage: host_pixels.py PROGRAM ART FOLDER_FOR_THE_LAST_PICTURE
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops  # type: ignore[import]
from Xlib import X, display, error, protocol  # type: ignore[import]

SCALE = 4
PATIENCE = 30  # seconds

Size = tuple[int, int]
Frame = tuple[Any, int, int]
Program = subprocess.Popen[bytes]


def walk_frames(art: Path) -> list[Frame]:
    """Each frame at the programs' scale, with its pivot."""
    page = Image.open(art / "fox.png").convert("RGBA")
    frames = []
    for entry in json.loads((art / "fox.json").read_text())["frames"]:
        if entry["filename"].startswith("walk_right"):
            x, y, w, h = (entry["frame"][key] for key in "xywh")
            image = page.crop((x, y, x + w, y + h)).resize((w * SCALE, h * SCALE), Image.NEAREST)
            frames.append((image, round(entry["pivot"]["x"] * image.width), round(entry["pivot"]["y"] * image.height)))
    return frames


def picture(size: Size, frame: Frame, offsets: list[int]) -> Any:
    """The host's sky and ground, a fox at each offset from the middle, and the host's bar over them."""
    image, pivot_x, pivot_y = frame
    x, y = size[0] // 2, size[1] // 2
    result = Image.new("RGB", size, (40, 44, 60))
    result.paste((60, 140, 70), (0, y, *size))
    for offset in offsets:
        result.paste(image, (x + offset - pivot_x, y - pivot_y), image)
    result.paste((220, 50, 50), (x - 60, y - 40, x + 60, y - 32))
    return result


def expected(host: str, size: Size, frame: Frame) -> Any:
    # In entt a third fox must have gone with its entity.
    result = picture(size, frame, [0, -150] if host == "entt" else [0])
    if host == "sdl_renderer":
        result.paste(picture((128, 240), frame, [0]))
    return result


def alike(shot: Any, wanted: Any) -> bool:
    """The fox's shadow is translucent, and blending may round either way."""
    return all(most <= 1 for _, most in ImageChops.difference(shot, wanted).getextrema())


def while_running(program: Program, what: str) -> Iterator[None]:
    """Yields again and again, and fails if the program ends or the time runs out."""
    deadline = time.monotonic() + PATIENCE
    while program.poll() is None and time.monotonic() < deadline:
        yield
        time.sleep(0.05)
    sys.exit(f"did not see {what}; the program's exit status is {program.poll()}")


def find_window(screen: Any, program: Program) -> Any:
    for _ in while_running(program, "a window"):
        for window in screen.root.query_tree().children:
            try:
                if window.get_attributes().map_state == X.IsViewable and window.get_geometry().width == 480:
                    return window
            except (error.BadWindow, error.BadDrawable):
                pass  # Libraries make and destroy windows while they probe GL.


def see_two_frames(window: Any, size: Size, pictures: list[Any], program: Program, shot_file: Path) -> None:
    seen = set()
    shot = None
    try:
        for _ in while_running(program, f"two frames of the right picture at {size}; the last is {shot_file}"):
            data = window.get_image(0, 0, *size, X.ZPixmap, 0xFFFFFFFF).data
            shot = Image.frombytes("RGB", size, data, "raw", "BGRX")
            if any(alike(shot, wanted) for wanted in pictures):
                seen.add(shot.tobytes())
            if len(seen) == 2:
                return
    finally:
        if shot:
            shot.save(shot_file)


def main(path: Path, art: Path, out: Path) -> int:
    server = display.Display()
    frames = walk_frames(art)
    program = subprocess.Popen([path])
    try:
        window = find_window(server.screen(), program)
        for size in (480, 320), (640, 440):
            window.configure(x=0, y=0, width=size[0], height=size[1])
            pictures = [expected(path.name, size, frame) for frame in frames]
            see_two_frames(window, size, pictures, program, out / f"{path.name}.png")
        close = [server.intern_atom("WM_DELETE_WINDOW"), X.CurrentTime, 0, 0, 0]
        kind = server.intern_atom("WM_PROTOCOLS")
        window.send_event(protocol.event.ClientMessage(window=window, client_type=kind, data=(32, close)))
        server.sync()
        return program.wait(PATIENCE)
    finally:
        program.kill()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(sys.argv[3])))
