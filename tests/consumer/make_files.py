"""Writes the small files that project/read.cpp expects.

usage: make_files.py FOLDER
"""

import base64
import struct
import sys
import zlib
from pathlib import Path

from PIL import Image  # type: ignore[import]

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
frames = [Image.new("RGB", (4, 4), color) for color in ("red", "green", "blue")]
frames[0].save(folder / "three.gif", save_all=True, append_images=frames[1:], duration=50)

Image.new("RGB", (8, 4), "red").save(folder / "tiles.png")
cells = base64.b64encode(zlib.compress(struct.pack("<3I", 2, 0, 1))).decode()
(folder / "map.tmx").write_text(f"""\
<map orientation="orthogonal" width="3" height="1" tilewidth="4" tileheight="4">
 <tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4" tilecount="2" columns="2">
  <image source="tiles.png" width="8" height="4"/>
 </tileset>
 <layer name="ground" width="3" height="1"><data encoding="base64" compression="zlib">{cells}</data></layer>
</map>
""")
