#pragma once

#include "sprites/instances/streams.hpp"

// How each stream's records are made for a decoration. Each `decorate` writes one for each of some rows.
namespace flipsheet::stream {

/// Reads one decoration of the members of a chunk, which are roots.
class DecorationReader {
public:
    DecorationReader(const SpriteStore& store, const Chunk& rows, const DrawnDecoration& drawn) noexcept
        : chunk(rows), decoration(drawn), frame(store.sheets()[drawn.sheet].frames[drawn.frame]),
          y_axis(store.y_axis()), values(drawn.is_back ? nullptr : rows.values(column::decorations[drawn.number])),
          turns(inherits(Inherit::scale | Inherit::rotation) && (rows.needs & change::matrix) != 0),
          flips(flag_if(inherits(Inherit::flip) && rows.may_have(flag::flips), flag::flips)) {}

    const Chunk& chunk;
    const DrawnDecoration& decoration;
    const Frame& frame;
    const YAxis y_axis;
    const DecorationValues* const values; ///< Null if no member has any of its own.
    const bool turns;                     ///< Whether `base` may be anything but the identity.
    const Flags flips;                    ///< Those that it may take from a member.

    [[nodiscard]] bool inherits(Inherit what) const noexcept { return has_any(decoration.inherit, what); }
    [[nodiscard]] float fill(std::size_t row) const noexcept {
        return values != nullptr ? static_cast<float>(values[row].fill) / DecorationValues::full : 1;
    }
    /// By how much its fill shortens it.
    [[nodiscard]] float shortening(std::size_t row) const noexcept { return decoration.stretches ? fill(row) : 1; }
    /// How far the left edge of its frame is from its pivot, if it may be shortened. It keeps that edge.
    [[nodiscard]] float left_edge() const noexcept {
        return decoration.stretches && values != nullptr ? -frame.pivot.x * decoration.scale.x : 0;
    }
    /// Where it is drawn from its member, if that is the same for all of them.
    [[nodiscard]] std::optional<Vec2> common_offset() const noexcept {
        const Vec2 offset = decoration.offset;
        const bool may_mirror = chunk.may_have(flips & flip_flags(offset.x != 0, offset.y != 0));
        return left_edge() == 0 && (offset == Vec2{} || (!turns && !may_mirror))
                   ? std::optional(with_flips({}, {}, y_axis) * offset)
                   : std::nullopt;
    }
    /// The part of a member's matrix that it inherits.
    [[nodiscard]] Mat2 base(std::size_t row) const noexcept {
        return turns ? matrix_of(inherited_part(shaken_transform(chunk, row), decoration.inherit), y_axis) : Mat2{};
    }
};

inline void decorate(const Positions& stream, const DecorationReader& reader, const RowList& rows, Vec2* out) {
    const Vec2* const positions = reader.chunk.values(column::position);
    const Vec2* const shakes = reader.chunk.values(own_column<property::Shake<property::Position>>);
    reader.inherits(Inherit::height) ? stream.plain(reader.chunk, rows, out) : rows.gather(out, [=](std::size_t row) {
        return shakes == nullptr ? positions[row] : positions[row] + shakes[row];
    });
    if (const std::optional<Vec2> common = reader.common_offset()) {
        if (*common != Vec2{}) {
            std::for_each_n(out, rows.size(), [by = *common](Vec2& point) { point += by; });
        }
        return;
    }
    const Vec2 offset = reader.decoration.offset;
    const float left = reader.left_edge();
    rows.for_each([&](std::size_t i, std::size_t row) {
        const Flags flips = reader.chunk.flags(row) & reader.flips;
        const Transform flipped{.flip_x = (flips & flag::flip_x) != 0, .flip_y = (flips & flag::flip_y) != 0};
        out[i] +=
            with_flips(reader.base(row), flipped, reader.y_axis) * (offset + Vec2{left * (1 - reader.fill(row)), 0});
    });
}

/// What a member's fill leaves of the frame, for a decoration that is cropped.
inline Part filled_part(const DecorationReader& reader, std::size_t row) noexcept {
    Part part{.frame = reader.decoration.frame, .cropped = !reader.decoration.stretches && reader.fill(row) < 1};
    part.crop[2] =
        static_cast<std::int16_t>(std::lround(reader.fill(row) * static_cast<float>(reader.frame.size.width)));
    return part;
}

template <class Form, class Record>
void decorate(const Quads<Form>& stream, const DecorationReader& reader, const RowList& rows, Record* out) {
    const SheetLookup& sheet = stream.table.sheets[reader.decoration.sheet];
    const Record whole = stream.form.of_code(sheet.first + reader.decoration.frame, 0);
    const auto flips_of = [flags = reader.chunk.values(column::flags), mask = reader.flips](std::size_t row) {
        return (flags[row] & mask) << Quad::mirror_shift;
    };
    if (reader.values != nullptr && !reader.decoration.stretches) {
        rows.gather(out, [&](std::size_t row) {
            const Part part = filled_part(reader, row);
            return flipped(part.cropped ? stream.form.of_quad(quad_of(stream.table, sheet, part)) : whole,
                           flips_of(row));
        });
    } else if (reader.flips != 0) {
        rows.gather(out, [=](std::size_t row) { return flipped(whole, flips_of(row)); });
    } else {
        std::fill_n(out, rows.size(), whole);
    }
}

inline void decorate(const Windows& stream, const DecorationReader& reader, const RowList& rows, FrameWindow* out) {
    rows.gather(out, [&](std::size_t row) {
        return cropped(stream.table, stream.table.sheets[reader.decoration.sheet], filled_part(reader, row)).second;
    });
}

inline void decorate(const Matrices& stream, const DecorationReader& reader, const RowList& rows, Mat2* out) {
    reader.turns&& reader.inherits(Inherit::scale) && reader.inherits(Inherit::rotation)
        ? stream.plain(reader.chunk, rows, out)
        : rows.gather(out, [&](std::size_t row) { return reader.base(row); });
    if (const Vec2 scale = reader.decoration.scale; scale != Vec2{1, 1} || reader.values != nullptr) {
        rows.for_each([&](std::size_t i, std::size_t row) {
            out[i] = {out[i].x * (scale.x * reader.shortening(row)), out[i].y * scale.y};
        });
    }
}

inline void decorate(const Tints& /*stream*/, const DecorationReader& reader, const RowList& rows, Color* out) {
    const Color tint = reader.decoration.tint;
    if (reader.values != nullptr) {
        rows.gather(out, [&](std::size_t row) { return multiplied(tint, reader.values[row].tint); });
    } else {
        std::fill_n(out, rows.size(), tint);
    }
    if (const Color* members = reader.chunk.values(own_column<property::Tint>);
        members != nullptr && reader.inherits(Inherit::tint)) {
        rows.for_each([&](std::size_t i, std::size_t row) {
            out[i] = property::Tint::combine(members[row], out[i], {reader.decoration.inherit});
        });
    }
}

inline void decorate(const EffectsRecords& stream, const DecorationReader& reader, const RowList& rows,
                     EffectsRecord* out) {
    rows.gather(out, [&](std::size_t row) {
        return stream.table.sheets[reader.decoration.sheet].record_of(
            {.flash =
                 reader.inherits(Inherit::flash) ? reader.chunk.get(own_column<property::Flash>, row) : transparent});
    });
}

inline void decorate(const Cuts& stream, const DecorationReader& reader, const RowList& rows, Cut* out) {
    stream.plain(reader.chunk, rows, out);
}

inline void decorate(const Sheets& /*stream*/, const DecorationReader& reader, const RowList& rows, SheetIndex* out) {
    std::fill_n(out, rows.size(), reader.decoration.sheet);
}

inline void decorate(const Slots& stream, const DecorationReader& reader, const RowList& rows, Slot* out) {
    stream.plain(reader.chunk, rows, out);
}

} // namespace flipsheet::stream
