#include "sprites/visibility/radii.hpp"

namespace flipsheet {

RowMask shown_roots(const Chunk& chunk) noexcept {
    const RowMask shown = rows_with(chunk, flag::gap | flag::attached | flag::hidden, 0);
    return chunk.may_have(flag::hidden) ? shown | rows_with(chunk, flag::shows_children) : shown;
}

float greatest_frame_radius(const SpriteStore& store, const DrawBucket& bucket) noexcept {
    float radius = 0;
    for (const auto [sheet, count] : bucket.sheets) {
        radius = std::max(radius, store.sheets()[sheet].max_radius);
    }
    return radius;
}

NearRows rows_near(const Chunk& chunk, const Frustum& frustum, float frame_radius) noexcept {
    alignas(64) std::array<float, chunk_rows> radii; // NOLINT: written before it is read.
    const bool is_plain = Radii::are_of_frames(chunk);
    if (!is_plain) {
        const Radii radius_of(chunk);
        const RowList all((std::size_t{chunk.count} + 15) / 16 * 16);
        if (may_be_shaken(chunk) || chunk.values(own_column<property::Skew>) != nullptr) {
            all.gather(radii.data(), [=](std::size_t row) { return radius_of(row, frame_radius); });
        } else { // With no branch in it, this becomes vector code.
            all.gather(radii.data(),
                       [=, scales = chunk.values_or_initial<own_column<property::Scale>>()](std::size_t row) {
                           return radius_of.at_stretch(row, frame_radius,
                                                       std::max(std::abs(scales[row].x), std::abs(scales[row].y)));
                       });
        }
    }
    NearRows rows;
    sprite_kernels().cull(frustum, chunk.values(column::position), is_plain ? nullptr : radii.data(), frame_radius,
                          chunk.count, rows.inside.bytes(), rows.nearby.bytes());
    return rows;
}

bool is_in_view(const SpriteStore& store, Location at, const Frustum& frustum) {
    const Layout layout = layout_of(store, at, store.cell(column::frame, at));
    const Bounds own = widened(shifted(layout.extent, -layout.pivot), {drawn_margin, drawn_margin});
    const std::optional<Bounds> behind = left_behind_by(store, at);
    return frustum.sees(drawn_placement(store, at).apply(own).bounds()) || (behind && frustum.sees(*behind));
}

} // namespace flipsheet
