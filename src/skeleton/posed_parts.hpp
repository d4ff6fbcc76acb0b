#pragma once

#include "core/memory.hpp"
#include "sprites/shapes/part.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <compare>
#include <tuple>

namespace flipsheet {

/// What a sprite shows in place of its skeleton's own items, by number.
struct Outfit {
    struct Image {
        int slot;
        SheetIndex sheet; ///< `no_sheet` hides the slot.
        std::uint32_t frame;
        friend auto operator<=>(const Image&, const Image&) = default;
    };
    std::vector<int> skins;
    std::vector<Image> images;

    friend bool operator<(const Outfit& a, const Outfit& b) {
        return std::tie(a.skins, a.images) < std::tie(b.skins, b.images);
    }
};

/// Turns poses into parts, and keeps the meshes that those point to until it does so again.
class PosedParts {
public:
    /// Appends the parts of a pose of the sheet's skeleton, whose origin is at `origin` among the sprite's own pixels.
    void list(const Pose& pose, const Sheet& sheet, std::span<const Outfit::Image> images, Vec2 origin,
              std::vector<Part>& parts);
    void prefetch() const noexcept {
        prefetch_all(meshes_.data(), std::min<std::size_t>(meshes_.size(), 8));
        prefetch_all(vertices_.data(), std::min<std::size_t>(vertices_.size(), 128));
    }
    [[nodiscard]] std::size_t bytes() const noexcept {
        return meshes_.capacity() * sizeof(PartMesh) + vertices_.capacity() * sizeof(Vec2);
    }

private:
    std::vector<PartMesh> meshes_;
    std::vector<Vec2> vertices_;
};

} // namespace flipsheet
