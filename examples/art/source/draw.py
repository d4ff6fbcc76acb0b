"""Draws all the examples' art into the folder above this one."""

import fighters
import font
import hero
import monsters
import scenery

if __name__ == "__main__":
    for subject in (fighters, font, hero, monsters, scenery):
        subject.write()
