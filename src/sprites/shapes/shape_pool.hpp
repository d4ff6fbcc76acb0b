#pragma once

#include "core/memory.hpp"
#include "sprites/shapes/shape.hpp"

namespace flipsheet {

/// All that a shape's parts depend on.
struct ShapeVersion {
    std::uint64_t edit = 0; ///< No other edit of any shape of the scene has this number.
    std::uint64_t phase = 0;
    std::uint32_t frame = 0;
    friend bool operator==(const ShapeVersion&, const ShapeVersion&) = default;
};

/// A sprite's shape, and what was last worked out from it.
struct KeptShape {
    const ShapeKind* kind = nullptr;
    std::unique_ptr<Shape> shape{};
    std::vector<PartList> at_other_details{}; ///< Views that differ in zoom each point to their own.
    Vec2 pivot_shift{};                       ///< What the sprite's own pivot adds to the place of each part.
    ShapeFacts facts{};                       ///< With that pivot, if it has one.
    std::uint64_t edit = 0;
    ShapeVersion known{}; ///< What the rest is for.
    PartList list{};      ///< All of its parts, unless it is large.
};

static_assert(std::is_nothrow_move_constructible_v<KeptShape>, "views point to its parts, so it must never be copied");

/// All that a view needs of a `KeptShape` whose parts are simple, and do not change by themselves. A view lists a whole
/// chunk again when one sprite comes or goes, and this is a small fraction of the memory.
struct ListedShape {
    std::uint64_t edit = 0; ///< 0 if it says nothing.
    const Part* parts = nullptr;
    std::uint32_t count = 0;
    std::uint32_t frame = 0;
    float detail = 0; ///< 0 unless the shape has one.
    Changes needs = 0;
};

/// The shapes of a store's sprites, by number. One that is removed leaves its memory to the next of its kind.
class ShapePool {
public:
    KeptShape& operator[](std::uint32_t number) noexcept { return kept_[number]; }
    /// It is emptied whenever the shape is edited, or its parts are forgotten.
    ListedShape& listed(std::uint32_t number) noexcept { return listed_[number]; }
    /// False only if no sprite has a shape of that kind.
    [[nodiscard]] bool has_any(const ShapeKind& kind) const noexcept {
        return used_ > 0 && std::ranges::any_of(unused_, [&kind](const auto& entry) { return entry.first == &kind; });
    }

    [[nodiscard]] bool any_keeps_path() const noexcept { return keeping_paths_ > 0; }

    /// Makes `number`, which is 0 for none, that of a shape of that kind, unless it is. It then counts as edited.
    Shape& edit(std::uint32_t& number, const ShapeKind& kind);
    /// Has a shape laid out again.
    void touch(std::uint32_t number) noexcept {
        kept_[number].edit = ++edits_;
        listed_[number] = {};
    }
    /// Has one of its shapes list its parts again.
    void forget_parts(KeptShape& kept) noexcept;
    /// Removes the shape of `number`, unless that is 0, and makes it 0.
    void remove(std::uint32_t& number);
    /// Removes all. Every later edit has another number than those of `previous`.
    void restart_after(const ShapePool& previous);

private:
    std::vector<std::uint32_t>& unused_of(const ShapeKind& kind);

    std::vector<KeptShape> kept_ = std::vector<KeptShape>(1);
    std::vector<ListedShape> listed_ = std::vector<ListedShape>(1);
    std::vector<std::pair<const ShapeKind*, std::vector<std::uint32_t>>> unused_;
    std::size_t used_ = 0;
    std::size_t keeping_paths_ = 0; ///< Of those that are used.
    std::uint64_t edits_ = 0;
};

} // namespace flipsheet
