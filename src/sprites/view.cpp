#include "sprites/view.hpp"

#include "sprites/ordering.hpp"
#include "sprites/sight.hpp"

#include <cmath>
#include <iterator>
#include <utility>

namespace flipsheet {
namespace {

constexpr Features drawn_features = feature::flips | feature::styled | feature::effects | feature::follower;

/// A batch, and what it was made from.
struct Remembered {
    Batch batch;
    Version seen = 0;
    std::uint64_t sight_revision = 0;
    Mat4 matrix{};
    std::vector<Slot> line_up;       ///< Only for a group with followers.
    std::vector<Range> block_chunks; ///< For each `chunk_size` of the batch, the chunks that its slots lie in.
};

/// Whether the plane z = 0 says nothing of where the layer shows.
bool stands_in_depth(const Layer& layer, const Mat4& matrix) {
    return layer.z && (matrix.values[8] != 0 || matrix.values[9] != 0 || matrix.values[11] != 0);
}

bool is_consecutive(std::span<const Slot> slots) {
    if (slots.empty() || slots.back() - slots.front() != slots.size() - 1) {
        return false;
    }
    Slot differences = 0;
    Slot expected = slots.front();
    for (const Slot slot : slots) {
        differences |= slot ^ expected++;
    }
    return differences == 0;
}

void add_range(std::vector<Range>& ranges, Range range) {
    if (!ranges.empty() && ranges.back().end == range.first) {
        ranges.back().end = range.end;
    } else {
        ranges.push_back(range);
    }
}

} // namespace

struct View::Memory {
    std::vector<Remembered> groups;
    std::vector<const Batch*> batches;
    Sight sight;
    bool sight_is_current = false;
    Ordering ordering;
    std::vector<Slot> slots;
    std::vector<std::uint32_t> changed_before; ///< For each chunk, how many before it have changed.

    void update(const Sprites& sprites, GroupIndex index, const ViewRequest& request);
    bool list(const Sprites& sprites, Remembered& old, const Mat4& matrix, bool relist);
    void find_changes(const Sprites& sprites, Remembered& old, Stream stream);
};

/// Brings the batch's slots up to date. Returns whether they differ.
bool View::Memory::list(const Sprites& sprites, Remembered& old, const Mat4& matrix, bool relist) {
    Batch& batch = old.batch;
    const Group& group = sprites.groups()[batch.group];
    const bool has_followers = (batch.features & feature::follower) != 0;
    const bool sorted = group.settings.order != Order::sheet && !batch.by_depth_buffer;
    const bool moved = group.changed[place_stream] > old.seen;
    if (!relist && !moved && group.changed[style_stream] <= old.seen && old.matrix == matrix) {
        return false;
    }
    if (!std::exchange(sight_is_current, true)) {
        sight.update(sprites, matrix);
    }
    const bool unculled = stands_in_depth(group.settings, matrix);
    const bool culling_changed = unculled != stands_in_depth(group.settings, old.matrix) ||
                                 (unculled ? moved : old.sight_revision != sight.revision());
    old.sight_revision = sight.revision();
    old.matrix = matrix;
    if (!relist && !culling_changed && !(sorted && moved)) {
        return false;
    }

    if (has_followers && relist) {
        ordering.line_up(sprites, batch.group, old.line_up);
    }
    if (unculled) {
        slots.clear();
        std::ranges::copy_if(has_followers ? old.line_up : group.members, std::back_inserter(slots), [&](Slot slot) {
            return slot != no_slot && !sprites.has(slot, feature::unseen) &&
                   std::isfinite(sprites.table().positions[slot].x + sprites.table().positions[slot].y);
        });
    } else if (has_followers) {
        sight.filter(old.line_up, slots);
    } else {
        sight.filter(sprites, batch.group, slots);
    }
    if (sorted) {
        ordering.sort(sprites, group, slots);
    } else if (batch.by_depth_buffer) {
        std::ranges::reverse(slots);
    }
    if (slots == batch.slots) {
        return false;
    }
    make_room(batch.slots, slots.size());
    batch.slots = slots;
    batch.consecutive = is_consecutive(slots);
    old.block_chunks.clear();
    return true;
}

void View::Memory::find_changes(const Sprites& sprites, Remembered& old, Stream stream) {
    const std::span<const Slot> listed = old.batch.slots;
    const auto block = [&](std::size_t number) {
        return Range{number * chunk_size, std::min((number + 1) * chunk_size, listed.size())};
    };
    while (old.block_chunks.size() < chunks_for(listed.size())) {
        const auto [first, end] = block(old.block_chunks.size());
        const auto [least, most] = std::ranges::minmax(listed.subspan(first, end - first));
        old.block_chunks.push_back({least / chunk_size, most / chunk_size + 1});
    }
    const std::size_t lowest = std::ranges::min(old.block_chunks, {}, &Range::first).first;
    const std::size_t highest = std::ranges::max(old.block_chunks, {}, &Range::end).end;
    changed_before.resize(sprites.chunks().size() + 1);
    for (std::size_t chunk = lowest; chunk < highest; ++chunk) {
        changed_before[chunk + 1] = changed_before[chunk] + (sprites.chunks()[chunk][stream] > old.seen ? 1 : 0);
    }
    for (std::size_t number = 0; number < old.block_chunks.size(); ++number) {
        if (const Range chunks = old.block_chunks[number]; changed_before[chunks.end] != changed_before[chunks.first]) {
            add_range(old.batch.changed[stream], block(number));
        }
    }
}

void View::Memory::update(const Sprites& sprites, GroupIndex index, const ViewRequest& request) {
    const Group& group = sprites.groups()[index];
    Remembered& old = groups[index];
    Batch& batch = old.batch;
    const bool by_depth_buffer = request.depth_buffer && group.settings.blend == Blend::cutout;
    const auto features = static_cast<Features>(group.features() & drawn_features);
    const bool reshaped = batch.settings != group.settings || batch.by_depth_buffer != by_depth_buffer ||
                          batch.features != features ||
                          !std::ranges::equal(batch.sheets, group.sheets, {}, {}, &Group::Share::sheet);
    batch.group = index;
    batch.layer = group.layer;
    if (reshaped) {
        batch.settings = group.settings;
        batch.by_depth_buffer = by_depth_buffer;
        batch.features = features;
        batch.sheets.resize(group.sheets.size());
        std::ranges::transform(group.sheets, batch.sheets.begin(), &Group::Share::sheet);
    }
    const bool relisted = list(sprites, old, request.view_projection, reshaped || group.roster > old.seen);

    for (const Stream stream : {place_stream, frame_stream, style_stream, effects_stream}) {
        batch.changed[stream].clear();
        const bool changed = group.changed[stream] > old.seen;
        // A follower's key is its leader's, which may lie in any chunk.
        const bool follows = changed && stream == place_stream && (features & feature::follower) != 0;
        if (reshaped || relisted || follows) {
            batch.changed[stream].push_back({0, batch.slots.size()});
        } else if (changed && !batch.slots.empty()) {
            find_changes(sprites, old, stream);
        }
    }
    old.seen = sprites.version();
    if (!batch.slots.empty()) {
        batches.push_back(&batch);
    }
}

View::View() : memory_(std::make_unique<Memory>()) {}
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

std::span<const Batch* const> View::update(const Sprites& sprites, const ViewRequest& request) {
    const std::span<const GroupIndex> order = sprites.groups().bottom_up();
    memory_->batches.clear();
    memory_->sight_is_current = false;
    if (!order.empty()) {
        memory_->groups.resize(std::max<std::size_t>(memory_->groups.size(), std::ranges::max(order) + 1U));
    }
    for (const GroupIndex index : order) {
        if (const int layer = sprites.groups()[index].layer;
            layer >= request.first_layer && layer <= request.last_layer) {
            memory_->update(sprites, index, request);
        }
    }
    return memory_->batches;
}

} // namespace flipsheet
