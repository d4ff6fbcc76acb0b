#pragma once

#include "sprites/shapes/shape.hpp"

namespace flipsheet {

/// Glyphs that have their places. It draws the first `property::Letters` of them.
/// A sprite has one only if its text comes from a snapshot of format 1, which has no strings.
class GlyphRun final : public Shape {
public:
    static const ShapeKind kind;

    struct Placed {
        std::uint32_t frame = 0; ///< One that the sheet lacks is not drawn.
        Vec2 offset{};           ///< Of the frame's pivot.
        Color tint = white;
    };
    std::vector<Placed> glyphs;
    Bounds box{}; ///< What counts as the sprite's bounds.

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    void follow_frames(const FrameMap& frames) override;
    void save(Writer& out) const override;
    void load(Reader& in) override;
};

} // namespace flipsheet
