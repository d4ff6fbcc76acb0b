#pragma once

#include "scene/tweens/motion.hpp"

namespace flipsheet {

/// Which rows of one chunk are tweened, and which of their properties move. Finding that out reads several columns, so
/// it is kept until a row comes, goes or wakes.
class TweenedRows {
public:
    /// The rows in which one property moves.
    struct Moved {
        TweenTag property;
        RowMask rows;
        bool has_mixed_eases;
    };

    /// Reads the chunk again if it has changed. Every call is given the chunk of the same index.
    void update(const SpriteStore& store, const Chunk& chunk);

    [[nodiscard]] const RowMask& all() const noexcept { return all_; }
    [[nodiscard]] std::span<const Moved> moved() const noexcept { return moved_; }

private:
    Version seen_ = 0;
    RowMask all_;
    std::vector<Moved> moved_;
};

} // namespace flipsheet
