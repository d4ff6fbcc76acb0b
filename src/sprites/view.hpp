#pragma once

#include "sprites/table.hpp"

#include <limits>
#include <memory>
#include <span>

namespace flipsheet {

/// Places from `first` up to, but not including, `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// The sprites in view of one group: a sheet's within a layer, or all those of an ordered layer.
struct Batch {
    GroupIndex group = 0; ///< Small and stable, so it can key the buffers that hold the batch.
    int layer = 0;
    Layer settings{};
    Features features = 0;          ///< Those that any of the group has.
    std::vector<SheetIndex> sheets; ///< Those that any of the group shows.
    std::vector<Slot> slots;        ///< In the order of drawing: from the bottom up, unless `by_depth_buffer`.
    bool consecutive = false;       ///< Each slot is one more than the last.
    /// The depth test is to order it: `slots` are not sorted by key, and among equal keys the top one comes first.
    bool by_depth_buffer = false;
    /// The places in `slots` that differ from when the view last gave this group. Ascending and apart.
    /// All of them, in every stream, if `slots`, `sheets`, `features` or `settings` differ.
    std::array<std::vector<Range>, stream_count> changed;
};

struct ViewRequest {
    Mat4 view_projection{};
    int first_layer = std::numeric_limits<int>::min();
    int last_layer = std::numeric_limits<int>::max();
    bool depth_buffer = false; ///< Whether cut-out layers have one to do their ordering.
};

/// What one camera sees of one `Sprites`. It remembers, so that its work follows what has changed.
class View {
public:
    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    /// Culls and orders. Returns the batches that are not empty, from the bottom up, valid until the next call.
    std::span<const Batch* const> update(const Sprites& sprites, const ViewRequest& request);

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

} // namespace flipsheet
