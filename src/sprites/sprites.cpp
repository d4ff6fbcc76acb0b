#include "sprites/sprites.hpp"

#include "sprites/kernels.hpp"

#include <cmath>
#include <cstring>
#include <iterator>
#include <limits>

namespace flipsheet {
namespace {

constexpr float not_shown = std::numeric_limits<float>::quiet_NaN();

float radius_of(const Atlas& atlas) {
    constexpr float margin = 2; // For an outline, a soft edge and snapping.
    float radius = 0;
    for (const Frame& frame : atlas.frames()) {
        const Rect rect = frame.trimmed();
        const Vec2 low = Vec2{rect.x, rect.y} - frame.pivot;
        const Vec2 high = low + Vec2{rect.width, rect.height};
        radius = std::max(radius, std::hypot(std::max(-low.x, high.x), std::max(-low.y, high.y)));
    }
    return radius + margin;
}

/// Compares bits, so that the sign of a zero is kept and a NaN does not count as a change each time.
template <class Value> bool same_bits(const Value& a, const Value& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

} // namespace

bool is_finite(const Style& style) noexcept {
    return std::isfinite(style.scale.x) && std::isfinite(style.scale.y) && std::isfinite(style.rotation);
}

bool is_valid(const Layer& settings) noexcept {
    return settings.blend <= Blend::cutout && settings.order <= Order::depth &&
           (!settings.z || (std::isfinite(settings.z->origin) && std::isfinite(settings.z->scale)));
}

void Sprites::set_atlas(SheetIndex sheet, const Atlas& atlas) {
    sheets_.resize(std::max<std::size_t>(sheets_.size(), sheet + 1U));
    SheetEntry& entry = sheets_[sheet];
    const bool is_new = !entry.atlas;
    entry = {atlas, is_new ? ++now_ : entry.order, radius_of(atlas)};
    for (Slot slot = 0; !is_new && slot < table_.tags.size(); ++slot) {
        if (table_.tags[slot].alive() && table_.tags[slot].sheet == sheet) {
            measure(slot);
            touch_all(slot);
        }
    }
}

std::vector<Atlas> Sprites::atlases() const {
    std::vector<Atlas> all;
    for (const SheetEntry& entry : sheets_) {
        if (entry.atlas) {
            all.push_back(*entry.atlas);
        }
    }
    return all;
}

std::size_t Sprites::count(Features bit) const noexcept {
    std::size_t sum = 0;
    for (const GroupIndex index : groups_.bottom_up()) {
        sum += groups_[index].feature_counts[std::countr_zero(bit)];
    }
    return sum;
}

void Sprites::reserve(std::size_t count) {
    make_room(table_.tags, count);
    make_room(table_.positions, count);
    make_room(table_.frames, count);
    make_room(table_.features, count);
    make_room(table_.reaches, count);
    make_room(table_.ranks, count);
    free_.cover(count);
}

void Sprites::resize(std::size_t slots) {
    reserve(slots);
    chunks_.resize(chunks_for(slots));
    table_.tags.resize(slots);
    table_.positions.resize(slots);
    table_.frames.resize(slots);
    table_.features.resize(slots);
    table_.reaches.resize(slots);
    table_.ranks.resize(slots);
}

Slot Sprites::add(const Desc& desc) {
    const std::optional<GroupIndex> group = groups_.open(desc.layer, sheets_[desc.sheet].order);
    if (!group) {
        return no_slot;
    }
    auto slot = static_cast<Slot>(table_.tags.size());
    if (free_.size() > 0) {
        slot = free_.take();
    } else {
        resize(table_.tags.size() + 1);
    }
    ++table_.tags[slot].generation;
    table_.tags[slot].sheet = desc.sheet;
    table_.positions[slot] = desc.position;
    table_.frames[slot] = desc.frame;
    table_.features[slot] = desc.features | feature_if(desc.style != Style{}, feature::styled);
    table_.styles.set(slot, desc.style);
    table_.depths.set(slot, desc.depth);
    groups_.join(table_, std::span(&slot, 1), *group, ++now_);
    measure(slot);
    touch_all(slot);
    return slot;
}

void Sprites::remove(Slot slot) {
    groups_.leave(table_, slot, ++now_);
    table_.tags[slot] = {table_.tags[slot].generation + 1};
    table_.positions[slot] = {};
    table_.frames[slot] = 0;
    table_.features[slot] = 0;
    table_.reaches[slot] = not_shown;
    table_.styles.set(slot, {});
    table_.effects.set(slot, {});
    table_.depths.set(slot, {});
    table_.leaders.set(slot, {});
    chunks_[slot / chunk_size].stamp(place_stream, now_);
    free_.add(slot);
}

void Sprites::touch(Slot slot, Stream stream) noexcept {
    groups_[table_.tags[slot].group].changed[stream] = ++now_;
    chunks_[slot / chunk_size].stamp(stream, now_);
}

void Sprites::touch_all(Slot slot) noexcept {
    for (const Stream stream : {place_stream, frame_stream, style_stream, effects_stream}) {
        touch(slot, stream);
    }
}

inline void Sprites::measure(Slot slot) noexcept {
    float reach = sheets_[table_.tags[slot].sheet].radius;
    if (has(slot, feature::styled)) {
        const Vec2 scale = table_.styles[slot].scale;
        reach *= std::max(std::abs(scale.x), std::abs(scale.y));
    }
    table_.reaches[slot] = has(slot, feature::unseen) ? not_shown : reach;
}

void Sprites::set_position(Slot slot, Vec2 position) noexcept {
    if (!same_bits(table_.positions[slot], position)) {
        table_.positions[slot] = position;
        touch(slot, place_stream);
    }
}

void Sprites::set_positions(std::span<const SpriteId> ids, const std::byte* positions) noexcept {
    // Sprites that were spawned together are usually moved together, and such a run is one copy.
    constexpr std::size_t block = 256;
    const SpriteKernels& kernels = sprite_kernels(vectorised_);
    const Version now = ++now_;
    const auto store = [&](std::size_t place, std::size_t count) {
        const Slot slot = ids[place].index;
        std::memcpy(&table_.positions[slot], positions + place * sizeof(Vec2), count * sizeof(Vec2));
        groups_[table_.tags[slot].group].changed[place_stream] = now;
        chunks_[slot / chunk_size].stamp(place_stream, now);
    };
    for (std::size_t first = 0; first < ids.size(); first += block) {
        const std::size_t count = std::min(block, ids.size() - first);
        const Slot slot = ids[first].index;
        if (count == block && contains(ids[first]) && table_.tags.size() - slot >= block &&
            ids[first + block - 1].index == slot + block - 1 &&
            kernels.is_run(&ids[first], &table_.tags[slot], block)) {
            store(first, block);
            chunks_[(slot + block - 1) / chunk_size].stamp(place_stream, now);
            continue;
        }
        for (std::size_t place = first; place < first + count; ++place) {
            if (contains(ids[place])) {
                store(place, 1);
            }
        }
    }
}

void Sprites::set_style(Slot slot, const Style& style) {
    if (table_.styles[slot] != style) {
        table_.styles.set(slot, style);
        set_features(slot, feature::styled, feature_if(style != Style{}, feature::styled));
        measure(slot);
        touch(slot, style_stream);
    }
}

void Sprites::set_effects(Slot slot, const Effects& effects) {
    if (table_.effects[slot] != effects) {
        table_.effects.set(slot, effects);
        set_features(slot, feature::effects, feature_if(effects != Effects{}, feature::effects));
        touch(slot, effects_stream);
    }
}

void Sprites::set_depth(Slot slot, float depth) {
    if (table_.depths[slot] != depth) {
        table_.depths.set(slot, depth);
        touch(slot, place_stream);
    }
}

void Sprites::set_leader(Slot slot, Leader leader) {
    if (table_.leaders[slot] != leader) {
        table_.leaders.set(slot, leader);
        set_features(slot, feature::follower, feature_if(leader != Leader{}, feature::follower));
        touch(slot, place_stream);
        groups_[table_.tags[slot].group].roster = now_;
    }
}

void Sprites::set_features(Slot slot, Features mask, Features bits) noexcept {
    Features& features = table_.features[slot];
    const auto flipped = static_cast<Features>((features ^ bits) & mask);
    if (flipped == 0) {
        return;
    }
    Group& group = groups_[table_.tags[slot].group];
    group.count_features(flipped & features, -1);
    group.count_features(flipped & bits, 1);
    features ^= flipped;
    if ((flipped & (feature::flips | feature::unseen)) != 0) {
        touch(slot, style_stream);
    }
    if ((flipped & feature::unseen) != 0) {
        measure(slot);
        group.roster = now_;
    }
}

void Sprites::set_frame(Slot slot, std::uint32_t frame) noexcept {
    if (table_.frames[slot] != frame) {
        table_.frames[slot] = frame;
        touch(slot, frame_stream);
    }
}

bool Sprites::regroup(Slot slot, int layer, SheetIndex sheet) {
    std::optional<GroupIndex> group = groups_.open(layer, sheets_[sheet].order);
    if (!group) {
        return false;
    }
    if (*group != table_.tags[slot].group || groups_[*group].size > 1) {
        groups_.leave(table_, slot, ++now_);
        table_.tags[slot].sheet = sheet;
        groups_.join(table_, std::span(&slot, 1), *group, now_);
    }
    return true;
}

bool Sprites::set_sheet(Slot slot, SheetIndex sheet, std::uint32_t frame, bool rejoin) {
    Tag& tag = table_.tags[slot];
    if (tag.sheet != sheet || rejoin) {
        if (Group& group = groups_[tag.group]; group.settings.order != Order::sheet) {
            group.count_sheet(sheet, 1);
            group.count_sheet(tag.sheet, -1);
            tag.sheet = sheet;
        } else if (!regroup(slot, group.layer, sheet)) {
            return false;
        }
        measure(slot);
        touch_all(slot);
    }
    set_frame(slot, frame);
    return true;
}

void Sprites::set_layer(Slot slot, int new_layer) {
    if (layer(slot) != new_layer) {
        regroup(slot, new_layer, table_.tags[slot].sheet);
    }
}

void Sprites::configure_layer(int layer, const Layer& settings) {
    const Layer before = groups_.settings(layer);
    if (before == settings) {
        return;
    }
    std::vector<Slot> members;
    if ((before.order == Order::sheet) != (settings.order == Order::sheet)) {
        std::size_t others = 0;
        for (const GroupIndex index : groups_.bottom_up()) {
            if (const Group& group = groups_[index]; group.layer == layer) {
                std::ranges::copy_if(group.members, std::back_inserter(members),
                                     [](Slot slot) { return slot != no_slot; });
            } else {
                ++others;
            }
        }
        if (others + sheets_.size() > std::numeric_limits<GroupIndex>::max()) {
            return;
        }
    }
    for (const Slot slot : members) {
        groups_.leave(table_, slot, now_);
    }
    groups_.configure(layer, settings, ++now_);
    static_cast<void>(enrol(layer, members));
}

void Sprites::driven_frames_changed() noexcept {
    for (const GroupIndex index : groups_.bottom_up()) {
        if (Group& group = groups_[index]; (group.features() & feature::driven) != 0) {
            group.changed[frame_stream] = now_;
        }
    }
}

Table& Sprites::begin_loading(const Sprites& other, std::size_t slots) {
    identity_ = other.identity_;
    sheets_ = other.sheets_;
    now_ = other.now_ + 1;
    free_.clear();
    groups_.clear();
    resize(slots);
    table_.styles.clear();
    table_.effects.clear();
    table_.depths.clear();
    table_.leaders.clear();
    return table_;
}

bool Sprites::enrol(int layer, std::span<const Slot> members) {
    const bool by_sheet = groups_.settings(layer).order == Order::sheet;
    while (!members.empty()) {
        const SheetIndex sheet = table_.tags[members.front()].sheet;
        const std::optional<GroupIndex> group = groups_.open(layer, sheets_[sheet].order);
        if (!group) {
            return false;
        }
        const auto end =
            std::ranges::find_if(members, [&](Slot slot) { return by_sheet && table_.tags[slot].sheet != sheet; });
        groups_.join(table_, {members.begin(), end}, *group, now_);
        members = {end, members.end()};
    }
    return true;
}

void Sprites::finish_loading() {
    for (Slot slot = 0; slot < table_.tags.size(); ++slot) {
        if (table_.tags[slot].alive()) {
            measure(slot);
        } else {
            table_.reaches[slot] = not_shown;
            free_.add(slot);
        }
    }
    for (ChunkVersions& chunk : chunks_) {
        for (std::atomic<Version>& stream : chunk.streams) {
            stream = now_;
        }
    }
}

} // namespace flipsheet
