#pragma once

#include <flipsheet/math/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace flipsheet {

/// A value for every cell of an endless grid, which is `Value{}` until it is set. Only the blocks of 16x16 cells in
/// which something was set take memory. Copies share their blocks, and each keeps its own changes.
template <class Value> class CellGrid {
public:
    static constexpr int block_side = 16;
    /// Cells further than this from (0, 0), on either axis, cannot be set.
    static constexpr int reach = 1 << 24;
    /// Row by row.
    using Block = std::array<Value, std::size_t{block_side} * block_side>;

    /// The value of one cell.
    [[nodiscard]] Value at(Point cell) const noexcept {
        const Block* found = block(cell);
        return found != nullptr ? (*found)[place_in_block(cell)] : Value{};
    }
    /// Sets one cell. One that is out of `reach` is ignored.
    void set(Point cell, Value value) { set_row(cell, {&value, 1}); }
    /// Sets the cells from `start` to the right, which is quicker than setting each.
    void set_row(Point start, std::span<const Value> values) {
        if ((std::min)(start.x, start.y) < -reach || start.y >= reach) {
            return;
        }
        while (!values.empty() && start.x < reach) {
            const std::size_t room = block_side - place_in_block({start.x, 0});
            const std::span<const Value> run = values.first((std::min)(values.size(), room));
            if (block(start) != nullptr || std::ranges::count(run, Value{}) != std::ssize(run)) {
                std::ranges::copy(run, own_block(start).data() + place_in_block(start));
            }
            start.x += static_cast<int>(run.size());
            values = values.subspan(run.size());
        }
    }

    /// The block that holds a cell, or null if nothing was set in it. Valid until this grid is changed.
    [[nodiscard]] const Block* block(Point cell) const noexcept {
        if (!blocks_) {
            return nullptr;
        }
        const auto found = blocks_->find(key(cell));
        return found != blocks_->end() ? found->second.get() : nullptr;
    }
    /// Where a cell lies in its block.
    [[nodiscard]] static constexpr std::size_t place_in_block(Point cell) noexcept {
        return static_cast<std::size_t>(cell.y & (block_side - 1)) * block_side +
               static_cast<std::size_t>(cell.x & (block_side - 1));
    }
    /// The top left cell of the block that holds a cell.
    [[nodiscard]] static constexpr Point block_start(Point cell) noexcept {
        return {cell.x & -block_side, cell.y & -block_side};
    }
    /// The top left cell of each block, row by row.
    [[nodiscard]] std::vector<Point> blocks() const {
        std::vector<Point> starts;
        if (blocks_) {
            for (const auto& entry : *blocks_) {
                starts.push_back(
                    {static_cast<std::int32_t>(entry.first), static_cast<std::int32_t>(entry.first >> 32U)});
            }
        }
        std::ranges::sort(starts, {}, [](Point start) { return std::pair(start.y, start.x); });
        return starts;
    }
    /// How many blocks take memory.
    [[nodiscard]] std::size_t block_count() const noexcept { return blocks_ ? blocks_->size() : 0; }
    /// A rectangle of whole blocks, outside which nothing was set.
    [[nodiscard]] Rect bounds() const noexcept {
        return blocks_ ? Rect{low_.x, low_.y, high_.x - low_.x + block_side, high_.y - low_.y + block_side} : Rect{};
    }

private:
    using Blocks = std::unordered_map<std::uint64_t, std::shared_ptr<Block>>;

    static constexpr std::uint64_t key(Point cell) noexcept {
        const Point start = block_start(cell);
        return std::uint64_t{static_cast<std::uint32_t>(start.y)} << 32U | static_cast<std::uint32_t>(start.x);
    }

    Block& own_block(Point cell) {
        const Point start = block_start(cell);
        low_ = blocks_ ? Point{(std::min)(low_.x, start.x), (std::min)(low_.y, start.y)} : start;
        high_ = blocks_ ? Point{(std::max)(high_.x, start.x), (std::max)(high_.y, start.y)} : start;
        return own(own(blocks_)[key(cell)]);
    }
    template <class Shared> static Shared& own(std::shared_ptr<Shared>& shared) {
        if (shared.use_count() != 1) {
            shared = shared ? std::make_shared<Shared>(*shared) : std::make_shared<Shared>();
        }
        return *shared;
    }

    std::shared_ptr<Blocks> blocks_;
    Point low_{}; ///< The least and the greatest start of a block.
    Point high_{};
};

} // namespace flipsheet
