"""Draws all the examples' art into the folder above this one."""

import fighters
import font
import hero
import level
import monsters
import quest
import scenery

if __name__ == "__main__":
    for subject in (fighters, font, hero, level, monsters, quest, scenery):
        subject.write()
