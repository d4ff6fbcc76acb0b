import math
import unittest

import flipsheet as fl
from support import ART, SceneTest


class Sprites(SceneTest):
    def test_times_are_seconds_and_exact(self):
        for _ in range(24):
            self.scene.update(1 / 60)
        self.assertEqual(self.scene.frame(self.hero), 29)
        self.assertEqual(self.scene.playhead(self.hero), fl.Playhead(position=0.4, speed=1))
        self.assertEqual((self.scene.progress(self.hero), self.scene.clip_length(self.run_right)), (0.625, 0.64))
        self.assertEqual(self.scene.speed_for_length(self.run_right, 0.32), 2)
        self.assertEqual(self.scene.speed_for_fps(self.run_right, 25), 2)

    def test_getters_give_what_was_set(self):
        scene = self.scene
        sprite = scene.spawn(sheet=self.sheet, frame=3, scale=(2, 3), flip_y=True, tint=(1, 2, 3), layer=4, depth=5,
                             height=6, group=7, user=2**63, visible=False, effects=fl.Effects(palette_row=2))
        self.assertEqual(scene.transform(sprite), fl.Transform(scale=(2, 3), flip_y=True))
        self.assertEqual((scene.tint(sprite), scene.effects(sprite)), ((1, 2, 3, 255), fl.Effects(palette_row=2)))
        self.assertEqual([get(sprite) for get in (scene.frame, scene.layer, scene.depth, scene.height, scene.group,
                                                  scene.user, scene.visible)], [3, 4, 5, 6, 7, 2**63, False])
        self.assertEqual((scene.sheet_of(sprite), scene.clip_of(self.hero)), (self.sheet, self.run_right))
        self.assertFalse(scene.clip_of(sprite))
        self.assertEqual([get(sprite) for get in (scene.pivot, scene.mask, scene.panel, scene.mesh, scene.trail,
                                                  scene.playhead)], [None] * 6)
        scene.set_pivot(sprite, (0.5, 1))
        scene.set_mask(sprite, ((0, 1), (2, 3)))
        scene.set_panel(sprite, fl.Panel(size=(50, 60), borders=(1, 2, 3, 4), tile_center=True))
        self.assertEqual((scene.pivot(sprite), scene.mask(sprite)), ((0.5, 1), ((0, 1), (2, 3))))
        self.assertEqual(scene.panel(sprite), dict(size=(50, 60), borders=(1, 2, 3, 4), crop=((0, 0), (1, 1)),
                                                   tile_edges=False, tile_center=True, slice=""))
        scene.set_mesh(sprite, fl.grid_mesh(((0, 0), (8, 4)), 1, 1))
        self.assertEqual(scene.mesh(sprite)["vertices"], ((0, 0), (8, 0), (0, 4), (8, 4)))
        self.assertEqual(scene.list_sprites(first_layer=1), [sprite])

    def test_positions_are_vectors(self):
        place = self.scene.position(self.hero)
        self.assertEqual((place + (1, 2), (1, 2) - place, place * 0.5, 2 * -place),
                         ((11, 22), (-9, -18), (5, 10), (-20, -40)))

    def test_layers_groups_and_hit_stops_are_read_back(self):
        scene = self.scene
        scene.configure_layer(2, order=fl.Order.y, parallax=(0.5, 1), has_z=True, z_origin=3)
        self.assertEqual(scene.layer_settings(2), dict(blend=0, order=fl.Order.y, parallax=(0.5, 1), has_z=True,
                                                       fixed_to_screen=False, z_origin=3, z_scale=1))
        scene.set_group_scale(1, 0.25)
        scene.set_time_scale(self.hero, 3)
        scene.hit_stop(self.hero, 0.5)
        self.assertEqual((scene.group_clock(1), scene.time_scale(self.hero), scene.hit_stop_left(self.hero)),
                         ((0.25, False), 3, 0.5))

    def test_a_tween_changes_what_it_is_given_and_gives_an_event(self):
        scene = self.scene
        tween = scene.tween(self.hero, position=(90, 20), custom=[None, 8], duration=0.4, ease=fl.Ease.in_quad,
                            name="there")
        scene.update(0.2)
        self.assertEqual((scene.position(self.hero), scene.tint(self.hero)), ((30, 20), (255, 255, 255, 255)))
        self.assertEqual(scene.effects(self.hero).custom, (0, 2, 0, 0))
        self.assertTrue(scene.tweening(tween) and scene.has_tweens(self.hero))
        scene.update(1)
        [event] = scene.events()
        self.assertIsInstance(event.kind, fl.EventKind)
        self.assertEqual((event.kind, event.marker, event.first, event.sprite),
                         (fl.EventKind.tween_finished, "there", 0.2, self.hero))
        scene.tween_sequence(self.hero, [fl.Tween(depth=4, duration=1), fl.Tween(depth=0, duration=1)])
        scene.update(1.5)
        scene.cancel_tweens(self.hero)
        scene.update(1)
        self.assertEqual(scene.depth(self.hero), 2)

    def test_a_machine_of_facings_is_made_in_code(self):
        scene = self.scene
        both_ways = scene.add_directions("both", [self.run_right, fl.ClipId()])
        machine = scene.add_machine(
            states=[("rest", scene.clip(self.sheet, "idle")), fl.State(name="go", clip=both_ways)],
            transitions=[fl.Transition(from_="rest", to="go", when=[("speed", fl.Compare.greater, 1)]),
                         fl.Transition(to="rest", trigger="halt")])
        scene.run(self.hero, machine)
        scene.set_parameters([self.hero], "speed", [2])
        scene.face(self.hero, (-1, 0))
        self.assertEqual((scene.state(self.hero), scene.parameter(self.hero, "speed"), scene.facing(self.hero),
                          scene.heading(self.hero)), ("go", 2, 1, (-1, 0)))
        scene.set_parameter(self.hero, "speed", 0)
        scene.trigger(self.hero, "halt")
        self.assertEqual(scene.state(self.hero), "rest")
        scene.remove_machine(machine)
        scene.remove_clip(both_ways)
        self.assertEqual((scene.state(self.hero), scene.contains_clip(both_ways)), ("", False))

    def test_boxes_picks_and_queries_are_in_the_world(self):
        scene = self.scene
        blow = scene.add_clip(self.sheet, name="hit", frames=[0, 1], fps=10, repeat=1, markers=[("hit", 1)])
        scene.play(self.hero, blow)
        scene.update(1)
        body = scene.box(self.hero, "body")
        self.assertEqual((body.bounds(), scene.socket(self.hero, "hand")), (((6, 7), (14, 19)), (14, 13)))
        self.assertEqual(scene.event_box(scene.events()[0], "body"), body)
        self.assertTrue(body.overlaps(scene.bounds(self.hero)))
        above = scene.spawn(sheet=self.sheet, layer=1)
        scene.attach(above, self.hero, offset=(1, 0), inherit=fl.Inherit.usual & ~fl.Inherit.layer)
        self.assertEqual((scene.parent(above), scene.list_children(self.hero), scene.local(above).position),
                         (self.hero, [above], (1, 0)))
        self.assertEqual((scene.pick((10, 12)), scene.pick((10, 12), last_layer=0)), (above, self.hero))
        self.assertEqual(scene.pick_on_screen(fl.Camera((20, 20), (10, 12)), (10, 10), last_layer=0), self.hero)
        self.assertEqual(scene.pick_area(((0, 0), (20, 20))), [self.hero, above])
        self.assertEqual(scene.query_area(((14.5, 0), (20, 20)), box="body"), [above])
        self.assertEqual(len(scene.debug_lines(pivots=False, boxes=False, sockets=False)), 8)

    def test_cameras_take_the_axis_of_their_scene(self):
        camera = fl.Camera(viewport=(100, 50), center=(10, 10), zoom=2)
        self.assertEqual(self.scene.to_world(camera, (70, 35)), (20, 15))
        self.assertEqual(fl.Scene(y_up=True).to_screen(camera, (20, 15)), (70, 15))
        self.assertEqual(self.scene.zoom_at(camera, (70, 35), 2), fl.Camera((100, 50), (15, 12.5), 4))
        view = self.scene.pixel_follow(fl.PixelCamera(picture=(32, 18), window=(100, 60)), (5.2, 7.1))
        layout = self.scene.pixel_layout(view)
        self.assertEqual((layout.scale, layout.area, layout.target_size), (3, (2, 3, 96, 54), (34, 20)))
        self.assertEqual(self.scene.pixel_to_world(view, (50, 30)), (5, 7))
        self.assertEqual(self.scene.pixel_to_window(view, (6, 7)), (53, 30))
        self.assertEqual(self.scene.pixel_to_target(view, (50, 30)), (17, 10))

    def test_a_snapshot_comes_back(self):
        saved, before = self.scene.snapshot(), self.scene.checksum()
        self.scene.despawn(self.hero)
        self.scene.restore(saved)
        self.assertEqual((self.scene.checksum(), self.scene.position(self.hero)), (before, (10, 20)))
        with self.assertWarnsRegex(fl.FlipsheetWarning, "missing: sheet 'hero'"):
            fl.Scene().restore_lenient(saved)

    def test_a_skeleton_is_posed(self):
        giant = self.scene.add_sheet(fl.load(ART / "giant_ske.json"))
        self.scene.play(self.hero, self.scene.clip(giant, "walk"))
        poser = fl.Poser(self.scene)
        poser.sample_poses(giant, 30)
        poser.move_bone(self.hero, "hip", (40, -50))
        self.assertLess(math.dist(self.scene.socket(self.hero, "hip"), (40, -50)), 0.001)


class Mistakes(SceneTest):
    def test_a_failure_raises_with_its_cause_and_code(self):
        self.scene.despawn(self.hero)
        for code, words, mistake in [
            (fl.ErrorCode.stale, "gone", lambda: self.scene.frame(self.hero)),
            (fl.ErrorCode.file, "missing.png", lambda: fl.load("missing.png")),
            (fl.ErrorCode.argument, "run_right", lambda: self.scene.clip(self.sheet, "run_rihgt")),
            (fl.ErrorCode.argument, "negative", lambda: self.scene.update(-1)),
            (fl.ErrorCode.argument, "not a number", lambda: self.scene.update(math.nan)),
            (fl.ErrorCode.argument, "300 is out of range", lambda: self.scene.spawn(tint=(300, 0, 0))),
            (fl.ErrorCode.argument, "^tint: a: -1 is out of range", lambda: self.scene.spawn(tint=(0, 0, 0, -1))),
            (fl.ErrorCode.argument, "null character", lambda: self.scene.clip(self.sheet, "idle\0")),
            (fl.ErrorCode.argument, "2 values", lambda: self.scene.spawn(position=(1,))),
            (fl.ErrorCode.argument, "no font", lambda: fl.Typesetter(self.scene, fl.solid_sheet())),
        ]:
            with self.subTest(words), self.assertRaisesRegex(fl.Error, words) as caught:
                mistake()
            self.assertEqual(caught.exception.code, code)

    def test_a_value_of_the_wrong_type_is_refused(self):
        for mistake in [lambda: self.scene.frame(self.sheet), lambda: self.scene.add_sheet(self.scene),
                        lambda: self.scene.spawn(play={"sped": 2}), lambda: self.scene.set_depth(self.hero, "1"),
                        lambda: fl.load(ART / "fox.json", layers="body"), lambda: self.scene.set_frame(self.hero, 0.5)]:
            self.assertRaises(TypeError, mistake)
        self.assertRaisesRegex(TypeError, "^position: y:", self.scene.spawn, position=(1, "2"))
        self.assertRaisesRegex(TypeError, "^order: a member of Order", self.scene.configure_layer, 0, order="y")


if __name__ == "__main__":
    unittest.main()
