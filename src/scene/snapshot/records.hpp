#pragma once

#include "scene/playback/playback_columns.hpp"
#include "scene/playback/signals.hpp"
#include "scene/snapshot/archive.hpp"
#include "scene/tweens/track.hpp"
#include "sprites/parts/composite.hpp"

// The records of a snapshot, as docs/snapshots.md describes them. Their fields and order never change.
namespace flipsheet {

/// A slot's flags.
namespace stored {
inline constexpr std::uint8_t flips = 3;
inline constexpr std::uint8_t animated = 16;
inline constexpr std::uint8_t hidden = 64;

static_assert(flag::flips == flips && flag::animated >> 1U == animated && flag::hidden << 4U == hidden);

constexpr std::uint8_t from_flags(Flags flags) noexcept {
    return static_cast<std::uint8_t>((flags & flips) | (flags >> 1U & animated) | (flags << 4U & hidden));
}
constexpr Flags to_flags(std::uint8_t bits) noexcept {
    return static_cast<Flags>((bits & flips) | (bits & animated) << 1U | (bits & hidden) >> 4U);
}
} // namespace stored

struct StoredStyle {
    Vec2 scale{1, 1};
    float rotation = 0;
    Color tint = white;
    friend bool operator==(const StoredStyle&, const StoredStyle&) = default;
};

struct StoredTraits {
    std::uint8_t group = 0;
    bool report_loops = false;
    friend bool operator==(StoredTraits, StoredTraits) = default;
};

/// Its text points into the snapshot, or into the table of names.
struct StoredAttachment {
    Slot parent = 0;
    std::string_view socket{};
    Vec2 offset{};
    std::int32_t order = 0;
    bool share_clock = false;
    std::string_view clip_prefix{};
};

/// What a link has beyond a `StoredAttachment`.
struct StoredLink {
    Inherit inherit = Inherit::usual;
    Transform local{}; ///< Its position is not stored here.
    float height = 0;
    Color tint = white;
    Color flash = transparent;
    friend bool operator==(const StoredLink&, const StoredLink&) = default;
};

struct StoredReport {
    bool entered = false;
    std::optional<std::uint32_t> clip{};
    std::vector<std::string_view> open{};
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

#define FLIPSHEET_FIELDS(Struct, ...)                                                                                  \
    template <> struct Fields<Struct> {                                                                                \
        static void list(auto& archive, auto& it) { archive(__VA_ARGS__); }                                            \
    }

FLIPSHEET_FIELDS(Vec2, it.x, it.y);
FLIPSHEET_FIELDS(Color, it.r, it.g, it.b, it.a);
FLIPSHEET_FIELDS(StoredStyle, it.scale, it.rotation, it.tint);
FLIPSHEET_FIELDS(Effects, it.flash, it.outline, it.palette_row, it.custom);
FLIPSHEET_FIELDS(LayerRecord, it.layer, it.blend, it.order, it.has_z, it.z.origin, it.z.scale);
FLIPSHEET_FIELDS(PlayRecord, it.position, it.speed, it.fraction, it.clip, it.shown_clip, it.still_frame, it.still_sheet,
                 it.flags);
FLIPSHEET_FIELDS(Clock, it.scale, it.fraction, it.paused);
FLIPSHEET_FIELDS(StoredTraits, it.group, it.report_loops);
FLIPSHEET_FIELDS(Heading, it.towards, it.facing, it.facings);
FLIPSHEET_FIELDS(Cue, it.clip.index, it.speed);
FLIPSHEET_FIELDS(StoredAttachment, it.parent, it.socket, it.offset, it.order, it.share_clock, it.clip_prefix);
FLIPSHEET_FIELDS(StoredLink, it.inherit, it.local.scale, it.local.rotation, it.local.flip_x, it.local.flip_y, it.height,
                 it.tint, it.flash);
FLIPSHEET_FIELDS(Bounds, it.low, it.high);
FLIPSHEET_FIELDS(Borders, it.left, it.top, it.right, it.bottom);
FLIPSHEET_FIELDS(Panel, it.size, it.borders, it.edges, it.center, it.crop, it.slice);
FLIPSHEET_FIELDS(Part, it.frame, it.offset, it.tint);
FLIPSHEET_FIELDS(FixedParts, it.box, it.shown, it.parts);
FLIPSHEET_FIELDS(TriggerTimer, it.trigger, it.left);
FLIPSHEET_FIELDS(StoredReport, it.entered, it.clip, it.open);
FLIPSHEET_FIELDS(Easing, it.kind, it.name, it.count, it.control);
FLIPSHEET_FIELDS(Repetition, it.pass, it.repeat, it.yoyo);
FLIPSHEET_FIELDS(Segment, it.start, it.timing, it.easing, it.shakes, it.relative, it.from, it.to);
FLIPSHEET_FIELDS(StoredTrack, it.track.tween, it.track.property, it.track.begun, it.track.despawns, it.name,
                 it.track.timing, it.track.elapsed, it.track.segment_count);

template <class Value> struct Fields<std::optional<Value>> {
    static void list(Writer& out, const std::optional<Value>& value) { value ? out(true, *value) : out(false); }
    static void list(Reader& in, std::optional<Value>& value) {
        value = in.read<bool>() ? std::optional(in.read<Value>()) : std::nullopt;
    }
};

template <> struct Fields<SourcedParts> {
    static void list(Writer& out, const SourcedParts& parts) {
        out(parts.key, static_cast<std::uint32_t>(parts.edits.size()));
        for (const auto& [place, value] : parts.edits) {
            out(place, value);
        }
    }
    static void list(Reader& in, SourcedParts& parts) {
        in(parts.key);
        for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
            const auto place = in.read<std::uint64_t>();
            parts.edits.emplace_hint(parts.edits.end(), place, in.read<std::uint32_t>());
        }
    }
};

template <> struct Fields<std::string_view> {
    static void list(Writer& out, std::string_view text) {
        out(static_cast<std::uint32_t>(text.size()));
        out.bytes(std::as_bytes(std::span(text)));
    }
    static void list(Reader& in, std::string_view& text) {
        const std::span<const std::byte> bytes = in.take(in.read<std::uint32_t>());
        text = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
};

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
