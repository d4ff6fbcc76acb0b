import copy
import gc
import itertools
import threading
import unittest

import pygame

import flipsheet as fl

CAMERA = fl.Camera(viewport=(2, 2))


def open_window():
    pygame.display.init()
    pygame.display.set_mode((2, 2), pygame.OPENGL)


class Game:
    def __init__(self):
        self.art, self.scene, self.renderer = fl.solid_sheet(), fl.Scene(), fl.Renderer()
        self.crowd = fl.Crowd(self.scene)
        self.crowd.push(sheet=self.scene.add_sheet(self.art), tint=(0, 200, 0))
        self.target = self.renderer.add_target((2, 2))

    def green(self):
        self.renderer.clear_target(self.target, (0, 0, 0, 0))
        self.renderer.draw(self.scene, CAMERA, target=self.target)
        return self.renderer.read_target(self.target).pixels[13]


class Lifetimes(unittest.TestCase):
    def test_objects_and_the_window_go_in_any_order(self):
        for order in itertools.permutations(("window", "scene", "renderer", "crowd")):
            open_window()
            game = Game()
            game.art.close()
            self.assertEqual(game.green(), 200)
            for count, name in enumerate(order, 1):
                pygame.display.quit() if name == "window" else getattr(game, name).close()
                if order[:count] == ("crowd",):
                    self.assertEqual(game.green(), 0)
                else:
                    self.assertRaises(fl.Error, game.green)

    def test_a_renderer_of_a_closed_window_leaves_the_next_window_alone(self):
        open_window()
        old = Game()
        old.green()
        pygame.display.quit()
        open_window()
        new = Game()
        new.green()
        self.assertFalse(old.renderer.is_current())
        del old
        gc.collect()
        self.assertEqual(new.green(), 200)

    def test_a_renderer_may_be_collected_on_another_thread(self):
        open_window()
        games = [Game(), Game()]
        thread = threading.Thread(target=games.pop)
        thread.start()
        thread.join()
        self.assertEqual(games[0].green(), 200)

    def test_a_part_keeps_its_scene_alive_and_no_object_is_copied(self):
        scene = fl.Scene()
        sheet = scene.add_sheet(fl.solid_sheet())
        crowd = fl.Crowd(scene)
        del scene
        gc.collect()
        self.assertTrue(crowd.push(sheet=sheet))
        self.assertRaises(TypeError, copy.copy, crowd)

    def test_a_renderer_needs_a_context(self):
        pygame.display.quit()
        self.assertRaisesRegex(fl.Error, "context", fl.Renderer)


if __name__ == "__main__":
    unittest.main()
