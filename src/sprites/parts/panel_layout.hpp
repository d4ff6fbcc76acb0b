#pragma once

#include "sprites/parts/composite.hpp"
#include "sprites/store/sheet_table.hpp"

namespace flipsheet {

/// A `Panel`, as it applies to one frame.
class PanelLayout {
public:
    /// `panel` outlives it.
    PanelLayout(const Panel& panel, const SheetArt& art, std::uint32_t frame);

    // In pixels from the panel's top left.
    [[nodiscard]] Vec2 size() const noexcept { return size_; }
    [[nodiscard]] Vec2 pivot() const noexcept { return pivot_; }
    [[nodiscard]] Bounds cropped() const noexcept;

    /// Appends its parts. Tiles that lie outside `area`, which is measured from the pivot, are left out.
    void list(const Bounds& area, std::vector<Part>& parts) const;

private:
    const Panel& panel_;
    std::uint32_t frame_;
    Vec2 frame_pivot_;
    Rect source_; ///< The part of the untrimmed frame that it is made from.
    Borders borders_{};
    Vec2 size_{};
    Vec2 pivot_{};
};

} // namespace flipsheet
