"""film.py FOLDER FIRST OUT.gif: every third frame that `rpg --film FOLDER` wrote, from FIRST on, as a GIF."""

import sys
from pathlib import Path

from PIL import Image  # type: ignore[import]


def main(folder: Path, first: int, out: Path) -> None:
    frames = []
    for number in range(first, len(list(folder.glob("*.png"))), 3):
        frame = Image.open(folder / f"{number}.png").convert("RGB")
        frames.append(frame.quantize(192))
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=50, loop=0, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
