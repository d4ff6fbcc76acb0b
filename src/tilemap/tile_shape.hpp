#pragma once

#include "sprites/shapes/shape.hpp"
#include "tilemap/map_content.hpp"

namespace flipsheet {

/// One piece of the map that belongs to its sprite's sheet, with the cells in it that the game has changed.
/// It draws nothing while the map lacks that piece.
class TileShape final : public Shape {
public:
    static const ShapeKind kind;

    /// All that is saved.
    struct Saved {
        MapKey key{};
        std::optional<PieceLook> given{}; ///< What the map last gave the sprite, if that is known.
        MapEdits edits{};
        // The rest are for a whole layer.
        std::uint64_t map_version = 0; ///< That for which the map's sprites were last mended.
        Point edited_columns{};        ///< No edit has an x below this one's x, or above its y.
        std::int32_t edited_reach = 0; ///< No edited tile is drawn further beyond its cell.
    };
    Saved saved;

    /// Changes a cell. `edit` is as in `MapEdits`, and is drawn up to `reach` beyond its cell.
    void set_edit(Point cell, std::uint32_t edit, float reach);
    void erase_edit(Point cell);

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    [[nodiscard]] std::uint64_t phase(const ShapeContext& sprite) const override;
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    [[nodiscard]] Rect used_cells() const;
    [[nodiscard]] float reach() const noexcept {
        return std::max(layer_->reach, static_cast<float>(saved.edited_reach));
    }
    [[nodiscard]] std::optional<Bounds> bounds() const;
    void find_clips();

    // These are set by `lay_out`.
    ShownMap* map_ = nullptr;
    const ShownLayer* layer_ = nullptr; ///< Null if the map lacks the piece.
    std::vector<const Clip*> clips_;    ///< Those that its tiles play.
};

} // namespace flipsheet
