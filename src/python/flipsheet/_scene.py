"""A scene, and the objects that work on one."""

import ctypes
from collections.abc import Iterator, Sequence
from typing import Any

from . import _generated as api
from ._arrays import Array, Items, SpriteIds, view
from ._convert import Encoder, Text, bytes_of, ctype, pointer_of
from ._library import Error, check, create, function


class Scene(api.SceneCalls):
    """Sheets, sprites and the time that animates them. It needs no GL."""

    def __init__(self, *, y_up: bool = False) -> None:
        self._own(create("fls_scene_create", ctypes.byref(api.encode_scene_desc(Encoder(), {"y_up": y_up}))))

    def sprites(self) -> "Scene":
        """What a renderer draws. In Python that is the scene itself."""
        return self

    def play(self, sprite: api.SpriteId, clip: api.ClipId | str, **how: Any) -> None:
        """Plays a clip, or the one of that name in the sprite's sheet. The keywords are the fields of `Play`."""
        if isinstance(clip, str):
            self._play_named(sprite, clip, **how)
        else:
            self._play(sprite, clip, **how)

    def spawn_many(self, descs: Sequence[api.SpriteDesc]) -> SpriteIds:
        """Makes a sprite for each description, or on a failure none."""
        encoder = Encoder()
        address, count = encoder.list("fls_sprite_desc", descs)
        ids = SpriteIds(count)
        function("fls_scene_spawn_many")(pointer_of(self, "fls_scene"), address, count,
                                         ctypes.sizeof(ctype("fls_sprite_desc")), ids._ids)
        check()
        return ids

    def get_positions(self, sprites: Items, out: Array) -> None:
        """Writes where the sprites are into an array of 32-bit floats, whose shape is (len(sprites), 2)."""
        encoder = Encoder()
        ids, count = encoder.list("fls_sprite_id", sprites)
        found = view(out, "fls_vec2", encoder, packed=False)
        interface = getattr(out, "__array_interface__", None)  # Without it, only a writable buffer is found.
        if not found or found[2] != count or (interface and interface["data"] != (found[0], False)):
            raise Error(f"`out` is no writable array of {count} pairs of 32-bit floats")
        function("fls_scene_get_positions")(pointer_of(self, "fls_scene"), ids, count, found[0], found[1])
        check()

    def snapshot(self) -> bytes:
        """The state of the sprites, for `restore`."""
        address, size = ctypes.c_void_p(), ctypes.c_size_t()
        function("fls_scene_snapshot")(pointer_of(self, "fls_scene"), ctypes.byref(address), ctypes.byref(size))
        check()
        return ctypes.string_at(address, size.value)

    def restore(self, snapshot: bytes) -> None:
        """Puts the scene back in the state of a snapshot that was made with the same content."""
        self._restore(snapshot, False)

    def restore_lenient(self, snapshot: bytes) -> None:
        """Restores a saved game, whose art may since have changed. A warning tells what is missing."""
        self._restore(snapshot, True)


class Crowd(api.CrowdCalls):
    """Sprites that are kept in the order of the game's own arrays. They are despawned when it goes."""

    def __init__(self, scene: Scene, name: str = "") -> None:
        self._scene = scene
        self._own(create("fls_crowd_create", pointer_of(scene, "fls_scene"), bytes_of(name)))

    def __len__(self) -> int:
        return self.size()

    def __getitem__(self, index: int) -> api.SpriteId:
        """The member at an index; the null id if that is vacant."""
        return self._at(range(self.size())[index])

    def __iter__(self) -> Iterator[api.SpriteId]:
        return (self._at(index) for index in range(self.size()))


class Typesetter(api.TypesetterCalls):
    """Shows text in a font that `load_font` or `grid_font` has made."""

    def __init__(self, scene: Scene, font: api.Sheet) -> None:
        added = create("fls_scene_add_font", pointer_of(scene, "fls_scene"), pointer_of(font, "fls_sheet"))
        self._scene, self._sheet = scene, api.decode_sheet_id(added)

    def sheet(self) -> api.SheetId:
        """The sheet of the font's glyphs, by which a fallback or a span names the font."""
        return self._sheet


class MapView(api.MapViewCalls):
    """Shows a map that `load_map` has read, until the scene's `remove_sheet` is given its sheet."""

    def __init__(self, scene: Scene, map: api.Sheet, **options: Any) -> None:
        """The keywords are the fields of `MapDesc`."""
        encoder = Encoder()
        added = create("fls_scene_add_map", pointer_of(scene, "fls_scene"), pointer_of(map, "fls_sheet"),
                       encoder.address(api.encode_map_desc(encoder, options)))
        self._scene, self._sheet = scene, api.decode_sheet_id(added)

    def sheet(self) -> api.SheetId:
        """The sheet of the map's tiles."""
        return self._sheet


class Poser(api.PoserCalls):
    """Dresses and poses the sprites of a scene that show skeletons."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene


class Assets(api.AssetsCalls):
    """The files that a scene loads once, and reloads when they change."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def load_map(self, path: Text, **options: Any) -> MapView:
        """Shows a Tiled map or an LDtk level. The keywords are the fields of `MapDesc`."""
        shown = MapView.__new__(MapView)
        shown._scene, shown._sheet = self._scene, self._load_map(path, **options)
        return shown
