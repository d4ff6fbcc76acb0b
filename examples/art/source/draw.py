"""Draws all the examples' art into the folder above this one."""

import battle
import fighters
import font
import giant
import hero
import level
import monsters
import quest
import scenery

if __name__ == "__main__":
    for subject in (battle, fighters, font, giant, hero, level, monsters, quest, scenery):
        subject.write()
