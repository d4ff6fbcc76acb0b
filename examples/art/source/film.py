"""film.py FOLDER FIRST OUT.gif: every third frame that `horde --film FOLDER` wrote, from FIRST on, as a GIF."""

import sys
from pathlib import Path

from PIL import Image  # type: ignore[import]

BAR = 20  # The height of the game's captions, which are cut off.


def main(folder: Path, first: int, out: Path) -> None:
    frames = []
    for number in range(first, len(list(folder.glob("*.png"))), 3):
        frame = Image.open(folder / f"{number}.png").convert("RGB")
        frames.append(frame.crop((0, BAR, frame.width, frame.height - BAR)).quantize(128))
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=50, loop=0, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
