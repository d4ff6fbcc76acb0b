#pragma once

#include "sprites/instances/streams.hpp"

// How each stream's records are made for the swarm of a sprite. Each `write_swarm` writes one for each of its frames.
// In a stream that has none, they all have their sprite's.
namespace flipsheet::stream {

inline void write_swarm(const Positions& /*stream*/, const SpriteStore& store, Location at, const Swarm& swarm,
                        Vec2* out) {
    swarm.write_positions(drawn_placement(store, at), store.y_axis(), out);
}

inline void write_swarm(const Matrices& /*stream*/, const SpriteStore& store, Location at, const Swarm& swarm,
                        Mat2* out) {
    swarm.write_matrices(drawn_placement(store, at), store.y_axis(), out);
}

inline void write_swarm(const Tints& /*stream*/, const SpriteStore& store, Location at, const Swarm& swarm,
                        Color* out) {
    swarm.write_tints(drawn_value<property::Tint>(store.chunk(at.chunk()), at.row()), out);
}

template <class Form, class Record>
void write_swarm(const Quads<Form>& stream, const SpriteStore& store, Location at, const Swarm& swarm, Record* out) {
    const SheetLookup& sheet = stream.table.sheets[store.cell(column::sheet, at)];
    const auto write = [&](std::span<const std::uint32_t> frames, bool additive) {
        const auto plain = [form = stream.form, first = sheet.first](std::uint32_t frame) {
            return form.of_code(first + frame, 0);
        };
        const auto lit = [form = stream.form, quads = stream.table.quads + sheet.first](std::uint32_t frame) {
            return form.of_quad({quads[frame].place, as_additive(quads[frame].extent), quads[frame].corner});
        };
        out = additive ? std::ranges::transform(frames, out, lit).out : std::ranges::transform(frames, out, plain).out;
    };
    swarm.visit_frames(std::cref(write));
}

inline void write_swarm(const Windows& stream, const SpriteStore& store, Location at, const Swarm& swarm,
                        FrameWindow* out) {
    const FrameWindow* const windows = stream.table.windows + stream.table.sheets[store.cell(column::sheet, at)].first;
    const auto write = [&](std::span<const std::uint32_t> frames, bool /*additive*/) {
        out = std::ranges::transform(frames, out, [windows](std::uint32_t frame) { return windows[frame]; }).out;
    };
    swarm.visit_frames(std::cref(write));
}

} // namespace flipsheet::stream
