#pragma once

// Loaders that give the renderer other functions than the driver's, to watch it or to imitate a fault.

#include <flipsheet/gl/renderer.hpp>

#include <map>
#include <string_view>
#include <vector>

namespace flipsheet::test {

/// A function, or a lambda without captures.
struct StandIn {
    template <class Function> StandIn(Function function) : address(reinterpret_cast<GlLoader::Function>(+function)) {}

    GlLoader::Function address;
};
using StandIns = std::map<std::string_view, StandIn>;

/// It has the driver's own functions for the other names.
GlLoader loader_with(StandIns stand_ins);

/// Like that, but it notes in `recorded_calls` each call that compiles, allocates, uploads, copies or draws.
GlLoader recording_loader(StandIns stand_ins = {});
inline std::vector<std::string_view> recorded_calls;
/// How many of those have a name that starts so.
int count_calls(std::string_view start);

} // namespace flipsheet::test
