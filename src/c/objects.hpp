#pragma once

#include "c/calls.hpp"

#include <flipsheet/flipsheet.hpp>

#include <map>

namespace flipsheet::c {

inline MisuseHandler noting_in(Status& status) {
    return [&status](std::string_view mistake) { status.note(mistake); };
}

} // namespace flipsheet::c

struct fls_scene {
    static constexpr const char* name = "scene";

    explicit fls_scene(flipsheet::YAxis axis)
        : y_axis(axis), own({.y_axis = axis, .on_misuse = flipsheet::c::noting_in(status), .repeat_misuse = true}) {}

    flipsheet::c::Status status;
    flipsheet::YAxis y_axis;
    flipsheet::Scene own;
    flipsheet::Assets assets{own};
    std::map<flipsheet::SheetId, flipsheet::Typesetter> fonts;
    std::map<flipsheet::SheetId, flipsheet::MapView> maps;
    std::vector<std::byte> snapshot;
    std::vector<flipsheet::SpriteId> found; ///< Working memory.
};

struct fls_renderer {
    static constexpr const char* name = "renderer";

    explicit fls_renderer(fls_gl_loader loader) : own(flipsheet::c::given(loader, "loader")) {}

    flipsheet::c::Status status;
    flipsheet::Renderer own;
    std::map<std::uint32_t, flipsheet::Target> targets;
    std::uint32_t last_target = 0;
};
