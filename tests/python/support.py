import unittest
import warnings
from pathlib import Path

import flipsheet

ART = Path(__file__).parents[2] / "examples" / "art"


class SceneTest(unittest.TestCase):
    """The hero's frames are 32x32, with the pivot at 16, 29. Those of run_right are 24 to 31, and last 80 ms each."""

    def setUp(self):
        warnings.simplefilter("error", flipsheet.FlipsheetWarning)
        self.scene = flipsheet.Scene()
        self.sheet = self.scene.add_sheet(flipsheet.load(ART / "rpg" / "hero.sheet.json"))
        self.run_right = self.scene.clip(self.sheet, "run_right")
        self.hero = self.scene.spawn(clip=self.run_right, position=(10, 20))
