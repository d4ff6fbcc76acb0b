#pragma once

#include "sprites/shapes/shape.hpp"

#include <flipsheet/sprites/panel.hpp>

namespace flipsheet {

bool is_valid(const Panel& panel) noexcept;

/// Draws whichever frame its sprite shows as a `Panel` says.
class PanelShape final : public Shape {
public:
    static const ShapeKind kind;

    Panel panel; ///< It is valid.

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    /// What the crop leaves, in pixels from the panel's top left.
    [[nodiscard]] Bounds cropped() const noexcept;

    Rect source_{}; ///< The part of the untrimmed frame that it is made from.
    Borders borders_{};
    Vec2 size_{};
    Vec2 pivot_{};
};

} // namespace flipsheet
