#pragma once

#include "c/calls.hpp"

#include <flipsheet/flipsheet.hpp>

#include <map>
#include <variant>

namespace flipsheet::c {

/// Anything that has a sheet.
struct Art {
    std::variant<Sheet, FontSheet, TileMap, MapWorld> any;

    [[nodiscard]] const Sheet& sheet() const {
        return std::visit(
            []<class Kind>(const Kind& art) -> const Sheet& {
                if constexpr (std::is_same_v<Kind, Sheet>) {
                    return art;
                } else {
                    return art.sheet;
                }
            },
            any);
    }
    [[nodiscard]] Sheet& sheet() { return const_cast<Sheet&>(std::as_const(*this).sheet()); }

    template <class Kind> [[nodiscard]] const Kind& as(const char* otherwise) const {
        expect(std::holds_alternative<Kind>(any), otherwise);
        return std::get<Kind>(any);
    }
};

} // namespace flipsheet::c

struct fls_sheet {
    static constexpr const char* name = "sheet";
    flipsheet::c::Art own;
};

struct fls_scene {
    static constexpr const char* name = "scene";

    explicit fls_scene(const flipsheet::SceneOptions& options) : y_axis(options.y_axis), own(options) {}

    flipsheet::c::Status status;
    flipsheet::YAxis y_axis;
    flipsheet::Scene own;
    flipsheet::Assets assets{own};
    flipsheet::Poser poser{own};
    std::map<flipsheet::SheetId, flipsheet::Typesetter> fonts;
    std::map<flipsheet::SheetId, flipsheet::MapView> maps;
    std::vector<std::byte> snapshot;
    std::vector<flipsheet::SpriteId> found; ///< Working memory.
};

struct fls_crowd {
    static constexpr const char* name = "crowd";
    flipsheet::Crowd own;
};

struct fls_renderer {
    static constexpr const char* name = "renderer";

    flipsheet::Renderer own;
    bool checks_context = true;
    flipsheet::c::Status status{};
    std::map<std::uint32_t, flipsheet::Target> targets{};
    std::uint32_t last_target = 0;
    std::size_t texture_bytes = 0;
};
