#pragma once

// Everything in the target flipsheet::flipsheet.

#include <flipsheet/anim.hpp>
#include <flipsheet/assets/animator.hpp>
#include <flipsheet/assets/assets.hpp>
#include <flipsheet/gl/renderer.hpp>
#include <flipsheet/import/font.hpp>
#include <flipsheet/import/load.hpp>
#include <flipsheet/import/map.hpp>
#include <flipsheet/import/pack.hpp>
#include <flipsheet/math/camera.hpp>
#include <flipsheet/scene/crowd.hpp>
#include <flipsheet/scene/scene.hpp>
#include <flipsheet/sheet/grid.hpp>
#include <flipsheet/skeleton/poser.hpp>
#include <flipsheet/text/text.hpp>
#include <flipsheet/tilemap/map_view.hpp>
