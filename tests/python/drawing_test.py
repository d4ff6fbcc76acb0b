import unittest

import numpy
import pyglet

import flipsheet as fl

RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
CAMERA = fl.Camera(viewport=(2, 1), center=(1, 0.5))


class Drawing(unittest.TestCase):
    """A target of two pixels, and a sheet whose two frames are a red and a blue pixel."""

    @classmethod
    def setUpClass(cls):
        cls.window = pyglet.window.Window(8, 4)

    def setUp(self):
        self.renderer = fl.Renderer()
        self.target = self.renderer.add_target((2, 1))
        self.scene = fl.Scene()
        self.art = fl.grid(numpy.uint8([[RED, BLUE]]), cell=(1, 1))
        self.art.set_pivot((0, 0))
        self.matrix = self.scene.camera_matrix(CAMERA)

    def pixels(self):
        row = numpy.asarray(self.renderer.read_target(self.target))[0].tolist()
        self.renderer.clear_target(self.target, CLEAR)
        return row

    def shot(self, **options):
        self.renderer.draw(self.scene.sprites(), CAMERA, target=self.target, **options)
        return self.pixels()

    def spawn(self, **desc):
        return self.scene.spawn(sheet=self.scene.add_sheet(self.art), **desc)

    def test_a_scene_is_drawn_by_a_camera_or_a_matrix(self):
        self.spawn(frame=1, position=(1, 0))
        self.assertFalse(self.renderer.is_ready(self.art))
        self.renderer.prepare(self.scene)
        self.assertTrue(self.renderer.is_ready(self.art))
        self.assertEqual(self.shot(), [CLEAR, BLUE])
        stats = self.renderer.draw(self.scene, matrix=self.matrix, target=self.target)
        self.assertEqual((stats.quads, stats.draw_calls, self.pixels()), (1, 1, [CLEAR, BLUE]))
        self.assertEqual(self.shot(upload_only=True), [CLEAR, CLEAR])
        self.assertGreater(self.renderer.texture_bytes(), 0)

    def test_interpolation_draws_between_steps(self):
        sprite = self.spawn()
        self.shot(interpolation=0.5)
        self.scene.update(1 / 60)
        self.scene.set_position(sprite, (2, 0))
        self.scene.update(1 / 60)
        self.assertEqual((self.shot(interpolation=0.5), self.scene.position(sprite, 0.5)), ([CLEAR, RED], (1, 0)))

    def test_lights_palettes_and_decorations_show(self):
        self.art.set_palette(numpy.uint8([[RED], [GREEN]]))
        crowd = fl.Crowd(self.scene)
        sheet = self.scene.add_sheet(self.art)
        crowd.push(sheet=sheet, effects=fl.Effects(palette_row=1))
        crowd.add_decoration(sheet=sheet, frame=1, offset=(1, 0))
        self.assertEqual(self.shot(), [GREEN, BLUE])
        sun = fl.DirectionalLight(color=BLUE, elevation=numpy.pi / 2)
        self.assertEqual(self.shot(lighting=fl.Lighting(ambient=(0, 100, 0), directional=[sun])),
                         [[0, 100, 0, 255], BLUE])
        lamp = fl.PointLight(position=(1.5, 0.5), radius=0.5, intensity=100)
        self.assertEqual(self.shot(lighting=fl.Lighting(ambient=(0, 0, 0), points=[lamp])), [[0, 0, 0, 255], BLUE])

    def test_arrays_and_lines_are_drawn_with_no_scene(self):
        self.renderer.prepare_sheet(self.art)
        self.renderer.draw_arrays(self.art, self.matrix, frames=numpy.int32([1, 0]), positions=[(0, 0), (1, 0)],
                                  effects=[fl.Effects(), fl.Effects(flash=GREEN)], target=self.target)
        self.assertEqual(self.pixels(), [BLUE, GREEN])
        self.renderer.draw_lines([fl.Line((-1, 0.5), (3, 0.5), RED)], self.matrix, self.target)
        self.assertEqual(self.pixels(), [RED, RED])

    def test_materials_take_uniforms_and_images(self):
        self.spawn()
        material = self.renderer.add_material(
            "uniform sampler2D ink; uniform vec4 more;"
            "vec4 hook(vec4 c, vec2 uv, vec4 k) { return texture(ink, uv) + more; }")
        self.renderer.set_layer_material(0, material)
        self.renderer.set_image(material, "ink", numpy.uint8([[GREEN]]))
        self.renderer.set_uniform(material, "more", [0, 0, 1, 0])
        self.assertEqual(self.shot(), [[0, 255, 255, 255], CLEAR])
        other = self.renderer.add_target((1, 1), filter=fl.Filter.linear)
        self.renderer.clear_target(other, RED)
        self.renderer.set_texture(material, "ink", self.renderer.target_texture(other))
        self.assertEqual(self.shot()[0], [255, 0, 255, 255])
        self.renderer.remove_material(material)
        self.renderer.set_fragment_hook("vec4 hook(vec4 c, vec2 uv, vec4 k) { return c.bgra; }")
        self.assertEqual(self.shot()[0], BLUE)
        self.assertRaisesRegex(fl.Error, "hook", self.renderer.add_material, "nonsense")

    def test_a_target_is_stretched_presented_and_shown_by_a_sprite(self):
        view = fl.PixelCamera(picture=(1, 1), window=(2, 1))
        source = self.renderer.add_target(self.scene.pixel_layout(view).target_size)
        self.renderer.clear_target(source, GREEN)
        self.renderer.draw_target(source, target=self.target)
        self.assertEqual(self.pixels(), [GREEN, GREEN])
        self.renderer.present(self.scene, source, view, RED, target=self.target)
        self.assertEqual(self.pixels(), [GREEN, RED])
        self.art = self.renderer.target_sheet(source)
        self.spawn(position=(-0.5, 0.5))
        self.assertEqual(self.shot(), [GREEN, CLEAR])

    def test_the_window_itself_is_drawn_into_also_after_a_lost_context(self):
        self.spawn(frame=1, scale=(2, 1))
        self.renderer.context_lost()
        self.assertRaises(fl.Error, self.shot)
        self.renderer.recover()
        self.renderer.describe_framebuffer(viewport=(8, 4), depth=False)
        self.renderer.draw(self.scene, CAMERA)
        shown = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_data("RGB")
        self.assertEqual(list(shown[:3]), BLUE[:3])


if __name__ == "__main__":
    unittest.main()
