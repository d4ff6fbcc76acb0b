#pragma once

#include "sprites/shapes/shape.hpp"

namespace flipsheet {

/// Draws whichever frame its sprite shows again and again, side by side.
class RepeatShape final : public Shape {
public:
    static const ShapeKind kind;

    std::array<bool, 2> along{}; ///< x and y.

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    void save(Writer& out) const override { out(along[0], along[1]); }
    void load(Reader& in) override { in(along[0], along[1]); }
};

} // namespace flipsheet
