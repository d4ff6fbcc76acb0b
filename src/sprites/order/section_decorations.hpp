#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

/// The decorations that a section draws beside the tops of a crowd's chunk, and which tops show each.
class SectionDecorations {
public:
    /// `changes` are those of the chunk and its tops. Returns the streams that are stale for the decorations' sake.
    Changes update(const Chunk& chunk, const RowMask& tops, std::span<const DrawnDecoration> wanted, Changes changes);

    [[nodiscard]] bool empty() const noexcept { return all_.empty(); }
    /// From the bottom up.
    [[nodiscard]] std::span<const DrawnDecoration> all() const noexcept { return all_; }
    /// How many of them are under their members.
    [[nodiscard]] std::size_t below() const noexcept { return below_; }
    /// For each of them, the rows that show it.
    [[nodiscard]] std::span<const RowMask> shown() const noexcept { return shown_; }
    /// In instances.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// The optional streams that they need.
    [[nodiscard]] Changes needs() const noexcept { return needs_; }
    [[nodiscard]] bool is_cropped() const noexcept { return (needs_ & change::shape) != 0; }

private:
    RowMask find_shown(const Chunk& chunk, const RowMask& roots, const DrawnDecoration& decoration);

    std::vector<DrawnDecoration> all_;
    std::vector<RowMask> shown_;
    std::size_t below_ = 0;
    std::size_t size_ = 0;
    Changes needs_ = 0;
};

} // namespace flipsheet
