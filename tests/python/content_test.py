import json
import shutil
import tempfile
import unittest
from pathlib import Path

import numpy

import flipsheet as fl
from support import ART, SceneTest

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def two_pixels():
    return fl.grid(numpy.uint8([[RED, BLUE]]), cell=(1, 1))


class Content(SceneTest):
    def setUp(self):
        super().setUp()
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_a_sheet_is_made_and_changed_in_code(self):
        art = two_pixels()
        art.set_name("dots")
        art.set_pivot((0, 1))
        art.add_clip(name="blink", frames=[1, 0], durations=[0.25, 0.5], direction=fl.Direction.pingpong, loop=(0, 1))
        art.add_marker("blink", ("shut", 1))
        art.add_window("blink", ("open", (0, 0)))
        art.snap_clips(2)
        art.add_facing_set("look", ["blink", ""])
        art.add_machine(name="eye", states=[fl.State(name="on", clip_name="look")])
        art.set_box("hit", 1, (0, 0, 1, 1))
        art.set_socket("tip", 0, (0.5, 0))
        self.assertTrue(art.remove_clip("default"))
        self.assertEqual(art.add_strips([fl.Strip(cell=(2, 1))]), [2])

        copy = self.scene.sheet(self.scene.add_sheet(art))
        self.assertEqual((copy.name(), copy.clips(), copy.facing_sets(), copy.machines(), copy.frame_count()),
                         ("dots", ["blink"], ["look"], ["eye"], 3))
        blink = copy.find_clip("blink")
        self.assertEqual([blink[key] for key in ("frames", "durations", "direction", "loop", "markers", "windows")],
                         [(1, 0), (0.5, 0.5), fl.Direction.pingpong, (0, 1), (fl.Marker("shut", 1),),
                          (("open", (0, 0)),)])
        self.assertEqual((copy.box("hit", 1), copy.box("hit", 0), copy.socket("tip", 0)),
                         ((0, 0, 1, 1), None, (0.5, 0)))
        self.assertEqual((copy.pixel(1, (0, 0)), copy.uv(1), copy.find_frame(copy.frame_names()[1])),
                         (BLUE, ((0.5, 0), (1, 1)), 1))
        self.assertEqual(copy.frames()[1], fl.Frame(rect=(1, 0, 1, 1), size=(1, 1), pivot=(0, 1)))
        self.assertEqual(fl.make_sheet(copy.pages(), copy.frames()[1:]).pixel(0, (0, 0)), BLUE)

    def test_images_are_saved_loaded_and_packed(self):
        for name, color in ("a1", RED), ("a2", BLUE):
            fl.save_png(numpy.uint8([[color]]), self.folder / f"{name}.png")
        self.assertEqual(fl.load_image(self.folder / "a2.png"), fl.Image(1, 1, bytes(BLUE)))
        loose = fl.load_images(sorted(self.folder.iterdir()), frame_duration=0.5)
        self.assertEqual(loose.find_clip("a")["durations"], (0.5, 0.5))
        keyed = fl.load_from_memory((self.folder / "a1.png").read_bytes(), "a1.png", key_colors=[RED])
        packed = fl.pack([loose, keyed], padding=0)
        self.assertEqual([packed.pixel(frame, (0, 0)).a for frame in range(3)], [255, 255, 0])

    def test_what_a_load_guesses_is_a_warning(self):
        with self.assertWarnsRegex(fl.FlipsheetWarning, "^font: ") as caught:
            fl.load(ART / "font.png", cell=(30, 30))
        self.assertEqual(caught.filename, __file__)

    def test_files_are_loaded_once_for_each_way_and_reloaded(self):
        file = self.folder / "dots.png"
        fl.save_png(numpy.uint8([[RED, BLUE]]), file)
        assets = fl.Assets(self.scene)
        cut, whole = assets.load(file, columns=2, rows=1), assets.load(file)
        self.assertEqual((assets.load(file, columns=2, rows=1), self.scene.frame_count(whole)), (cut, 1))
        fl.save_png(numpy.uint8([[BLUE, RED], [RED, RED]]), file)
        self.assertEqual((assets.reload(), self.scene.sheet(whole).pixel(0, (0, 0))), (2, BLUE))
        with self.assertWarnsRegex(fl.FlipsheetWarning, "clip 'run_right'"):
            self.scene.replace_sheet(self.sheet, two_pixels())

    def test_an_effect_plays_as_a_clip(self):
        art = two_pixels()
        art.add_effect("puff", [fl.Emitter(clip="default", bursts=[(5, 0)], life=0.5, speed=(10, 20))])
        puff = self.scene.spawn(clip=self.scene.clip(self.scene.add_sheet(art), "puff"),
                                play=fl.Play(despawn_at_end=True))
        self.scene.update(0.49)
        self.assertTrue(self.scene.contains(puff))
        self.scene.update(0.02)
        self.assertFalse(self.scene.contains(puff))

    def test_text_is_set_and_edited(self):
        art = fl.grid_font(fl.grid(numpy.full((8, 21, 4), 255, "u1"), cell=(7, 8)), "!é#")
        art.set_glyph(ord("?"), art.glyph(ord("!")))
        art.set_kerning(ord("!"), ord("?"), -2)
        font = fl.Typesetter(self.scene, art)
        self.assertEqual((font.measure("!?"), font.line_height(), font.baseline()), ((12, 8), 8, 8))
        text = font.spawn("!", fl.TextStyle(pivot=(1, 0)), position=(100, 0))
        font.set_text(text, "é##!")
        font.reveal(text, 2)
        self.assertEqual((font.text(text), font.letters(text), font.revealed(text)), ("é##!", 4, 2))
        self.assertEqual((font.caret(text, 2), font.byte_at(text, (87, 4))), (((-21, 0), 8, 2, 0, 3), 3))

    def test_a_map_is_read_and_changed(self):
        level = fl.Assets(self.scene).load_map(ART / "rpg" / "level.tmx", position=(100, 0),
                                               layers=[fl.MapLayerOptions(name="trees", layer=5, y_sorted=True)])
        info = level.info()
        self.assertEqual((info.cell, info.cells, [layer.name for layer in info.layers]),
                         ((16, 16), (0, 0, 128, 128), ["ground", "edges", "trees", "places"]))
        [start] = [each for each in level.objects("places") if each.name == "start"]
        self.assertEqual((start.position, start.shape, start.id), ((1164, 1040), fl.ObjectShape.point, "1"))
        says = level.objects("places")[0].properties[0]
        self.assertEqual((says.name, says.kind, says.text[:9]), ("says", fl.PropertyKind.text, "THE WOODS"))
        self.assertEqual((level.tile_info(12).type, level.tile_info(12).tileset), ("solid", "ground"))
        self.assertEqual((level.scene_layer("trees"), len(level.sprites("ground"))), (5, 1))
        self.assertEqual((level.cell_center("ground", (1, 0)), level.to_world((1, 2))), ((124, 8), (101, 2)))
        self.assertEqual(level.cells_in("ground", ((90, 1), (117, 2))), [(0, 0), (1, 0)])
        level.set_tile("ground", (0, 0), fl.Tile(3, diagonal=True))
        self.assertEqual(level.tile("ground", (0, 0)), fl.Tile(3, diagonal=True))
        level.set_tile("ground", (0, 0), fl.Tile())
        self.assertEqual((bool(level.tile("ground", (0, 0))), bool(level.tile("ground", (1, 0)))), (False, True))
        level.reset_tile("ground", (0, 0))
        self.assertRaisesRegex(fl.Error, "^the map has no layer 'Ground'; it has 'ground'", level.sprites, "Ground")
        self.assertRaisesRegex(fl.Error, "load_map", fl.load, ART / "rpg" / "level.tmx")
        self.assertEqual(level.tile_type("ground", (0, 0)), "solid")

    def test_a_map_is_made_in_code(self):
        level = fl.MapView(self.scene, fl.make_map(two_pixels(), (1, 1), fl.MapOrientation.orthogonal, ["floor"]))
        self.scene.despawn_many(level.sprites("floor"))
        level.rebuild()
        level.set_tile("floor", (-5, 90), 1)
        level.replace(fl.make_map(two_pixels(), (1, 1), fl.MapOrientation.orthogonal, ["roof", "floor"]))
        self.assertEqual([self.scene.pick((-4.5, 90.5))], level.sprites("floor"))

    def test_a_world_gives_its_levels_and_nested_properties_have_paths(self):
        stats = {"name": "stats", "type": "class", "value": {"speed": 3}}
        room = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
                "tilesets": [], "layers": [], "properties": [stats]}
        for name in "ab":
            (self.folder / f"{name}.tmj").write_text(json.dumps(room))
        maps = [{"fileName": f"{name}.tmj", "x": x, "y": 4} for name, x in (("a", 0), ("b", 16))]
        (self.folder / "all.world").write_text(json.dumps({"type": "world", "maps": maps}))
        world = fl.load_world(self.folder / "all.world")
        self.assertEqual([(each.name, each.neighbours) for each in world.levels()], [("a", (1,)), ("b", (0,))])
        self.assertEqual(world.position(1), (16, 4))
        for art in world.map(1), fl.load_map(self.folder / "a.tmj"):
            found = fl.MapView(fl.Scene(), art).info().properties
            self.assertEqual([(each.name, each.number) for each in found], [("stats", 0), ("stats.speed", 3)])
            self.assertEqual((fl.property_or(found, "stats.speed", 1), fl.property_or(found, "luck", 1)), (3, 1))
            self.assertEqual([fl.property_or(found, "stats.speed", each) for each in ("slow", False, None)],
                             ["slow", False, 3])
        self.assertRaisesRegex(fl.Error, "load_map", fl.load, self.folder / "a.tmj")


if __name__ == "__main__":
    unittest.main()
