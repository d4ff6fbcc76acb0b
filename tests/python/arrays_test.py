import array
import tracemalloc
import unittest

import numpy

import flipsheet as fl
from support import SceneTest


class Arrays(SceneTest):
    def setUp(self):
        super().setUp()
        self.ids = self.scene.spawn_many([fl.SpriteDesc(clip=self.run_right)] * 3)

    def positions(self):
        out = numpy.zeros((3, 2), "f4")
        self.scene.get_positions(self.ids, out)
        return out.tolist()

    def test_any_layout_of_the_same_numbers_gives_the_same_positions(self):
        values = numpy.array([[1, 2], [3, 4], [5, 6]], "f4")
        records = numpy.zeros(3, [("health", "f8"), ("position", "f4", 2)])
        records["position"] = values
        for given in (values, values.astype("f8"), values.astype(">f4"), values.astype(int), values.tolist(),
                      records["position"], numpy.asfortranarray(values), values[::-1].copy()[::-1]):
            self.scene.set_many(self.ids, positions=numpy.broadcast_to(numpy.float32([7, 8]), (3, 2)))
            self.assertEqual(self.positions(), [[7, 8]] * 3)
            self.scene.set_many(self.ids, positions=given)
            self.assertEqual(self.positions(), values.tolist())

    def test_ids_may_be_a_list_or_an_array(self):
        self.scene.set_many(self.ids[1:], tints=numpy.uint8([[1, 2, 3, 4], [5, 6, 7, 8]]))
        self.scene.set_many(numpy.asarray(self.ids)[::2], flips_x=numpy.array([False, True]))
        self.assertEqual((self.scene.tint(self.ids[-1]), self.scene.transform(self.ids[2]).flip_x),
                         ((5, 6, 7, 8), True))
        self.scene.despawn_many(self.ids)
        self.assertEqual(self.scene.size(), 1)

    def test_a_buffer_serves_as_an_array(self):
        numbers = array.array("f", range(6))
        pairs = memoryview(numbers).cast("B").cast("f", (3, 2))
        self.scene.set_many(self.ids, positions=pairs, rotations=array.array("f", [0, 0, 1]))
        self.assertEqual((self.scene.position(self.ids[2]), self.scene.transform(self.ids[2]).rotation), ((4, 5), 1))
        self.scene.get_positions(self.ids[::-1], pairs)
        self.assertEqual(list(numbers), [4, 5, 2, 3, 0, 1])

    def test_an_array_is_not_copied(self):
        ids = self.scene.spawn_many([fl.SpriteDesc(sheet=self.sheet)] * 20_000)
        records = numpy.ones(20_000, [("health", "f4"), ("position", "f4", 2)])
        tracemalloc.start()
        self.scene.set_many(ids, positions=records["position"])
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.assertLess(peak, 40_000)
        self.assertEqual(self.scene.position(ids[-1]), (1, 1))

    def test_a_wrong_array_is_refused_before_it_is_read(self):
        frozen = numpy.zeros((3, 2), "f4")
        frozen.flags.writeable = False
        for words, mistake in [
            ("differ in length", lambda: self.scene.set_many(self.ids, positions=numpy.zeros((2, 2), "f4"))),
            ("shape", lambda: self.scene.set_many(self.ids, positions=numpy.zeros(6, "f4"))),
            ("out of range", lambda: self.scene.set_many(self.ids, tints=numpy.full((3, 4), 256))),
            ("writable", lambda: self.scene.get_positions(self.ids, numpy.zeros((3, 2), "f8"))),
            ("writable", lambda: self.scene.get_positions(self.ids, frozen)),
            ("cannot have 3 bytes", lambda: fl.Image(1, 1, b"abc")),
        ]:
            self.assertRaisesRegex(fl.Error, words, mistake)

    def test_a_crowd_keeps_the_order_of_the_games_arrays(self):
        crowd = fl.Crowd(self.scene)
        members = [crowd.push(machine=self.scene.machine(self.sheet, "hero")) for _ in range(3)]
        crowd.swap_remove(0)
        self.assertEqual((list(crowd), crowd[-1], crowd.index_of(members[2]), crowd.index_of(self.hero)),
                         ([members[2], members[1]], members[1], 0, None))
        crowd.set(positions=numpy.float32([[1, 2], [3, 4]]))
        crowd.set_parameter("moving", numpy.float32([0, 1]))
        self.assertEqual((self.scene.position(members[1]), self.scene.state(members[1])), ((3, 4), "run"))
        self.assertRaisesRegex(fl.Error, "3 values for a crowd of 2", crowd.set, depths=[1, 2, 3])
        self.scene.despawn(members[1])
        self.assertEqual((crowd.list_vacant(), len(crowd), bool(crowd[1])), ([1], 2, False))


if __name__ == "__main__":
    unittest.main()
