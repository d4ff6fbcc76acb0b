#pragma once

#include "sprites/free_slots.hpp"
#include "sprites/groups.hpp"

#include <flipsheet/core/id.hpp>

#include <atomic>

namespace flipsheet {

/// When one chunk of slots last changed, in each stream. Atomic because two jobs may share a chunk.
struct ChunkVersions {
    std::array<std::atomic<Version>, stream_count> streams{};

    ChunkVersions() = default;
    ChunkVersions(const ChunkVersions& other) noexcept {
        for (std::size_t stream = 0; stream < stream_count; ++stream) {
            streams[stream] = other.streams[stream].load();
        }
    }

    Version operator[](Stream stream) const noexcept { return streams[stream].load(std::memory_order_relaxed); }
    void stamp(Stream stream, Version now) noexcept { streams[stream].store(now, std::memory_order_relaxed); }
};

/// Sets the frames of `driven` sprites within their sheets, from any thread that has its own slots.
struct FrameWriter {
    std::uint32_t* frames;
    ChunkVersions* chunks;
    Version now;

    void operator()(Slot slot, std::uint32_t frame) const noexcept {
        frames[slot] = frame;
        chunks[slot / chunk_size].stamp(frame_stream, now);
    }
};

/// Handles, and the values and order of what they stand for. It stamps each change, for a `View` to find.
/// Slots that are passed in must be alive, and sheets and frames must exist.
class Sprites {
public:
    struct Desc {
        SheetIndex sheet;
        std::uint32_t frame;
        Vec2 position;
        Style style;
        Features features; ///< Of those that are not worked out from other values.
        int layer;
        float depth;
    };

    Sprites(YAxis y_axis, bool vectorised) : y_axis_(y_axis), vectorised_(vectorised) {}

    [[nodiscard]] YAxis y_axis() const noexcept { return y_axis_; }
    [[nodiscard]] bool vectorised() const noexcept { return vectorised_; }
    /// Lives as long as these sprites do, and tells them from all others.
    [[nodiscard]] const std::shared_ptr<const void>& identity() const noexcept { return identity_; }
    [[nodiscard]] const Table& table() const noexcept { return table_; }
    [[nodiscard]] const Groups& groups() const noexcept { return groups_; }
    [[nodiscard]] std::span<const ChunkVersions> chunks() const noexcept { return chunks_; }
    [[nodiscard]] Version version() const noexcept { return now_; }

    /// Adds a sheet on top of the others, or gives one new art, which has its sprites' frames.
    void set_atlas(SheetIndex sheet, const Atlas& atlas);
    /// No sprite may show it.
    void remove_atlas(SheetIndex sheet) noexcept { sheets_[sheet] = {}; }
    [[nodiscard]] const Atlas& atlas(SheetIndex sheet) const noexcept { return *sheets_[sheet].atlas; }
    [[nodiscard]] std::vector<Atlas> atlases() const;
    [[nodiscard]] const Frame& frame(Slot slot) const noexcept {
        return atlas(table_.tags[slot].sheet).frames()[table_.frames[slot]];
    }

    [[nodiscard]] std::size_t size() const noexcept { return table_.tags.size() - free_.size(); }
    [[nodiscard]] bool contains(SpriteId id) const noexcept {
        return id.index < table_.tags.size() && table_.tags[id.index].generation == id.generation &&
               id.generation % 2 == 1;
    }
    [[nodiscard]] SpriteId id(Slot slot) const noexcept { return {slot, table_.tags[slot].generation}; }
    [[nodiscard]] int layer(Slot slot) const noexcept { return groups_[table_.tags[slot].group].layer; }
    [[nodiscard]] bool has(Slot slot, Features bits) const noexcept { return (table_.features[slot] & bits) != 0; }

    /// How many have one feature.
    [[nodiscard]] std::size_t count(Features bit) const noexcept;

    void reserve(std::size_t count);
    /// Returns `no_slot` if that would take one group too many, as the setters below then change nothing.
    Slot add(const Desc& desc);
    void remove(Slot slot);

    void set_position(Slot slot, Vec2 position) noexcept;
    /// `positions` holds a `Vec2` for each id. Stale ids are skipped.
    void set_positions(std::span<const SpriteId> ids, const std::byte* positions) noexcept;
    void set_style(Slot slot, const Style& style);
    void set_effects(Slot slot, const Effects& effects);
    void set_depth(Slot slot, float depth);
    void set_leader(Slot slot, Leader leader);
    /// Gives the bits of `mask` their values in `bits`.
    void set_features(Slot slot, Features mask, Features bits) noexcept;
    void set_frame(Slot slot, std::uint32_t frame) noexcept;
    /// With `rejoin`, or another sheet, it goes on top of the sheet's group. In an ordered layer it keeps its place.
    bool set_sheet(Slot slot, SheetIndex sheet, std::uint32_t frame, bool rejoin = false);
    void set_layer(Slot slot, int layer);
    void configure_layer(int layer, const Layer& settings);

    /// Valid until a sprite is added. Call `driven_frames_changed` once it has been used.
    FrameWriter frame_writer() noexcept { return {table_.frames.data(), chunks_.data(), ++now_}; }
    void driven_frames_changed() noexcept;

    /// Loading makes these sprites the successor of `other`, with its sheets and identity. The caller fills
    /// in the table but for groups, ranks and reaches, configures the layers, and enrols each live slot once.
    Table& begin_loading(const Sprites& other, std::size_t slots);
    [[nodiscard]] bool enrol(int layer, std::span<const Slot> members);
    void finish_loading();
    /// For sprites that have a successor, so that they keep no art alive.
    void forget_atlases() noexcept { sheets_.clear(); }

private:
    struct SheetEntry {
        std::optional<Atlas> atlas{};
        std::uint64_t order = 0;
        float radius = 0; ///< How far from its pivot any frame draws.
    };

    void resize(std::size_t slots);
    void touch(Slot slot, Stream stream) noexcept;
    void touch_all(Slot slot) noexcept;
    void measure(Slot slot) noexcept;
    bool regroup(Slot slot, int layer, SheetIndex sheet);

    YAxis y_axis_;
    bool vectorised_;
    std::shared_ptr<const void> identity_ = std::make_shared<char>();
    std::vector<SheetEntry> sheets_;
    Table table_;
    FreeSlots free_;
    Groups groups_;
    std::vector<ChunkVersions> chunks_;
    Version now_ = 0;
};

constexpr Features feature_if(bool condition, Features bit) noexcept { return condition ? bit : Features{0}; }

constexpr Features flip_features(bool x, bool y) noexcept {
    return feature_if(x, feature::flip_x) | feature_if(y, feature::flip_y);
}

/// What `Sprites` asks of these values.
bool is_finite(const Style& style) noexcept;
bool is_valid(const Layer& settings) noexcept;

} // namespace flipsheet
