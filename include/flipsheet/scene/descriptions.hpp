#include <flipsheet/scene/scene.hpp> // What this header held has moved to those that scene.hpp includes.
