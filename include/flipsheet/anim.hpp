#pragma once

// Everything in the target flipsheet::anim: frame selection, on the standard library alone.

#include <flipsheet/anim/batch.hpp>
#include <flipsheet/anim/clip.hpp>
#include <flipsheet/anim/directions.hpp>
#include <flipsheet/anim/easing.hpp>
#include <flipsheet/anim/fade.hpp>
#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/anim/sequence.hpp>
#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/anim/time.hpp>
#include <flipsheet/core/error.hpp>
#include <flipsheet/core/id.hpp>
