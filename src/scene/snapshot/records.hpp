#pragma once

#include "scene/snapshot/archive.hpp"
#include "scene/stage.hpp"

// The records of a snapshot, as docs/snapshots.md describes them. Their fields and order never change.
namespace flipsheet {

/// A slot's flags.
namespace stored {
inline constexpr Features features = feature::flips | feature::driven | feature::hidden;
static_assert(feature::flip_x == 1 && feature::flip_y == 2 && feature::driven == 16 && feature::hidden == 64);
} // namespace stored

struct PlayRecord {
    enum Flag : std::uint16_t { paused = 1, finished = 2, released = 4, fresh = 8, despawn_at_end = 16 };

    std::int64_t position;
    std::int64_t speed;
    std::uint32_t fraction;
    std::uint32_t clip;
    std::uint32_t shown_clip;
    std::uint32_t still_frame;
    std::uint16_t still_sheet;
    std::uint16_t flags;

    static constexpr std::size_t size = 36; ///< As stored.
};

struct LayerRecord {
    std::int32_t layer = 0;
    Blend blend{};
    Order order{};
    bool has_z = false;
    WorldZ z{};
};

#define FLIPSHEET_FIELDS(Struct, ...)                                                                                  \
    template <> struct Fields<Struct> {                                                                                \
        static void list(auto& archive, auto& it) { archive(__VA_ARGS__); }                                            \
    }

FLIPSHEET_FIELDS(Vec2, it.x, it.y);
FLIPSHEET_FIELDS(Color, it.r, it.g, it.b, it.a);
FLIPSHEET_FIELDS(Style, it.scale, it.rotation, it.tint);
FLIPSHEET_FIELDS(Effects, it.flash, it.outline, it.palette_row, it.custom);
FLIPSHEET_FIELDS(LayerRecord, it.layer, it.blend, it.order, it.has_z, it.z.origin, it.z.scale);
FLIPSHEET_FIELDS(PlayRecord, it.position, it.speed, it.fraction, it.clip, it.shown_clip, it.still_frame, it.still_sheet,
                 it.flags);
FLIPSHEET_FIELDS(Clock, it.scale, it.fraction, it.paused);
FLIPSHEET_FIELDS(Traits, it.group, it.report_loops);
FLIPSHEET_FIELDS(Heading, it.towards, it.facing, it.facings);
FLIPSHEET_FIELDS(Cue, it.clip.index, it.speed);
FLIPSHEET_FIELDS(Attachment, it.socket, it.offset, it.order, it.share_clock, it.clip_prefix);

template <> struct Fields<Speed> {
    static void list(Writer& out, Speed speed) { out(speed.raw()); }
    static void list(Reader& in, Speed& speed) {
        speed = Speed::from_raw(in.read<std::int64_t>());
        in.require(speed.valid(), "a speed is out of range");
    }
};

template <> struct Fields<Time> {
    static void list(Writer& out, Time time) { out(time.count()); }
    static void list(Reader& in, Time& time) {
        time = Time{in.read<std::int64_t>()};
        in.require(time >= Time::zero() && time <= max_time, "a time is out of range");
    }
};

template <class Value, std::size_t Size> struct Fields<std::array<Value, Size>> {
    static void list(auto& archive, auto& values) {
        for (auto& value : values) {
            archive(value);
        }
    }
};

template <class Kind> struct Fields<Id<Kind>> {
    static void list(auto& archive, auto& id) { archive(id.index, id.generation); }
};

} // namespace flipsheet
