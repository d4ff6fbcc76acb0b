#pragma once

#include "math/geometry_fields.hpp"
#include "scene/playback/playback_columns.hpp"
#include "scene/playback/signals.hpp"
#include "scene/tweens/track.hpp"

// The records of a snapshot, as FORMAT.md describes them. Their fields and order never change.
namespace flipsheet {

/// A slot's flags.
namespace stored {
inline constexpr std::uint8_t flips = 3;
inline constexpr std::uint8_t animated = 16;
inline constexpr std::uint8_t hidden = 64;

static_assert(flag::flips == flips && flag::animated >> 3U == animated && flag::hidden << 4U == hidden);

constexpr std::uint8_t from_flags(Flags flags) noexcept {
    return static_cast<std::uint8_t>((flags & flips) | (flags >> 3U & animated) | (flags << 4U & hidden));
}
constexpr Flags to_flags(Flags bits) noexcept {
    return (bits & flips) | (bits & animated) << 3U | (bits & hidden) >> 4U;
}
} // namespace stored

inline constexpr std::array<std::string_view, column::decorations.size()> decoration_tags{
    "DEC0", "DEC1", "DEC2", "DEC3", "DEC4", "DEC5", "DEC6", "DEC7"};

struct StoredTraits {
    std::uint8_t group = 0;
    bool report_loops = false;
    friend bool operator==(StoredTraits, StoredTraits) = default;
};

/// Its text points into the snapshot, or into the table of names.
struct StoredLink {
    Slot parent = 0;
    Inherit inherit = Inherit::none;
    std::int32_t order = 0;
    bool share_clock = false;
    std::string_view socket{};
    std::string_view clip_prefix{};
};

struct StoredReport {
    bool entered = false;
    std::optional<std::uint32_t> clip{};
    std::vector<std::string_view> open{};
};

struct StoredFade {
    std::optional<std::uint32_t> clip{};
    Fade fade{}; ///< Without its clip.
};

struct StoredTrack {
    Track track{};
    std::string_view name{};
};

struct PlayRecord {
    static_assert(AnimationState::paused == 1 && AnimationState::finished == 2 && AnimationState::released == 4 &&
                      AnimationState::fresh == 8 && AnimationState::despawn_at_end == 16,
                  "`flags` stores these bits");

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

FLIPSHEET_FIELDS(LayerRecord, it.layer, it.blend, it.order, it.has_z, it.z.origin, it.z.scale);
FLIPSHEET_FIELDS(OwnSettings, it.parallax, it.blend);
FLIPSHEET_FIELDS(PlayRecord, it.position, it.speed, it.fraction, it.clip, it.shown_clip, it.still_frame, it.still_sheet,
                 it.flags);
FLIPSHEET_FIELDS(DecorationValues, it.tint, it.fill, it.shown);
FLIPSHEET_FIELDS(Clock, it.scale, it.fraction, it.paused);
FLIPSHEET_FIELDS(StoredTraits, it.group, it.report_loops);
FLIPSHEET_FIELDS(Heading, it.towards, it.facing, it.facings);
FLIPSHEET_FIELDS(Cue, it.clip.index, it.speed);
FLIPSHEET_FIELDS(StoredLink, it.parent, it.inherit, it.order, it.share_clock, it.socket, it.clip_prefix);
FLIPSHEET_FIELDS(Playhead, it.position, it.speed, it.fraction, it.paused, it.finished, it.released);
FLIPSHEET_FIELDS(StoredFade, it.clip, it.fade.playhead, it.fade.length, it.fade.elapsed);
FLIPSHEET_FIELDS(TriggerTimer, it.trigger, it.left);
FLIPSHEET_FIELDS(StoredReport, it.entered, it.clip, it.open);
FLIPSHEET_FIELDS(Easing, it.kind, it.name, it.count, it.control);
FLIPSHEET_FIELDS(Repetition, it.pass, it.repeat, it.yoyo);
FLIPSHEET_FIELDS(Segment, it.start, it.timing, it.easing, it.shakes, it.relative, it.from, it.to);
FLIPSHEET_FIELDS(StoredTrack, it.track.tween, it.track.property, it.track.begun, it.track.despawns, it.name,
                 it.track.timing, it.track.elapsed, it.track.segment_count);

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

template <class Kind> struct Fields<Id<Kind>> {
    static void list(auto& archive, auto& id) { archive(id.index, id.generation); }
};

} // namespace flipsheet
